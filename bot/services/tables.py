"""Changing a table: load it, run a pure step on it, write it back, or start over if another was quicker."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.chat.errors import Refused
from bot.games.registry import GAMES
from bot.host import metrics
from bot.host.clock import Clock
from bot.store import Store
from bot.store.codec import encode
from bot.store.tables import Once
from bot.table.model import Table
from bot.table.timing import tick
from bot.table.transaction import NewerFormat, Transaction
from render.scene import N_

Result = TypeVar("Result")

# Computer players think here, so that they never keep a person's move waiting for a thread.
THINKING = ThreadPoolExecutor(2, "thinking")


class Repeat(Exception):
    """The update has been counted before."""


class NoSuchTable(Refused):
    def __init__(self) -> None:
        super().__init__(N_("That table no longer exists. Start a new game with /play."))


class Tables:
    def __init__(self, store: Store, clock: Clock, on_write: Callable[[str], None]) -> None:
        self._store, self._clock, self._on_write = store.tables, clock, on_write

    async def get(self, id: str) -> Table | None:
        table, _version = await self._store.load(id)
        if table and table.game not in GAMES:
            raise NewerFormat(f"no game {table.game}")
        return table

    async def sitting(self, id: str) -> Transaction:
        """A table to look at."""
        if (table := await self.get(id)) is None:
            raise NoSuchTable
        return Transaction(table, self._clock())

    async def change(
        self,
        id: str,
        step: Callable[[Transaction], Result],
        once: Once | None = None,
        new: Callable[[], Table] | None = None,
        *,
        by_timer: bool = False,
    ) -> Result:
        """A step that raises `Refused` changes nothing, but its update has counted all the same."""
        while True:
            table, version = await self._store.load(id)
            before = encode(table)
            if table is None:
                if new is None:
                    raise NoSuchTable
                table = new()
            sitting = Transaction(table, self._clock())
            refusal = None
            try:
                result = await asyncio.get_running_loop().run_in_executor(
                    THINKING if by_timer else None, step, sitting
                )
            except Refused as refused:
                refusal = refused
            # A timer that came too early has to be written anew as well.
            changed = refusal is None and (
                by_timer or bool(sitting.chores) or encode(sitting.table) != before
            )
            outcome = "written"
            if changed or once:
                outcome = await self._store.commit(id, version, sitting if changed else None, once)
            if outcome == "conflict":
                continue
            if outcome == "repeat":
                raise Repeat
            if refusal:
                raise refusal
            if changed:
                metrics.MOVES.labels(sitting.table.game).inc(len(sitting.log))
            if changed and sitting.chores:
                self._on_write(id)
            return result

    async def tick(self, id: str) -> None:
        try:
            await self.change(id, tick, by_timer=True)
        except NoSuchTable:
            await self._store.drop_timer(id)
