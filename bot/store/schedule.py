"""Finding what is due, at a cost that does not depend on how much is waiting."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from redis.asyncio import RedisCluster

from bot.store.keys import BUCKETS, Connection, key, shared

# The lists' stored names.
TIMERS, EFFECTS = "timers", "chores"

# A list's part in one bucket.
Part = tuple[str, int]

_EARLIEST = """
local found = {}
for at, list in ipairs(KEYS) do
  local entries = redis.call('ZRANGE', list, 0, ARGV[2], 'WITHSCORES')
  found[at] = {}
  for i = 1, #entries, 2 do
    found[at][i], found[at][i + 1] = entries[i], entries[i + 1]
    if tonumber(entries[i + 1]) > tonumber(ARGV[1]) then break end
  end
end
return found
"""
_BRING_FORWARD = """
for _, member in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], ARGV[1], ARGV[2])) do
  redis.call('ZADD', KEYS[1], ARGV[1], member)
end
"""


def rooms_of(platform: str) -> str:
    return f"rooms:{platform}"


def timers_of(kind: str) -> str:
    return f"due:{kind}"


class Entry(NamedTuple):
    list: str
    member: str
    at: float


def parts_of(lists: Iterable[str]) -> list[Part]:
    return [(name, index) for name in lists for index in range(BUCKETS)]


class Schedule:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._earliest = redis.register_script(_EARLIEST)
        self._bring_forward = redis.register_script(_BRING_FORWARD)

    async def earliest(self, parts: Sequence[Part], until: float, most: int) -> dict[Part, list[Entry]]:
        """Of each part: up to `most` entries that are due, and the first that is not.

        A part whose cluster node is away is left out, so that the others' work goes on.
        """
        # On a cluster, one script reaches only one bucket.
        groups: dict[int, list[Part]] = {}
        for part in parts:
            groups.setdefault(part[1] if isinstance(self._redis, RedisCluster) else 0, []).append(part)
        asked = ([shared(index, name) for name, index in group] for group in groups.values())
        answers = await asyncio.gather(
            *(self._earliest(keys, [until, most]) for keys in asked), return_exceptions=True
        )
        if answers and all(isinstance(answer, BaseException) for answer in answers):
            raise answers[0]
        return {
            part: [
                Entry(part[0], member.decode(), float(at))
                for member, at in zip(flat[::2], flat[1::2], strict=True)
            ]
            for group, answer in zip(groups.values(), answers, strict=True)
            if not isinstance(answer, BaseException)
            for part, flat in zip(group, answer, strict=True)
        }

    async def bring_forward(self, lists: Iterable[str], now: float, until: float) -> None:
        """Whatever would be due by `until` is due now."""
        for name, index in parts_of(lists):
            await self._bring_forward([shared(index, name)], [now, until])

    async def ring(self) -> int:
        """Tells other processes that the lists have changed, and returns how often that has been done."""
        return int(await self._redis.incr(key("bell", "workers")))

    async def rings(self) -> int:
        return int(await self._redis.get(key("bell", "workers")) or 0)
