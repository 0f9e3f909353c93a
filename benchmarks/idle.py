"""What a bot that nobody plays with asks of Redis, and how promptly its timers still fire.

python -m benchmarks.idle commands
python -m benchmarks.idle timers
"""

import asyncio
import signal
import time
from collections import Counter
from typing import Any

import aiohttp

from benchmarks.rig import Rig, rig, run_part
from bot.chat.payload import read_payload
from bot.table.timing import SILENCE
from tests.support import fake_discord, fake_telegram
from tests.support.platforms import eventually
from tests.support.process import BotProcess
from tests.support.redis_server import free_port

SLOW_TABLES, MEASURED_FOR, DEADLINE, TIMERS = 6, 150, 15, 5


def _table_in(messages: dict[Any, Any], fake: Any) -> str:
    payloads = (data for message in messages.values() for _label, data in fake.buttons(message))
    return next(filter(None, (read_payload(data).table for data in payloads)), "")


async def _on_telegram(stage: Rig, chat: int, terms: str) -> str:
    for name, text in (("Ann", f"/play kniffel {terms}"), ("Ben", "/join"), ("Ann", "/begin")):
        await stage.telegram.until_confirmed(stage.telegram.type(name, chat, text))
    return str(await eventually(lambda: _table_in(stage.telegram.chat(chat).messages, fake_telegram)))


async def _on_discord(stage: Rig, channel: int, terms: str) -> str:
    stage.discord.add_channel(channel)
    for name, text in (("Ann", f"/play kniffel {terms}"), ("Ben", "/join")):
        await (await stage.discord.type(name, channel, text))["answer"]
    table = await eventually(lambda: _table_in(stage.discord.messages[channel], fake_discord))
    await (await stage.discord.type("Ann", channel, "/begin"))["answer"]
    return str(table)


def _counts(stage: Rig) -> Counter[str]:
    """Redis counts a script and each command within it."""
    figures = stage.servers[0].client.info("commandstats")
    calls = {name.removeprefix("cmdstat_"): each["calls"] for name, each in figures.items()}
    return Counter(calls | {"info": 0})


async def commands() -> None:
    async with rig(limits=True) as stage, aiohttp.ClientSession() as session:
        await stage.start_ready_bot(HTTP_PORT=(port := free_port()))
        for number in range(SLOW_TABLES // 2):
            await _on_telegram(stage, -100 - number, "deadline=2d")
            await _on_discord(stage, 100 + number, "deadline=2d")
        # Each table first mentions the player whose turn it is.
        await asyncio.sleep(SILENCE + 10)
        before, started = _counts(stage), time.monotonic()
        for second in range(1, MEASURED_FOR + 1):
            async with session.get(f"http://127.0.0.1:{port}/healthz") as response:
                response.raise_for_status()
            await asyncio.sleep(started + second - time.monotonic())
        made, seconds = _counts(stage) - before, time.monotonic() - started
    print(f"{made.total() / seconds:.2f} commands a second over {seconds:.0f} s: {dict(made.most_common())}")


async def _lateness(stage: Rig, id: str) -> float:
    """From the table's first deadline until its stand-in is in the store."""
    due = 0.0
    while stored := await stage.store.tables.load(id):
        if any(seat.missed for seat in stored.table.seats):
            return time.time() - due
        due = due or max(seat.awaited_at for seat in stored.table.seats) + DEADLINE
        await asyncio.sleep(max(0.005, due - time.time()))
    raise LookupError(id)


async def _start_on(stage: Rig, fake: Any) -> Any:
    stage.bots.append(BotProcess(stage.folder, REDIS_URL=stage.servers[0].url, **fake.environment))
    return await stage.bots[-1].start()


async def timers() -> None:
    terms = f"deadline={DEADLINE}s"
    async with rig(limits=True) as stage:
        await (await _start_on(stage, stage.telegram)).says("On Telegram")
        # Deadlines allow for the bot's start.
        await asyncio.sleep(35)
        own = [
            asyncio.create_task(_lateness(stage, await _on_telegram(stage, -100 - number, terms)))
            for number in range(TIMERS)
        ]
        print(f"its own timers: at most {max(await asyncio.gather(*own)):.2f} s late (n={TIMERS})")
        others = []
        for number in range(TIMERS):
            stage.discord.connected.clear()
            second = await _start_on(stage, stage.discord)
            await stage.discord.connected.wait()
            table = await _on_discord(stage, 100 + number, terms)
            await second.stop(signal.SIGKILL)
            others.append(await _lateness(stage, table))
        print(f"those of a process that was killed at once: at most {max(others):.2f} s late (n={TIMERS})")


if __name__ == "__main__":
    run_part(__doc__, commands=commands, timers=timers)
