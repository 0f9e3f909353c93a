"""Putting a throw's answer together, on the keypad and on a player's own screen."""

from random import Random

import pytest

from bot.games.base import NO_SUCH_BUTTON, Choose, Open, Play
from engines.base import Refusal
from engines.chance import QuickChance
from engines.rungholt import rules, simple
from engines.rungholt.grid import field_name
from engines.rungholt.moves import NO_TURN, PASS, Dam, Ditch, Flood, Turn
from render.rungholt.names import edge_label
from tests.games.rungholt.fingers import GAME, Finger, buttons, scene
from tests.games.rungholt.positions import (
    ALL,
    CITY_RING,
    ENGINE,
    all_but,
    island,
    legal,
    play,
    thrown,
    watered,
)

ROW_1 = " ".join(ALL[:7])


def test_each_key_says_what_is_chosen_and_what_is_next():
    ben = Finger(thrown("61341", island(), island(dams="C2n C2e C2w")), "keypad", 1)
    assert ben.press("5") == "🌊 A5\nWater from the top, row 1: tap A B C D E F G"
    assert ben.press("G").startswith(
        "🌊 A5, G1\nYou can choose: 🧱 1 dam, Protect. A dam is letter, number, arrow"
    )
    assert ben.press("C").endswith("C… Now the field's number.")
    assert ben.press("2").endswith("C2: now an arrow for the dam's side.")
    assert ben.press("↓") == "🌊 A5, G1 · 🧱 C2↓, a ring: +5\nDone plays it."
    assert ben.done() == "flood A5, flood G1, dam C3n" and not ben.reaction.ask


def keys_for(state, seat, move):
    match move:
        case Flood(field):
            side = state.water_left(seat)[0]
            return field_name(field)[side % 2] * (state.islands[seat].front(side).bit_count() > 1)
        case Dam(edge):
            return edge_label(state.islands[seat], edge)
        case Ditch(field):
            return [*field_name(field), "Ditch"]
        case Turn(die, face):
            return ["🎲", "ABC"[die - 2], str(face)]
    return [] if move == PASS else [move.name.title()]


@pytest.mark.parametrize("players", [1, 3])
def test_any_answer_to_any_throw_can_be_entered_on_one_unchanging_keypad(players):
    rng = Random(players)
    chance = QuickChance(rng)
    state = ENGINE.setup(players, ENGINE.defaults() | {"map": "mixed"}, chance)
    keypad = GAME.group_board(scene(state)).keys
    while due := ENGINE.due(state):
        seat, wanted = rng.choice(due), []
        if not state.rolled:
            state = ENGINE.apply(state, seat, ENGINE.parse("roll"), chance)
            continue
        finger = Finger(state, "keypad", seat)
        assert finger.face.keys == keypad
        while state.rolled and state.is_due(seat):
            # With others waiting, Done plays a turn by itself, and leaves the pass to the table.
            turned = any(isinstance(move, Turn) for move in wanted) and ENGINE.legal(state, seat) == [PASS]
            moves = [move for move in ENGINE.legal(state, seat) if move != NO_TURN]
            if turned and players > 1:
                break
            move = rng.choice([move for move in moves if move != PASS] or moves)
            finger.press(*keys_for(state, seat, move))
            wanted.append(move)
            state = rules.answer(state, seat, move)
        assert finger.done() == ", ".join(map(str, wanted))


@pytest.mark.parametrize("surface", ["keypad", "panel", "board"])
def test_nothing_is_played_before_it_has_been_put_into_words(surface):
    ben = Finger(thrown("14161"), surface, 1)
    preview = ben.press("✓ Done")
    assert isinstance(ben.reaction, Choose) and "🌊" in preview
    crosses = ben.draft.replace("flood ", "").strip("|").split(",")
    assert len(crosses) == 2 and all(cross in preview for cross in crosses)


@pytest.mark.parametrize("surface", ["keypad", "panel", "board"])
def test_a_measure_and_done_play_a_round(surface):
    ben = Finger(thrown("14551"), surface, 1)
    assert "Rescue: +3\nDone plays it." in ben.press("Ship", "Rescue")
    assert [move.split()[0] for move in ben.done().split(", ")] == ["flood", "flood", "rescue"]


def test_the_preview_names_the_land_that_the_water_takes():
    state = thrown("11111", island(lost=f"{ROW_1} A2 B2", ditches="C3"), island())
    assert Finger(state, "keypad").press("D", "E", "F").startswith("🌊 D2 (sheep), E2 (land), F2\n")


