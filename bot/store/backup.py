"""A backup: every key of ours as plain values, so that it restores into any Redis, one server or a cluster.

The file is gzipped MessagePack; gzip's checksum and the closing count show any damage.
"""

import gzip
import struct
import time
import zlib
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

import msgspec

from bot.host.errors import HostError
from bot.store.client import in_time
from bot.store.documents import Timed
from bot.store.keys import BUCKETS, PREFIX, Connection, shared
from bot.store.schedule import timers_of

FORMAT = 2
_MAGIC = b"spieltisch backup\n"
# What only coordinates running processes, and whose store this is: a backup may go to another bot.
_PASSING = (b"lease", b"budget", b"bell", b"alive", b"probe", b"passes", b"viewing", b"bot")
_TYPES = ("string", "hash", "list", "zset")
# An owner's keys of these kinds change together, so they are read together.
_TOGETHER = ((b"table", b"log", b"todo"), (b"ledger", b"old-ledger", b"ledger-copy", b"standings", b"ranks"))
_BATCH, _BATCH_SECONDS = 200, 30

# Reads keys of one bucket in one step, so that a table's snapshot, log and timer belong together.
_READ = """
local out = {}
for i, key in ipairs(KEYS) do
  local kind, value = redis.call('TYPE', key).ok, {}
  if kind == 'string' then value = {redis.call('GET', key)}
  elseif kind == 'hash' then value = redis.call('HGETALL', key)
  elseif kind == 'list' then value = redis.call('LRANGE', key, 0, -1)
  elseif kind == 'zset' then value = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end
  out[i] = {kind, redis.call('PTTL', key), value}
end
return out
"""


class Entry(msgspec.Struct, array_like=True):
    key: bytes
    kind: str
    # Milliseconds since 1970, or 0.
    expires: int
    values: list[bytes]


class _Closing(msgspec.Struct):
    format: int
    entries: int


def _frame(value: object) -> bytes:
    data = msgspec.msgpack.encode(value)
    return struct.pack(">I", len(data)) + data


async def _keys(redis: Connection) -> AsyncIterator[bytes]:
    async for key in redis.scan_iter(match=f"{PREFIX}{{*", count=1000):
        yield key


async def _entries(redis: Connection) -> AsyncIterator[Entry]:
    """Timers and work lists are left out: `restore` rebuilds them from what they point to."""
    groups: dict[bytes, set[tuple[bytes, ...]]] = {}
    async for key in _keys(redis):
        prefix, tag, kind, *owner = key.split(b":", 3)
        if owner and kind not in (*_PASSING, b"rooms", b"due", b"log", b"todo"):
            kinds = next((group for group in _TOGETHER if kind in group), (kind,))
            groups.setdefault(tag, set()).add(tuple(b":".join((prefix, tag, each, *owner)) for each in kinds))
    read = redis.register_script(_READ)
    for bucket in map(list, groups.values()):
        for at in range(0, len(bucket), _BATCH):
            keys, now = [key for group in bucket[at : at + _BATCH] for key in group], int(time.time() * 1000)
            for key, (kind, ttl, values) in zip(keys, await read(keys), strict=True):
                if values:
                    yield Entry(key, kind.decode(), now + ttl if ttl > 0 else 0, values)


async def backup(redis: Connection, path: Path) -> int:
    """Returns the number of tables. The file appears only when it is complete."""
    partial, entries, tables = path.with_name(f"{path.name}.part"), 0, 0
    try:
        # It holds the seeds of running games.
        partial.touch(0o600)
        with gzip.open(partial, "wb") as file:
            file.write(_MAGIC + _frame(FORMAT))
            async for entry in _entries(redis):
                file.write(_frame(entry))
                entries, tables = entries + 1, tables + (entry.key.split(b":")[2] == b"table")
            file.write(_frame(_Closing(FORMAT, entries)))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return tables


def _frames(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rb") as file:
        if file.read(len(_MAGIC)) != _MAGIC:
            raise ValueError("no backup")
        while head := file.read(4):
            yield msgspec.msgpack.decode(file.read(min(struct.unpack(">I", head)[0], 1 << 28)))


def read_backup(path: Path) -> Iterator[Entry]:
    """Raises HostError at the first sign of damage, which may be at the very end."""
    try:
        frames = _frames(path)
        if (version := next(frames, 0)) > FORMAT:
            raise HostError(
                f"{path} has backup format {version}, which is newer than this release: upgrade first."
            )
        for count, frame in enumerate(frames):
            if isinstance(frame, dict):
                if msgspec.convert(frame, _Closing).entries == count and next(frames, None) is None:
                    return
                break
            entry = msgspec.convert(frame, Entry)
            if not entry.key.startswith(PREFIX.encode()) or entry.kind not in _TYPES:
                break
            yield entry
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise HostError(f"{path} cannot be read: {error.strerror}.") from None
    except (OSError, EOFError, ValueError, TypeError, zlib.error, struct.error, msgspec.MsgspecError):
        pass
    raise HostError(f"{path} is damaged or no backup, so nothing was restored. Use another copy.")


def _timer_in(value: bytes) -> float:
    try:
        return msgspec.json.decode(value, type=Timed).due_at
    except msgspec.DecodeError:
        return 0


def _write(pipeline: Connection, entry: Entry, now: float) -> None:
    if entry.kind == "string":
        pipeline.set(entry.key, entry.values[0])
    elif entry.kind == "hash":
        pipeline.hset(entry.key, items=entry.values)
    elif entry.kind == "zset":
        pipeline.zadd(entry.key, dict(zip(entry.values[::2], entry.values[1::2], strict=True)))
    else:
        pipeline.rpush(entry.key, *entry.values)
    if entry.expires:
        pipeline.pexpireat(entry.key, entry.expires)
    _prefix, tag, kind, owner = entry.key.decode().split(":", 3)
    index = int(tag.strip("{}")) % BUCKETS
    lists = {"table": "timers", "todo": "chores", "mail": f"rooms:{owner.partition(':')[0]}"}
    if kind in lists and not entry.expires:
        pipeline.zadd(shared(index, lists[kind]), {owner: now})
    elif entry.kind == "string" and (due_at := _timer_in(entry.values[0])):
        pipeline.zadd(shared(index, timers_of(kind)), {owner: due_at})


async def restore(redis: Connection, path: Path, *, replace: bool) -> int:
    """Checks the whole file first. Returns the number of tables."""
    tables = sum(entry.key.split(b":")[2] == b"table" for entry in read_backup(path))
    present = [key async for key in _keys(redis)]
    if not replace and (held := sum(key.split(b":")[2] not in _PASSING for key in present)):
        raise HostError(
            f"The store holds {held} keys of Spieltisch already. Add --replace to erase them first."
        )
    for at in range(0, len(present) if replace else 0, _BATCH):
        await redis.delete(*present[at : at + _BATCH])
    pipeline = redis.pipeline(transaction=False)
    for count, entry in enumerate(read_backup(path), 1):
        _write(pipeline, entry, time.time())
        if count % _BATCH == 0:
            await in_time(pipeline.execute(), _BATCH_SECONDS)
    await in_time(pipeline.execute(), _BATCH_SECONDS)
    return tables
