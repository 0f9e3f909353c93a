"""Spots of the real games that depend on how the page lays them out."""

import pytest

from render.rungholt.touch import edge_box
from scripts.browser.local_bot import local_bot
from scripts.browser.touch import open_table
from tests.games.rungholt.positions import ENGINE, island, watered
from tests.support.stage import Stage

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_tap_that_misses_an_edge_lands_on_the_nearest(browser, store):
    async with local_bot(store) as bot:
        await bot.open_lobby("rungholt", ("Ann",))
        await bot.chat("Ann", text="/begin")
        await Stage(bot.services).arrange(watered("666", island()), bot.table)
        async with open_table(browser, bot, "Ann") as screen:
            sight = await screen.look()
            left, top, right, bottom = edge_box(ENGINE.parse("dam D5n").edge)
            x, y = (left + right) / 2, (top + bottom) / 2
            # A field is 78 wide: towards its middle, along the edge, past the middle, and round the corner.
            misses = {(0, 32): "D5n", (-30, -4): "D5n", (0, 46): "D6n", (35, 12): "E5w"}
            for (across, down), edge in misses.items():
                # The browser shifts a finger's tap towards a button by itself, so this asks what lies there.
                under = await screen.page.evaluate(
                    "([x, y]) => document.elementFromPoint(x, y).dataset.spot",
                    sight.on_screen((x + across, y + down)),
                )
                assert under.endswith(f"tap dam {edge}")
            await screen.drag([sight.on_screen((x, y + 30))])
            assert [spot.action for spot in screen.face.spots if spot.chosen] == ["tap dam D5n", "tap dam"]


async def test_cube_names_its_players_once_and_a_plate_opens_their_board(browser, store):
    async with local_bot(store) as bot:
        await bot.open_lobby("cube", ("Ann", "Ben"))
        await bot.chat("Ann", text="/begin")
        async with open_table(browser, bot, "Ann") as screen:
            sight = await screen.look()
            assert [(each.id, each.label) for each in sight.offering("peek")] == [
                ("spots", "Ann"),
                ("spots", "Ben"),
            ]
            assert sight.frame[1] == 0 and not sight.faults
            assert (await screen.tap(sight.named("Ben"))).place == "sheet"
            assert await screen.page.text_content("#sheet-title") == "CUBE · Ben"
