"""Finding what is due, at a cost that does not depend on how much is waiting."""

import asyncio
from collections.abc import Sequence

from redis.asyncio import RedisCluster

from bot.store.keys import BUCKETS, Connection, shared

TIMERS, CHORES = "timers", "chores"

_DUE = """
local found = {}
for _, list in ipairs(KEYS) do
  local entries = redis.call('ZRANGEBYSCORE', list, '-inf', ARGV[1], 'WITHSCORES', 'LIMIT', 0, ARGV[2])
  for i = 1, #entries, 2 do table.insert(found, {list, entries[i], entries[i + 1]}) end
end
return found
"""


def rooms_of(platform: str) -> str:
    return f"rooms:{platform}"


class Schedule:
    def __init__(self, redis: Connection) -> None:
        self._redis, self._due = redis, redis.register_script(_DUE)
        # On a cluster, one script reaches only one bucket.
        self._groups: Sequence[Sequence[int]] = (
            [[index] for index in range(BUCKETS)] if isinstance(redis, RedisCluster) else [range(BUCKETS)]
        )

    async def due(self, lists: Sequence[str], until: float, most: int) -> list[tuple[str, str, float]]:
        """The list, the member and the time of the earliest entries in each bucket."""
        asked = ([shared(index, name) for index in group for name in lists] for group in self._groups)
        # One node's absence must not stop the work of the others.
        answers = await asyncio.gather(
            *(self._due(keys, [until, most]) for keys in asked), return_exceptions=True
        )
        if all(isinstance(answer, BaseException) for answer in answers):
            raise answers[0]
        return [
            (key.decode().split(":", 2)[2], member.decode(), float(score))
            for answer in answers
            if not isinstance(answer, BaseException)
            for key, member, score in answer
        ]

    async def size(self, name: str) -> int:
        return sum(
            await asyncio.gather(*(self._redis.zcard(shared(index, name)) for index in range(BUCKETS)))
        )
