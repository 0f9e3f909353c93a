"""Each room's mailbox: what is still to be sent there, and what it shows already."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import msgspec
from msgspec import Struct, field

from bot.chat import Chat, Message
from bot.host.clock import DAY
from bot.store.keys import Connection, bucket, key, shared
from bot.store.leases import LEASE_MS

# An errand is remembered for longer than anything that could post it again.
_REMEMBERED = DAY + 3600
_SHOWN_KEPT = 100 * DAY
_PACE = "pace"

_POST = """
if ARGV[6] ~= '0' then
  local replies = 0
  for _, name in ipairs(redis.call('HKEYS', KEYS[1])) do
    if name:sub(1, #ARGV[7]) == ARGV[7] then replies = replies + 1 end
  end
  if replies >= tonumber(ARGV[6]) then return end
end
if ARGV[5] ~= '' and not redis.call('SET', KEYS[3], 1, 'NX', 'EX', ARGV[5]) then return end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('ZADD', KEYS[2], 'LT', ARGV[3], ARGV[4])
"""
_TAKE = """
local mail, rooms, shown, lease = unpack(KEYS)
local room, holder, now, lease_ms = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
if redis.call('EXISTS', lease) == 1 then return end
if redis.call('EXISTS', mail) == 0 then redis.call('ZREM', rooms, room) return end
local gate = redis.call('HGET', shown, 'gate')
if gate and tonumber(gate) > now then redis.call('ZADD', rooms, gate, room) return end
redis.call('SET', lease, holder, 'PX', lease_ms)
return {redis.call('HGETALL', mail), redis.call('HGETALL', shown)}
"""
_SETTLE = """
local mail, rooms, shown, lease = unpack(KEYS)
local room, holder, gate, later, kept, waiting = unpack(ARGV, 1, 6)
redis.call('HSET', shown, 'gate', gate)
for i = 7, #ARGV, 3 do
  local step, name, value = unpack(ARGV, i, i + 2)
  if step == 'show' then redis.call('HSET', shown, name, value)
  elseif step == 'forget' then redis.call('HDEL', shown, name)
  elseif redis.call('HGET', mail, name) == value then redis.call('HDEL', mail, name) end
end
-- With no board left, only the gate and the pace remain, which soon mean nothing.
redis.call('EXPIRE', shown, redis.call('HLEN', shown) > 2 and kept or 86400)
if redis.call('GET', lease) == holder then redis.call('DEL', lease) end
local left = redis.call('HLEN', mail)
if left == 0 then redis.call('ZREM', rooms, room) return end
local wake = left > tonumber(waiting) and gate or later
redis.call('ZADD', rooms, wake, room)
return wake
"""


class Errand(Struct, frozen=True, omit_defaults=True):
    """Only a `letter` or a `reply` carries its message. All others are drawn from the newest state."""

    kind: Literal[
        "board",
        "panel",
        "stray",
        "letter",
        "reply",
        "notice",
        "reminder",
        "result",
        "warning",
        "paused",
        "applicant",
    ]
    chat: Chat
    at: float
    table: str = ""
    seats: tuple[int, ...] = ()
    anew: bool = False
    message: Message | None = None
    # The message to edit or to remove.
    handle: str = ""
    nonce: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def place(self) -> str:
        """Names the board or panel that this errand is about."""
        return (
            f"{self.table}:panel{self.seats[0]}"
            if self.kind == "panel"
            else f"{self.table}:{self.chat.topic}"
        )


class Shown(Struct, omit_defaults=True):
    """A board or panel as it stands in the chat."""

    handle: str = ""
    # The room's id when it was posted, if that has changed.
    address: str = ""
    digest: str = ""
    drawn_at: float = 0
    posted_at: float = 0
    turn: float = 0
    animated: int = 0
    hold_until: float = 0


class Pace(Struct, omit_defaults=True):
    failures: int = 0
    # Of those, the ones that may have arrived all the same.
    unsure: int = 0
    replied_last: bool = False


@dataclass
class Round:
    """A room's mail, while one courier holds its lease."""

    room: str
    holder: str
    errands: dict[bytes, Errand]
    stored: Mapping[bytes, bytes]
    shown: dict[str, Shown]
    pace: Pace


def _pairs(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


class Outbox:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._post = redis.register_script(_POST)
        self._take = redis.register_script(_TAKE)
        self._settle = redis.register_script(_SETTLE)

    @staticmethod
    def _keys(room: str) -> list[str]:
        rooms = shared(bucket(room), f"rooms:{room.partition(':')[0]}")
        return [key("mail", room), rooms, key("shown", room), key("lease", room)]

    async def post(self, errand: Errand, once: str = "", unless_waiting: int = 0) -> None:
        """With `once`, an errand of its own that is posted only once. Without, it merges with its like.

        It is dropped if `unless_waiting` of its kind wait for its topic already.
        """
        room = errand.chat.room
        keys = [*self._keys(room)[:2], key("posted", room, once)]
        like = f"{errand.kind}:{errand.chat.topic}:"
        name, remembered = (like + once, _REMEMBERED) if once else (errand.place, "")
        await self._post(
            keys, [name, msgspec.json.encode(errand), errand.at, room, remembered, unless_waiting, like]
        )

    async def take(self, room: str, now: float) -> Round | None:
        """None if there is no mail, it is too early, or another courier is at it."""
        holder = secrets.token_hex(8)
        if not (taken := await self._take(self._keys(room), [room, holder, now, LEASE_MS])):
            return None
        stored, shown = _pairs(taken[0]), _pairs(taken[1])
        shown.pop(b"gate", None)
        pace = msgspec.json.decode(shown.pop(_PACE.encode(), b"{}"), type=Pace)
        return Round(
            room,
            holder,
            {name: msgspec.json.decode(value, type=Errand) for name, value in stored.items()},
            stored,
            {name.decode(): msgspec.json.decode(value, type=Shown) for name, value in shown.items()},
            pace,
        )

    async def settle(
        self, round: Round, done: list[bytes], gate: float, held: Mapping[bytes, float]
    ) -> float | None:
        """Ends a round, and returns when the next is due. `held` errands wait until their time."""
        steps: list[object] = ["show", _PACE, msgspec.json.encode(round.pace)]
        for name in done:
            steps += ["done", name, round.stored[name]]
        for place, shown in round.shown.items():
            steps += ["show", place, msgspec.json.encode(shown)] if shown.handle else ["forget", place, ""]
        later = max(gate, min(held.values(), default=gate))
        arguments = [round.room, round.holder, gate, later, _SHOWN_KEPT, len(held), *steps]
        wake = await self._settle(self._keys(round.room), arguments)
        return None if wake is None else float(wake)

    async def shown(self, chat: Chat, table: str) -> Shown:
        value = await self._redis.hget(key("shown", chat.room), Errand("board", chat, 0, table).place)
        return msgspec.json.decode(value or b"{}", type=Shown)

    async def erase(self, room: str) -> None:
        await self._redis.delete(key("mail", room), key("shown", room))
