"""Changing a table: load it, run a pure step on it, write it back, or start over if another was quicker."""

import asyncio
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass
from typing import TypeVar

from bot.chat import Chat
from bot.host import metrics
from bot.host.clock import Clock
from bot.services.audience import admits, effects_of, follow
from bot.services.outages import Outages
from bot.services.presence import Presence
from bot.services.worker import Worker
from bot.store import Store
from bot.store.audience import Audience
from bot.store.codec import encode
from bot.store.effects import TellFinished, UpdateChatList, UpdatePersonList
from bot.store.schedule import EFFECTS, TIMERS
from bot.store.tables import Once, Stored, Write
from bot.table import seating, timing
from bot.table.clock_change import catch_up
from bot.table.refusals import NoSuchTable, NotHere, Refused
from bot.table.snapshot import Snapshot, engine_of
from bot.table.spec import TableSpec, new_table_id
from bot.table.transaction import Transaction

Result = TypeVar("Result")

# Computer players think here, so that they never keep a person's move waiting for a thread.
THINKING = ThreadPoolExecutor(2, "thinking")


class Repeat(Exception):
    """The request has been counted before."""


@dataclass(frozen=True)
class Caller:
    """The person behind a change, and their request."""

    person: str
    once: Once
    # When they sent it. Zero means now.
    sent_at: float = 0
    # The chat that it came through, if any.
    chat: Chat | None = None

    def require_access(self, stored: Stored) -> None:
        if self.chat and not admits(stored.audience, stored.table, self.chat, self.person):
            raise Refused(NotHere())


class Tables:
    def __init__(
        self, store: Store, clock: Clock, worker: Worker, outages: Outages, listeners: Collection[str]
    ) -> None:
        self._store, self._clock, self._worker = store.tables, clock, worker
        self._outages, self._listeners, self._presence = outages, listeners, Presence(store)

    async def find(self, id: str) -> Stored | None:
        if stored := await self._store.load(id):
            engine_of(stored.table)
        return stored

    async def get(self, id: str) -> Stored:
        if (stored := await self.find(id)) is None:
            raise Refused(NoSuchTable())
        return stored

    async def snapshot(self, id: str) -> Snapshot:
        return Snapshot((await self.get(id)).table)

    async def create(
        self,
        spec: TableSpec,
        audience: Audience | None = None,
        *,
        id: str = "",
        caller: Caller | None = None,
        salt: str | None = None,
    ) -> str:
        """Opens a table and returns its id. With a salt, its game begins at once."""
        id = id or new_table_id()

        def step(tx: Transaction, shown_to: Audience) -> None:
            # After a crash it may be there already.
            if tx.table.decision:
                return
            if audience:
                shown_to.chats, shown_to.can_branch = list(audience.chats), audience.can_branch
                shown_to.contacts, shown_to.venues = dict(audience.contacts), list(audience.venues)
            for seat in spec.seats:
                seating.sit_down(tx, copy(seat))
            if not spec.seats:
                seating.lobby_changed(tx)
            if spec.rematch:
                tx.emit(spec.rematch)
            if salt is not None:
                seating.begin(tx, salt)

        await self._change(id, step, caller, spec)
        return id

    async def change(
        self, id: str, step: Callable[[Transaction], Result], caller: Caller | None = None
    ) -> Result:
        """A step that raises `Refused` changes nothing, but its request has counted all the same."""
        return await self._change(id, lambda tx, _audience: step(tx), caller)

    async def change_with_audience(
        self, id: str, step: Callable[[Transaction, Audience], Result], caller: Caller | None = None
    ) -> Result:
        return await self._change(id, step, caller)

    async def think(self, id: str, step: Callable[[Transaction], Result]) -> Result:
        """For a step in which computer players move."""
        return await self._change(id, lambda tx, _audience: step(tx), None, by_timer=True)

    async def tick(self, id: str) -> None:
        """Does what the table's timer is set for."""
        if (stored := await self.find(id)) is None:
            await self._store.drop_timer(id)
            return
        outages = await self._outages.of(stored.audience) if stored.table.awaited() else []
        people = (stored.table.seats[index].person for index in stored.table.awaited())
        looking = [person for person in people if await self._presence.in_view(person, id)]
        await self._change(id, lambda tx, _audience: timing.tick(tx, outages, looking), None, by_timer=True)

    async def _change(
        self,
        id: str,
        step: Callable[[Transaction, Audience], Result],
        caller: Caller | None,
        spec: TableSpec | None = None,
        *,
        by_timer: bool = False,
    ) -> Result:
        once = caller.once if caller else None
        while True:
            stored, now = await self._store.load(id), self._clock()
            if stored is None:
                if spec is None:
                    raise Refused(NoSuchTable())
                stored = Stored(spec.empty_table(id, now), Audience())
            unchanged, audience = encode(stored.table), stored.audience.copy()
            catch_up(stored.table, now)
            tx = Transaction(stored.table, now, caller.sent_at if caller else 0)
            refused, write = None, None
            try:
                if caller and stored.version:
                    caller.require_access(stored)
                pool = THINKING if by_timer else None
                result = await asyncio.get_running_loop().run_in_executor(pool, step, tx, audience)
                follow(audience, tx.table, tx.events)
                effects = effects_of(tx.events, tx.table, stored.audience, audience, self._listeners)
                # A timer that came too early has to be set again.
                if by_timer or effects or audience != stored.audience or encode(tx.table) != unchanged:
                    write = Write(tx, audience, effects)
            except Refused as error:
                refused = error
            if await self._commit(stored, write, once):
                if refused:
                    raise refused
                return result

    async def _commit(self, stored: Stored, write: Write | None, once: Once | None) -> bool:
        """False if another write came first."""
        id = stored.table.id
        if not write and not once:
            return True
        try:
            outcome = await self._store.commit(id, stored.version, write, once)
        finally:
            # Also after an error: the write may have got through although its answer did not.
            for name in (TIMERS, EFFECTS) if write else ():
                self._worker.changed(name, id)
        if outcome == "repeat":
            raise Repeat
        if outcome == "written" and write:
            metrics.MOVES.labels(stored.table.game).inc(len(write.tx.log))
            await self._start_effects(id, write)
        return outcome == "written"

    async def _start_effects(self, id: str, write: Write) -> None:
        """Waits for those that change a list or a ledger, so that the chat's next command sees them."""
        seen = any(
            isinstance(each, UpdateChatList | UpdatePersonList | TellFinished) for each in write.effects
        )
        if write.effects and (job := self._worker.start(EFFECTS, id, urgent=seen)) and seen:
            await asyncio.wait([job])