def test_a_cross_with_only_one_place_enters_itself_and_back_takes_it_along():
    ann = Finger(thrown("14121", island(lost="A1 B1 C1 D1 E1"), island()), "keypad")
    assert ann.press("G").startswith("🌊 G1, F1\n")
    assert ann.press("⌫") == "Water from the top, row 1: tap F G"


def test_back_goes_one_step_at_a_time():
    ann = Finger(watered("661"), "keypad")
    ann.press(*"C2↑D4←E")
    assert ann.press("⌫").startswith("🧱 C2↑ D4←\n")
    assert ann.press("⌫").startswith("🧱 C2↑\n1 more dam")


def test_one_dam_too_many_takes_the_place_of_the_oldest():
    assert Finger(watered("661"), "keypad").done(*"C2↑D4←4E↑") == "dam D4w, dam E4n"


@pytest.mark.parametrize(
    ("state", "keys", "answer"),
    [
        (thrown("14341"), "3", "The water (top) can take A1, B1"),
        (thrown("14341"), "AA", "can take B1, C1"),
        (thrown("14341"), "↑", "The water comes first"),
        (watered("341"), "C↑", "Name the field first"),
        (watered("341"), "A1→", "A dam needs land beside it"),
        (watered("441"), "A", "A ditch needs a dotted inland field"),
        (watered("121"), "🧱", "A dam needs 7, 12 or 18"),
        (watered("121"), "🎲", "You cannot turn a die now"),
    ],
)
def test_a_wrong_key_says_why_and_keeps_the_entry(state, keys, answer):
    ann = Finger(state, "keypad")
    ann.press(*keys[:-1])
    assert answer in ann.press(keys[-1]) and isinstance(ann.reaction, Refusal)


@pytest.mark.parametrize(
    ("state", "keys", "question"),
    [
        (watered("551"), "", "Pass, and give up this round's measure (Rescue, Ship, Ditch, Protect)?"),
        (watered("661"), "C2↑", "Give up 1 dam?"),
        (thrown("14121", island(lost=ROW_1)), ("A", "C", "Protect"), "Give up your city?"),
        (thrown("14121", island(lost=f"{ROW_1} A2 B2 D2 E2 F2")), ("G", "Protect"), ""),
        (thrown("11121", island(lost=f"{ROW_1} A2 B2 F2 G2")), ("C", "D", "Protect"), ""),
        (watered("121", island(boxes=12, turns_used=3, ships=6)), "", ""),
    ],
)
def test_done_asks_before_something_is_thrown_away(state, keys, question):
    ann = Finger(state, "keypad")
    asked = ann.press(*keys, "✓ Done")
    assert asked.startswith(question) and bool(asked) == bool(question)
    stressed = [
        button.label for button in buttons(GAME.panel(ann.scene, 0, ann.draft)) if button.style == "primary"
    ]
    assert stressed == ([] if question else ["✓ Done"])


def test_the_thrower_can_settle_the_dice_first_and_the_others_can_flood_meanwhile():
    state = thrown("14121", island(boxes=4), island())
    assert "A ⚪️1, B ⚪️2, C 🔴1" in Finger(state, "keypad").press("🎲")
    assert Finger(state, "keypad").done("🎲") == "turn none"
    assert Finger(state, "keypad").done("🎲", "A", "5") == "turn white1 5"
    assert Finger(state, "keypad").done(*"🎲A5ABD4↑") == "turn white1 5, flood A1, flood B1, dam D4n"
    assert "has to wait" in Finger(state, "keypad", 1).press("Protect")
    assert Finger(state, "keypad", 1).done("A", "B") == "flood A1, flood B1"


def test_the_own_screen_leads_through_water_and_dam():
    ann = Finger(thrown("61341", island(dams="C2n C2e C2s")), "board")
    assert ann.labels(0) + ann.labels(1) == [f"A{row}" for row in range(1, 10)]
    ann.press("A5", "G1")
    assert ann.labels(0)[0] == "1: +5" and ann.labels(1) == ["B…", "C…", "D…", "E…", "F…"]
    assert "C2←, a ring: +5" in ann.press("1: +5")
    assert ann.done("D…", "D7…", "↑ top") == "flood A5, flood G1, dam D7n"


def test_a_crossed_field_keeps_its_button_and_the_last_cross_can_be_moved():
    ann = Finger(thrown("14121", island()), "board")
    ann.press("B1")
    assert ann.labels(0) == ["A1", "(B1)", "C1", "D1"]
    assert ann.done("C1", "G1", "Protect") == "flood B1, flood G1, protect"


