"""Tables in Redis: a snapshot, a log, a timer and chores, changed by one script."""

import secrets
from dataclasses import dataclass
from typing import Literal

import msgspec

from bot.store.codec import decode, encode
from bot.store.keys import Connection, bucket, key, shared
from bot.table.events import Chore
from bot.table.model import FORMAT, Logged, Table
from bot.table.timing import KEPT_AFTER_END, next_wake
from bot.table.transaction import Transaction, Unreadable

# The process that wrote does the chores at once. Any other takes them over after this long.
TAKEOVER = 2.0

_COMMIT = """
local table, log, todo, timers, chores, seen = unpack(KEYS)
local id, version, snapshot, kept, batch, takeover, wake, seen_for, expiry = unpack(ARGV)
if seen_for ~= '' and redis.call('EXISTS', seen) == 1 then return 'repeat' end
if (redis.call('HGET', table, 'version') or '0') ~= version then return 'conflict' end
if snapshot ~= '' then
  -- A full Redis refuses a script's first write or none, so nothing is ever half written.
  redis.call('HSET', table, 'version', version + 1, 'snapshot', snapshot)
  if kept == '0' then redis.call('DEL', log) else redis.call('LTRIM', log, 0, kept - 1) end
  for i = 10, #ARGV do redis.call('RPUSH', log, ARGV[i]) end
  if wake == '' then redis.call('ZREM', timers, id) else redis.call('ZADD', timers, wake, id) end
  if batch ~= '' then
    redis.call('RPUSH', todo, batch)
    redis.call('ZADD', chores, 'NX', takeover, id)
  end
  if expiry ~= '' then
    redis.call('EXPIRE', table, expiry)
    redis.call('EXPIRE', log, expiry)
  end
end
if seen_for ~= '' then redis.call('SET', seen, 1, 'EX', seen_for) end
return 'written'
"""
_READ = """
return {redis.call('HGET', KEYS[1], 'snapshot'), redis.call('LRANGE', KEYS[2], 0, -1)}
"""
_CHORES_DONE = """
for i = 2, #ARGV do redis.call('LREM', KEYS[1], 1, ARGV[i]) end
if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('ZREM', KEYS[2], ARGV[1]) end
"""


class Batch(msgspec.Struct, array_like=True, frozen=True):
    """The chores of one write."""

    id: str
    chores: list[Chore]


@dataclass(frozen=True)
class Once:
    """An update that may count only once, and the seconds for which it could come again."""

    update: str
    seconds: int


class TableStore:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._commit = redis.register_script(_COMMIT)
        self._read = redis.register_script(_READ)
        self._chores_done = redis.register_script(_CHORES_DONE)

    async def load(self, id: str) -> tuple[Table | None, int]:
        """The table, and the version that a write has to name."""
        version, snapshot = await self._redis.hmget(key("table", id), "version", "snapshot")
        return (decode(snapshot, Table, FORMAT), int(version)) if snapshot else (None, 0)

    async def _with_list(self, id: str, kind: str) -> tuple[Table | None, list[bytes]]:
        snapshot, entries = await self._read([key("table", id), key(kind, id)])
        return decode(snapshot, Table, FORMAT) if snapshot else None, entries

    async def load_with_log(self, id: str) -> tuple[Table | None, list[Logged]]:
        table, entries = await self._with_list(id, "log")
        try:
            return table, [msgspec.json.decode(entry, type=Logged) for entry in entries]
        except msgspec.DecodeError as error:
            raise Unreadable(f"log: {error}") from error

    async def load_with_chores(self, id: str) -> tuple[Table | None, dict[bytes, Batch]]:
        table, entries = await self._with_list(id, "todo")
        return table, {entry: msgspec.json.decode(entry, type=Batch) for entry in entries}

    async def commit(
        self, id: str, version: int, sitting: Transaction | None, once: Once | None
    ) -> Literal["written", "conflict", "repeat"]:
        """Writes the sitting's table. Without one it only notes that the update has had its answer."""
        index = bucket(id)
        keys = [
            key("table", id),
            key("log", id),
            key("todo", id),
            shared(index, "timers"),
            shared(index, "chores"),
        ]
        keys.append(key("seen", id, once.update if once else ""))
        seen_for = once.seconds if once else ""
        arguments: list[object] = [id, version, "", 0, "", 0, "", seen_for, ""]
        if sitting:
            table = sitting.table
            batch = encode(Batch(secrets.token_hex(6), sitting.chores)) if sitting.chores else ""
            expiry = max(1, round(table.active_at + KEPT_AFTER_END - sitting.now)) if table.ended else ""
            takeover, wake = sitting.now + TAKEOVER, next_wake(table) or ""
            arguments[2:] = [encode(table), sitting.log_kept, batch, takeover, wake, seen_for, expiry]
            arguments += (encode(entry.trimmed()) for entry in sitting.log)
        outcome: bytes = await self._commit(keys, arguments)
        return "written" if outcome == b"written" else "repeat" if outcome == b"repeat" else "conflict"

    async def chores_done(self, id: str, batches: list[bytes]) -> None:
        await self._chores_done([key("todo", id), shared(bucket(id), "chores")], [id, *batches])

    async def drop_timer(self, id: str) -> None:
        await self._redis.zrem(shared(bucket(id), "timers"), id)
