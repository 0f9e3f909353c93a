"""Results in Redis. A ledger belongs to a room, a server, a link or a person.

It is a hash of small entries, and a sorted set that holds all its leaderboards in the order of their text. So neither a
result nor a page reads more than its own rows.
"""

import hashlib
import re
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec

from bot.host.errors import NewerFormat
from bot.store.codec import encode
from bot.store.keys import Connection, bucket, key, shared
from bot.store.standings import (
    HEADER,
    Entries,
    Field,
    Header,
    Kind,
    Meetings,
    Standing,
    meetings_of,
    rank_key,
    rank_keys,
    standing_of,
)

FORMAT = 2
_SCANNED_AT_ONCE = 1000
_RIVALS = 4

# Each entry comes as five arguments: its field, its value before and after, and its rank keys before and after.
_WRITE = """
local standings, ranks, mark = unpack(KEYS)
if ARGV[1] ~= '' and redis.call('EXISTS', mark) == 1 then return 1 end
for i = 2, #ARGV, 5 do
  if (redis.call('HGET', standings, ARGV[i]) or '') ~= ARGV[i + 1] then return 0 end
end
for i = 2, #ARGV, 5 do
  local field, before, after = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  if after ~= before then
    if after == '' then redis.call('HDEL', standings, field) else redis.call('HSET', standings, field, after) end
    for rank in ARGV[i + 3]:gmatch('[^\\n]+') do redis.call('ZREM', ranks, rank) end
    for rank in ARGV[i + 4]:gmatch('[^\\n]+') do redis.call('ZADD', ranks, 0, rank) end
  end
end
if ARGV[1] ~= '' then redis.call('SET', mark, 1, 'EX', ARGV[1]) end
return 1
"""
# A leaderboard's rank keys start with its name and a space, and `!` is the character after the space.
_SIZES = """
local sizes = {}
for i, board in ipairs(ARGV) do sizes[i] = redis.call('ZLEXCOUNT', KEYS[1], '[' .. board .. ' ', '(' .. board .. '!') end
return sizes
"""
_PAGE = """
local ranks, board, wanted, rows, own = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
local function before(rank) return redis.call('ZLEXCOUNT', ranks, '-', '(' .. rank) end
local first, last = before(board .. ' '), before(board .. '!') - 1
local pages = math.max(1, math.ceil((last - first + 1) / rows))
local place = own == '' and 0 or before(own) - first + 1
local number = math.min(pages, wanted > 0 and wanted or math.max(1, math.ceil(place / rows)))
local start = first + (number - 1) * rows
local listed = last < first and {} or redis.call('ZRANGE', ranks, start, math.min(start + rows - 1, last))
return {number, pages, place, listed}
"""
_RESET = """
redis.call('UNLINK', KEYS[1], KEYS[2])
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
"""


@dataclass(frozen=True)
class Ranked:
    place: int
    person: str
    standing: Standing


@dataclass(frozen=True)
class Page:
    # From 1.
    number: int
    pages: int
    rows: list[Ranked]
    # The row of whoever asked, wherever it stands.
    own: Ranked | None


@dataclass(frozen=True)
class Rival:
    name: str
    # How often the reader finished ahead of them, level, and behind.
    meetings: tuple[int, int, int]


def _keys(owner: str) -> list[str]:
    return [key("standings", owner), key("ranks", owner)]


def _entries(stored: dict[Field[Any], bytes | None]) -> Entries:
    if (version := HEADER.read(stored[HEADER]).format) > FORMAT:
        raise NewerFormat(f"Ledger format {version}")
    return Entries(stored)


def _value(entry: object) -> bytes:
    return b"" if entry == type(entry)() else encode(entry)


