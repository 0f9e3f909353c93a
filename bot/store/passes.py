"""Personal links to the touch table, and the tokens that they buy. Only a digest of each secret is stored."""

import hashlib
import re
import secrets
from typing import Literal

from msgspec import Struct

from bot.chat import Chat
from bot.host.clock import HOUR, MINUTE
from bot.store.codec import decode_plain, encode
from bot.store.keys import Connection, key
from bot.store.outgoing import digest

Kind = Literal["link", "token"]
LASTS: dict[Kind, int] = {"link": 10 * MINUTE, "token": 12 * HOUR}
# For one person. A further one ends the one that would run out first.
_MOST = 40
_FORM = re.compile(r"([0-9a-f]{16})-[0-9a-f]{40}")


class Pass(Struct, frozen=True):
    """Lets one person be at one table."""

    person: str
    name: str
    locale: str
    table: str
    # Where they asked for it, and the other ids by which a host may have allowed that chat.
    chat: Chat
    within: tuple[str, ...]
    # It was given to a player, and ends with their seat.
    seated: bool


class _Stored(Struct, frozen=True):
    holds: Pass
    expires: float


def _field(kind: Kind, secret: str) -> str:
    return f"{kind}:{hashlib.sha256(secret.encode()).hexdigest()}"


class Passes:
    """A secret starts with its person's digest, so that all of theirs lie in one hash and can be erased."""

    def __init__(self, redis: Connection) -> None:
        self._redis = redis

    async def issue(self, kind: Kind, holds: Pass, now: float) -> str:
        owner = digest(holds.person)
        secret, name = f"{owner}-{secrets.token_hex(20)}", key("passes", owner)
        ends = {
            field: decode_plain(value, _Stored).expires
            for field, value in (await self._redis.hgetall(name)).items()
        }
        valid = sorted((field for field, end in ends.items() if end > now), key=ends.__getitem__)[1 - _MOST :]
        if old := ends.keys() - valid:
            await self._redis.hdel(name, *old)
        await self._redis.hset(name, _field(kind, secret), encode(_Stored(holds, now + LASTS[kind])))
        await self._redis.expire(name, LASTS["token"])
        return secret

    async def find(self, kind: Kind, secret: str, now: float) -> Pass | None:
        if not (form := _FORM.fullmatch(secret)):
            return None
        value = await self._redis.hget(key("passes", form[1]), _field(kind, secret))
        stored = decode_plain(value, _Stored) if value else None
        return stored.holds if stored and stored.expires > now else None

    async def spend(self, secret: str, now: float) -> Pass | None:
        """Of several who try one link, only the first gets its pass."""
        holds = await self.find("link", secret, now)
        spent = holds and await self._redis.hdel(key("passes", digest(holds.person)), _field("link", secret))
        return holds if spent else None

    async def withdraw(self, person: str, table: str) -> None:
        name = key("passes", digest(person))
        stored = await self._redis.hgetall(name)
        if fields := [
            field for field, value in stored.items() if decode_plain(value, _Stored).holds.table == table
        ]:
            await self._redis.hdel(name, *fields)

    async def erase(self, person: str) -> None:
        await self._redis.delete(key("passes", digest(person)))
