"""Updates that a platform has been told to forget, although they are not dealt with yet."""

from collections.abc import Mapping

from bot.host.clock import DAY
from bot.store.keys import Connection, key

_PUT = """
redis.call('HSET', KEYS[1], unpack(ARGV, 2))
redis.call('EXPIRE', KEYS[1], ARGV[1])
"""


class Inbox:
    def __init__(self, redis: Connection, owner: str) -> None:
        self._redis, self._key = redis, key("inbox", owner)
        self._put = redis.register_script(_PUT)

    async def put(self, updates: Mapping[int, str]) -> None:
        """They are kept for a day, which is less than we remember having dealt with one."""
        await self._put([self._key], [int(DAY), *(part for pair in updates.items() for part in pair)])

    async def remove(self, number: int) -> None:
        await self._redis.hdel(self._key, number)

    async def all(self) -> dict[int, bytes]:
        """In the order of their numbers."""
        stored = await self._redis.hgetall(self._key)
        return {int(number): stored[number] for number in sorted(stored, key=int)}
