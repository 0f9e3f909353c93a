"""Tables in Redis: snapshot, audience, log, timer and effects, changed by one script."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.store.audience import Audience
from bot.store.changes import CHANNEL
from bot.store.codec import decode, decode_plain, encode
from bot.store.effects import Batch, Effect
from bot.store.keys import Connection, bucket, key, shared
from bot.store.schedule import EFFECTS, TIMERS
from bot.store.upgrades import upgrade_table
from bot.table.model import FORMAT, Logged, Table
from bot.table.timing import kept_until, next_wake
from bot.table.transaction import Transaction

# The process that wrote does the effects at once. Any other takes them over after this long.
TAKEOVER = 2.0

_COMMIT = f"""
local table, log, todo, timers, effects, seen = unpack(KEYS)
local id, version, snapshot, audience, kept, batch, takeover, wake, seen_for, expiry = unpack(ARGV)
if seen_for ~= '' and redis.call('EXISTS', seen) == 1 then return 'repeat' end
if (redis.call('HGET', table, 'version') or '0') ~= version then return 'conflict' end
if snapshot ~= '' then
  -- A full Redis refuses a script's first write or none, so nothing is ever half written.
  redis.call('HSET', table, 'version', version + 1, 'snapshot', snapshot, 'audience', audience)
  if kept == '0' then redis.call('DEL', log) else redis.call('LTRIM', log, 0, kept - 1) end
  for i = 11, #ARGV do redis.call('RPUSH', log, ARGV[i]) end
  if wake == '' then redis.call('ZREM', timers, id) else redis.call('ZADD', timers, wake, id) end
  if batch ~= '' then
    redis.call('RPUSH', todo, batch)
    redis.call('ZADD', effects, 'NX', takeover, id)
  end
  if expiry ~= '' then
    redis.call('EXPIRE', table, expiry)
    redis.call('EXPIRE', log, expiry)
  end
  -- A user who may not publish can still play.
  redis.pcall('PUBLISH', '{CHANNEL}', id)
end
if seen_for ~= '' then redis.call('SET', seen, 1, 'EX', seen_for) end
return 'written'
"""
_READ = """
return {redis.call('HMGET', KEYS[1], 'version', 'snapshot', 'audience'), redis.call('LRANGE', KEYS[2], 0, -1)}
"""
_EFFECTS_DONE = """
local todo, effects, id, retry_at = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
local failed = 0
for i = 3, #ARGV, 2 do
  if redis.call('LREM', todo, 1, ARGV[i]) == 1 and ARGV[i + 1] ~= '' then
    redis.call('RPUSH', todo, ARGV[i + 1])
    failed = failed + 1
  end
end
local left = redis.call('LLEN', todo)
if left == 0 then redis.call('ZREM', effects, id)
elseif left == failed then redis.call('ZADD', effects, retry_at, id) end
"""


@dataclass(frozen=True)
class Stored:
    table: Table
    audience: Audience
    # What a write has to name. Zero for a table that is not written yet.
    version: int = 0


@dataclass(frozen=True)
class Write:
    tx: Transaction
    audience: Audience
    effects: Sequence[Effect]


@dataclass(frozen=True)
class Once:
    """A request that may count only once, and the seconds for which it could come again."""

    request: str
    seconds: int


def _stored(version: bytes, snapshot: bytes | None, audience: bytes) -> Stored | None:
    if not snapshot:
        return None
    table = decode(snapshot, Table, FORMAT)
    if table.format < FORMAT:
        return Stored(table, upgrade_table(table, snapshot), int(version))
    return Stored(table, decode_plain(audience, Audience), int(version))


class TableStore:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._commit = redis.register_script(_COMMIT)
        self._read = redis.register_script(_READ)
        self._effects_done = redis.register_script(_EFFECTS_DONE)

    async def load(self, id: str) -> Stored | None:
        return _stored(*await self._redis.hmget(key("table", id), "version", "snapshot", "audience"))

    async def load_with_log(self, id: str) -> tuple[Stored | None, list[Logged]]:
        fields, entries = await self._read([key("table", id), key("log", id)])
        return _stored(*fields), [decode_plain(entry, Logged) for entry in entries]

    async def load_with_effects(self, id: str) -> tuple[Stored | None, dict[bytes, Batch]]:
        fields, entries = await self._read([key("table", id), key("todo", id)])
        return _stored(*fields), {entry: decode_plain(entry, Batch) for entry in entries}

    async def commit(
        self, id: str, version: int, write: Write | None, once: Once | None
    ) -> Literal["written", "conflict", "repeat"]:
        """Without a write, it only notes that the request has had its answer."""
        keys = [key(kind, id) for kind in ("table", "log", "todo")]
        keys += [shared(bucket(id), TIMERS), shared(bucket(id), EFFECTS)]
        keys.append(key("seen", id, once.request if once else ""))
        seen_for = once.seconds if once else ""
        arguments: list[object] = [id, version, "", "", 0, "", 0, "", seen_for, ""]
        if write:
            tx, table = write.tx, write.tx.table
            batch = encode(Batch(secrets.token_hex(6), list(write.effects))) if write.effects else ""
            expiry = max(1, round(kept_until(table) - tx.now)) if table.ended else ""
            arguments[2:] = [encode(table), encode(write.audience), tx.log_kept, batch, tx.now + TAKEOVER]
            arguments += [next_wake(table) or "", seen_for, expiry]
            arguments += (encode(entry.trimmed()) for entry in tx.log)
        outcome: bytes = await self._commit(keys, arguments)
        return "written" if outcome == b"written" else "repeat" if outcome == b"repeat" else "conflict"

    async def effects_done(self, id: str, batches: Mapping[bytes, Batch | None], retry_at: float) -> None:
        """Replaces each stored batch by what is left of it."""
        pairs = [part for stored, rest in batches.items() for part in (stored, encode(rest) if rest else "")]
        await self._effects_done([key("todo", id), shared(bucket(id), EFFECTS)], [id, retry_at, *pairs])

    async def drop_timer(self, id: str) -> None:
        await self._redis.zrem(shared(bucket(id), TIMERS), id)
