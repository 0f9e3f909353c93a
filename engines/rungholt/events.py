"""What is worth a line on the board."""

from msgspec import Struct

from engines.rungholt.dice import Dice
from engines.rungholt.moves import ROLL, Dam, Ditch, Flood, Move, Turn
from engines.rungholt.state import State


class Event(Struct, frozen=True, omit_defaults=True):
    # The first word of the move, or all of `turn none`.
    kind: str
    dice: Dice = ()
    # The fields crossed, the ditch's field, the dam's edge, or the die that was turned.
    places: tuple[int, ...] = ()
    # The points that a dam secured, or the boxes or ships that the player has now.
    count: int = 0
    # Set if the move ended the game.
    drowned: tuple[int, ...] = ()


def event(before: State, seat: int, move: Move, after: State) -> Event | None:
    island, drowned = after.islands[seat], after.drowned
    match move:
        case Flood():
            # One line for all of a throw's crosses.
            return None if after.water_left(seat) else Event("flood", places=island.crossed)
        case Turn(die):
            return Event("turn", (before.dice[die], after.dice[die]), (die,))
        case Ditch(int(field)):
            return Event("ditch", (), (field,), island.boxes, drowned)
        case Dam(int(edge)):
            return Event("dam", (), (edge,), island.score - before.islands[seat].score, drowned)
    count = {"protect": island.boxes, "ship": island.ships}.get(str(move), 0)
    return Event(str(move), after.dice if move == ROLL else (), (), count, drowned)
