from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.games.base import NO_SUCH_BUTTON, Choose, Play, Say
from bot.games.cube import CubeGame
from bot.texts import LANGUAGES, words
from engines.base import NOT_YOUR_TURN
from render.cube import art, touch_layout
from render.theme import GOLD
from tests.games.cube.positions import EIGHT_GREEN, legal, position, scene_after

GAME = CubeGame()
EN = GAME.words("en")
RIVALS = "white2x", "green9 blue8 red3x", "red7 red6"
TEN, ELEVEN, TWELVE = (4, 6), (5, 6), (6, 6)


def thrown(dice, *moves, nets=RIVALS):
    return scene_after(EN, position(*nets), "roll red", *["sum"] * (dice == TWELVE), *moves, dice=dice)


def targets(face):
    return [*face.spots, *(button for keys in face.keys for button in keys.buttons if not button.disabled)]


def tapped(scene, *labels, draft=""):
    """The reaction to the last tap, and the face after it. A label need only begin so."""
    for label in labels:
        (target,) = (each for each in targets(GAME.touch(scene, 0, draft)) if each.label.startswith(label))
        reaction = GAME.press(scene, 0, draft, target.action)
        draft = getattr(reaction, "draft", draft)
    return reaction, GAME.touch(scene, 0, draft)


def played(scene, *labels, draft=""):
    return list(map(str, tapped(scene, *labels, draft=draft)[0].moves))


def image(picture):
    return Image.open(BytesIO(picture.draw())).convert("RGB")


def shows(drawn, at, colour):
    return all(abs(a - b) < 30 for a, b in zip(drawn.getpixel(at), colour, strict=True))


def fields_in(colour, face):
    drawn, boxes = image(face.picture), map(touch_layout.field, range(54))
    return {field for field, box in enumerate(boxes) if shows(drawn, (box[0] + 9, box[1] + 9), colour)}


def test_a_tap_on_a_colour_that_the_pool_has_throws_for_it():
    scene = scene_after(EN, position("red3 red7 red8x", "", pool={"red": 2, "blue": 1}))
    face = GAME.touch(scene, 0, "")
    assert [spot.label for spot in face.spots] == [
        "Throw for Blue: 1 in the pool, scores on 1 2 3 4 5 6 7 8 9",
        "Throw for Red: 2 in the pool, scores on 1 2 4 5 6 8 9",
    ]
    for spot, hue in zip(face.spots, (art.HUES[2], art.HUES[4]), strict=True):
        assert shows(image(face.picture), (spot.box[0] + 35, spot.box[1] + 56), hue)
    assert played(scene, "Throw for Red") == ["roll red"] and not face.keys


def test_a_double_is_answered_beside_the_dice_and_its_fields_are_marked():
    scene = thrown((2, 2), nets=("red4", ""))
    assert played(scene, "Double: Red 2 & Orange 2 · +4") == ["double"]
    assert fields_in(art.PINK, GAME.touch(scene, 0, "")) == {37, 46}
    assert "scores nothing" in tapped(scene, "Sum: already taken")[0].ask


def test_a_ten_is_a_stone_then_where_it_goes():
    scene = thrown(TEN)
    assert fields_in(art.PINK, GAME.touch(scene, 0, "")) == {8, 25}
    face = tapped(scene, "Ben's stone on Green 9")[1]
    assert face.text.startswith("Where does Green 9 go?") and fields_in(art.PINK, face) == {8}
    taps = (
        "Ben's stone on Green 9",
        "Green 9 to Green 2 (Ben −7)",
        "Ben's stone on Blue 8",
        "Blue 8 to Green 9 (Ben −8)",
    )
    assert played(scene, *taps, "✅") == ["move 2 green9 green2", "move 2 blue8 green9"]
    # The second stone needs the field that the first has left.
    assert (
        tapped(scene, *taps, "Ben's Green 2: put it back")[1].picture.twin
        == GAME.touch(scene, 0, "").picture.twin
    )


def test_an_eleven_is_two_taps_on_one_rival_and_another_tap_puts_a_stone_back():
    scene = thrown(ELEVEN)
    assert played(scene, "Green 9 removed", "Cem's cards", "Red 6", "Red 7", "✅") == [
        "remove 3 red6",
        "remove 3 red7",
    ]
    taps = "Green 9 removed", "Blue 8 removed", "Ben's Green 9: put it back", "✅"
    assert played(scene, *taps) == ["remove 2 blue8", "done"]
    assert "without a second stone" in tapped(scene, *taps)[0].ask


def test_a_twelve_reaches_the_pool_other_stones_and_ones_own_cards():
    first = "Ben's stone on Green 9", "Green 9 removed (Ben −9)"
    own = "Ann's cards", "Ann's wrong stone on White 2", "White 2 to Yellow 9 (Ann +9)"
    assert played(thrown(TWELVE), *first, *own, "✅") == ["remove 2 green9", "move 1 white2 yellow9"]
    assert played(thrown(TWELVE), first[0], "Green 9 to Blue 8 (Ben −17)", "✅")[0] == "move 2 green9 blue8"


