"""ICECOOL on the touch table: the sling, the kitchen, one's own cards, and the playback."""

from dataclasses import replace
from itertools import pairwise
from math import dist

import pytest

from bot.games.base import MAX_TEXT, Play
from engines.base import NOT_YOUR_TURN, Advice, Refusal
from engines.icecool.moves import AGAIN, LINE, Flick, Place
from render.icecool.plan import PAGE
from render.theme import GOLD, SEATS
from tests.games.icecool.positions import ENGINE, flicked, opening, play, position
from tests.games.icecool.test_buttons import LONG, buttons, states
from tests.games.icecool.test_pictures import GAME, opened, scene, shows


def seen_by(state, seat, language="en"):
    return replace(scene(state, language, LONG), view=ENGINE.view(state, seat))


def face(state, seat, draft=""):
    return GAME.touch(seen_by(state, seat), seat, draft)


def press(state, seat, action, draft=""):
    return GAME.press(seen_by(state, seat), seat, draft, action)


def ways(state):
    """Each moving penguin's way in millimetres, by where it starts. Nothing else is taller than wide."""
    paths = face(state, None).playback.draw().paths
    found = [
        [(time, PAGE.spot(x, y), scale) for time, x, y, scale in path.points]
        for path in paths
        if opened(path.sprite).height > opened(path.sprite).width
    ]
    return {way[0][1]: way for way in found}


def test_the_sling_flicks_at_any_angle_and_power_whatever_the_chat_has_aimed():
    sling = face(position(), 1).sling
    assert sling.centre == PAGE.pixel((100, 110))
    for (_label, word), technique in zip(sling.techniques, ("", "left", "jump", "right"), strict=True):
        for angle, power in ((0, 1), (137, 43), (91, 100)):
            reaction = press(position(), 1, f"{sling.action} {angle} {power} {word}", "45 jump")
            assert reaction == Play([Flick(angle, power, technique)])
            assert str(reaction.moves[0]) == f"flick {angle} {power} {technique}".strip()


def test_a_jump_out_of_the_school_asks_first():
    assert "out of the school" in press(position(), 1, "flick 0 100 jump").ask


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("flick 90 0 straight", "power-range"),
        ("flick 90 101 left", "power-range"),
        ("flick nan 50 jump", "angle-range"),
        ("flick 90 50 loop", "which-technique"),
        ("flick 90", "angle-and-power"),
        ("tap 400", "no-such-button"),
    ],
)
def test_what_no_page_sends_is_refused_with_its_cause(action, reason):
    assert press(position(), 1, action).reason == reason


def test_only_the_due_seat_flicks_and_the_catcher_only_from_a_spot():
    assert face(position(), 2).sling is face(position(), None).sling is face(opening(), 0).sling is None
    assert press(position(), 2, "flick 90 50 straight") == NOT_YOUR_TURN
    assert press(opening(), 0, "flick 90 50 straight") == Refusal("place-first")


def test_the_catcher_starts_where_the_finger_was():
    shown = face(opening(), 0)
    [kitchen] = shown.spots

    def tapped(*spot):
        x, y = PAGE.pixel(spot)
        return press(opening(), 0, f"{kitchen.action} {x} {y}")

    assert kitchen.pointed and kitchen.box == (*PAGE.pixel((220, 380)), *PAGE.pixel((600, 600)))
    for spot in ((250, 410), (333, 477), (570, 570)):
        assert tapped(*spot) == Play([Place(*spot)])
    assert tapped(225, 599) == Play([Place(250, 570)]) and tapped(100, 100).reason == "outside-kitchen"
    assert [type(press(opening(), 0, key.action).moves[0]) for key in buttons(shown)] == [Place] * 3


def test_line_is_offered_at_a_wall_and_clear_of_the_sling():
    state = position(spots=((410, 520), (583, 583), (100, 400)))
    shown = face(state, 1)
    [line] = shown.spots
    assert press(state, 1, line.action) == Play([LINE]) and not face(play(state, "line"), 1).spots
    assert shown.sling.centre[1] + shown.sling.radius <= line.box[1]


def test_cards_and_the_extra_flick_show_on_their_owners_page_alone():
    ones, others = (flicked(position(deck=deck, hands=(0, 2, 0))) for deck in ([1, 1], [2, 3]))
    [extra] = buttons(face(ones, 1))
    assert press(ones, 1, extra.action) == Play([AGAIN]) and not face(others, 1).keys
    assert face(play(ones, "again", seat=1), 1).sling
    assert "2 + 3 = 5" in face(others, 1).picture.twin
    assert face(ones, 1).picture.draw() != face(others, 1).picture.draw()

    def all_of(state, viewer, seat):
        shown = GAME.touch(seen_by(state, viewer), seat, "")
        return shown.text, shown.keys, shown.picture.twin, shown.picture.draw(), shown.playback.draw()

    for viewer, seat in ((0, 0), (2, 2), (None, None), (None, 1)):
        assert all_of(ones, viewer, seat) == all_of(others, viewer, seat)


