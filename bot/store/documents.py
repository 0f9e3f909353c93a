"""Small records beside the tables, each changed by compare-and-set."""

import hashlib
from collections.abc import Callable
from typing import ClassVar, TypeVar

from msgspec import Struct

from bot.store.codec import decode, encode
from bot.store.keys import Connection, bucket, key, shared

FORMAT = 1

_SWAP = """
if ARGV[4] ~= '' and redis.call('EXISTS', KEYS[2]) == 1 then return 1 end
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
if ARGV[3] ~= '' then redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
else redis.call('SET', KEYS[1], ARGV[2]) end
if ARGV[4] ~= '' then redis.call('SET', KEYS[2], 1, 'EX', ARGV[4]) end
return 1
"""


class Document(Struct, omit_defaults=True):
    kind: ClassVar[str]
    # Seconds from the last change, for a kind that does not last.
    life: ClassVar[int | None] = None
    format: int = 0


Kind = TypeVar("Kind", bound=Document)


class Documents:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._swap = redis.register_script(_SWAP)

    async def get(self, kind: type[Kind], owner: str) -> Kind:
        """An owner without a document has the default one."""
        data = await self._redis.get(key(kind.kind, owner))
        return decode(data, kind, FORMAT) if data else kind()

    async def change(
        self,
        kind: type[Kind],
        owner: str,
        edit: Callable[[Kind], object],
        once: tuple[str, int] | None = None,
    ) -> Kind:
        """Edits in place, as often as it takes. `once` names the change and how long to remember it."""
        # The note outlives a document that is erased, so it must not name the owner.
        note = hashlib.blake2b(f"{owner}:{once and once[0]}".encode(), digest_size=12).hexdigest()
        keys = [key(kind.kind, owner), shared(bucket(owner), f"changed:{note}")]
        while True:
            before = await self._redis.get(keys[0])
            document = decode(before, kind, FORMAT) if before else kind()
            unchanged = encode(document)
            edit(document)
            if encode(document) == unchanged:
                return document
            document.format = FORMAT
            if await self._swap(
                keys, [before or "", encode(document), kind.life or "", once[1] if once else ""]
            ):
                return document

    async def delete(self, kind: type[Document], owner: str) -> None:
        await self._redis.delete(key(kind.kind, owner))
