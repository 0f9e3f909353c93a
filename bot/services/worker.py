"""Runs whatever is due: timers, effects and deliveries. Any number of processes may run one.

It remembers when each list is due next, so an idle bot asks Redis next to nothing. A process that
changes a list rings a bell in Redis, and the others look at the lists again when they hear it.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress

import structlog

from bot.host.clock import HOUR, MINUTE, Clock
from bot.host.errors import Unreadable
from bot.host.tasks import background, cancelled
from bot.services.outages import STORE, Outages
from bot.store import AWAY, Store
from bot.store.faults import explain
from bot.store.keys import bucket
from bot.store.schedule import Entry, Part, parts_of

_STEP = 0.1
# For the bell: while another process is at work, and otherwise.
_LISTEN_BUSY, _LISTEN_IDLE, _BUSY_FOR = 0.2, 4, MINUTE
# In case a process died between a write and the bell: while there are others, and otherwise.
_LOOK_AT_ALL_IN_COMPANY, _LOOK_AT_ALL_ALONE = 10 * MINUTE, HOUR
# A busy process rings only once a step, so its last ring may come before its last write.
_LOOK_AGAIN_AFTER = 0.5
_BATCH = 20
# For each list. The rest waits in Redis, where it takes none of our memory.
_MOST_AT_ONCE = 150
_LONGEST_REST = MINUTE
_NEVER = float("inf")

log = structlog.get_logger()
Job = tuple[str, str]


class Worker:
    def __init__(self, store: Store, clock: Clock, outages: Outages) -> None:
        self._schedule, self._clock, self._outages = store.schedule, clock, outages
        self._handlers: dict[str, Callable[[str], Awaitable[object]]] = {}
        self._running: dict[Job, asyncio.Task[None]] = {}
        self._busy = Counter[str]()
        self._again: set[Job] = set()
        # A job that fails is left alone until then, and each time twice as long, so that it harms no other.
        self._resting: dict[Job, tuple[float, float]] = {}
        self._stopping = False
        # When each part of each list is due. One that is missing has to be looked at.
        self._due_at: dict[Part, float] = {}
        self._must_ring, self._rings, self._in_company = asyncio.Event(), 0, False
        self._must_ring.set()
        self._rang = self._listened = self._heard = self._looked_at_all = -_NEVER

    def handle(self, handlers: Mapping[str, Callable[[str], Awaitable[object]]]) -> None:
        """Names the lists that this process works on."""
        self._handlers.update(handlers)

    def changed(self, name: str, member: str) -> None:
        """Call it after a write that may have put the member on the list."""
        self._due_at.pop((name, bucket(member)), None)
        self._must_ring.set()

    def start(self, name: str, member: str, *, urgent: bool = False) -> asyncio.Task[None] | None:
        """Runs a job now, or once more if it is running. Another process's lists are left to it."""
        job = name, member
        if job in self._running:
            self._again.add(job)
        elif name in self._handlers and not self._stopping and (urgent or self._busy[name] < _MOST_AT_ONCE):
            self._busy[name] += 1
            self._running[job] = background(self._run(job), name)
        return self._running.get(job)

    async def _run(self, job: Job) -> None:
        try:
            while True:
                self._again.discard(job)
                await self._handlers[job[0]](job[1])
                if job not in self._again:
                    break
            self._resting.pop(job, None)
        except AWAY as error:
            self._outages.lost(STORE, explain(error))
        except Unreadable as error:
            log.warning("unreadable", job=job[0], id=job[1], cause=str(error))
            self._rest(job)
        except Exception:
            log.exception("job failed", job=job[0], id=job[1])
            self._rest(job)
        finally:
            del self._running[job]
            self._busy[job[0]] -= 1
            self._due_at.pop((job[0], bucket(job[1])), None)

    def _rest(self, job: Job) -> None:
        now = self._clock()
        seconds = min(2 * self._resting[job][1], _LONGEST_REST) if job in self._resting else 1
        self._resting = {
            other: rest for other, rest in self._resting.items() if rest[0] > now - _LONGEST_REST
        }
        self._resting[job] = now + seconds, seconds

    def _not_before(self, entry: Entry) -> Entry:
        rest = self._resting.get(entry[:2])
        return entry._replace(at=max(entry.at, rest[0])) if rest else entry

    async def _look(self, parts: Sequence[Part], until: float) -> list[Entry]:
        """What is due by `until` and not running, earliest first. It also notes when each part is due."""
        # Noted first, so that a write while Redis answers still has the part looked at again.
        self._due_at.update(dict.fromkeys(parts, until))
        found = await self._schedule.earliest(parts, until, _BATCH + len(self._resting) + len(self._running))
        due = []
        for part, entries in found.items():
            waiting = [self._not_before(entry) for entry in entries if entry[:2] not in self._running]
            due += [entry for entry in waiting if entry.at <= until]
            if part in self._due_at:
                self._due_at[part] = min((entry.at for entry in waiting), default=_NEVER)
        return sorted(due, key=lambda entry: entry.at)

    async def due(self, until: float) -> list[Entry]:
        return await self._look(parts_of(self._handlers), until)

    async def poll(self) -> int:
        """Starts all that is due, and returns how many jobs that was."""
        due = await self.due(self._clock())
        for entry in due:
            self.start(entry.list, entry.member)
        return len(due)

    async def _use_bell(self) -> None:
        now = time.monotonic()
        busy = now - self._heard < _BUSY_FOR
        if self._must_ring.is_set():
            self._must_ring.clear()
            self._rang = now
            expected, self._rings = self._rings + 1, await self._schedule.ring()
        elif now - self._listened >= (_LISTEN_BUSY if busy else _LISTEN_IDLE):
            expected, self._rings = self._rings, await self._schedule.rings()
        else:
            return
        # The first look only learns the count.
        if self._rings != expected and self._listened > -_NEVER:
            self._heard = now
        if self._rings != expected or self._may_have_missed_a_write(now):
            self._due_at.clear()
            self._looked_at_all = now
        self._listened, self._in_company = now, self._outages.in_company

    def _may_have_missed_a_write(self, now: float) -> bool:
        if self._in_company and not self._outages.in_company:
            return True
        if self._looked_at_all < self._heard + _LOOK_AGAIN_AFTER <= now:
            return True
        return now - self._looked_at_all > (
            _LOOK_AT_ALL_IN_COMPANY if self._in_company else _LOOK_AT_ALL_ALONE
        )

    async def step(self) -> None:
        """Does what `poll` does, but asks Redis only about the lists that it has reason to."""
        if set_back_from := await self._outages.pulse():
            # What was soon due by the old clock is looked at now, and moves its own times back.
            await self._schedule.bring_forward(self._handlers, self._clock(), set_back_from + 10 * MINUTE)
            self._resting.clear()
            self._due_at.clear()
        await self._use_bell()
        now = self._clock()
        if parts := [part for part in parts_of(self._handlers) if self._due_at.get(part, 0) <= now]:
            for entry in await self._look(parts, now):
                self.start(entry.list, entry.member)

    async def run(self) -> None:
        while not cancelled():
            try:
                await self.step()
            except Exception as error:
                if not isinstance(error, AWAY):
                    log.exception("the worker failed")
                self._outages.lost(STORE, explain(error))
                # A write may have got through although its answer did not.
                self._due_at.clear()
                self._must_ring.set()
                await asyncio.sleep(0.5)
            await self._pause()

    async def _pause(self) -> None:
        """After a quiet spell a write is rung at once, in case this process is about to die."""
        if time.monotonic() - self._rang < _STEP:
            await asyncio.sleep(_STEP)
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(_STEP):
                await self._must_ring.wait()

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(list(self._running.values()))

    async def stop(self, patience: float) -> None:
        """What does not finish in time stays on its list for the next start."""
        self._stopping = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), patience)
        for task in self._running.values():
            task.cancel()
        await self.idle()