def test_pages_that_look_different_have_different_twins():
    state, drawn = position(), {}
    pages = [face(state, seat) for seat in (None, 0, 1, 2)]
    pages += [face(state, 1, "45"), face(state, 1, "45 jump"), GAME.touch(seen_by(state, None), 2, "")]
    for shown in pages:
        assert drawn.setdefault(shown.picture.twin, file := shown.picture.draw()) == file
    # The two who wait hold the same: nothing.
    assert len(set(drawn.values())) == len(pages) - 1


def test_a_look_at_the_due_players_board_invites_no_pull():
    def ringed(viewer):
        image = opened(GAME.touch(seen_by(position(), viewer), 1, "").picture.draw())
        return shows(image, GOLD, (100 + 34, 110 + 34), 2, PAGE)

    assert ringed(1) and not ringed(None)


def test_the_playback_goes_by_the_wall_that_the_penguin_bounced_off():
    state = play(position(), "flick 0 22")
    [way] = ways(state).values()
    assert way[0][1] == (100, 110) and way[-1][1] == state.board.spots[1]
    # Half a wall and a radius from the top, to within a step of the physics.
    assert 14 <= min(y for _time, (_x, y), _scale in way) <= 17 < way[-1][1][1] - 30
    ground = opened(face(state, 0).playback.draw().background)
    assert shows(ground, SEATS[2], (100, 400), plan=PAGE)
    assert not any(shows(ground, SEATS[1], end, plan=PAGE) for end in ((100, 110), state.board.spots[1]))


def test_a_pushed_penguin_waits_until_it_is_hit():
    state = play(position(spots=((410, 520), (100, 110), (200, 110))), "flick 90 22")
    flicker, pushed = ways(state)[100, 110], ways(state)[200, 110]
    hit = next(time for time, (x, _y), _scale in flicker if x >= 200 - 2 * 14)
    assert hit <= next(time for time, spot, _scale in pushed if spot != (200, 110)) < hit + 0.1
    assert pushed[-1][1] == state.board.spots[2]


def test_a_jump_grows_and_one_out_of_the_school_comes_back():
    [way] = ways(play(position(), "flick 270 100 jump")).values()
    scales = [scale for _time, _spot, scale in way]
    assert max(scales) == 1.4 and min(scales) == 0 and way[-1][1:] == ((100, 110), 1)


def test_an_outcome_that_physics_does_not_give_is_shown_without_a_way():
    way = ways(play(position(), "flick 90 38", outcome=[200, 180, 0, 0]))[200, 180]
    assert {spot for _time, spot, _scale in way} == {(200, 180)} and way[-1][2] == 1


def test_the_games_last_flick_is_played_back():
    state = play(position(4, deck=[1, 2, 3, 3], round=3, turns=59), "flick 0 10")
    assert state.board.over and face(state, 0).playback.number == 7
    assert dist(ways(state)[500, 100][-1][1], (500, 17)) < 20


@pytest.mark.parametrize(("players", "language"), [(2, "en"), (4, "de")])
def test_a_whole_game_keeps_to_the_pages_limits(players, language):
    for state in list(states(players, 1))[::5]:
        shown = GAME.touch(seen_by(state, state.board.seat, language), state.board.seat, "")
        files = [shown.picture.draw()]
        if shown.playback:
            flight = shown.playback.draw()
            files.append(flight.background)
            for path in flight.paths:
                assert all(first[0] < second[0] < ENGINE.pause for first, second in pairwise(path.points))
                assert all(0 <= x <= 720 and 0 <= y <= 840 for _time, x, y, _scale in path.points)
        assert len(shown.text) <= MAX_TEXT
        assert all(len(file) < 100_000 and opened(file).size == (720, 840) for file in files)


def test_only_the_extra_flicks_key_does_not_wait_for_the_playback():
    ones, others = (flicked(position(deck=deck, hands=(0, 2, 0))) for deck in ([1, 1], [2, 3]))
    assert face(ones, 1).urgent
    assert not any(face(state, seat).urgent for state, seat in ((others, 1), (ones, 2), (ones, None)))


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_hint_names_the_pages_controls(language):
    seen, figures = seen_by(position(), 1, language), {"hits": 12, "trials": 20, "risk": 0.55}
    for label, word in GAME.touch(seen, 1, "").sling.techniques:
        flick = ENGINE.parse(f"flick 125 38 {word}")
        hint = GAME.touch_hint(seen, Advice(flick, "fish", figures))
        assert label in hint and "125°" in hint and " 38." in hint and len(hint) <= 195
        assert not any(button in hint for button in ("🐟", "↻", "Firm", "Fest"))
    assert len(GAME.touch_hint(seen, Advice(LINE, "position", figures))) <= 195
