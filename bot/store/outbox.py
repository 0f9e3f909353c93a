"""Each room's outbox: what is still to be sent there, and which of our messages stand there."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec
from msgspec import Struct

from bot.chat import Chat
from bot.host.clock import DAY, HOUR
from bot.store import outgoing
from bot.store.keys import PANELS, Connection, bucket, key, shared
from bot.store.leases import LEASE_MS
from bot.store.outgoing import Outgoing
from bot.store.schedule import rooms_of
from bot.store.upgrades import panel_id, upgrade_outgoing

# Longer than anything that could post an item a second time.
_REMEMBERED = DAY + HOUR
_POSTED_KEPT = 100 * DAY
# On Telegram a group gets a message every three seconds, so more than this would come too late to help.
# The limits are a topic's, one person's in it, and the room's, which a closed topic cannot use up.
MOST_REPLIES = 12, 5, 36

_POST = """
local outbox, rooms, posted, posted_by_format_1 = unpack(KEYS)
local name, item, at, queue, remembered, topic, asker, most, most_each, most_in_all = unpack(ARGV)
if remembered ~= '' and redis.call('EXISTS', posted, posted_by_format_1) > 0 then return 1 end
if asker ~= '' then
  local names = redis.call('HKEYS', outbox)
  for prefix, limit in pairs({['reply:'] = most_in_all, [topic] = most, [asker] = most_each}) do
    local count = 0
    for _, other in ipairs(names) do
      if other:sub(1, #prefix) == prefix then count = count + 1 end
    end
    if count >= tonumber(limit) then return 0 end
  end
end
redis.call('HSET', outbox, name, item)
redis.call('ZADD', rooms, 'LT', at, queue)
if remembered ~= '' then redis.call('SET', posted, 1, 'EX', remembered) end
return 1
"""
# A lease that outlasts its term, or a gate that was set in the future, dates from before the clock was set back.
_TAKE = """
local outbox, rooms, shown, lease = unpack(KEYS)
local queue, holder, now, lease_ms, lane = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4]), ARGV[5]
local leased = redis.call('PTTL', lease)
if leased >= 0 and leased <= lease_ms then return end
if redis.call('EXISTS', outbox) == 0 then redis.call('ZREM', rooms, queue) return end
local gate, set_at = unpack(redis.call('HMGET', shown, 'gate' .. lane, 'gate-set' .. lane))
if gate and tonumber(gate) > now and tonumber(set_at or 0) < now + 5 then
  redis.call('ZADD', rooms, gate, queue)
  return
end
redis.call('SET', lease, holder, 'PX', lease_ms)
local taken = {redis.call('HGETALL', outbox), redis.call('HGETALL', shown)}
redis.call('HSET', shown, 'courier' .. lane, holder)
return taken
"""
_SETTLE = """
local outbox, rooms, shown, lease = unpack(KEYS)
local queue, holder, gate, later, kept, briefly, held, lane = unpack(ARGV, 1, 8)
-- If another courier has come since, this one's edit may have covered a newer one.
local overtaken = redis.call('HGET', shown, 'courier' .. lane) ~= holder
if not overtaken then redis.call('HDEL', shown, 'courier' .. lane) end
for i = 9, #ARGV, 3 do
  local step, name, value = unpack(ARGV, i, i + 2)
  if step == 'set' then redis.call('HSET', shown, name, value)
  elseif step == 'forget' then redis.call('HDEL', shown, name)
  elseif step == 'edited' and overtaken then redis.call('HSETNX', outbox, name, value)
  elseif redis.call('HGET', outbox, name) == value then redis.call('HDEL', outbox, name) end
end
-- Only a message's field has a colon. With none left, the rest soon means nothing.
local messages = table.concat(redis.call('HKEYS', shown)):find(':')
redis.call('EXPIRE', shown, messages and kept or briefly)
if redis.call('GET', lease) == holder then redis.call('DEL', lease) end
local left = redis.call('HLEN', outbox)
if left == 0 then redis.call('ZREM', rooms, queue) return end
local wake = left > tonumber(held) and gate or later
redis.call('ZADD', rooms, wake, queue)
return wake
"""


class Posted(Struct, omit_defaults=True):
    """A board or panel as it stands in the chat."""

    handle: str = ""
    # The room's id when it was posted, if that has changed.
    address: str = ""
    digest: str = ""
    drawn_at: float = 0
    posted_at: float = 0
    # Of a board: the table's turn and decision when it was drawn, and whether its game was running.
    turn: float = 0
    decision: int = 0
    running: bool = False
    # Of a board: it shows a throw that is to stay in the chat.
    keeps_throw: bool = False
    # Of a panel: its id.
    panel: str = ""
    # The last move whose animation was played, and until when that runs.
    animated: int = 0
    hold_until: float = 0
    # When it can be edited no more, if that is known.
    forget_at: float = 0


class Progress(Struct, omit_defaults=True):
    """How sending has gone lately."""

    failures: int = 0
    # Of those, the ones that may have arrived all the same.
    unsure: int = 0
    # How often the platform has turned down each waiting item.
    refused: dict[str, int] = {}
    board_went_last: bool = False
    move_went_last: bool = False
    # The last time that nothing got through, from when to when.
    outage: tuple[float, float] | None = None


@dataclass
class Pending:
    """One queue's items, while a courier holds its lease."""

    queue: str
    holder: str
    items: dict[str, Outgoing]
    # What a later release wrote, or is damaged. It stays.
    unreadable: list[str]
    posted: dict[str, Posted]
    progress: Progress
    # As they were read, so that only what has changed is written.
    stored_items: Mapping[str, bytes] = field(repr=False)
    stored_posted: Mapping[str, bytes] = field(repr=False)

    @property
    def room(self) -> str:
        return _room_and_lane(self.queue)[0]


