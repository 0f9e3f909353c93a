"""One change to a table, from loading it to writing it back. Every move goes through `make`."""

from collections.abc import Iterable
from typing import Any, Literal

from bot.table.events import Changed, Ended, Event, SeatChanged
from bot.table.model import By, Logged, StoredEvent, Table, UndoLog
from bot.table.refusals import IllegalMove, Refused
from bot.table.snapshot import Snapshot, raw
from engines.base import Refusal
from engines.chance import SeededChance

EVENTS_KEPT = 12


class Transaction(Snapshot):
    def __init__(self, table: Table, now: float, sent_at: float = 0) -> None:
        """`sent_at` is when a person asked for this change, which an outage can put well before `now`."""
        super().__init__(table)
        self.now, self.sent_at = now, min(sent_at or now, now)
        # The log is cut to `log_kept` entries, then `log` is appended.
        self.log_kept = table.logged
        self.log: list[Logged] = []
        self.events: list[Event] = []

    def emit(self, *events: Event) -> None:
        self.events += [event for event in events if event not in self.events]

    def set_state(self, state: Any) -> None:
        self.state = state
        self.table.state, self.table.state_format = raw(state), self.engine.state_format

    def chance(self) -> SeededChance:
        return SeededChance(self.table.seed, self.table.salt, self.table.counters, self.table.method)

    def attempt(self, seat: int, move: Any) -> tuple[Any, SeededChance]:
        """The position after a move, and what it drew, with nothing changed yet."""
        chance = self.chance()
        after = self.engine.apply(self.state, seat, move, chance)
        if isinstance(after, Refusal):
            raise Refused(IllegalMove(seat, after))
        return after, chance

    def draws(self, chance: SeededChance) -> bool:
        return chance.counters != self.table.counters

    def write_down(self, seat: int, move: Any, by: By, after: Any, chance: SeededChance) -> None:
        """Takes an attempt into state, log, last events and undo log."""
        table, before = self.table, self.state
        entry = Logged(seat, str(move), by, tuple(chance.thrown), tuple(chance.tremors), chance.outcome)
        if self.draws(chance) or self.engine.reveals(before, seat, move):
            table.undo_log = None
        elif table.undo_log:
            table.undo_log.moves.append(entry)
        elif by is By.PERSON:
            table.undo_log = UndoLog(table.state, table.decision, [entry])
        table.decision += 1
        table.logged += 1
        if self.draws(chance):
            table.counters, table.last_throw = chance.counters, table.decision
        self.log.append(entry)
        self.set_state(after)
        if (event := self.engine.event(before, seat, move, after)) is not None:
            stored = StoredEvent(table.decision, seat, raw(event), by is By.ORDER)
            table.events, table.seats[seat].last_event = [*table.events, stored][-EVENTS_KEPT:], stored

    def face_anew(self, seats: Iterable[int]) -> None:
        """These seats have a new decision before them, so whatever was meant for the old one is stale."""
        for index in seats:
            seat = self.table.seats[index]
            seat.since, seat.faced_at = self.table.decision, self.sent_at
            seat.draft, seat.asked, seat.asked_at = "", "", 0

    def make(self, seat: int, move: Any, by: By, attempt: tuple[Any, SeededChance] | None = None) -> None:
        table, due_before, lap = self.table, self.due(), self.engine.lap(self.state)
        after, chance = attempt or self.attempt(seat, move)
        table.quiet_move = by is By.COMPUTER and not self.draws(chance)
        self.write_down(seat, move, by, after, chance)
        newly_due = [index for index in self.due() if index not in due_before]
        self.face_anew([seat, *newly_due])
        table.turn += bool(newly_due)
        table.moved_at = self.now
        mover = table.seats[seat]
        mover.moves += by is not By.TABLE
        mover.stood_in += by is By.COMPUTER
        if by in (By.PERSON, By.SAME_PRESS):
            mover.last_move = table.decision
        if by in (By.PERSON, By.ORDER):
            table.lap = lap + 1
        self.emit(Changed())
        if not self.due():
            self.end("finished")

    def end(self, status: Literal["finished", "stopped", "expired"]) -> None:
        table, engine = self.table, self.engine
        self.emit(Changed(), Ended(), *(SeatChanged(person) for person in table.people()))
        table.status, table.undo_log, table.applicants, table.auto_at = status, None, [], 0
        table.active_at = self.now
        for seat in table.seats:
            seat.awaited_at = 0
        if table.begun:
            table.scores, table.winners = engine.scores_so_far(self.state), engine.winners(self.state)
        else:
            # Nothing was played, so there is no reason to remember who sat here.
            table.seats, table.host = [], ""
