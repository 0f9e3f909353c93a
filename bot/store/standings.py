"""What a ledger holds, and the order of its leaderboards. Field names, tags and that order are stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from bot.store.codec import decode_plain, encode

ALL_TIME = "all"
# Twice as many as are shown, so that one who has their data erased leaves no gap.
_RIVALS_KEPT = 8


class Entry(Struct, omit_defaults=True):
    """One that has only its defaults is not stored."""

    tag: ClassVar[str]


class Figures(Struct, omit_defaults=True):
    """One person's results in one game and period."""

    played: int = 0
    won: int = 0
    # Games that were given up, or in which another took over. They have no score.
    stopped: int = 0
    best: int | None = None
    points: int = 0
    rated: int = 0
    # What their rating has gained or lost.
    gain: int = 0

    @property
    def mean(self) -> float | None:
        return self.points / (self.played - self.stopped) if self.played > self.stopped else None

    def add(self, other: "Figures") -> None:
        self.played += other.played
        self.won += other.won
        self.stopped += other.stopped
        self.points += other.points
        self.rated += other.rated
        self.gain += other.gain
        self.best = max((best for best in (self.best, other.best) if best is not None), default=None)


class Standing(Entry):
    """One person in one game."""

    tag = "standing"
    name: str = ""
    # By period: all time, and the last weeks, months and years in which they played.
    figures: dict[str, Figures] = {}
    # The table at which they last beat their own best.
    best_at: str = ""
    # openskill's starting values.
    mu: float = 25.0
    sigma: float = 25 / 3
    # Whom they have met most often, and how often, in that order.
    rivals: dict[str, int] = {}

    @property
    def total(self) -> Figures:
        return self.figures.get(ALL_TIME, Figures())

    @property
    def rating(self) -> int:
        """Starts at 1000. It is openskill's cautious estimate, so it also grows with certainty."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    def note_rivals(self, games: Mapping[str, int]) -> None:
        self.rivals = dict(sorted({**self.rivals, **games}.items(), key=lambda each: -each[1])[:_RIVALS_KEPT])


class Meetings(Entry):
    """Two people in one game, seen from the one whose id sorts first."""

    tag = "meetings"
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind

    def seen_by(self, person: str, other: str) -> tuple[int, int, int]:
        return (
            (self.ahead, self.level, self.behind) if person < other else (self.behind, self.level, self.ahead)
        )


class Titles(Entry):
    """The tournaments of one game that a person has won. They stand in that person's own ledger."""

    tag = "titles"
    count: int = 0
    last_at: float = 0


class Header(Entry):
    tag = "header"
    format: int = 0
    # It has been reset, so it takes in no more results of format 1.
    was_reset: bool = False


Kind = TypeVar("Kind", bound=Entry)


@dataclass(frozen=True)
class Field(Generic[Kind]):
    """Where an entry stands in a ledger."""

    kind: type[Kind]
    names: tuple[str, ...] = ()

    @property
    def stored(self) -> bytes:
        return encode((self.kind.tag, *self.names))

    def read(self, value: bytes | None) -> Kind:
        return decode_plain(value, self.kind) if value else self.kind()


HEADER = Field(Header)


def standing_of(game: str, person: str) -> Field[Standing]:
    return Field(Standing, (game, person))


def meetings_of(game: str, person: str, other: str) -> Field[Meetings]:
    return Field(Meetings, (game, *sorted((person, other))))


def titles_of(game: str) -> Field[Titles]:
    return Field(Titles, (game,))


class Entries:
    """The part of a ledger that one step needs."""

    def __init__(self, stored: Mapping[Field[Any], bytes | None]) -> None:
        self._entries = {field: field.read(value) for field, value in stored.items()}

    def __getitem__(self, field: Field[Kind]) -> Kind:
        entry: Kind = self._entries[field]
        return entry

    def __delitem__(self, field: Field[Any]) -> None:
        self._entries[field] = field.kind()


def _descending(*numbers: float) -> str:
    """Sorts as text so that the highest comes first."""
    return "".join(f"{0x8000_0000 - round(number):08x}" for number in numbers)


def rank_key(game: str, period: str, person: str, standing: Standing) -> str:
    """`GAME PERIOD ORDER PERSON`. All time goes by rating, and a shorter period by wins."""
    figures = standing.figures[period]
    mean = 1000 * (figures.mean or 0)
    if period == ALL_TIME:
        order = _descending(bool(figures.rated), standing.rating, figures.won, mean)
    else:
        order = _descending(figures.won, figures.gain, mean)
    return f"{game} {period} {order} {encode(person).decode()}"


def rank_keys(field: Field[Any], entry: Entry) -> list[str]:
    if not isinstance(entry, Standing):
        return []
    game, person = field.names
    return [rank_key(game, period, person, entry) for period in entry.figures]
