"""Short-lived notes, such as which updates have been seen."""

from bot.store.keys import Connection, key


class Markers:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    async def get(self, kind: str, owner: str) -> str:
        value: bytes | None = await self._redis.get(key(kind, owner))
        return value.decode() if value else ""

    async def set(self, kind: str, owner: str, value: str, seconds: int, *, if_new: bool = False) -> bool:
        return bool(await self._redis.set(key(kind, owner), value, ex=seconds, nx=if_new))

    async def swap(self, kind: str, owner: str, value: str) -> str:
        """Sets a note that lasts, and returns what it said before."""
        before: bytes | None = await self._redis.set(key(kind, owner), value, get=True)
        return before.decode() if before else ""
