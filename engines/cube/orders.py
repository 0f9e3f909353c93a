"""Standing orders: the decisions that a player has handed over to the strong player."""

from collections.abc import Mapping

from engines.cube import strong
from engines.cube.moves import Move
from engines.cube.state import MOVE, State

THROW = "throw"
# The values of THROW: choose the colour and throw, or also answer the doubles that cannot hit.
COLOUR, UNTIL_A_HIT = 1, 2


def standing(state: State, orders: Mapping[str, int]) -> Move | None:
    throw = orders.get(THROW)
    plain_double = state.phase == "double" and state.thrown < MOVE
    if (throw and state.phase == "roll") or (throw == UNTIL_A_HIT and plain_double):
        return strong.advise(state).move
    return None
