"""A table as it is stored. Field names are part of the stored format."""

from enum import IntEnum
from typing import Any, Literal

from msgspec import Raw, Struct, field

from bot.table.availability import Availability
from bot.table.occasion import ORDINARY, Daily, Lesson, Occasion, Traits
from bot.table.seat_rules import SeatRules

FORMAT = 2
_NO_STATE = Raw(b"null")


class By(IntEnum):
    """Who chose a move."""

    PERSON = 0
    SAME_PRESS = 1
    TABLE = 2
    ORDER = 3
    COMPUTER = 4


class Logged(Struct, array_like=True, frozen=True):
    seat: int
    move: str
    by: By = By.PERSON
    dice: tuple[int, ...] = ()
    tremors: tuple[int, ...] = ()
    outcome: Any = None

    def trimmed(self) -> list[Any]:
        """Without the empty fields at its end, which are most of a log's size."""
        fields = [self.seat, self.move, self.by, self.dice, self.tremors, self.outcome]
        while len(fields) > 2 and fields[-1] in (None, (), By.PERSON):
            fields.pop()
        return fields


class StoredEvent(Struct, array_like=True, frozen=True):
    """An engine's event, with the number of the decision that led to it."""

    number: int
    seat: int
    event: Raw
    by_order: bool = False


class Former(Struct, frozen=True, omit_defaults=True):
    """Somebody whose seat another has taken over."""

    name: str
    person: str
    # The length of the log and the table's decision at that moment.
    logged: int
    decision: int
    hinted: bool = False


class Seat(Struct, omit_defaults=True):
    name: str
    # Empty for a computer player, and for someone who had their data erased.
    person: str = ""
    level: Literal["", "simple", "strong"] = ""
    availability: Availability = field(default_factory=Availability, name="habits")
    # The time zone that counts for a player who has set none.
    chat_zone: str = ""
    left: bool = False
    # "turn" lasts while the seat is due, the other two until the player is back.
    stand_in: Literal["", "turn", "absent", "autopilot"] = ""
    orders: dict[str, int] = {}

    # The number of the decision that the seat faces: a button drawn earlier is stale.
    since: int = 0
    # When that decision came up: a move typed earlier is stale.
    faced_at: float = 0
    # A half-made choice, in the game's own spelling.
    draft: str = ""
    # What the player was last asked to confirm.
    asked: str = ""
    asked_at: float = 0
    # The last press, to recognise a double tap.
    pressed: str = ""
    pressed_at: float = 0
    press_moved: bool = False

    active_at: float = 0
    last_move: int = 0
    last_event: StoredEvent | None = None
    # Zero while the game does not wait for this person.
    awaited_at: float = 0
    noticed_at: float = 0
    # How often they have been told at this table that it is their turn.
    notices: int = 0
    hushed_until: float = 0
    reminders: int = 0
    # After an outage: no deadline runs out before this.
    reprieve: float = 0
    overdue: bool = False
    missed: int = 0
    # The stand-in played their last turn.
    covered: bool = False

    moves: int = 0
    stood_in: int = 0
    hinted: bool = False
    votes_stop: bool = False
    # Oldest first.
    former: list[Former] = []

    @property
    def present(self) -> bool:
        return bool(self.person) and not self.left

    @property
    def zone(self) -> str:
        return self.availability.zone or self.chat_zone

    @property
    def called(self) -> bool:
        """They have been told that it is their turn, and have not been here since."""
        return bool(self.awaited_at) and self.noticed_at > self.active_at

    @property
    def automatic(self) -> bool:
        return not self.present or bool(self.stand_in)

    @property
    def abandoned(self) -> bool:
        return self.left or self.stand_in == "absent"


class UndoLog(Struct, omit_defaults=True):
    """The position after the last move that cannot be taken back, and the moves since."""

    state: Raw
    decision: int
    moves: list[Logged] = []


class Table(Struct, kw_only=True, omit_defaults=True):
    format: int
    id: str
    game: str
    # Tells it from the other open tables of its game in the same place.
    number: int = 1
    options: dict[str, str]
    status: Literal["lobby", "playing", "finished", "stopped", "expired"]
    seats: list[Seat]
    host: str
    active_at: float
    deadline: int = 0
    slow: bool = False
    hints: bool = True
    # In place of the engine's.
    pause: float | None = None
    seat_rules: SeatRules = SeatRules()
    # Marks of the players in the order in which a rematch seats them, and of those who were kicked.
    lineup: list[str] = []
    kept_out: list[str] = []
    applicants: list[Seat] = []
    # Only read: earlier releases had room for one.
    applicant: Seat | None = None
    occasion: Occasion | None = None

    seed: str
    method: int
    salt: str = ""
    counters: dict[str, int] = {}
    decks: dict[str, list[str | int]] = {}

    state: Raw = _NO_STATE
    state_format: int = 0
    decision: int = 0
    logged: int = 0
    events: list[StoredEvent] = []
    undo_log: UndoLog | None = field(default=None, name="trail")
    # The decision that the last throw or flick led to.
    last_throw: int = 0
    moved_at: float = 0
    # The last move was a computer's, and drew nothing: there is little to take in.
    quiet_move: bool = False
    # When the table moves next by itself, or zero.
    auto_at: float = 0
    # Counts changes of turn.
    turn: int = 0
    # The first lap in which no person has moved.
    lap: int = 0
    paused: bool = False
    warned: bool = False
    # Once the table has ended.
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    # It was stopped by players for whom that counts as a loss.
    given_up: bool = False

    def __post_init__(self) -> None:
        if self.applicant:
            self.applicants, self.applicant = [self.applicant], None

    @property
    def ended(self) -> bool:
        return self.status not in ("lobby", "playing")

    @property
    def begun(self) -> bool:
        return self.state != _NO_STATE

    @property
    def traits(self) -> Traits:
        return self.occasion or ORDINARY

    @property
    def is_lesson(self) -> bool:
        return isinstance(self.occasion, Lesson)

    @property
    def is_daily(self) -> bool:
        return isinstance(self.occasion, Daily)

    def people(self) -> list[str]:
        """Everyone whom the table names: its players, also those who left or were replaced, and applicants."""
        former = (old.person for seat in self.seats for old in seat.former)
        return list(filter(None, (*(seat.person for seat in (*self.seats, *self.applicants)), *former)))

    def names(self) -> list[str]:
        """Of all who have played here."""
        return [name for seat in self.seats for name in (*(old.name for old in seat.former), seat.name)]

    def sealed(self, now: float) -> bool:
        """Whether its seed is still a secret. Others may yet play a daily game that has ended here."""
        return not self.ended or (isinstance(self.occasion, Daily) and now < self.occasion.over_at)

    def seat_of(self, person: str) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.person == person), None)

    def awaited(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.awaited_at]
