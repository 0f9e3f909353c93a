"""What a picture or a screen is drawn from, and what comes out."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Protocol

from engines.base import Event, View


class Words(Hashable, Protocol):
    """One language's texts. Call it `_`: the catalogues are extracted from calls by that name."""

    language: str

    def __call__(self, message: str, /, **facts: object) -> str: ...

    def plural(self, one: str, many: str, count: int, /, **facts: object) -> str:
        """The text may use `{count}`."""

    def number(self, value: float, digits: int = 0) -> str: ...

    def percent(self, share: float) -> str: ...

    def listed(self, items: Iterable[str]) -> str:
        """`a, b and c`."""


def N_(message: str) -> str:
    """Marks a text for the catalogues where it is translated only later."""
    return message


@dataclass(frozen=True)
class Happening(Generic[Event]):
    """An event, with the seat that made it and the number of its move at this table."""

    number: int
    seat: int
    event: Event


@dataclass(frozen=True)
class Scene(Generic[View, Event]):
    view: View
    names: tuple[str, ...]
    words: Words
    options: Mapping[str, str]
    due: tuple[int, ...]
    # The latest few, oldest first.
    events: tuple[Happening[Event], ...] = ()
    winners: tuple[int, ...] = ()
    # The seats that no person can move for.
    computers: tuple[int, ...] = ()

    @property
    def only_person(self) -> int | None:
        """The seat of someone who plays alone or only with computers, and so has the board to themselves."""
        people = [seat for seat in range(len(self.names)) if seat not in self.computers]
        return people[0] if len(people) == 1 else None


@dataclass(frozen=True)
class Animation:
    """A GIF that is shown once, for the move with this number, before the still picture."""

    number: int
    draw: Callable[[], tuple[bytes, float]]  # the file, and the seconds that it plays


@dataclass(frozen=True)
class Picture:
    """Drawn only when it is sent, and then off the event loop."""

    draw: Callable[[], bytes]
    twin: str
    animation: Animation | None = None
