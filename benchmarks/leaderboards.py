"""What a result and /stats cost in a large chat, and in one with a tenth of its players and games.

`python -m benchmarks.leaderboards [--players N] [--games N]`. Each chat is a server's channel. Its history is written as a
ledger of format 1 and moved, and then everyone plays once more, so that the week's leaderboard is full too.
"""

import argparse
import asyncio
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.rig import scratch_redis
from bot.chat import Chat, Place
from bot.services import leaderboards
from bot.services.ratings import count_result
from bot.store.backup import backup
from bot.store.codec import encode
from bot.store.keys import key
from tests.support.results import finished
from tests.support.stage import Parlour

# A large chat may cost this much more than the small one.
MOST_RATIO = 1.25
_SEATS = 3


@dataclass(frozen=True)
class Cost:
    seconds: float
    commands: float
    traffic: float

    def __str__(self) -> str:
        return (
            f"{self.seconds * 1000:.1f} ms, {self.commands:.0f} Redis commands, {self.traffic / 1000:.1f} KB"
        )


def _history(names: list[str], games: int, rng: Random) -> bytes:
    rows: dict[str, Any] = {
        f"memory:{name}": {"name": name, "played": 1, "points": 200, "best": 200, "against": {}}
        for name in names
    }
    for _ in range(games):
        scores = {
            person: rng.randint(100, 400)
            for person in (f"memory:{name}" for name in rng.sample(names, _SEATS))
        }
        for person, score in scores.items():
            row = rows[person]
            row |= {
                "played": row["played"] + 1,
                "points": row["points"] + score,
                "best": max(row["best"], score),
            }
            row |= {"won": row.get("won", 0) + (score == max(scores.values())), "rated": row["played"]}
            row |= {"mu": rng.gauss(25, 4), "sigma": rng.uniform(3, 8)}
        for one, other in permutations(scores, 2):
            tally = rows[one]["against"].setdefault(other, [0, 0, 0])
            tally[(scores[one] <= scores[other]) + (scores[one] < scores[other])] += 1
    return encode({"format": 1, "games": {"kniffel": rows}})


class _Channel:
    def __init__(self, parlour: Any, name: str, players: int) -> None:
        self._parlour, self._rng = parlour, Random(1)
        self.chat, self._place = Chat("memory", name), Place(server=f"memory:{name}")
        self.names = [f"{name} {number:04}" for number in range(players)]

    async def fill(self, games: int) -> float:
        """Returns the seconds that the move took."""
        store = self._parlour.store
        await self._parlour.say(self.names[0], "/help", self.chat, place=self._place)
        await store.redis.set(key("ledger", self.chat.room), _history(self.names, games, self._rng))
        started = time.perf_counter()
        await leaderboards.open_home(store, self.chat.room)
        took = time.perf_counter() - started
        for at in range(0, len(self.names), 5):
            await self.result(self.names[at : at + 5])
        return took

    def result(self, names: list[str] | None = None) -> Awaitable[None]:
        scores = {name: self._rng.randint(5, 30) for name in names or self._rng.sample(self.names, 4)}
        return count_result(self._parlour.store, finished(scores, self._parlour.clock(), [self.chat]))

    async def stats(self, text: str) -> None:
        answer = await self._parlour.say(
            self._rng.choice(self.names), f"/stats {text}", self.chat, place=self._place
        )
        assert answer.source.message.picture, answer.text


async def _cost(redis: Any, work: Awaitable[object]) -> Cost:
    before, started = await redis.info("stats"), time.perf_counter()
    await work
    took, after = time.perf_counter() - started, await redis.info("stats")
    names = ("total_commands_processed", "total_net_input_bytes", "total_net_output_bytes")
    commands, read, written = (after[name] - before[name] for name in names)
    return Cost(took, commands, read + written)


def _median(costs: list[Cost], idle: Cost) -> Cost:
    """Without what asking for the figures costs."""
    return Cost(
        median(cost.seconds for cost in costs),
        median(cost.commands for cost in costs) - idle.commands,
        median(cost.traffic for cost in costs) - idle.traffic,
    )


@asynccontextmanager
async def _parlour() -> AsyncIterator[tuple[Any, Path]]:
    with scratch_redis(durable=True) as server, tempfile.TemporaryDirectory() as folder:
        parlour = await Parlour.open(server.url)
        yield parlour, Path(folder)
        await parlour.store.redis.aclose()


async def measure(players: int, games: int, rounds: int) -> dict[str, tuple[Cost, Cost]]:
    """The small chat's and the large one's, taken in turns."""
    async with _parlour() as (parlour, folder):
        store, small, large = (
            parlour.store,
            _Channel(parlour, "small", players // 10),
            _Channel(parlour, "large", players),
        )
        print(f"moving format 1: {await small.fill(games // 10):.1f} s and {await large.fill(games):.1f} s")
        costs: dict[tuple[str, _Channel], list[Cost]] = defaultdict(list)
        asked = {"/stats": "", "/stats week me": "week me", "/stats server me": "server me"}
        for _ in range(rounds):
            for channel in (small, large):
                costs["a result of four", channel].append(await _cost(store.redis, channel.result()))
                for name, text in asked.items():
                    costs[name, channel].append(await _cost(store.redis, channel.stats(text)))
        idle = await _cost(store.redis, asyncio.sleep(0))
        ledgers = (await leaderboards.home_of(store, large.chat.room)).ledgers
        erasing = await _cost(store.redis, leaderboards.erase(store, f"memory:{large.names[0]}", ledgers))
        copying = await _cost(store.redis, backup(store.redis, folder / "backup"))
        memory = (await store.redis.info("memory"))["used_memory"] / 1e6
        print(
            f"erasing a player: {erasing.seconds:.2f} s; a backup: {copying.seconds:.1f} s; Redis: {memory:.0f} MB"
        )
        return {
            name: (_median(costs[name, small], idle), _median(costs[name, large], idle))
            for name, _channel in costs
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=5000)
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--rounds", type=int, default=100)
    options = parser.parse_args()
    costs = asyncio.run(measure(options.players, options.games, options.rounds))
    for name, (small, large) in costs.items():
        print(f"{name}: small {small}; large {large}; {large.seconds / small.seconds:.2f} times as long")
    if any(large.seconds > MOST_RATIO * small.seconds for small, large in costs.values()):
        raise SystemExit(f"The large chat costs more than {MOST_RATIO} times as much.")


if __name__ == "__main__":
    main()
