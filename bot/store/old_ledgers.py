"""Ledgers of format 1, each one JSON document, and how they move into today's.

A ledger is first renamed, so that nothing changes it any more. Then it is added to each of its new ledgers a piece at a
time, and each piece is written together with how far the move has got. So any process can take it up at any point.
A process of an older release may still write a new document meanwhile, which moves in the same way afterwards.
So does the copy that is kept of a ledger which had to move before its server was known.
"""

import asyncio
import hashlib
import secrets
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any
from weakref import WeakValueDictionary

from msgspec import Struct

from bot.store.codec import decode, encode
from bot.store.documents import Document, Documents
from bot.store.keys import Connection, bucket, key, shared
from bot.store.ledgers import Ledgers
from bot.store.standings import (
    ALL_TIME,
    HEADER,
    Entries,
    Entry,
    Field,
    Figures,
    Meetings,
    Standing,
    meetings_of,
    standing_of,
)

PIECE = 200

_BEGIN = """
local document, moving, standings, copy = unpack(KEYS)
local source = ARGV[3] == 'from the copy' and copy or document
if redis.call('EXISTS', source) == 1 and redis.call('EXISTS', moving) == 0 then
  if ARGV[3] == 'keep a copy' then redis.call('SET', copy, redis.call('GET', document), 'NX') end
  redis.call('HSET', standings, ARGV[1], ARGV[2])
  redis.call('RENAME', source, moving)
end
"""
_READ = "return {redis.call('HGET', KEYS[3], ARGV[1]), redis.call('GET', KEYS[2])}"
_END = """
if (redis.call('HGET', KEYS[3], ARGV[1]) or '') == ARGV[2] then
  redis.call('UNLINK', KEYS[2])
  redis.call('HDEL', KEYS[3], ARGV[1])
end
"""


class _Standing1(Struct, omit_defaults=True):
    name: str = ""
    played: int = 0
    won: int = 0
    best: int | None = None
    best_at: str = ""
    points: int = 0
    rated: int = 0
    mu: float = 25.0
    sigma: float = 25 / 3
    # By opponent: how often they finished ahead of them, level, and behind.
    against: dict[str, tuple[int, int, int]] = {}


class Ledger1(Document):
    kind = "ledger"
    games: dict[str, dict[str, _Standing1]] = {}


class _Copy(Ledger1):
    """It has moved into its owner's ledger, but not yet into those of the owner's channel and server."""

    kind = "ledger-copy"


class _Move(Entry):
    """Stands beside a ledger that is being moved."""

    tag = "move"
    id: str = ""
    into: tuple[str, ...] = ()


class _Progress(Entry):
    """Stays in each ledger that a move has gone into."""

    tag = "moved"
    entries: int = 0


_MOVE = Field(_Move)
_Piece = list[tuple[Field[Any], _Standing1 | tuple[int, int, int]]]


def _keys(owner: str) -> list[str]:
    return [key(kind, owner) for kind in (Ledger1.kind, "old-ledger", "standings", _Copy.kind)]


def _old_entries(old: Ledger1) -> Iterator[tuple[Field[Any], _Standing1 | tuple[int, int, int]]]:
    for game, standings in old.games.items():
        for person, standing in standings.items():
            yield standing_of(game, person), standing
            yield from (
                (meetings_of(game, person, other), tally)
                for other, tally in standing.against.items()
                if person < other
            )


def _add_standing(standing: Standing, old: _Standing1) -> None:
    # Two ratings cannot be added up, so the one that rests on more games stays.
    if old.rated > standing.total.rated:
        standing.mu, standing.sigma = old.mu, old.sigma
    standing.name, standing.best_at = standing.name or old.name, standing.best_at or old.best_at
    standing.figures.setdefault(ALL_TIME, Figures()).add(
        Figures(played=old.played, won=old.won, best=old.best, points=old.points, rated=old.rated)
    )
    standing.note_rivals(
        {other: standing.rivals.get(other, 0) + sum(tally) for other, tally in old.against.items()}
    )


def _add_meetings(meetings: Meetings, ahead: int, level: int, behind: int) -> None:
    meetings.ahead += ahead
    meetings.level += level
    meetings.behind += behind


def _add_piece(entries: Entries, progress: Field[_Progress], start: int, piece: _Piece) -> None:
    # Another process may have been quicker.
    if entries[progress].entries != start or entries[HEADER].was_reset:
        return
    entries[progress].entries += len(piece)
    for field, old in piece:
        if isinstance(old, _Standing1):
            _add_standing(entries[field], old)
        else:
            _add_meetings(entries[field], *old)


class OldLedgers:
    def __init__(self, redis: Connection, documents: Documents, ledgers: Ledgers) -> None:
        self._redis, self._documents, self._ledgers = redis, documents, ledgers
        self._begin, self._read, self._end = map(redis.register_script, (_BEGIN, _READ, _END))
        # Requests that come during a move wait for it, and do not each read the whole document.
        self._moving: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def has_any(self, owner: str, *, copy_too: bool = True) -> bool:
        document, moving, _standings, copy = _keys(owner)
        return bool(await self._redis.exists(document, moving, *([copy] if copy_too else [])))

    async def move(self, owner: str, into: Sequence[str], *, keep_copy: bool = False) -> None:
        """Adds all that this owner has in format 1 to those ledgers. If there is nothing, it costs one command.

        With `keep_copy` it goes into the owner's own ledger, and a later move adds it to the others.
        """
        while await self.has_any(owner, copy_too=not keep_copy):
            async with self._moving.setdefault(owner, asyncio.Lock()):
                await self._finish(owner)
                await self._start(Ledger1, owner, into, "keep a copy" if keep_copy else "")
                if not keep_copy:
                    await self._start(_Copy, owner, [each for each in into if each != owner], "from the copy")

    async def _start(self, kind: type[Ledger1], owner: str, into: Sequence[str], how: str) -> None:
        # One that cannot be read raises here, and stays as it is.
        await self._documents.get(kind, owner)
        await self._begin(_keys(owner), [_MOVE.stored, encode(_Move(secrets.token_hex(6), tuple(into))), how])

    async def _finish(self, owner: str) -> None:
        note, document = await self._read(_keys(owner), [_MOVE.stored])
        if document is None:
            return
        move, old = _MOVE.read(note), decode(document, Ledger1, 1)
        progress = Field(_Progress, (move.id,))
        for target in move.into:
            start = (await self._ledgers.get(target, progress)).entries
            left = islice(_old_entries(old), start, None)
            while piece := list(islice(left, PIECE)):
                fields = [progress, *(field for field, _old in piece)]
                await self._ledgers.change(
                    target, fields, partial(_add_piece, progress=progress, start=start, piece=piece)
                )
                start += len(piece)
        await self._end(_keys(owner), [_MOVE.stored, note or ""])

    async def erase(self, owner: str, person: str) -> None:
        """It finishes a move but begins none, since the chat's server may not be known yet."""

        def erase(old: Ledger1) -> None:
            for standings in old.games.values():
                standings.pop(person, None)
                for standing in standings.values():
                    standing.against.pop(person, None)

        for kind in (Ledger1, _Copy):
            await self._documents.change(kind, owner, erase)
        async with self._moving.setdefault(owner, asyncio.Lock()):
            await self._finish(owner)

    async def has_counted(self, owner: str, table: str) -> bool:
        """An older release may have counted a result, and been stopped before it could tick that off."""
        note = hashlib.blake2b(f"{owner}:{table}".encode(), digest_size=12).hexdigest()
        return bool(await self._redis.exists(shared(bucket(owner), f"changed:{note}")))
