"""One change to a table, from loading it to writing it back: moves are made here."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Raw

from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.table.events import Announce, Chore, Count, Enlist, Relist, ShowBoard, show_panel
from bot.table.model import By, Logged, StoredEvent, Table, Trail
from engines.base import Refusal
from engines.chance import SeededChance

EVENTS_KEPT = 12


class Unreadable(Exception):
    """Stored data that this release cannot use. It is left as it is."""


class NewerFormat(Unreadable):
    pass


class RulesRefuse(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def _stored(value: Any) -> Raw:
    return Raw(msgspec.json.encode(value))


class Transaction:
    def __init__(self, table: Table, now: float) -> None:
        if table.game not in GAMES:
            raise NewerFormat(f"no game {table.game}")
        self.table, self.now = table, now
        self.game: AnyGame = GAMES[table.game]
        self.engine = self.game.engine
        self.state: Any = self._load_state() if table.state_format else None
        # The log is cut to `log_kept` entries, then `log` is appended.
        self.log_kept = table.logged
        self.log: list[Logged] = []
        self.chores: list[Chore] = []

    def _load_state(self) -> Any:
        table, engine = self.table, self.engine
        if table.state_format > engine.state_format:
            raise NewerFormat(f"{table.game} state format {table.state_format}")
        try:
            if table.state_format < engine.state_format:
                stored = msgspec.json.decode(table.state)
                for older in range(table.state_format, engine.state_format):
                    stored = engine.upgrade(stored, older)
                # Events and the undo trail are not worth a migration.
                table.state, table.state_format = _stored(stored), engine.state_format
                table.events, table.trail = [], None
            return self.decode(table.state)
        except (msgspec.DecodeError, NotImplementedError) as error:
            raise Unreadable(str(error)) from error

    def decode(self, state: Raw) -> Any:
        return msgspec.json.decode(state, type=self.engine.state_type)

    def set_state(self, state: Any) -> None:
        self.state = state
        self.table.state, self.table.state_format = _stored(state), self.engine.state_format

    def chance(self) -> SeededChance:
        return SeededChance(self.table.seed, self.table.salt, self.table.counters)

    def due(self) -> tuple[int, ...]:
        return self.engine.due(self.state) if self.table.status == "playing" else ()

    def leave_for_later(self, *chores: Chore) -> None:
        self.chores += [chore for chore in chores if chore not in self.chores]

    def redraw(self, *, anew: bool = False) -> None:
        self.leave_for_later(*(ShowBoard(chat, anew) for chat in self.table.chats))
        for index, seat in enumerate(self.table.seats):
            self.leave_for_later(*show_panel(index, seat.panel))

    def attempt(self, seat: int, move: Any) -> tuple[Any, SeededChance]:
        """The position after a move, and what it drew, with nothing changed yet."""
        chance = self.chance()
        after = self.engine.apply(self.state, seat, move, chance)
        if isinstance(after, Refusal):
            raise RulesRefuse(after)
        return after, chance

    def draws(self, chance: SeededChance) -> bool:
        return chance.counters != self.table.counters

    def write_down(self, seat: int, move: Any, by: By, after: Any, chance: SeededChance) -> None:
        """Takes an attempt into state, log, events and trail. Seats are not touched."""
        table, before = self.table, self.state
        entry = Logged(seat, str(move), by, tuple(chance.thrown), tuple(chance.tremors), chance.outcome)
        if self.draws(chance) or self.engine.reveals(before, seat, move):
            table.trail = None
        elif table.trail:
            table.trail.moves.append(entry)
        elif by is By.PERSON:
            table.trail = Trail(table.state, table.decision, [entry])
        table.decision += 1
        table.logged += 1
        table.counters = chance.counters
        self.log.append(entry)
        self.set_state(after)
        if (event := self.engine.event(before, seat, move, after)) is not None:
            table.events = [*table.events, StoredEvent(table.decision, seat, _stored(event))][-EVENTS_KEPT:]

    def face_anew(self, seats: Sequence[int]) -> None:
        for index in seats:
            seat = self.table.seats[index]
            seat.since, seat.draft, seat.asked, seat.asked_at = self.table.decision, "", "", 0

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
        self.redraw()
        if not self.due():
            self.end("finished")

    def end(self, status: Literal["finished", "stopped", "expired"]) -> None:
        table = self.table
        table.status, table.trail, table.applicant, table.auto_at = status, None, None, 0
        table.active_at = self.now
        if self.state is not None:
            table.scores, table.winners = (
                self.engine.scores_so_far(self.state),
                self.engine.winners(self.state),
            )
        for seat in table.seats:
            seat.awaited_at = 0
        self.redraw()
        for chat in table.chats:
            self.leave_for_later(Announce(chat, "result"), Relist(chat))
        self.leave_for_later(*(Enlist(seat.person) for seat in table.seats if seat.person))
        if status == "finished":
            self.leave_for_later(Count())
