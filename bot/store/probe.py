"""Trying the store as a move would, and seeing how far delivery is behind."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from redis.asyncio import RedisCluster

from bot.store.faults import disk_fault, explain
from bot.store.keys import BUCKETS, Connection, shared
from bot.store.parts import AWAY
from bot.store.schedule import rooms_of

# Seconds by which a chat's next message may be overdue.
STUCK_AFTER = 60

_WRITE = """
redis.call('ZADD', KEYS[1], 'LT', 0, 'probe')
redis.call('DEL', KEYS[1])
"""
# Some providers charge for each command within a script, so an idle bot gets by with one.
_BACKLOG = """
local chats, earliest = 0, ARGV[1]
if redis.call('EXISTS', unpack(KEYS)) == 0 then return {chats, earliest} end
for _, list in ipairs(KEYS) do
  local due = redis.call('ZRANGE', list, 0, 0, 'WITHSCORES')[2]
  if due then
    chats = chats + redis.call('ZCARD', list)
    if tonumber(due) < tonumber(earliest) then earliest = due end
  end
end
return {chats, earliest}
"""


@dataclass(frozen=True)
class Backlog:
    chats: int
    # Seconds, for the chat that has waited longest.
    overdue: float


class Probe:
    def __init__(self, redis: Connection, folder: Path | None = None) -> None:
        """`folder` is the embedded server's."""
        self._redis, self._folder = redis, folder
        self._write, self._backlog = redis.register_script(_WRITE), redis.register_script(_BACKLOG)

    def _key_on_each_node(self) -> list[str]:
        keys = [shared(index, "probe") for index in range(BUCKETS)]
        if not isinstance(self._redis, RedisCluster):
            return keys[:1]
        return list({getattr(self._redis.get_node_from_key(key), "name", ""): key for key in keys}.values())

    async def fault(self) -> str:
        """Why a move could not be stored, or nothing."""
        if self._folder and (fault := await asyncio.to_thread(disk_fault, self._folder)):
            return fault
        try:
            await asyncio.gather(*(self._write([key]) for key in self._key_on_each_node()))
        except AWAY as error:
            return explain(error, folder=self._folder)
        return ""

    async def backlog(self, platform: str, now: float) -> Backlog:
        lists = [shared(index, rooms_of(platform)) for index in range(BUCKETS)]
        groups = [[each] for each in lists] if isinstance(self._redis, RedisCluster) else [lists]
        answers = await asyncio.gather(*(self._backlog(keys, [now]) for keys in groups))
        return Backlog(sum(chats for chats, _ in answers), now - min(float(due) for _, due in answers))