def test_every_legal_measure_and_turn_is_at_most_three_presses_away_on_the_own_screen():
    state = watered("664", island(map=3, boxes=4), island())
    now, reached, drafts = scene(state), set(), {""}
    for _press in range(3):
        pressed = [(draft, button) for draft in drafts for button in buttons(GAME.panel(now, 0, draft))]
        reactions = [GAME.press(now, 0, draft, button.action) for draft, button in pressed]
        reached |= {str(move) for each in reactions if isinstance(each, Play) for move in each.moves}
        drafts = {each.draft for each in reactions if isinstance(each, Choose)}
        reached |= {
            str(ENGINE.parse(draft.split("|")[0].split(",")[0])) for draft in drafts if draft[0] != "|"
        }
        drafts = {draft for draft in drafts if draft.startswith(("|", "ditch"))}
    assert reached == set(legal(state, 0))


@pytest.mark.parametrize("computers", [(), (1,)])
def test_one_person_never_gets_a_second_picture(computers):
    state = watered("664", island(boxes=4), *[island()] * len(computers))
    now = scene(state, computers=computers)
    faces = [GAME.group_board(now), *(GAME.board(now, {0: draft}) for draft in ("", "|C", "|turn"))]
    for action in [button.action for face in faces for button in buttons(face)] + [
        "show row 5",
        "show ditch",
    ]:
        reaction = GAME.press(now, 0, "", action)
        assert not isinstance(reaction, Open) and not getattr(reaction, "panel", False)


@pytest.mark.parametrize(
    ("dice", "lost", "standing", "added"),
    [("14661", "", "C2n C2e", "C2s C2w"), ("14666", all_but("A1 B1 C2"), "C2n C2e C2s", "C2w")],
)
def test_dam_for_me_saves_the_city_when_the_water_is_at_its_gate(dice, lost, standing, added):
    state = thrown(dice, island(lost=lost or f"{ROW_1} A2 B2 G2", dams=standing), island())
    after = play(state, 0, *Finger(state, "board").done("Dam for me").split(", "))
    assert after.islands[0].dams == island(dams=f"{standing} {added}").dams == island(dams=CITY_RING).dams


def test_dam_for_me_builds_a_different_island_for_everyone():
    state = thrown("14661", *[island()] * 6)
    for _round in range(3):
        for seat in range(6):
            state = play(state, seat, *Finger(state, "keypad", seat).done("🧱").split(", "))
        state = thrown("23661", *state.islands)
    dams = [each.dams for each in state.islands]
    shared = [(one & other).bit_count() for at, one in enumerate(dams) for other in dams[:at]]
    assert len(set(dams)) == 6 and sum(shared) / len(shared) < 3


@pytest.mark.parametrize(
    ("action", "moves"),
    [
        ("auto flood", ""),
        ("auto dam", "dam C2n, dam C3n"),
        ("auto ditch", "ditch C3"),
        ("choose dam", ""),
        *((name, name) for name in ("rescue", "ship", "protect", "pass")),
    ],
)
def test_the_first_releases_buttons_flood_and_play_at_once(action, moves):
    state = thrown("14663")
    reaction = GAME.press(scene(state), 0, "", action)
    floods = list(map(str, simple.floods(state, 0)[0]))
    assert ", ".join(map(str, reaction.moves)) == ", ".join(filter(None, [*floods, moves]))
    assert reaction.panel == (action == "choose dam")


@pytest.mark.parametrize("action", ["dam C2n", "ditch C3", "turn red 6", "turn none", "flood A1"])
def test_the_first_releases_buttons_with_a_move_play_it(action):
    assert GAME.press(scene(thrown("14663")), 0, "", action) == Play([ENGINE.parse(action)])


@pytest.mark.parametrize(
    ("page", "first"), [("ditch", "⛏ C3"), ("turn", "⚪️6…"), ("row 5", "B5…"), ("", "1: C2↑")]
)
def test_the_first_releases_pages_and_drafts_still_show_their_choice(page, first):
    state = watered("663", island(boxes=4), island())
    opened = GAME.press(scene(state), 0, "", f"show {page}".strip())
    assert opened.panel
    assert [Finger(state, "panel", draft=draft).labels(0)[0] for draft in (page, opened.draft)] == [first] * 2


@pytest.mark.parametrize(
    "action", ["put pass", "put dam C2n,ship", "take roll", "aim Z", "key", "key ne", "x"]
)
def test_an_action_that_no_button_has_is_refused(action):
    assert GAME.press(scene(watered("663")), 0, "", action) == NO_SUCH_BUTTON
