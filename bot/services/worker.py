"""Runs whatever is due: timers, chores and deliveries. Any number of processes may run one."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

import structlog

from bot.host.clock import Clock
from bot.host.tasks import cancelled
from bot.store import AWAY, Store
from bot.table.transaction import Unreadable

POLL = 0.2
_BATCH = 20
# For each list. The rest waits in Redis, where it takes none of our memory.
_MOST_AT_ONCE = 150
_REST_AFTER_FAULT = 60

log = structlog.get_logger()
Job = tuple[str, str]


class Worker:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._handlers: dict[str, Callable[[str], Awaitable[object]]] = {}
        self._running: dict[Job, asyncio.Task[None]] = {}
        self._busy = Counter[str]()
        self._again: set[Job] = set()
        # A job that fails is left alone for a while, so that it harms no other.
        self._resting: dict[Job, float] = {}
        self._stopping = False

    def handle(self, handlers: Mapping[str, Callable[[str], Awaitable[object]]]) -> None:
        """Names the lists that this process works on."""
        self._handlers.update(handlers)

    def start(self, name: str, member: str) -> None:
        """Runs a job now, or once more if it is running. Another process's lists are left to it."""
        job = name, member
        if job in self._running:
            self._again.add(job)
        elif name in self._handlers and not self._stopping and self._busy[name] < _MOST_AT_ONCE:
            self._busy[name] += 1
            self._running[job] = asyncio.create_task(self._run(job))

    async def _run(self, job: Job) -> None:
        try:
            while True:
                self._again.discard(job)
                await self._handlers[job[0]](job[1])
                if job not in self._again:
                    break
        except AWAY:
            pass  # The job is still on its list, and the next poll reports the outage.
        except Unreadable as error:
            log.warning("unreadable", job=job[0], id=job[1], cause=str(error))
            self._resting[job] = self._clock() + _REST_AFTER_FAULT
        except Exception:
            log.exception("job failed", job=job[0], id=job[1])
            self._resting[job] = self._clock() + _REST_AFTER_FAULT
        finally:
            del self._running[job]
            self._busy[job[0]] -= 1

    async def due(self, until: float) -> list[tuple[str, str, float]]:
        now = self._clock()
        self._resting = {job: end for job, end in self._resting.items() if end > now}
        most = _BATCH + len(self._resting) + len(self._running)
        entries = await self._store.schedule.due(list(self._handlers), until, most)
        return [entry for entry in entries if entry[:2] not in self._resting]

    async def poll(self) -> int:
        """Starts what is due, earliest first, and returns how many jobs that was."""
        due = sorted(await self.due(self._clock()), key=lambda entry: entry[2])
        jobs = [(name, member) for name, member, _ in due if (name, member) not in self._running]
        for job in jobs:
            self.start(*job)
        return len(jobs)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(list(self._running.values()))

    async def run(self) -> None:
        away = False
        while not cancelled():
            try:
                await self.poll()
                if away:
                    log.info("Redis is back")
                away = False
            except AWAY as error:
                if not away:
                    log.warning("Redis is away", cause=type(error).__name__)
                away = True
            await asyncio.sleep(POLL)

    async def stop(self, patience: float) -> None:
        """What does not finish in time stays on its list for the next start."""
        self._stopping = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), patience)
        for task in self._running.values():
            task.cancel()
        await self.idle()
