"""What everyone saw happen in a move."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engines.cube.hits import all_hits, carry_out, change
from engines.cube.moves import Done, Double, Hit, Move
from engines.cube.net import Colour, Landing, Net, place, place_double
from engines.cube.state import State, with_net


class Event(Struct, frozen=True, omit_defaults=True):
    # `choice` is a double still to be answered, and `power` a 10, 11 or 12 still to be used.
    # `idle` is a `done` with no stone to hit.
    kind: Literal["place", "choice", "double", "power", "hit", "done", "idle"]
    dice: tuple[int, ...]
    colour: Colour
    landings: tuple[Landing, ...] = ()
    hit: Hit | None = None
    # The change in the points of the player, or of the stone's owner.
    points: int = 0
    # What each seat added to its total, if the move ended a round.
    banked: tuple[int, ...] = ()
    # Everyone's stones at that moment, since the next round clears them.
    nets: tuple[Net, ...] = ()

    @property
    def number(self) -> int:
        """The field number that the dice name."""
        return self.dice[0] if self.kind == "double" else sum(self.dice)


def _deed(before: State, move: Move, after: State) -> tuple[Event, tuple[Net, ...]]:
    """With the nets that it leaves, worked out again, since the end of a round has cleared those of `after`."""
    dice, colour, net = after.dice, after.colour, before.nets[before.seat]
    if isinstance(move, Hit):
        return Event("hit", dice, colour, hit=move, points=change(before, move)), carry_out(before, move).nets
    if isinstance(move, Done):
        return Event("done" if all_hits(before) else "idle", dice, colour), before.nets
    if after.phase in ("double", "hit"):
        return Event("choice" if after.phase == "double" else "power", dice, colour), before.nets
    if isinstance(move, Double):
        placed, _, landings = place_double(net, before.pool, colour, dice[0])
        deed = Event("double", dice, colour, landings, points=placed.points - net.points)
    else:
        placed, _, landing = place(net, before.pool, colour, sum(dice))
        deed = Event("place", dice, colour, (landing,), points=placed.points - net.points)
    return deed, with_net(before.nets, before.seat, placed)


def event(before: State, move: Move, after: State) -> Event:
    deed, nets = _deed(before, move, after)
    if after.round == before.round and after.phase != "over":
        return deed
    return replace(deed, banked=tuple(net.points for net in nets), nets=nets)
