"""A phone with the local page open, on a bot whose clock moves only when told."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

import msgspec
from playwright.async_api import Page

from bot.adapters.local.feed import Feed
from bot.chat import Button
from bot.chat.payload import read_payload
from bot.store import Store
from scripts.browser.chromium import PATIENCE, Chromium
from scripts.browser.local_bot import LocalBot, local_bot

WIDTH, HEIGHT = 360, 740
_MEASURE = (Path(__file__).parent / "measure.js").read_text("utf-8")


class Sight(msgspec.Struct):
    """What is in front on the screen."""

    place: Literal["board", "panel", "page", "question"]
    caption: str
    toast: str
    tone: str
    keys: list[Button]
    faults: list[str]

    def offering(self, command: str) -> list[Button]:
        return [key for key in self.keys if read_payload(key.action).command == command and not key.disabled]


class Phone:
    def __init__(self, page: Page, bot: LocalBot) -> None:
        self.page, self.bot, self.services, self.wait = page, bot, bot.services, bot.wait
        self.feed, self._name = Feed(bot.services.store.redis), "Ann"

    async def look(self) -> Sight:
        """Once the bot has done all that is due, and the page shows it."""
        async with asyncio.timeout(PATIENCE):
            await self.bot.work()
            seen = await self.page.evaluate(_MEASURE, version := await self.feed.version())
            await self.bot.work()
            if version != (version := await self.feed.version()):
                seen = await self.page.evaluate(_MEASURE, version)
        return msgspec.convert(seen, Sight)

    async def click(self, selector: str) -> Sight:
        """As by keyboard and a second after the last press, so that nothing takes it for a double tap."""
        self.bot.clock.now += 1
        # A question sends its answer when it has closed, which is a task later.
        await self.page.evaluate(
            """async (selector) => {
              const node = [...document.querySelectorAll(selector)].at(-1), dialog = node.closest("dialog");
              if (dialog && !dialog.open) throw new Error("No question is open.");
              node.click();
              if (dialog) await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
            }""",
            selector,
        )
        return await self.look()

    @staticmethod
    def selector(key: Button) -> str:
        return f"main button[data-action={msgspec.json.encode(key.action).decode()}]"

    async def press(self, key: Button) -> Sight:
        return await self.click(self.selector(key))

    async def type(self, line: str) -> Sight:
        await self.page.fill("#text", line)
        return await self.click("#send")

    async def play_as(self, name: str) -> Sight:
        if name != self._name:
            self._name = name
            await self.page.eval_on_selector(
                "#names",
                "(list, name) => { list.value = name; list.dispatchEvent(new Event('change')); }",
                name,
            )
        return await self.look()


@asynccontextmanager
async def open_phone(browser: Chromium, store: Store, language: str) -> AsyncIterator[Phone]:
    async with (
        local_bot(store, language) as bot,
        browser.tab(language, (WIDTH, HEIGHT)) as page,
    ):
        await page.goto(bot.address)
        await page.wait_for_selector("#stage button")
        yield Phone(page, bot)
