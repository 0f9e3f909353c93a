"""Whether players would notice something wrong. Redis is asked seldom, however often a host asks us."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import structlog

from bot.services.outages import STORE
from bot.services.wiring import Services
from bot.store import AWAY
from bot.store.probe import STUCK_AFTER, Backlog, Probe

# Seconds for which a reading is good. A fault is looked at sooner, so that its end shows soon.
_WRITE_KEPT, _FAULT_KEPT, _BACKLOG_KEPT = 15, 3, 30
# Connections drop and resume all the time.
_NOTICED_AFTER = 10

log = structlog.get_logger()


class Health:
    def __init__(self, services: Services, platforms: Sequence[str], folder: Path | None = None) -> None:
        """`folder` is the embedded server's."""
        self._services, self._platforms = services, platforms
        self._probe = Probe(services.store.redis, folder)
        self._asking = asyncio.Lock()
        self._fault, self._backlogs = "", dict[str, Backlog]()
        self._written_at = self._counted_at = -float("inf")

    async def store_fault(self) -> str:
        async with self._asking:
            suspect = self._fault or STORE in self._services.outages.ongoing()
            if time.monotonic() - self._written_at >= (_FAULT_KEPT if suspect else _WRITE_KEPT):
                if (fault := await self._probe.fault()) and fault != self._fault:
                    log.error("the store takes no moves", cause=fault)
                self._fault, self._written_at = fault, time.monotonic()
        return self._fault

    async def backlogs(self) -> dict[str, Backlog]:
        """By platform. Empty while Redis does not tell."""
        async with self._asking:
            if time.monotonic() - self._counted_at >= _BACKLOG_KEPT:
                self._backlogs, now = {}, self._services.clock()
                with suppress(*AWAY):
                    self._backlogs = {name: await self._probe.backlog(name, now) for name in self._platforms}
                    self._counted_at = time.monotonic()
        return self._backlogs

    async def faults(self, connected: Sequence[str]) -> list[str]:
        """A sentence for each. `connected` are the platforms that have accepted their token."""
        store_fault = await self.store_fault()
        backlogs = {} if store_fault else await self.backlogs()
        now, outages = self._services.clock(), self._services.outages.ongoing()
        faults = {STORE: store_fault} if store_fault else {}
        for name in self._platforms:
            if name not in connected:
                cause = outages[name].cause if name in outages else "see the log if this lasts."
                faults[name] = f"not connected to {name}: {cause}"
        for part, outage in outages.items():
            if (seconds := now - outage.since) >= _NOTICED_AFTER:
                faults.setdefault(part, f"{part} has been out of reach for {seconds:.0f} s: {outage.cause}")
        for name, backlog in backlogs.items():
            if backlog.overdue > STUCK_AFTER:
                faults.setdefault(
                    name,
                    f"delivery to {name} is {backlog.overdue:.0f} s behind: see the log for the cause, "
                    "and restart the bot if it does not catch up.",
                )
        return list(faults.values())
