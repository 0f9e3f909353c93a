"""A position: the board that everyone sees, and the fish cards that they do not."""

from collections.abc import Container
from typing import Literal

from msgspec import Struct

from engines.icecool.moves import Flick, Technique
from engines.icecool.outcome import Outcome
from engines.icecool.school import RED_DOT, Spot, nearest_free

DECK = "fish"
CARDS = (1, 2, 3) * 15
TURNS = 15

Ending = Literal["", "fish", "caught", "time"]


class Shot(Struct, frozen=True, array_like=True):
    """The last flick, with all that it takes to play it again for the picture."""

    seat: int
    flick: Flick
    tremor: tuple[int, ...]
    # How things stood before it.
    spots: tuple[Spot | None, ...]
    fish: tuple[tuple[int, ...], ...]
    outcome: Outcome
    won: tuple[int, ...]
    caught: tuple[int, ...]
    ending: Ending
    # The cards that each seat drew for it, those for IDs at the round's end included.
    drawn: tuple[int, ...]

    def fish_without(self, won: Container[int]) -> tuple[tuple[int, ...], ...]:
        """The fish that hang once it has won those at these doors."""
        left = tuple(door for door in self.fish[self.seat] if door not in won)
        return (*self.fish[: self.seat], left, *self.fish[self.seat + 1 :])


class Board(Struct, frozen=True, omit_defaults=True):
    # None for a penguin that has yet to enter.
    spots: tuple[Spot | None, ...]
    # For each seat, the doors over which its fish still hang.
    fish: tuple[tuple[int, ...], ...]
    any_touch: bool = False
    round: int = 0
    # The runners whose IDs the catcher holds.
    caught: tuple[int, ...] = ()
    # Finished turns in this round. An extra flick is part of the turn before it.
    turns: int = 0
    lap: int = 0
    # The seat whose turn has just ended, and who could go on if they held two 1s.
    may_go_on: int | None = None
    # The seat that has paid for an extra flick.
    going_on: int | None = None
    last: Shot | None = None
    # Where a runner enters. Only the course may start elsewhere.
    entry: Spot = RED_DOT

    @property
    def players(self) -> int:
        return len(self.spots)

    @property
    def alone(self) -> bool:
        """Whether this is the course for one player."""
        return len(self.spots) == 1

    @property
    def rounds(self) -> int:
        return 4 if self.players == 2 else self.players

    @property
    def over(self) -> bool:
        return self.round == self.rounds

    @property
    def catcher(self) -> int | None:
        return None if self.alone else self.round % self.players

    @property
    def placing(self) -> bool:
        return (catcher := self.catcher) is not None and self.spots[catcher] is None

    @property
    def seat(self) -> int:
        """Who is due, while the game runs."""
        if self.placing:
            return self.round % self.players
        return (self.round + 1 + self.turns) % self.players if self.going_on is None else self.going_on

    @property
    def wanted(self) -> tuple[int, ...]:
        """The runners whom the catcher still has a reason to touch."""
        if self.alone:
            return ()
        runners = (seat for seat in range(self.players) if seat != self.catcher)
        return tuple(seat for seat in runners if seat not in self.caught or self.players == 2)

    def others(self, seat: int) -> list[Spot]:
        return [spot for other, spot in enumerate(self.spots) if spot and other != seat]

    def start(self, seat: int) -> Spot:
        """Where the seat's next flick starts."""
        return self.spots[seat] or nearest_free(self.entry, self.others(seat))

    def spots_with(self, seat: int, spot: Spot | None) -> tuple[Spot | None, ...]:
        return (*self.spots[:seat], spot, *self.spots[seat + 1 :])


class State(Struct, frozen=True, omit_defaults=True):
    board: Board
    deck: tuple[int | None, ...]
    # Each seat's cards, and all that have been turned up, as positions in the deck.
    hands: tuple[tuple[int, ...], ...]
    turned: tuple[int, ...] = ()


class Hand(Struct, frozen=True):
    count: int
    turned: int
    # The values of the face-down cards, for those who may know them.
    hidden: tuple[int, ...] | None

    @property
    def values(self) -> list[int]:
        """Of all its cards, as far as they are known."""
        return [1] * self.turned + sorted(self.hidden or ())

    @property
    def points(self) -> int:
        return sum(self.values)


class View(Struct, frozen=True):
    board: Board
    hands: tuple[Hand, ...]

    def can_go_on(self, seat: int) -> bool:
        return self.board.may_go_on == seat and (self.hands[seat].hidden or ()).count(1) >= 2


class Event(Struct, frozen=True, omit_defaults=True):
    kind: Literal["place", "line", "again", "flick"]
    # Where the penguin stands afterwards.
    spot: Spot = (0, 0)
    technique: Technique = ""
    banks: int = 0
    won: tuple[int, ...] = ()
    caught: tuple[int, ...] = ()
    # The flick that caught them was not the catcher's.
    by_runner: bool = False
    pushed: tuple[int, ...] = ()
    # A runner whom the catcher stopped a hair's breadth from.
    missed: int | None = None
    out: bool = False
    ending: Ending = ""
