from dataclasses import replace
from io import BytesIO

import msgspec
import pytest
from PIL import Image

from bot.games.base import MAX_ROWS, Choose, Play
from bot.games.registry import GAMES
from engines.rungholt.events import Event
from engines.rungholt.state import State
from render.scene import Happening, Scene
from tests.games.rungholt.positions import (
    CITY_RING,
    ENGINE,
    all_but,
    fields,
    island,
    legal,
    play,
    thrown,
    watered,
)
from tests.support.by_buttons import NAMES

GAME = GAMES["rungholt"]


def scene(state, language="en"):
    names = NAMES[: len(state.islands)]
    return Scene(state, names, GAME.words(language), {}, ENGINE.due(state), (), ENGINE.winners(state))


def buttons(face):
    return [button for group in face.keys for button in group.buttons]


def labels(seen):
    return [label for label, _ in seen.buttons]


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
    for label in ("Map 3", "Dam at 6", "Begin"):
        await parlour.press("Ann", label)
    state = (await parlour.sitting()).state
    assert (state.islands[0].map, state.numbers) == (3, "shifted")


async def test_one_press_plays_a_round_and_makes_no_other_button_stale(table):
    parlour = await table(thrown("14551"))
    board = parlour.board()
    assert "+3" in (await parlour.tap("Ben", board, board.payload("Rescue"))).text
    await parlour.tap("Ann", board, board.payload("Ship"))
    ann, ben = await islands(parlour)
    assert (ann.ships, ben.rescued, ann.lost.bit_count(), ben.lost.bit_count()) == (4, 1, 2, 2)


async def test_only_the_measures_of_the_dice_are_offered_and_the_red_ones_are_marked(table):
    parlour = await table(thrown("14124"))
    offered = labels(parlour.board())
    assert {"🛡 Protect", "🔴 Place a dam…"} <= set(offered)
    assert not [label for label in offered if "Ship" in label or "Rescue" in label or "Ditch" in label]
    assert "your dice make 1, 2, 3" in (await parlour.press("Ben", "Dam for me")).text
    assert not (await islands(parlour))[1].lost


@pytest.mark.parametrize("reach", [True, False])
async def test_water_field_by_field_and_a_dam_by_row(table, parlour, reach):
    parlour.reach = reach
    await table(thrown("61341"))
    for label in ("My island", "A5", "G1", "Row 7", "D7↑"):
        await parlour.press("Ben", label)
        await parlour.wait(2)
    ben = (await islands(parlour))[1]
    assert (ben.lost, ben.dams) == (fields("A5 G1"), island(dams="D7n").dams)


async def test_the_dam_that_closes_a_ring_is_two_presses_from_the_board(table):
    parlour = await table(thrown("23341", island(), island(dams="C2n C2e C2s")))
    await parlour.press("Ben", "Place a dam…")
    assert "closed a ring at B2/C2: +5" in (await parlour.press("Ben", "1: C2← +5")).text


@pytest.mark.parametrize(
    ("dice", "lost", "standing", "added"),
    [
        ("14666", "", "", CITY_RING),
        ("14661", "", "C2n C2e", "C2s C2w"),
        ("14666", all_but("A1 B1 C2"), "C2n C2e C2s", "C2w"),
    ],
)
def test_dam_for_me_builds_all_the_dams_that_have_a_place(dice, lost, standing, added):
    state = thrown(dice, island(lost=lost, dams=standing), island())
    after = play(state, 0, *map(str, GAME.press(scene(state), 0, "", "auto dam").moves))
    assert after.islands[0].dams == island(dams=f"{standing} {added}").dams


async def test_my_island_stays_while_only_a_computer_is_due(parlour):
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.say("Ann", "/play rungholt")
    for label in ("+ Computer", "Begin"):
        await parlour.press("Ann", label)
    await parlour.arrange(play(watered("661"), 0, "pass"))
    assert "is thinking" in parlour.board().text
    assert "panel is coming" in (await parlour.press("Ann", "My island")).text


def test_nobody_is_offered_what_only_a_computer_may_do():
    # The red 4 makes a pair with the white one.
    state = thrown("14144")
    person, computer = (
        {button.label for button in buttons(GAME.board(replace(scene(state), computers=seats), {}))}
        for seats in ((), (0,))
    )
    assert any("🔴" in label for label in person - computer)
    assert computer < person and not any("🔴" in label for label in computer)


