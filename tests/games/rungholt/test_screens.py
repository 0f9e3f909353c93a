from dataclasses import replace
from random import Random

import msgspec
import pytest

from bot.games.base import MAX_TEXT
from engines.rungholt.events import Event
from engines.rungholt.state import State
from render.scene import Happening
from tests.games.rungholt.fingers import GAME, Finger, scene
from tests.games.rungholt.positions import (
    ENGINE,
    all_but,
    fields,
    island,
    play,
    thrown,
    watered,
)
from tests.support.by_buttons import NAMES


@pytest.fixture
def table(parlour):
    async def lay(state):
        await parlour.set_room(parlour.chat.room, text_only=True)
        await parlour.start("rungholt", NAMES[: len(state.islands)])
        await parlour.arrange(state)
        await parlour.wait(2)
        return parlour

    return lay


async def islands(parlour):
    return (await parlour.sitting()).state.islands


async def test_the_lobby_offers_maps_and_numbers(parlour):
    await parlour.say("Ann", "/play rungholt")
    for label in ("Options", "Map 3", "Dam at 6", "Begin"):
        await parlour.press("Ann", label)
    state = (await parlour.sitting()).state
    assert (state.islands[0].map, state.numbers) == (3, "shifted")


async def test_entries_make_no_button_stale_and_the_last_player_can_change_their_mind(table):
    parlour = await table(thrown("14551"))
    board = parlour.board()
    for name, label in (("Ben", "Ship"), ("Ann", "Ship"), ("Ann", "Done")):
        await parlour.tap(name, board, board.payload(label))
    await parlour.wait(30)
    for label in ("Rescue", "Done"):
        await parlour.tap("Ben", board, board.payload(label))
    ann, ben = await islands(parlour)
    assert (ann.ships, ben.ships, ben.rescued, ann.lost.bit_count(), ben.lost.bit_count()) == (4, 3, 1, 2, 2)


@pytest.mark.parametrize("reach", [True, False])
async def test_water_and_a_dam_in_a_panel(table, parlour, reach):
    parlour.reach = reach
    await table(thrown("61341"))
    for label in ("My island", "A5", "G1", "D…", "D7…", "↑ top", "✓ Done"):
        await parlour.press("Ben", label)
        await parlour.wait(2)
    ben = (await islands(parlour))[1]
    assert (ben.lost, ben.dams) == (fields("A5 G1"), island(dams="D7n").dams)


async def test_in_a_telegram_group_an_entry_costs_no_message(telegram):
    await telegram.set_room(telegram.room, text_only=True)
    await telegram.start("rungholt")
    await telegram.arrange(thrown("61341"))
    await telegram.wait(7)
    board, sent = telegram.board(), len(telegram.fake.calls)
    for label in "5GD7↑":
        answer = await telegram.tap("Ben", board, board.payload(label))
    assert answer.text.startswith("🌊 A5, G1 · 🧱 D7↑") and len(telegram.fake.calls) == sent
    await telegram.tap("Ben", board, board.payload("✓ Done"))
    ben = (await islands(telegram))[1]
    assert (ben.lost, ben.dams) == (fields("A5 G1"), island(dams="D7n").dams)


def test_the_board_marks_what_the_dice_do_not_allow_and_what_needs_the_red_one():
    state = thrown("14124", island(), island(), island())
    ben = Finger(state, "board", 1)
    assert ben.labels(1) + ben.labels(2) == ["🔴 Dam for me", "(Ditch)", "(Rescue)", "(Ship)", "Protect"]
    assert ben.face.text.replace("\N{NO-BREAK SPACE}", " ").startswith("For all: Protect. 🔴 Ann: 🧱 1 dam.")
    assert "your dice make 1, 2, 3" in ben.press("🔴 Dam for me")
    assert Finger(state, "board", 1, computers=(0,)).labels(1)[0] == "(Dam for me)"


def test_a_hint_gives_the_whole_answer_and_what_it_gives_up():
    late = island(lost=all_but("A1 B1 C2 D5 D6"), dams="C2n C2e C2s")
    state = thrown("14341", island(), late)
    first, *rest = GAME.hint(scene(state), ENGINE.advise(state, 1, Random(0))).split("\n")
    assert first in (f"🌊 {crosses} · 🧱 C2←, a ring: +5" for crosses in ("A1, B1", "B1, A1"))
    assert rest == ["It closes a ring and scores 5.", "It gives up: Protect."]


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_longest_hints_and_captions_fit(language):
    names = ("Annemone", "Benedikt")
    for dice in ("11666", "55552", "66551", "23664", "56343", "56166"):
        start = thrown(dice, island(boxes=4, lost="A1 B1 C1 D1 E1 F1 G1"), island())
        for state in (start, play(start, 0, "turn none")):
            now = scene(state, language, names=names)
            assert len(GAME.hint(now, ENGINE.advise(state, 0, Random(0)))) <= 195
            alone = replace(now, computers=(1,))
            faces = GAME.board(now, {}), GAME.group_board(now), GAME.group_board(alone)
            assert all(len(face.text) <= MAX_TEXT for face in faces)


@pytest.mark.parametrize("language", ["en", "de"])
def test_suggested_notation_reads_back_as_the_same_move(language):
    states = State((island(),)), thrown("14661"), watered("663", island(boxes=4))
    for move in (move for state in states for move in ENGINE.legal(state, 0)):
        assert ENGINE.parse(GAME.notation(move, GAME.words(language))) == move
    assert GAME.notation(ENGINE.parse("dam C2n"), GAME.words("de")) == "Damm C2 oben"


