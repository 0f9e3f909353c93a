"""When players could not play, because the bot, its store or a platform was away. Deadlines allow for it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import structlog

from bot.host.clock import Clock
from bot.store import AWAY, Store
from bot.store.audience import Audience
from bot.store.faults import explain
from bot.store.models import Outage as Logged
from bot.store.models import OutageLog
from bot.table.clock_change import LEEWAY

# The parts that can be away, beside the platforms.
STORE, BOT = "store", "bot"
# How often a process notes that it lives.
PULSE = 15
_MOST_LOGGED, _STALLED_AFTER = 100, 5
_OWNER = "all"

log = structlog.get_logger()


@contextmanager
def even_without_redis() -> Iterator[None]:
    """Around a call to Redis that is made again later, or that we can do without."""
    try:
        yield
    except AWAY as error:
        log.info("a call to Redis went wrong", cause=explain(error))


@dataclass(frozen=True)
class Outage:
    since: float
    # A sentence for the host.
    cause: str


class Outages:
    """A part is a platform's name, or STORE."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._ongoing: dict[str, Outage] = {}
        # Those that are over, until they are in the log that all processes share.
        self._unlogged: list[Logged] = []
        # By the monotonic clock. None before the first.
        self._pulse_due: float | None = None
        self._seen_at = self._pulsed_at = 0.0
        # Whether another process has pulsed between this one's last two pulses.
        self.in_company = False

    def lost(self, part: str, cause: str, since: float | None = None) -> None:
        known = self._ongoing.get(part)
        if known is None or known.cause != cause:
            log.warning("out of reach", part=part, cause=cause)
        self._ongoing[part] = Outage(known.since if known else since or self._clock(), cause)
        if known is None and self._pulse_due is not None:
            self._pulse_due = 0

    def regained(self, part: str) -> None:
        if outage := self._ongoing.pop(part, None):
            log.info("within reach again", part=part, seconds=round(self._clock() - outage.since))
            self._unlogged.append(Logged(part, outage.since, self._clock()))

    def ongoing(self) -> dict[str, Outage]:
        return dict(self._ongoing)

    def _own(self, now: float) -> list[Logged]:
        # Should this process die, what it logged as going on ends by itself.
        ongoing = (Logged(part, outage.since, now + 2 * PULSE) for part, outage in self._ongoing.items())
        return [*self._unlogged, *ongoing]

    async def pulse(self) -> float | None:
        """Call it often. If the clock has been set back, it returns the time that the clock had shown."""
        now, first = self._clock(), self._pulse_due is None
        set_back = now < self._seen_at - LEEWAY
        # A machine that has slept wakes with a later clock.
        jumped = set_back or now - self._seen_at > 2 * PULSE
        if not (jumped or self._unlogged or time.monotonic() >= (self._pulse_due or 0)):
            self._seen_at = now
            return None
        before = float(await self._store.markers.swap("alive", _OWNER, str(now)) or now)
        self.in_company, self._pulsed_at = not first and before != self._pulsed_at, now
        # That was a write, so the store is all there.
        self.regained(STORE)
        if before < now - (0 if first else 2 * PULSE):
            # It takes a while to connect to the platforms, or to find that they are away.
            self._unlogged.append(Logged(BOT, before, now + 2 * PULSE))
        shown = self._seen_at if set_back else before if first and before > now + LEEWAY else None
        if shown:
            log.warning("the clock was set back", seconds=round(shown - now))
        await self._write_log(now)
        self._seen_at, self._pulse_due = now, time.monotonic() + PULSE
        return shown

    async def _write_log(self, now: float) -> None:
        if not (own := self._own(now)):
            return
        count = len(self._unlogged)

        def add(stored: OutageLog) -> None:
            newest = {(outage.part, outage.since): outage for outage in (*stored.outages, *own)}
            past = (outage for outage in newest.values() if outage.since <= now)
            stored.outages = sorted(past, key=lambda outage: outage.until)[-_MOST_LOGGED:]

        await self._store.documents.change(OutageLog, _OWNER, add)
        del self._unlogged[:count]

    async def _of_room(self, room: str) -> list[tuple[float, float]]:
        """A call that hangs, or that a library repeats, takes longer to fail than a short deadline lasts."""
        outbox, now = self._store.outbox, self._clock()
        failed, due_at = (await outbox.progress(room)).outage, await outbox.due_at(room)
        stalled = (due_at, now) if due_at and now - due_at > _STALLED_AFTER else None
        return [span for span in (failed, stalled) if span]

    async def of(self, audience: Audience) -> list[tuple[float, float]]:
        """From when to when a table's players were cut off from it."""
        logged = (await self._store.documents.get(OutageLog, _OWNER)).outages
        rooms = [span for chat in audience.chats for span in await self._of_room(chat.room)]
        now, parts = (
            self._clock(),
            {STORE, BOT, *(chat.platform for chat in (*audience.chats, *audience.venues))},
        )
        known = {(outage.part, outage.since): outage for outage in (*logged, *self._own(now))}
        spans = [(outage.since, outage.until) for outage in known.values() if outage.part in parts]
        return [(since, min(until, now)) for since, until in (*spans, *rooms) if since <= now]


async def until_stored(write: Callable[[], Awaitable[None]]) -> None:
    """For news that nobody can be asked to send again: it waits out an outage of Redis."""
    while True:
        with even_without_redis():
            return await write()
        await asyncio.sleep(1)
