"""A position. It holds no secret, so it is also every seat's view."""

from msgspec import Struct

from engines.rungholt.dice import RED, WHITE1, Allowance, Dice, allowance, water
from engines.rungholt.island import Island


class State(Struct, frozen=True, omit_defaults=True):
    islands: tuple[Island, ...]
    numbers: str = "printed"
    # The rounds that are over.
    round: int = 0
    # The latest throw, which stays on the table until the next.
    dice: Dice = ()
    rolled: bool = False
    # The active player has yet to say whether they turn a die, and the others' measures wait for it.
    may_turn: bool = False
    # The seats whose islands have ended the game.
    drowned: tuple[int, ...] = ()

    @property
    def active(self) -> int:
        return self.round % len(self.islands)

    @property
    def water(self) -> tuple[int, ...]:
        return water(self.dice[0], self.dice[1])

    def water_left(self, seat: int) -> tuple[int, ...]:
        """The sides of the crosses that the seat has yet to enter."""
        return self.water[len(self.islands[seat].crossed) :] if self.rolled and not self.drowned else ()

    def allowance(self, seat: int) -> Allowance:
        return allowance(self.dice[WHITE1 : RED + (seat == self.active)], self.numbers)

    def can_turn(self, seat: int) -> bool:
        return self.may_turn and seat == self.active

    def held_up(self, seat: int) -> bool:
        """Whether the seat's measure has to wait for the active player."""
        return self.may_turn and seat != self.active

    def is_due(self, seat: int) -> bool:
        if self.drowned:
            return False
        if not self.rolled:
            return seat == self.active
        return not self.islands[seat].done and (not self.held_up(seat) or bool(self.water_left(seat)))

    def with_island(self, seat: int, island: Island) -> "State":
        islands = (*self.islands[:seat], island, *self.islands[seat + 1 :])
        return State(islands, self.numbers, self.round, self.dice, self.rolled, self.may_turn, self.drowned)