def test_the_twin_of_eight_islands_begins_with_where_each_players_water_can_go():
    state = thrown("61341", *[island(lost="A1 A2 A3 A4 A5 A6 A7 B1 C1")] * 8)
    twin = GAME.group_board(scene(state)).picture.twin
    assert all(f"🌊 {name}: D1–G1, A8, A9" in twin[:1024] for name in NAMES)
    assert "score −5" in twin


def test_a_throw_is_told_with_each_colour_in_one_piece():
    line = GAME.tell(scene(thrown("11345")), Happening(1, 0, Event("roll", (1, 1, 3, 4, 5))))
    assert line.replace("\N{NO-BREAK SPACE}", "_") == "Ann threw 🔵_1_1_(3_×_top) ⚪️_3_4 🔴_5"


async def test_the_others_wait_for_a_turn_and_are_not_awaited_meanwhile(table):
    parlour = await table(thrown("14121", island(boxes=4), island()))
    assert "has to wait" in (await parlour.press("Ben", "Protect")).text
    await parlour.press("Ben", "Flood for me")
    await parlour.press("Ben", "Done")
    await parlour.wait(2)
    assert list((await parlour.sitting()).table.awaited()) == [0]
    for label in ("🎲 Turn…", "⚪️1…", "⚪️5 🧱", "✓ Done"):
        await parlour.press("Ann", label)
        await parlour.wait(2)
    assert list((await parlour.sitting()).table.awaited()) == [0, 1]
    assert "For all: 🧱\N{NO-BREAK SPACE}1" in parlour.board().text


async def test_a_standing_order_plays_the_round(table):
    parlour = await table(thrown("14121"))
    await parlour.press("Ben", "More…")
    await parlour.press("Ben", "Standing orders")
    await parlour.press("Ben", "Ask me only when I can build a dam")
    assert (await parlour.log())[-1] == "protect"


async def test_undo_takes_back_water_and_measure_of_one_press(table):
    parlour = await table(thrown("14551"))
    await parlour.press("Ben", "Rescue")
    await parlour.press("Ben", "Done")
    assert (await islands(parlour))[1].rescued == 1
    await parlour.say("Ben", "/undo")
    assert (await islands(parlour))[1] == island()


async def test_a_typed_place_is_refused_with_the_reason_and_the_allowed_ones(table):
    parlour = await table(thrown("14344"))

    async def say(move):
        return (await parlour.say("Ann", f"/move {move}")).text

    assert "no such field. The water (top) can take A1, B1, C1, D1, E1, F1, G1." in await say("flood Z99")
    assert "has not reached C2 yet. It can take A1, B1" in await say("flood C2")
    await say("flood A1")
    assert "A1 is lost or behind dams. The water (top) can take B1, C1" in await say("flood A1")
    await say("flood B1")
    assert "no cross: C3, E4, B5, C6, E6, D7." in await say("ditch D4")
    assert "needs land beside it. Choose a free side of one of these: C2–E2, B3–F3" in await say("dam A1e")


def test_a_panel_does_not_change_with_the_others_moves():
    before = thrown("14551")
    after = play(before, 0, "flood A1", "flood B1", "rescue")
    first, second = (GAME.panel(scene(state), 1, "") for state in (before, after))
    assert (first.text, first.keys, first.picture.twin) == (second.text, second.keys, second.picture.twin)


async def test_the_others_moves_alone_cost_no_edit_of_a_private_panel(table):
    parlour = await table(thrown("14551", *[island()] * 4))
    opening = [(name, "My island") for name in NAMES[:3]]
    for name, label in (*opening, ("Ann", "Ship"), ("Ann", "Done")):
        await parlour.press(name, label)
        await parlour.wait(2)

    async def edited_by(name, text):
        parlour.platform.sent.clear()
        await parlour.say(name, text)
        await parlour.wait(2)
        edits = (message for _, verb, _, message in parlour.platform.sent if verb == "edit")
        return {message.only: message.text for message in edits if message.only}

    assert list(await edited_by("Ben", "/move flood A1")) == ["Ben"]
    assert list(await edited_by("Ben", "/move flood B1")) == ["Ben"]
    # Ann has finished her round, and her panel names those who have not.
    panels = await edited_by("Ben", "/move rescue")
    assert sorted(panels) == ["Ann", "Ben"] and "Waiting for Cem and Dana" in panels["Ann"]
    assert "Ben rescued" in (await edited_by("Cem", "/move flood A1"))["Cem"]


def test_pictures_that_differ_have_different_twins():
    start = thrown("14661", island(boxes=4, ditches="C3"), island())
    states = [State(start.islands), start]
    for move in ("flood A1", "flood B1", "turn red 2", "dam C2n", "pass"):
        states.append(play(states[-1], 0, move))
    states.append(thrown("14661", island(lost=all_but("A1")), island()))
    for pictures in (
        [GAME.board(scene(state), {}).picture for state in states],
        [
            GAME.panel(scene(state), 0, draft).picture
            for state in states[3:4]
            for draft in ("", "|ditch", "|C", "dam C2n|")
        ],
    ):
        drawn = {}
        for picture in pictures:
            png = picture.draw()
            assert drawn.setdefault(picture.twin, png) == png
        assert len(set(drawn.values())) == len(pictures)


def test_a_late_position_of_eight_is_stored_small():
    late = island(lost=all_but("D4"), dams="D4n D4e D4s D8s F7e", ditches="D7", soaked="D7", boxes=12)
    assert len(msgspec.json.encode(thrown("14111", *[late] * 8))) < 1500