class Ledgers:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._write, self._reset = redis.register_script(_WRITE), redis.register_script(_RESET)
        self._sizes, self._page = redis.register_script(_SIZES), redis.register_script(_PAGE)

    async def _stored(self, owner: str, fields: Iterable[Field[Any]]) -> dict[Field[Any], bytes | None]:
        wanted = [HEADER, *fields]
        values = await self._redis.hmget(key("standings", owner), [field.stored for field in wanted])
        return dict(zip(wanted, values, strict=True))

    async def read(self, owner: str, fields: Iterable[Field[Any]]) -> Entries:
        return _entries(await self._stored(owner, fields))

    async def get(self, owner: str, field: Field[Kind]) -> Kind:
        return (await self.read(owner, [field]))[field]

    async def change(
        self,
        owner: str,
        fields: Sequence[Field[Any]],
        edit: Callable[[Entries], object],
        once: tuple[str, int] | None = None,
    ) -> None:
        """Edits in place, as often as it takes. `once` names the change and how long to remember it."""
        # The note outlives a ledger that is erased, so it must not name the owner.
        note = hashlib.blake2b(encode((owner, once and once[0])), digest_size=12).hexdigest()
        keys = [*_keys(owner), shared(bucket(owner), f"changed:{note}")]
        while True:
            stored = await self._stored(owner, fields)
            before, after = _entries(stored), Entries(stored)
            edit(after)
            if all(before[field] == after[field] for field in stored):
                return
            after[HEADER].format = FORMAT
            arguments: list[object] = [once[1] if once else ""]
            for field, value in stored.items():
                arguments += (field.stored, value or "", _value(after[field]))
                arguments += ("\n".join(rank_keys(field, each[field])) for each in (before, after))
            if await self._write(keys, arguments):
                return

    async def sizes(self, owner: str, games: Sequence[str], period: str) -> dict[str, int]:
        """How many people each game's leaderboard lists."""
        sizes = await self._sizes([key("ranks", owner)], [f"{game} {period}" for game in games])
        return dict(zip(games, sizes, strict=True))

    async def page(self, owner: str, game: str, period: str, person: str, number: int, rows: int) -> Page:
        """A number past the end gives the last page, and zero the one with the person's row."""
        own = await self.get(owner, standing_of(game, person))
        own_key = rank_key(game, period, person, own) if period in own.figures else ""
        number, pages, place, listed = await self._page(
            [key("ranks", owner)], [f"{game} {period}", number, rows, own_key]
        )
        people = [msgspec.json.decode(rank.split(b" ", 3)[3], type=str) for rank in listed]
        entries = await self.read(owner, (standing_of(game, each) for each in people))
        ranked = (
            Ranked(at, each, entries[standing_of(game, each)])
            for at, each in enumerate(people, (number - 1) * rows + 1)
        )
        # Somebody may have been erased between the two reads.
        still_there = [row for row in ranked if period in row.standing.figures]
        return Page(number, pages, still_there, Ranked(place, person, own) if place else None)

    async def rivals(self, owner: str, game: str, row: Ranked) -> list[Rival]:
        """Those whom the row's person has met most often."""
        fields = {
            other: (standing_of(game, other), meetings_of(game, row.person, other))
            for other in list(row.standing.rivals)[:_RIVALS]
        }
        entries = await self.read(owner, (field for pair in fields.values() for field in pair))
        return [
            Rival(entries[standing].name, entries[meetings].seen_by(row.person, other))
            for other, (standing, meetings) in fields.items()
        ]

    async def _scan(self, owner: str, person: str = "") -> AsyncIterator[list[Field[Any]]]:
        """All standings and meetings, or one person's, a piece at a time. Only erasing walks a whole ledger."""
        quoted = re.sub(rb"[][*?\\]", rb"\\\g<0>", encode(person)) if person else b""
        kinds, cursor = {kind.tag: kind for kind in (Standing, Meetings)}, None
        while cursor != 0:
            cursor, found = await self._redis.hscan(
                key("standings", owner), cursor or 0, b"*" + quoted + b"*", _SCANNED_AT_ONCE
            )
            if fields := [
                Field(kinds[tag], tuple(names))
                for tag, *names in map(msgspec.json.decode, found)
                if tag in kinds and (not person or person in names[1:])
            ]:
                yield fields

    async def people(self, owner: str) -> set[str]:
        return {
            person async for fields in self._scan(owner) for field in fields for person in field.names[1:]
        }

    async def erase(self, owner: str, person: str) -> None:
        """Their own rows, and what the others' rows say about them."""

        def edit(entries: Entries, own: list[Field[Any]], others: list[Field[Standing]]) -> None:
            for other in others:
                entries[other].rivals.pop(person, None)
            for field in own:
                del entries[field]

        async for own in self._scan(owner, person):
            others = [standing_of(field.names[0], each) for field in own for each in field.names[1:]]
            await self.change(owner, [*own, *others], partial(edit, own=own, others=others))

    async def reset(self, owner: str) -> None:
        await self.get(owner, HEADER)
        await self._reset(_keys(owner), [HEADER.stored, encode(Header(FORMAT, was_reset=True))])

    async def delete(self, owner: str) -> None:
        """Also what format 1 has left."""
        await self._redis.unlink(*_keys(owner), key("ledger", owner), key("old-ledger", owner))