def queue_of(item: Outgoing) -> str:
    return item.chat.room + PANELS * (isinstance(item, outgoing.Panel) and item.ephemeral)


def _room_and_lane(queue: str) -> tuple[str, str]:
    return queue.removesuffix(PANELS), PANELS * queue.endswith(PANELS)


def _keys(queue: str) -> list[str]:
    room, _lane = _room_and_lane(queue)
    rooms = shared(bucket(room), rooms_of(room.partition(":")[0]))
    return [key("mail", queue), rooms, key("shown", room), key("lease", queue)]


def _fields(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}


_ITEM = msgspec.json.Decoder(Outgoing)


def _read_item(stored: bytes) -> Outgoing | None:
    try:
        item: Outgoing = _ITEM.decode(upgrade_outgoing(stored) if b'"seats"' in stored else stored)
    except msgspec.DecodeError:
        return None
    return item


def _is_edit(item: Outgoing) -> bool:
    """Doing it twice leaves one message."""
    if isinstance(item, outgoing.Board):
        return not item.anew
    return isinstance(item, outgoing.Panel) and not item.ephemeral


def _read_posted(place: str, stored: bytes) -> Posted:
    posted = msgspec.json.decode(stored, type=Posted)
    if ":panel" in place and posted.turn:
        posted.panel, posted.turn = panel_id(posted.turn), 0
    return posted


class Outbox:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._post = redis.register_script(_POST)
        self._take = redis.register_script(_TAKE)
        self._settle = redis.register_script(_SETTLE)

    async def post(self, item: Outgoing, once: str = "") -> bool:
        """A second post with the same `once` adds nothing. False if it is a reply, and too many wait."""
        queue, room = queue_of(item), item.chat.room
        keys = [*_keys(queue)[:2], shared(bucket(room), f"posted:{outgoing.digest(f'{room}:{once}')}")]
        keys.append(key("posted", room, once))
        topic = f"reply:{item.chat.topic}:"
        asker = f"{topic}{item.asker}:" if isinstance(item, outgoing.Reply) else ""
        arguments = [item.name, msgspec.json.encode(item), item.at, queue, _REMEMBERED if once else ""]
        return bool(await self._post(keys, [*arguments, topic, asker, *MOST_REPLIES]))

    async def take(self, queue: str, now: float) -> Pending | None:
        """None if nothing waits, it is too early, or another courier is at it."""
        holder, lane = secrets.token_hex(8), _room_and_lane(queue)[1]
        if not (taken := await self._take(_keys(queue), [queue, holder, now, LEASE_MS, lane])):
            return None
        stored, shown = _fields(taken[0]), _fields(taken[1])
        items = {name: item for name, value in stored.items() if (item := _read_item(value))}
        posted = {place: _read_posted(place, value) for place, value in shown.items() if ":" in place}
        progress = msgspec.json.decode(shown.get(f"pace{lane}", b"{}"), type=Progress)
        as_read = {place: msgspec.json.encode(each) for place, each in posted.items()}
        if f"courier{lane}" in shown:
            # The last courier never noted what it did, so these messages may show anything.
            for place in posted.keys() & {getattr(item, "place", "") for item in items.values()}:
                posted[place].digest = ""
        return Pending(queue, holder, items, list(stored.keys() - items), posted, progress, stored, as_read)

    async def settle(
        self, pending: Pending, now: float, done: list[str], gate: float, held: Mapping[str, float]
    ) -> float | None:
        """Gives the lease back, and returns when the queue is due again.

        Nothing is sent before `gate`, and a `held` item not before its own time.
        """
        lane = _room_and_lane(pending.queue)[1]
        steps: list[object] = ["set", f"pace{lane}", msgspec.json.encode(pending.progress)]
        steps += ["set", f"gate{lane}", gate, "set", f"gate-set{lane}", now]
        for name in done:
            steps += ["edited" if _is_edit(pending.items[name]) else "done", name, pending.stored_items[name]]
        for place, posted in pending.posted.items():
            if (value := msgspec.json.encode(posted)) != pending.stored_posted.get(place):
                steps += ["set", place, value] if posted.handle else ["forget", place, ""]
        later = max(gate, min(held.values(), default=gate))
        briefly = round(max(held.values(), default=gate) - now) + 60
        arguments = [
            pending.queue,
            pending.holder,
            gate,
            later,
            _POSTED_KEPT,
            briefly,
            len(held),
            lane,
            *steps,
        ]
        wake = await self._settle(_keys(pending.queue), arguments)
        return None if wake is None else float(wake)

    async def board(self, chat: Chat, table: str) -> Posted:
        value = await self._redis.hget(key("shown", chat.room), outgoing.board_place(table, chat))
        return msgspec.json.decode(value or b"{}", type=Posted)

    async def progress(self, room: str) -> Progress:
        return msgspec.json.decode(await self._redis.hget(key("shown", room), "pace") or b"{}", type=Progress)

    async def due_at(self, room: str) -> float | None:
        """When the room's next message is to be sent, or was to be."""
        at: float | None = await self._redis.zscore(_keys(room)[1], room)
        return at

    async def waiting(self, room: str) -> int:
        return int(await self._redis.hlen(key("mail", room)))

    async def erase(self, room: str) -> None:
        await self._redis.delete(key("mail", room), key("shown", room))
