"""What a table says has happened to it. Who is shown what is for the services to decide."""

from dataclasses import dataclass

from bot.table.news import SeatNews


@dataclass(frozen=True)
class Changed:
    """Something that everyone can see."""


@dataclass(frozen=True)
class DraftChanged:
    seat: int


@dataclass(frozen=True)
class Begun:
    pass


@dataclass(frozen=True)
class SeatChanged:
    """A person has sat down, left, or asked for a seat."""

    person: str


@dataclass(frozen=True)
class TurnDue:
    """It is time to tell a player that the game waits for them."""

    seat: int


@dataclass(frozen=True)
class Applied:
    """A newcomer has asked for an abandoned seat."""


@dataclass(frozen=True)
class Rematch:
    """A player of an earlier table has opened this one to play again."""

    earlier: str
    person: str
    # The rematch that the earlier table knew of by then, which was of no use to them.
    replaces: str


@dataclass(frozen=True)
class Paused:
    pass


@dataclass(frozen=True)
class ExpiresSoon:
    pass


@dataclass(frozen=True)
class Ended:
    """Finished, stopped or expired."""


Event = (
    Changed
    | DraftChanged
    | Begun
    | SeatChanged
    | TurnDue
    | Applied
    | SeatNews
    | Rematch
    | Paused
    | ExpiresSoon
    | Ended
)
