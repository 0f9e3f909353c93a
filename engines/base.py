"""The one interface that every game's rules offer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from engines.chance import Chance

State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")
Event = TypeVar("Event")

Options = Mapping[str, str]


class Refusal(Struct, frozen=True):
    """Why a move is not allowed. A screen words it, from the reason and the facts."""

    reason: str
    facts: Mapping[str, Any] = {}


# Every game shares these three, so no game's screen has to word them.
UNKNOWN_MOVE = Refusal("unknown-move")
NOT_YOUR_TURN = Refusal("not-your-turn")
GAME_OVER = Refusal("game-over")


class Option(Struct, frozen=True):
    name: str
    default: str
    values: tuple[str, ...] | range

    def read(self, text: str) -> str | None:
        """The value in its canonical spelling, or None if there is no such value."""
        text = text.strip().lower()
        if isinstance(self.values, range):
            number = text.isascii() and text.isdigit() and len(text) < 10
            return str(int(text)) if number and int(text) in self.values else None
        return text if text in self.values else None


class Advice(Struct, Generic[Move], frozen=True):
    """The strong player's move, and the numbers behind it for a screen to word."""

    move: Move
    reason: str
    figures: Mapping[str, Any] = {}


class Engine(ABC, Generic[State, Move, View, Event]):
    """A game's rules: pure functions over immutable values. Seats count from 0 here.

    A state and an event are anything that msgspec can store. `str(move)` is the canonical notation.
    """

    name: ClassVar[str]
    seats: ClassVar[range]
    # One player alone only practises, by other rules and for another kind of score.
    practice: ClassVar[bool] = False
    options: ClassVar[tuple[Option, ...]] = ()
    # The options of its daily game, which one player has to be able to finish in about five minutes.
    daily: ClassVar[Options | None] = None
    state_type: type[State]
    event_type: type[Event]
    # Raise it when the stored shape or its meaning changes, and teach `upgrade` the step.
    state_format: ClassVar[int] = 1
    # The seconds that a computer seat lets pass after a move, so that people can follow or cut in.
    pause: ClassVar[float] = 2.0

    @abstractmethod
    def setup(self, players: int, options: Options, chance: Chance) -> State:
        """The opening position. `options` holds a valid value for each of the game's options."""

    @abstractmethod
    def due(self, state: State) -> tuple[int, ...]:
        """The seats that the game waits for, ascending. Empty exactly when the game is over."""

    @abstractmethod
    def legal(self, state: State, seat: int) -> Sequence[Move]:
        """What the seat can do now. A seat that is not due may still have an optional move."""

    @abstractmethod
    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
        """The next position. A refused move draws nothing from `chance`."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """All that the seat may know, or with None, all that everyone may."""

    @abstractmethod
    def event(self, before: State, seat: int, move: Move, after: State) -> Event | None:
        """What everyone saw happen in this move, if it is worth a line. It holds no secret."""

    @abstractmethod
    def lap(self, state: State) -> int:
        """A count that rises by one whenever everyone has had a go."""

    @abstractmethod
    def scores(self, state: State) -> tuple[int, ...]:
        """Running totals, secrets included: the bot shows them only once the game is over."""

    @abstractmethod
    def parse(self, text: str) -> Move | Refusal:
        """Reads the notation, and whatever people type for it."""

    @abstractmethod
    def simple(self, view: View, seat: int, rng: Random) -> Move:
        """A quick, sensible move for a seat that is due. It also serves as the stand-in."""

    @abstractmethod
    def advise(self, view: View, seat: int, rng: Random) -> Advice[Move]:
        """The strong player's move for a seat that is due."""

    def tie_break(self, state: State, seat: int) -> int:
        return 0

    def scores_so_far(self, state: State) -> tuple[int, ...]:
        """What each seat has to show for a game that is stopped early."""
        return self.scores(state)

    def winners(self, state: State) -> tuple[int, ...]:
        if self.due(state):
            return ()
        ranks = [(score, self.tie_break(state, seat)) for seat, score in enumerate(self.scores(state))]
        return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))

    def placings(self, state: State) -> tuple[int, ...]:
        """Each seat's place, from 1, also in a game that was stopped. Seats that nothing parts share one."""
        winners = self.winners(state)
        ranks = [
            (seat in winners, score, self.tie_break(state, seat) if winners else 0)
            for seat, score in enumerate(self.scores_so_far(state))
        ]
        return tuple(1 + sum(other > own for other in ranks) for own in ranks)

    def forced(self, state: State, seat: int) -> Move | None:
        """The move that the table plays for a due seat, because there is nothing to decide."""
        moves = self.legal(state, seat)
        return moves[0] if len(moves) == 1 else None

    def listed(self, move: Move) -> bool:
        """Whether `legal` lists every allowed move of this kind, and not just a sample of a continuum."""
        return True

    def volunteer(self, view: View, seat: int) -> Move | None:
        """The optional move that a computer player makes while it is not due."""
        return None

    def standing(self, view: View, seat: int, orders: Mapping[str, int]) -> Move | None:
        """The move that a due player's standing orders make for them, if they cover this decision."""
        return None

    def reveals(self, before: State, seat: int, move: Move) -> bool:
        """Whether the move shows someone a card, which rules out taking it back."""
        return False

    def seen(self, state: State) -> Mapping[str, Sequence[int]]:
        """For each deck, the positions from the top of the cards that everyone has seen."""
        return {}

    def upgrade(self, stored: Any, state_format: int) -> Any:
        """Turns a state stored in `state_format`, as plain JSON values, into the next format."""
        raise NotImplementedError(f"{self.name} has no upgrade from format {state_format}")

    def defaults(self) -> dict[str, str]:
        return {option.name: option.default for option in self.options}


AnyEngine = Engine[Any, Any, Any, Any]
