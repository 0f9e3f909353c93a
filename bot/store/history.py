"""The tables that have ended, by whoever they name, so that a name can be erased without a scan."""

from bot.store.keys import Connection, key

# An entry is `TABLE END`. Each new one clears away up to two whose tables are gone, so the list stays short.
_ADD = """
local entry, now, life = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if redis.call('LINDEX', KEYS[1], -1) ~= entry then redis.call('RPUSH', KEYS[1], entry) end
for _ = 1, 2 do
  local oldest = redis.call('LINDEX', KEYS[1], 0)
  if oldest and tonumber(oldest:match(' (.*)')) < now then redis.call('LPOP', KEYS[1]) end
end
redis.call('EXPIRE', KEYS[1], life)
"""


class History:
    def __init__(self, redis: Connection) -> None:
        self._redis, self._add = redis, redis.register_script(_ADD)

    async def add(self, owner: str, table: str, deleted_at: float, now: float, longest_life: int) -> None:
        await self._add([key("past", owner)], [f"{table} {deleted_at:.0f}", now, longest_life])

    async def tables(self, owner: str) -> list[str]:
        return [entry.decode().split()[0] for entry in await self._redis.lrange(key("past", owner), 0, -1)]

    async def erase(self, owner: str) -> None:
        await self._redis.delete(key("past", owner))
