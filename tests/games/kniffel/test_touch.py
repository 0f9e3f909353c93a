from dataclasses import replace
from itertools import combinations

import pytest

from bot.games.base import Choose, Play
from engines.kniffel.moves import ROLL, Keep
from engines.kniffel.rules import Event, State
from render.scene import Happening
from tests.games.kniffel.positions import GAME, dice, legal, play, scene_of, sheet, thrown
from tests.support.scenes import scenes
from tests.support.type_sizes import measuring
from tests.support.walk import rows_of


def actions(face):
    keys = [button.action for row in rows_of(face.keys) for button in row if not button.disabled]
    return [spot.action for spot in face.spots] + keys


def dice_of(face):
    return [spot for spot in face.spots if spot.action.startswith("die")]


def after(first, *throws):
    """The scene after a first throw, and further ones as pairs of what is kept and what falls."""
    state = thrown(first, throws=1)
    events = [Event(state.dice)]
    for kept, fallen in throws:
        state = play(state, f"keep {kept}", faces=fallen)
        events.append(Event(state.dice, dice(kept)))
    return replace(scene_of(state), events=tuple(Happening(n, 0, event) for n, event in enumerate(events, 1)))


def test_a_tap_on_the_blank_dice_rolls_them_and_never_throws_again():
    scene = scene_of(State((sheet(),)))
    (tray,) = GAME.touch(scene, 0, "").spots
    assert GAME.press(scene, 0, "", tray.action) == Play([ROLL])
    assert not isinstance(GAME.press(after("12346"), 0, "", tray.action), Play)


def test_tapped_dice_are_kept_on_the_page_and_in_the_chat():
    scene, draft = after("13356"), ""
    for place in (0, 4):
        draft = GAME.press(scene, 0, draft, dice_of(GAME.touch(scene, 0, draft))[place].action).draft
    assert [spot.chosen for spot in dice_of(GAME.touch(scene, 0, draft))] == [True, False, False, False, True]
    assert [key.label for key in rows_of(GAME.board(scene, {0: draft}).keys)[1]] == [
        "✓ 1",
        "3",
        "3",
        "5",
        "✓ 6",
    ]
    assert GAME.press(scene, 0, draft, "roll") == Play([Keep((1, 6))])


def test_kept_dice_stay_where_they_lay_and_only_the_others_tumble():
    face = GAME.touch(after("12345", ("24", "466")), 0, "")
    spots = dice_of(face)
    assert [spot.label[-1] + "✓" * spot.chosen for spot in spots] == ["4", "2✓", "6", "4✓", "6"]
    assert face.tumble.number == 2
    for box, spot in zip(face.tumble.dice, spots[::2], strict=True):
        assert spot.box[0] < box[0] < box[2] < spot.box[2]
    last = GAME.touch(after("12345", ("24", "466"), ("66", "115")), 0, "")
    assert "From left to right: 1 1 6 5 6\n" in last.picture.twin
    assert len(last.tumble.dice) == 3 and not dice_of(last)


def test_a_box_says_what_it_needs_and_scores_and_a_zero_asks():
    scene = scene_of(thrown("33566", sheet(free="sixes blub")))
    sixes, blub = GAME.touch(scene, 0, "").spots
    assert (sixes.label, blub.label) == ("Sixes (sum of the 6s): 12 points", "Blub (5 alike: 50): 0 points")
    assert not GAME.press(scene, 0, "", sixes.action).ask
    assert "uses up Blub" in GAME.press(scene, 0, "", blub.action).ask


@pytest.mark.parametrize(
    "state",
    [
        thrown("33566", throws=1),
        thrown("33566", sheet(free="ones small-chance", large_chance=9)),
        thrown("12346", sheet("classic"), throws=2),
        thrown("44444", sheet("classic", "ones full-house chance", blub=50)),
    ],
)
def test_spots_are_finger_sized_and_apart_and_reach_every_move(state):
    scene, drafts, found = scene_of(state), [""], set()
    for draft in drafts:
        face = GAME.touch(scene, 0, draft)
        boxes = [spot.box for spot in face.spots]
        assert all(right - left >= 90 and bottom - top >= 90 for left, top, right, bottom in boxes)
        assert all(
            a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1] for a, b in combinations(boxes, 2)
        )
        for reaction in (GAME.press(scene, 0, draft, action) for action in actions(face)):
            if isinstance(reaction, Play):
                found.add(str(reaction.moves[0]))
            elif isinstance(reaction, Choose) and reaction.draft not in drafts:
                drafts.append(reaction.draft)
    assert found == set(legal(state))


def test_others_see_the_dice_over_their_own_sheet_and_can_tap_nothing():
    scene = scene_of(thrown("33566", sheet(), sheet(blub=50), throws=1))
    waiting, onlooker = GAME.touch(scene, 1, "01"), GAME.touch(scene, None, "")
    assert not actions(waiting) and not actions(onlooker)
    assert waiting.picture.twin.startswith("Player1's sheet, seat 2\nFrom left to right: 3 3 5 6 6\n")
    assert onlooker.picture.twin.startswith("Player0's sheet")


def test_equal_twins_are_equal_pictures():
    drawn = {}
    for scene in list(scenes(GAME, 2))[:5]:
        for seat, draft in ((0, ""), (0, "0"), (0, "!"), (0, "+b"), (1, ""), (1, "!"), (None, "")):
            picture = GAME.touch(scene, seat, draft).picture
            assert drawn.setdefault(picture.twin, png := picture.draw()) == png
    assert len(set(drawn.values())) == len(drawn)


@pytest.mark.parametrize(("kind", "players"), [("full", 1), ("full", 8), ("classic", 4)])
def test_the_picture_keeps_one_size_that_fits_a_phone(kind, players):
    own, full = (sheet(kind),) * players, (sheet(kind, free=""),) * players
    with measuring() as measure:
        drawn = [
            measure(GAME.touch(scene_of(state, "de"), 0, "").picture)
            for state in (State(own), thrown("33566", *own, throws=1), State(full))
        ]
    assert len({(each.width, each.height) for each in drawn}) == 1
    assert all(each.height <= 840 and each.smallest[0] >= 22 and each.bytes <= 100_000 for each in drawn)
