"""A phone with the local page open, on a bot whose clock moves only when told."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec
from playwright.async_api import Browser, Page, async_playwright

from bot.adapters.local import LocalPage
from bot.adapters.local.feed import Feed
from bot.chat import Button
from bot.chat.payload import read_payload
from bot.handlers import Dispatcher
from bot.host.clock import system_clock
from bot.host.limits import Limits
from bot.host.tasks import background
from bot.services import Services
from bot.store import Store

WIDTH, HEIGHT = 360, 740
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_MEASURE = (Path(__file__).parent / "measure.js").read_text("utf-8")
_PATIENCE = 60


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


class SkippingClock:
    def __init__(self) -> None:
        self.now = system_clock()

    def __call__(self) -> float:
        return self.now


class Phone:
    def __init__(self, page: Page, services: Services, clock: SkippingClock) -> None:
        self.page, self.services, self._clock = page, services, clock
        self.feed, self._name = Feed(services.store.redis), "Ann"

    async def _work(self) -> None:
        worker = self.services.worker
        await worker.idle()
        while await worker.poll():
            await worker.idle()

    async def look(self) -> Sight:
        """Once the bot has done all that is due, and the page shows it."""
        async with asyncio.timeout(_PATIENCE):
            await self._work()
            seen = await self.page.evaluate(_MEASURE, version := await self.feed.version())
            await self._work()
            if version != (version := await self.feed.version()):
                seen = await self.page.evaluate(_MEASURE, version)
        return msgspec.convert(seen, Sight)

    async def wait(self, seconds: float) -> None:
        await self._work()
        self._clock.now += seconds
        await self._work()

    async def click(self, selector: str) -> Sight:
        """As by keyboard and a second after the last press, so that nothing takes it for a double tap."""
        self._clock.now += 1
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
async def chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)


@asynccontextmanager
async def open_phone(browser: Browser, store: Store, language: str, scale: int = 1) -> AsyncIterator[Phone]:
    clock, said = SkippingClock(), asyncio.Queue[str]()
    services = Services(store, clock, Limits(burst=10**6))
    serving = background(LocalPage(Dispatcher(services), 0, said.put_nowait).run(), "local page")
    page = await browser.new_page(
        viewport={"width": WIDTH, "height": HEIGHT},
        device_scale_factor=scale,
        locale=language,
        has_touch=True,
    )
    errors: list[Exception] = []
    page.on("pageerror", lambda error: errors.append(error))
    try:
        await page.goto((await said.get()).rpartition(" ")[2])
        await page.wait_for_selector("#stage button", timeout=_PATIENCE * 1000)
        yield Phone(page, services, clock)
    finally:
        await page.close()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving
        await services.worker.stop(1)
    if errors:
        raise errors[0]
