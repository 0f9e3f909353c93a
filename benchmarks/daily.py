"""What the daily game costs as more people play it.

python -m benchmarks.daily result
python -m benchmarks.daily group
"""

import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from typing import Any

from benchmarks.rig import run_part, scratch_redis, services_at
from bot.chat import Chat
from bot.host.clock import HOUR
from bot.services import Services
from bot.services.daily_leagues import Venue
from bot.store.daily_scores import Row
from tests.support.daily import finish_with
from tests.support.platforms import TelegramStage
from tests.support.stage import GROUP, Clock, Parlour

CROWDS, RESULTS, MEMBERS = (100, 10_000), 50, 300


@asynccontextmanager
async def _fresh_bot() -> AsyncIterator[tuple[Any, Services]]:
    with scratch_redis() as server:
        async with services_at(server.url, Clock()) as services:
            yield server.client, services


async def _with_kniffel(services: Services, chat: Chat) -> Venue:
    leagues = services.daily.leagues
    await leagues.choose(await leagues.venue(chat, ""), "kniffel")
    return await leagues.venue(chat, "")


def _meters(redis: Any) -> dict[str, float]:
    stats, commands = redis.info("stats"), redis.info("commandstats")
    commands.pop("cmdstat_info", None)
    return {
        "Redis commands": sum(each["calls"] for each in commands.values()),
        "bytes to Redis": stats["total_net_input_bytes"],
        "µs in Redis' scripts": commands["cmdstat_evalsha"]["usec"],
        "ms of the bot's processor time": 1000 * time.process_time(),
    }


async def _cost_of_a_result(crowd: int) -> Counter[str]:
    async with _fresh_bot() as (redis, services):
        stage, rng, spent = Parlour(services), Random(1), Counter[str]()
        venue = await _with_kniffel(services, GROUP)
        day = await services.daily.leagues.open(venue, [GROUP], played=True)
        for number in range(crowd):
            row = Row(f"memory:{number}", f"Member {number}", rng.randint(120, 320))
            await services.store.daily_scores.add(venue.league, day.date, row, services.clock())
        # The first result warms the caches, and is left out.
        for number in range(RESULTS + 1):
            await stage.say(f"Late {number}", "/daily")
            before = _meters(redis)
            await finish_with(stage, f"memory:Late {number}", rng.randint(120, 320))
            if number:
                spent.update({name: value - before[name] for name, value in _meters(redis).items()})
        assert f"{crowd + RESULTS + 1} players have finished" in stage.visible("Nobody")[0].text
        return spent


async def result() -> None:
    for crowd in CROWDS:
        figures = (
            f"{value / RESULTS:.0f} {name}" for name, value in (await _cost_of_a_result(crowd)).items()
        )
        print(f"A result after {crowd} others: {', '.join(figures)}")


async def group() -> None:
    async with _fresh_bot() as (_redis, services), TelegramStage.running(services) as stage:
        await _with_kniffel(services, Chat("telegram", str(stage.chat), rationed=True))
        rng, start = Random(1), services.clock()
        for number in range(MEMBERS):
            name = f"Member {number}"
            await stage.wait(max(0, start + number * HOUR / MEMBERS - services.clock()))
            if number % 3 == 0:
                await stage.say(name, "/daily")
            await stage.press(name, "▶ Play")
            await finish_with(stage, f"telegram:{stage.private_id(name)}", rng.randint(120, 320))
        await stage.wait(5)
        (message,) = (each for each in stage.messages() if each["from"]["is_bot"])
        assert f"{MEMBERS} players have finished" in message["caption"]
        calls = Counter(method for _at, method, chat, _message in stage.fake.calls if chat == stage.chat)
        print(
            f"{MEMBERS} members in {(services.clock() - start) / 60:.0f} minutes cost the group: {dict(calls)}"
        )
        print(f"Telegram answered {stage.fake.floods} requests with 429.")


if __name__ == "__main__":
    run_part(__doc__, result=result, group=group)
