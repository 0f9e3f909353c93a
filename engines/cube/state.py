"""A position in CUBE."""

from typing import Literal

from msgspec import Struct

from engines.cube.moves import Hit
from engines.cube.net import FULL_CARD, Colour, Net, Pool

# The sums that let a player hit stones.
MOVE, REMOVE, EITHER = 10, 11, 12


class State(Struct, frozen=True, gc=False):
    """Nothing in CUBE is secret, so this is every seat's view as well."""

    nets: tuple[Net, ...]
    pool: Pool
    # Of the finished rounds. The last round's stones stay on the nets, and are counted in here.
    totals: tuple[int, ...]
    target: int
    round: int = 1
    seat: int = 0
    phase: Literal["roll", "double", "hit", "over"] = "roll"
    # The latest throw, and the colour chosen for it.
    dice: tuple[int, ...] = ()
    colour: Colour = 0
    first_hit: Hit | None = None
    # A new round's starter breaks the order of turns, so a lap notes who has had one: a bit for each seat.
    lap: int = 0
    had_turn: int = 0

    @property
    def thrown(self) -> int:
        return sum(self.dice)

    def standing(self, seat: int) -> int:
        """The total, if the round ended now."""
        return self.totals[seat] + (0 if self.phase == "over" else self.nets[seat].points)


def with_net(nets: tuple[Net, ...], seat: int, net: Net) -> tuple[Net, ...]:
    return (*nets[:seat], net, *nets[seat + 1 :])


def ends_round(nets: tuple[Net, ...], pool: Pool) -> bool:
    return not any(pool) or any(FULL_CARD in net.cards for net in nets)
