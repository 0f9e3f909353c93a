"""Small records beside the tables, each changed by compare-and-set."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from msgspec import Struct

from bot.store.codec import decode, encode
from bot.store.keys import Connection, bucket, key, shared
from bot.store.schedule import timers_of

FORMAT = 1

_SWAP = """
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
if ARGV[3] ~= '' then redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
else redis.call('SET', KEYS[1], ARGV[2]) end
if ARGV[5] == '0' then redis.call('ZREM', KEYS[2], ARGV[4])
elseif ARGV[5] then redis.call('ZADD', KEYS[2], ARGV[5], ARGV[4]) end
return 1
"""
_SET_TIMER = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('ZADD', KEYS[2], ARGV[3], ARGV[2]) end"
_DROP_TIMER = "if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('ZREM', KEYS[2], ARGV[1]) end"


class Document(Struct, omit_defaults=True):
    kind: ClassVar[str]
    # Seconds from the last change, for a kind that does not last.
    life: ClassVar[int | None] = None
    format: int = 0


class Timed(Document):
    """Its timer is written with it, and the worker runs its kind's handler when that is due."""

    # Zero for no timer.
    due_at: float = 0


Kind = TypeVar("Kind", bound=Document)


def _keys(kind: type[Document], owner: str) -> list[str]:
    """The document, and its kind's timers."""
    return [key(kind.kind, owner), shared(bucket(owner), timers_of(kind.kind))]


class Documents:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._swap = redis.register_script(_SWAP)
        self._set_timer = redis.register_script(_SET_TIMER)
        self._drop_timer = redis.register_script(_DROP_TIMER)

    async def get(self, kind: type[Kind], owner: str) -> Kind:
        """An owner without a document has the default one."""
        data = await self._redis.get(key(kind.kind, owner))
        return decode(data, kind, FORMAT) if data else kind()

    async def change(self, kind: type[Kind], owner: str, edit: Callable[[Kind], object]) -> Kind:
        """Edits in place, as often as it takes."""
        keys = _keys(kind, owner)
        while True:
            before = await self._redis.get(keys[0])
            document = decode(before, kind, FORMAT) if before else kind()
            unchanged = encode(document)
            edit(document)
            if encode(document) == unchanged:
                return document
            document.format = FORMAT
            arguments = [before or "", encode(document), kind.life or ""]
            if isinstance(document, Timed):
                arguments += [owner, document.due_at or 0]
            if await self._swap(keys, arguments):
                return document

    async def set_timer_again(self, kind: type[Timed], owner: str) -> None:
        """For a timer that came early, as they do after the clock has been set back."""
        keys = _keys(kind, owner)
        if (data := await self._redis.get(keys[0])) and (due_at := decode(data, kind, FORMAT).due_at):
            await self._set_timer(keys, [data, owner, due_at])

    async def drop_timer(self, kind: type[Timed], owner: str) -> None:
        """For a document that has expired. The timer of one that exists is changed with it."""
        await self._drop_timer(_keys(kind, owner), [owner])

    async def delete(self, kind: type[Document], owner: str) -> None:
        await self._redis.delete(key(kind.kind, owner))
