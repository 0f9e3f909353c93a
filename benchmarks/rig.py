"""A durable Redis, both loopback platforms, and bot processes between them."""

import argparse
import asyncio
import os
import tempfile
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles
from typing import Any

from bot.host.clock import Clock
from bot.services.wiring import Services
from bot.store import AWAY, Store
from bot.store.connect import connect
from bot.store.keys import key
from tests.support.fake_discord import FakeDiscord
from tests.support.fake_telegram import BOT, FakeTelegram
from tests.support.process import BotProcess
from tests.support.redis_server import RedisServer, start_cluster

NO_LIMITS = {"DISCORD_RATE": 0, "TELEGRAM_RATE": 0, "USER_RATE": 10_000}


@dataclass
class Rig:
    folder: Path
    servers: list[Any]
    # The benchmark's own view of what the bots have stored.
    store: Store
    discord: Any
    telegram: Any
    bots: list[Any] = field(default_factory=list)

    async def until_unparked(self, number: int) -> None:
        inbox = key("inbox", f"telegram:{BOT['id']}")
        while True:
            with suppress(*AWAY):
                if not await self.store.redis.hexists(inbox, number):
                    return
            await asyncio.sleep(0.02)

    async def start_bot(self, **settings: object) -> Any:
        platforms = self.discord.environment | self.telegram.environment
        bot = await BotProcess(self.folder, REDIS_URL=self.servers[0].url, **platforms, **settings).start()
        self.bots.append(bot)
        return bot

    async def start_ready_bot(self, **settings: object) -> Any:
        self.discord.connected.clear()
        bot = await self.start_bot(**settings)
        await bot.says("On Telegram")
        await self.discord.connected.wait()
        return bot

    def confine(self, bot: Any) -> None:
        """Holds all of the bot's threads to one core, and leaves the others to Redis and the platforms."""
        own, *others = sorted(os.sched_getaffinity(0))
        for thread in Path(f"/proc/{bot.process.pid}/task").iterdir():
            os.sched_setaffinity(int(thread.name), [own])
        for pid in (0, *(server.process.pid for server in self.servers)):
            os.sched_setaffinity(pid, others or [own])


@asynccontextmanager
async def rig(*, limits: bool, check: bool = False, nodes: int = 1) -> AsyncIterator[Rig]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        servers = start_cluster(folder, nodes) if nodes > 1 else [RedisServer(folder, durable=True)]
        fakes = (
            await FakeDiscord(check, period=5.0 if limits else 0).start(),
            await FakeTelegram(limits=limits, check=check).start(),
        )
        built = Rig(folder, servers, Store(await connect(servers[0].url)), *fakes)
        built.telegram.until_finished.append(built.until_unparked)
        try:
            yield built
        finally:
            await asyncio.gather(*(bot.stop() for bot in built.bots))
            await asyncio.gather(built.store.redis.aclose(), *(fake.stop() for fake in fakes))
            for server in servers:
                server.kill()


@contextmanager
def scratch_redis(*, durable: bool = False) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder:
        server = RedisServer(Path(folder), durable=durable)
        try:
            yield server
        finally:
            server.kill()


@asynccontextmanager
async def services_at(url: str, clock: Clock) -> AsyncIterator[Services]:
    """The bot in this process, on the tests' clock."""
    services = Services(Store(await connect(url)), clock)
    try:
        yield services
    finally:
        await services.worker.stop(1)
        await services.store.redis.aclose()


def run_part(description: str, **parts: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Runs the one that the command line names."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("part", choices=parts)
    asyncio.run(parts[parser.parse_args().part]())


def percentiles(seconds: Sequence[float]) -> str:
    cuts = quantiles(seconds, n=100, method="inclusive")
    return f"median {cuts[49] * 1000:.1f} ms, p95 {cuts[94] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms (n={len(seconds)})"


def resident_mb(bot: Any, *, peak: bool = False) -> float:
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(status.partition("VmHWM:" if peak else "VmRSS:")[2].split()[0]) / 1024


def cpu_seconds(bot: Any) -> float:
    fields = Path(f"/proc/{bot.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / 100