def test_one_key_makes_the_worst_hits_on_the_open_cards_until_a_stone_is_picked():
    scene = thrown(ELEVEN)
    assert played(scene, "Cem's cards", "💥 Cem −13") == ["remove 3 red7", "remove 3 red6"]
    assert not [each for each in targets(tapped(scene, "Green 9")[1]) if "💥" in each.label]
    assert "could still take 17" in tapped(scene, "End turn")[0].ask


@pytest.mark.parametrize(
    ("dice", "first"),
    [(TEN, "move 2 green9 blue1"), (ELEVEN, "remove 2 green9"), (TWELVE, "remove 2 green9")],
)
def test_taps_reach_every_legal_move_and_no_other(dice, first):
    scene = thrown(dice, first)
    drafts, reached = [""], set()
    for draft in drafts:
        for target in targets(GAME.touch(scene, 0, draft)):
            reaction = GAME.press(scene, 0, draft, target.action)
            assert isinstance(reaction, Play | Choose)
            if isinstance(reaction, Play):
                reached |= set(map(str, reaction.moves))
            elif reaction.draft not in drafts:
                drafts.append(reaction.draft)
    assert reached == legal(scene.view)


def test_page_and_keypad_finish_what_the_other_began():
    scene = thrown(TEN)
    draft = tapped(scene, "Ben's stone on Green 9")[0].draft
    assert GAME.board(scene, {0: draft}).text.startswith("Where does Green 9 go? Press Green / Blue")
    draft = GAME.press(scene, 0, draft, "card 2").draft
    assert played(scene, "Green 9 to Green 1", "✅", draft=draft) == ["move 2 green9 green1", "done"]


def test_old_or_odd_taps_choose_nothing():
    for action in ("tap 1 white2", "tap 2 green1", "tap 2 pink9", "look 4", "tap remove 2 green9", "unpick"):
        assert isinstance(GAME.press(thrown(TEN), 0, "", action), Say)
    assert isinstance(GAME.press(thrown(TEN), 0, "hand 1:8:", "tap remove 2 green9"), Say)
    assert isinstance(GAME.press(thrown(TWELVE), 0, "hand 1:25:", "tap remove 2 green9"), Say)
    assert GAME.press(thrown(TEN), 0, "", "tap 9 green9") == NO_SUCH_BUTTON
    assert GAME.press(thrown((1, 2)), 1, "", "tap 2 green9") == NO_SUCH_BUTTON
    assert GAME.press(thrown(TEN), 1, "", "tap 2 green9") == NOT_YOUR_TURN


def test_the_others_see_their_own_cards_and_what_was_done_to_them():
    scene = scene_after(EN, position(*RIVALS), "roll red", "move 2 green9 blue1", dice=TEN)
    for seat, name, marked in ((1, "2. Ben", {18}), (2, "3. Cem", set()), (None, "2. Ben", {18})):
        face = GAME.touch(scene, seat, "")
        assert face.picture.twin.startswith(f"{name}'s cards") and not targets(face)
        assert fields_in(GOLD, face) == marked


def test_ones_last_stone_stays_marked_while_the_others_throw():
    scene = scene_after(
        EN, position("", ""), *["roll green"] * 2, *["roll red"] * 2, dice=(1, 2, 1, 3, 1, 4, 1, 5)
    )
    assert GAME.touch(scene, 0, "").picture.twin.endswith("Marked: Red 5")


def test_a_hitters_board_has_their_own_cards_too():
    def drawn(own):
        return GAME.touch(thrown(TEN, nets=(own, "red9")), 0, "").picture.draw()

    assert drawn("green5") != drawn("blue5")


def test_the_next_round_begins_from_the_count_of_the_last():
    face = GAME.touch(scene_after(EN, position(EIGHT_GREEN, "red9"), "roll green", dice=(4, 5)), 1, "")
    assert "Ann has a full card" in face.picture.twin and len(face.spots) == 6
    assert image(face.picture).size == (720, 840)


@pytest.mark.parametrize(
    ("moves", "dice", "rolls"),
    [
        ([], (1, 2), True),
        ([], TEN, True),
        ([], (2, 2), True),
        (["sum"], (2, 2), False),
        (["sum"], (5, 5), False),
        (["done"], TEN, False),
    ],
)
def test_the_dice_tumble_only_for_a_throw(moves, dice, rolls):
    scene = thrown(dice, *moves)
    tumble = GAME.touch(scene, None, "").tumble
    assert (tumble and (tumble.number, len(tumble.dice))) == ((scene.events[-1].number, 2) if rolls else None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_texts_fit_with_long_names_and_no_key_reads_like_undo(language):
    for dice in (TEN, ELEVEN, TWELVE):
        scene = replace(thrown(dice), words=GAME.words(language), names=("W" * 32,) * 3)
        assert len(GAME.touch(scene, 0, "").text) <= 140
    assert scene.words("« Back")[2:] not in words(language)("↩ Undo")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_whole_table_is_at_most_square(players):
    width, height = image(GAME.overview(scene_after(EN, position(*[""] * players)))).size
    assert height <= width == 720