def test_the_first_rounds_say_what_the_measures_on_offer_do():
    first = thrown("14124")
    text = GAME.board(scene(first), {}).text
    assert "Protect: ticks a box" in text and "Rescue" not in text
    assert "Your city costs 5" in GAME.board(scene(thrown("14124", island())), {}).text
    assert "ticks a box" not in GAME.board(scene(msgspec.structs.replace(first, round=4)), {}).text


def test_a_throw_is_told_with_each_colour_in_one_piece():
    line = GAME.tell(scene(thrown("11345")), Happening(1, 0, Event("roll", (1, 1, 3, 4, 5))))
    assert line.replace("\N{NO-BREAK SPACE}", "_") == "Ann threw 🔵_1_1_(3_×_top) ⚪️_3_4 🔴_5"


async def test_the_others_wait_for_a_turn_and_are_not_awaited_meanwhile(table):
    parlour = await table(thrown("14121", island(boxes=4), island()))
    assert "has to wait" in (await parlour.press("Ben", "Protect")).text
    await parlour.press("Ben", "Flood for me")
    await parlour.wait(2)
    assert list((await parlour.sitting()).table.awaited()) == [0]
    for label in ("Turn a die…", "1→5🧱"):
        await parlour.press("Ann", label)
        await parlour.wait(2)
    assert list((await parlour.sitting()).table.awaited()) == [0, 1]
    assert "The white dice allow: 1 dam" in parlour.board().text


async def test_a_standing_order_plays_the_round(table):
    parlour = await table(thrown("14121"))
    await parlour.press("Ben", "More…")
    await parlour.press("Ben", "Ask me only when I can build a dam")
    assert (await parlour.log())[-1] == "protect"


async def test_undo_takes_back_water_and_measure_of_one_press(table):
    parlour = await table(thrown("14551"))
    await parlour.press("Ben", "Rescue")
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


def test_every_legal_measure_and_turn_is_at_most_two_presses_away_in_the_panel():
    state = watered("664", island(map=3, boxes=4), island())
    now, reached = scene(state), set()

    def visit(draft, presses):
        face = GAME.panel(now, 0, draft)
        rows = [1 if group.prompt else -(-len(group.buttons) // 5) for group in face.keys]
        assert sum(rows) <= MAX_ROWS and all(len(group.buttons) <= 25 for group in face.keys)
        for button in buttons(face):
            reaction = GAME.press(now, 0, draft, button.action)
            if isinstance(reaction, Play):
                reached.update(map(str, reaction.moves))
            elif isinstance(reaction, Choose) and presses > 1:
                visit(reaction.draft, presses - 1)

    visit("", 2)
    assert reached == set(legal(state, 0))


def test_a_panel_does_not_change_with_the_others_moves():
    before = thrown("14551")
    after = play(before, 0, "flood A1", "flood B1", "rescue")
    first, second = (GAME.panel(scene(state), 1, "") for state in (before, after))
    assert (first.text, first.keys, first.picture.twin) == (second.text, second.keys, second.picture.twin)


async def test_the_others_moves_alone_cost_no_edit_of_a_private_panel(table):
    parlour = await table(thrown("14551", *[island()] * 4))
    for name, label in (("Ann", "My island"), ("Ben", "My island"), ("Cem", "My island"), ("Ann", "Pass")):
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
            for state in states[3:5]
            for draft in ("", "ditch", "row 3")
        ],
    ):
        drawn = {}
        for picture in pictures:
            png = picture.draw()
            assert drawn.setdefault(picture.twin, png) == png
        assert len(set(drawn.values())) == len(pictures)


@pytest.mark.parametrize(("players", "language"), [(1, "de"), (3, "en"), (6, "de"), (8, "de")])
def test_the_picture_fits_a_phone(players, language):
    state = thrown("55661", *(island(map=seat % 3 + 1, dams="D4n D4e D4s D4w") for seat in range(players)))
    png = GAME.board(scene(state, language), {}).picture.draw()
    width, height = Image.open(BytesIO(png)).size
    assert width == 720 and height <= 1120 and len(png) <= 150_000


def test_a_late_position_of_eight_is_stored_small():
    late = island(lost=all_but("D4"), dams="D4n D4e D4s D8s F7e", ditches="D7", soaked="D7", boxes=12)
    assert len(msgspec.json.encode(thrown("14111", *[late] * 8))) < 1500
