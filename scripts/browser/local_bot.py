"""The real bot behind its local page, with a clock that moves only when told."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from aiohttp import ClientSession
from yarl import URL

from bot.adapters.local import LocalPage
from bot.adapters.local.feed import Feed
from bot.chat.payload import Payload, read_payload
from bot.handlers import Dispatcher
from bot.host.clock import system_clock
from bot.host.limits import Limits
from bot.host.tasks import background
from bot.services import Services
from bot.store import Store
from bot.table.snapshot import Snapshot


class SkippingClock:
    def __init__(self) -> None:
        self.now = system_clock()

    def __call__(self) -> float:
        return self.now


class LocalBot:
    def __init__(self, store: Store, language: str) -> None:
        self.clock, self.language = SkippingClock(), language
        self.services = Services(store, self.clock, Limits(burst=10**6))
        self.address = self.table = ""

    async def start(self) -> None:
        """After a `stop`, it comes back at the same address."""
        said = asyncio.Queue[str]()
        page = LocalPage(Dispatcher(self.services), URL(self.address).port or 0, said.put_nowait)
        self._serving = background(page.run(), "local page")
        self.address = (await said.get()).rpartition(" ")[2]

    async def stop(self) -> None:
        self._serving.cancel()
        with suppress(asyncio.CancelledError):
            await self._serving

    async def work(self) -> None:
        """Does all that is due."""
        worker = self.services.worker
        await worker.idle()
        while await worker.poll():
            await worker.idle()

    async def wait(self, seconds: float) -> None:
        await self.work()
        self.clock.now += seconds
        await self.work()

    async def chat(self, name: str, **sent: str) -> Any:
        """The answer to a typed `text` or a pressed `action` in the local chat."""
        self.clock.now += 1
        body = {"name": name, "locale": self.language, **sent}
        async with ClientSession() as session, session.post(f"{self.address}posts", json=body) as response:
            answer = await response.json()
        if answer["tone"] == "refused":
            raise RuntimeError(f"{sent} by {name} was refused: {answer['text']}")
        return answer

    async def open_lobby(
        self, game: str, people: Sequence[str], computers: int = 0, options: Mapping[str, str] | None = None
    ) -> None:
        chosen = " ".join(f"{name}={value}" for name, value in (options or {}).items())
        await self.chat(people[0], text=f"/play {game} {chosen}")
        await self.work()
        lobby = (await Feed(self.services.store.redis).posts())[-1]
        self.table = read_payload(lobby.message.keys[0].buttons[0].action).table
        for name in people[1:]:
            await self.chat(name, text="/join")
        for _ in range(computers):
            await self.chat(people[0], action=str(Payload("bot", table=self.table)))

    async def snapshot(self) -> Snapshot:
        return await self.services.tables.snapshot(self.table)

    async def link(self, name: str) -> str:
        answer = await self.chat(name, action=str(Payload("table", table=self.table)))
        return self.address.rstrip("/") + str(answer["table"])

    async def type_move(self, name: str, move: object) -> None:
        answer = await self.chat(name, text=str(move))
        if answer["confirm"]:
            await self.chat(name, action=answer["confirm"]["action"])


@asynccontextmanager
async def local_bot(store: Store, language: str = "en") -> AsyncIterator[LocalBot]:
    bot = LocalBot(store, language)
    await bot.start()
    try:
        yield bot
    finally:
        await bot.stop()
        await bot.services.worker.stop(1)
