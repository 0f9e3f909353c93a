"""What ICECOOL's buttons, answers and hints say and do, without a chat."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from bot.games.base import MAX_TEXT, MAX_TOLD, Choose, Open, Play
from engines.base import Advice
from engines.chance import QuickChance
from engines.icecool.moves import AGAIN, LINE, Flick, Place
from engines.icecool.state import Event
from render.scene import Happening
from tests.games.icecool.positions import ENGINE, A, B, C, flicked, opening, position
from tests.games.icecool.test_pictures import GAME, scene

LONG = ("Adelheid", "Benedikt", "Cornelia", "Dietmarr")
STRENGTHS = ["Tiny", "Soft", "Firm", "Hard", "Wild"]


def buttons(face):
    return [button for group in face.keys for button in group.buttons]


def states(players, seed):
    rng = Random(seed)
    state = ENGINE.setup(players, {"touch": "catcher"}, chance := QuickChance(rng))
    while due := ENGINE.due(state):
        yield state
        state = ENGINE.apply(state, due[0], ENGINE.simple(ENGINE.view(state, None), due[0], rng), chance)


@pytest.mark.parametrize(
    ("seat", "draft", "action", "said"),
    [
        (0, "", "seat 1", "↑ 0°, at Ben (34 cm, behind a wall), straight"),
        (1, "", f"door {A}", "→ 90°, at door A (8 cm), straight"),
        (1, "90", "nudge -30", "↗ 60°, 30° left of door A (8 cm), straight"),
        (1, "330", "nudge 5", "↖ 335°, straight"),
        (1, "90", "jump", "Lands after: Tiny 6, Soft 8, Firm 12, Hard 16, Wild 22 cm"),
        (1, "90 jump", "jump", "Reach: Tiny 10, Soft 22, Firm 38, Hard 60, Wild 90 cm"),
    ],
)
def test_an_answer_gives_aim_distance_and_the_whole_scale(seat, draft, action, said):
    state = position(spots=((300, 450), (300, 110), (300, 300)), turns=(seat + 2) % 3)
    say = GAME.press(scene(state), seat, draft, action).say
    assert said in say and [say.count(name) for name in STRENGTHS] == [1] * 5


def test_a_door_seen_too_flat_is_lined_up_for():
    choice = GAME.press(scene(position(spots=((410, 520), (355, 20), (100, 400)))), 1, "", f"door {A}")
    assert "too flat" in choice.say and 190 < int(choice.draft) < 210


def test_a_jump_out_of_the_school_asks_first_and_is_not_highlighted():
    # From 110 mm below the wall, Soft lands after 83 mm and Firm after 115.
    seen = scene(position())
    strengths = GAME.board(seen, {1: "0 jump"}).keys[-1].buttons
    assert [button.style for button in strengths] == ["primary"] * 2 + ["plain"] * 3
    asked = [bool(GAME.press(seen, 1, "0 jump", button.action).ask) for button in strengths]
    assert asked == [False] * 2 + [True] * 3 and not GAME.press(seen, 1, "0", "power 90").ask


def test_a_groups_board_shows_no_aim_that_a_press_would_make_wrong():
    seen = scene(position())
    assert [button.label for button in buttons(GAME.board(seen, {})) if button.style == "chosen"] == ["✓🐟 A"]
    face = GAME.group_board(seen)
    assert all(button.style != "chosen" for button in buttons(face)) and "Aim:" not in face.picture.twin


@pytest.mark.parametrize(
    ("draft", "action", "drafted"),
    [
        ("348 left", "face 225", "225 left"),
        ("1", "nudge -3", "358"),
        ("10 jump", "nudge 3", "13 jump"),
        ("350", "nudge 15", "5"),
        ("", "nudge -15", "75"),
        ("90 left", "right", "90 right"),
        # A fish in another room: 120 mm to the right and 190 down.
        ("", f"door {B}", "148"),
    ],
)
def test_the_buttons_and_drafts_of_old_messages_aim_as_ever(draft, action, drafted):
    assert GAME.press(scene(position()), 1, draft, action).draft == drafted


def test_the_other_buttons_of_old_messages_work_as_ever():
    seen = scene(position())
    assert GAME.press(seen, 1, "", "panel") == Open()
    assert GAME.press(seen, 1, "", "power 38") == Play([Flick(90, 38)])
    assert GAME.press(seen, 1, "348 left", "power 60") == Play([Flick(348, 60, "left")])
    assert GAME.press(scene(opening()), 0, "", "place 270 490") == Play([Place(270, 490)])


def test_nothing_but_a_strength_makes_a_move_from_the_bottom_row():
    rows = [
        GAME.board(scene(state), {}).keys[-1] for state in (opening(), flicked(position(), doors=(A, B, C)))
    ]
    rows += [GAME.idle_keys(GAME.words("en"))[-1], GAME.panel(scene(position()), 0, "").keys[-1]]
    assert {button.action for row in rows for button in row.buttons} == {"cards"}


@pytest.mark.parametrize(("players", "language"), [(2, "en"), (4, "de")])
def test_the_buttons_that_a_hint_names_make_its_flick(players, language):
    rng = Random(players)
    for state in rng.sample([state for state in states(players, 1) if not state.board.placing], 25):
        seen, seat, draft = scene(state, language, LONG), state.board.seat, ""
        flick = Flick(rng.randrange(360), rng.choice([10, 38, 90]), rng.choice(["", "left", "right", "jump"]))
        hint = GAME.hint(seen, Advice(flick, "fish", {"hits": 12, "trials": 20, "risk": 0.55}))
        assert len(hint) <= 195 and "55" in hint
        steps, figures = hint.splitlines()[0].split(" ", 1)[1].rsplit(" (", 1)
        assert figures.startswith(f"{flick.angle}°") and figures.endswith(f" {flick.power}).")
        for step in steps.split(", "):
            times, _, label = step.rpartition("× ")
            [action] = [key.action for key in buttons(GAME.group_board(seen)) if label.startswith(key.label)]
            for _ in range(int(times or 1)):
                reaction = GAME.press(seen, seat, draft, action)
                draft = getattr(reaction, "draft", draft)
        [made] = reaction.moves
        assert (made.power, made.technique) == (flick.power, flick.technique)
        assert abs((made.angle - flick.angle + 180) % 360 - 180) <= 2


def test_a_hint_warns_of_the_catcher_behind_the_door():
    def hint(catcher):
        seen = scene(position(spots=(catcher, (320, 110), (100, 400)), fish=((), (A, B), (A, B, C))))
        return GAME.hint(seen, ENGINE.advise(seen.view, 1, Random(1)))

    assert "the catcher can then hit you" in hint((490, 200)) and "catcher" not in hint((50, 560))


@pytest.mark.parametrize("language", ["en", "de"])
def test_texts_keep_to_their_lengths(language):
    for state in list(states(4, 2))[::3]:
        seen = scene(state, language, LONG)
        face = GAME.board(seen, {})
        assert len(face.text) <= MAX_TEXT
        longest = replace(seen, names=tuple(name * 4 for name in LONG))
        for button, draft in product(buttons(face), ("", "200 left", "40 jump")):
            if isinstance(reaction := GAME.press(longest, state.board.seat, draft, button.action), Choose):
                assert len(reaction.say) <= 200
    for won, caught, by_runner, ending in product(
        ((), (A,), (A, B, C)), ((), (1, 2), (1, 2, 3)), (True, False), ("", "fish", "time")
    ):
        event = Event("flick", (50, 50), "left", 12, won, caught, by_runner, ending=ending)
        assert len(GAME.tell(seen, Happening(1, 0, event))) <= MAX_TOLD
    assert len(GAME.rules(seen.words)) <= 1800


@pytest.mark.parametrize(
    "move", [Flick(135.5, 60, "left"), Flick(0, 10, "jump"), Place(400, 500), LINE, AGAIN]
)
def test_german_notation_is_read_back(move):
    german = GAME.notation(move, GAME.words("de"))
    assert ENGINE.parse(german) == move and german != str(move) == GAME.notation(move, GAME.words("en"))


@pytest.mark.parametrize(("cards", "computers", "live"), [(2, (), True), (1, (), False), (2, (1,), False)])
def test_extra_is_live_after_the_flick_of_a_person_with_any_two_cards(cards, computers, live):
    seen = replace(scene(flicked(position(deck=[3, 2], hands=(0, cards, 0)))), computers=computers)
    [extra] = [button for button in buttons(GAME.board(seen, {})) if button.action == "again"]
    assert extra.disabled != live
