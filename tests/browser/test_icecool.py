"""ICECOOL's own ways on the touch table."""

import pytest
from playwright.async_api import expect

from scripts.browser.local_bot import local_bot
from scripts.browser.touch import open_table
from tests.games.icecool.positions import position

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Holds the playback at its first frame.
NO_FRAMES = "() => { window.requestAnimationFrame = () => 0; }"


async def test_the_extra_flick_can_be_taken_while_the_flick_is_played_back(browser, store):
    async with local_bot(store) as bot:
        await bot.open_lobby("icecool", ("Ann", "Ben"))
        await bot.chat("Ann", text="/begin")
        table = (await bot.snapshot()).table
        state = position(2, deck=[1, 1], hands=(0, 2))
        await bot.services.tables.change(table.id, lambda tx: tx.set_state(state))
        async with open_table(browser, bot, runner := table.seats[1].name) as screen:
            page = screen.page
            await screen.look()
            await page.emulate_media(reduced_motion="no-preference")
            await page.evaluate(NO_FRAMES)
            await bot.type_move(runner, "flick 0 10")
            await expect(page.locator("#table.playing")).to_be_visible()
            await expect(page.locator("#sling")).to_be_hidden()
            extra = page.get_by_role("button", name="Extra flick")
            await expect(page.locator("#controls")).to_have_css("pointer-events", "auto")
            bot.clock.now += 1
            await extra.press("Enter")
            await expect(extra).not_to_have_attribute("data-pressed", "")
            assert (await bot.snapshot()).state.board.going_on == 1


async def test_the_course_begins_on_the_page_and_its_hint_is_for_the_sling(browser, store):
    async with local_bot(store) as bot:
        await bot.open_lobby("icecool", ("Ann",))
        async with open_table(browser, bot, "Ann") as screen:
            sight = await screen.tap((await screen.look()).named("Practise alone"))
            sight = await screen.tap(sight.offering("hint")[0])
            assert "then pull back to" in sight.toast and not sight.faults
            await screen.act(sight, "flick 90 38 straight")
            assert (await bot.snapshot()).state.board.turns == 1
