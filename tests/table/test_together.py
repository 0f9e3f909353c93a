"""Several seats at once, and one table in two chats."""

import asyncio
import re

import pytest

from bot.games.registry import GAMES
from tests.support.by_buttons import SHORT, play_by_buttons
from tests.support.stage import Stage

pytestmark = pytest.mark.usefixtures("one_thread", "undrawn")


async def rungholt(parlour):
    await parlour.start("rungholt")
    assert await parlour.log() == [] and "next throw is coming" in parlour.board().text
    await parlour.wait(3)
    assert await parlour.log() == ["roll"]


async def test_two_presses_at_once_both_count_and_neither_is_stale(parlour):
    await rungholt(parlour)
    board, other = parlour.board(), parlour.restarted()
    assert "Waiting for Ann and Ben" in board.text
    # An old board's button, which plays the water at once.
    flood = board.payload("Flood for me").removesuffix("water") + "auto flood"
    answers = await asyncio.gather(parlour.tap("Ann", board, flood), other.tap("Ben", board, flood))
    assert [answer.source.tone for answer in answers] == ["done", "done"]
    log = (await parlour.store.tables.load_with_log(parlour.table_id()))[1]
    crosses = [sum(entry.seat == seat and entry.move.startswith("flood") for entry in log) for seat in (0, 1)]
    assert crosses in ([2, 2], [3, 3])
    assert "out of date" in (await parlour.tap("Ann", board, flood)).text


async def test_undo_leaves_what_another_player_did_meanwhile(parlour):
    await rungholt(parlour)
    for name in ("Ann", "Ben"):
        sitting = await parlour.sitting()
        await parlour.say(name, f"/move {sitting.engine.legal(sitting.state, name == 'Ben')[0]}")
    bens_move, bens_board = (await parlour.log())[-1], parlour.board()
    await parlour.say("Ann", "/undo")
    assert await parlour.log() == ["roll", bens_move]
    assert (await parlour.tap("Ben", bens_board, bens_board.payload("Flood for me"))).source.tone == "done"


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_never_hangs_on_a_seat_that_leaves_or_misses_its_deadline(parlour, game):
    await parlour.set_room(parlour.chat.room, text_only=True)
    id = await parlour.start(f"{SHORT.get(game, game)} deadline=1h", ["Ann", "Ben", "Cem"])
    await parlour.say("Ann", "/leave")
    await parlour.wait(24 * 3600)
    table = (await parlour.sitting(id)).table
    assert table.paused or table.status == "finished"
    assert all(seat.stood_in for seat in table.seats)


@pytest.mark.parametrize("game", ["geht-noch-was", "rungholt"])
async def test_standing_orders_are_switched_in_the_menu_and_move_for_their_player(parlour, game):
    await parlour.set_room(parlour.chat.room, text_only=True)
    id = await parlour.start(game)
    await parlour.press("Ann", "More")
    await parlour.press("Ann", "Standing orders")
    order = GAMES[game].orders(GAMES[game].words("en"))[0]
    await parlour.press("Ann", order.label)
    assert parlour.find("Ann", f"✓ {order.label}")
    await play_by_buttons(parlour, id, until=lambda sitting: sitting.table.logged > 60, curious_for=25)
    assert {
        entry.seat for entry in (await parlour.store.tables.load_with_log(id))[1] if entry.by.name == "ORDER"
    } == {0}


class BothPlatforms(Stage):
    """Ann is on Discord, and Ben on Telegram."""

    def __init__(self, discord, telegram):
        super().__init__(discord.services)
        self._stages = {"Ann": discord, "Ben": telegram}

    def visible(self, name):
        return self._stages[name].visible(name)

    async def say(self, name, text):
        return await self._stages[name].say(name, text)

    async def tap(self, name, seen, data):
        return await self._stages[name].tap(name, seen, data)


@pytest.mark.parametrize("game", GAMES)
async def test_a_whole_game_across_discord_and_telegram(discord, telegram, game):
    both = BothPlatforms(discord, telegram)
    telegram.fake.user("Ben", language_code="de")
    code = re.search(r"/link (\S+)", (await both.say("Ann", "/link")).text)[1]
    await both.say("Ben", f"/link {code}")
    await both.press("Ann", "Link the chats")
    for stage in (discord, telegram):
        await stage.set_room(stage.room, text_only=True)
    await both.say("Ann", f"/play {SHORT.get(game, game)}")
    await both.wait(4)
    await both.press("Ben", "Mitspielen")
    await both.press("Ann", "Begin")
    sitting, _presses = await play_by_buttons(both, both.table_id(), curious_for=25, in_panel=0.5)
    score = sitting.table.scores[0]
    score = str(score).replace("-", "−")
    assert f"Ann: {score} point" in both.board("Ann").text and f"Ann: {score} Punkt" in both.board("Ben").text
    assert telegram.fake.floods == discord.fake.limits.floods == 0
    assert "Gegen Ann" in (await both.say("Ben", "/stats")).text
