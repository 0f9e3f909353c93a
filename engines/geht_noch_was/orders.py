"""Standing orders: which decisions each one takes off a player's hands."""

from collections.abc import Mapping

from engines.geht_noch_was import simple
from engines.geht_noch_was.board import Board
from engines.geht_noch_was.ladder import PREPARING, Ladder, Step
from engines.geht_noch_was.moves import Call, Move

# Its value is the chance in per cent that the next throw has to beat.
STAY_ABOVE = "stay"
# In place of a chance: ask me whenever the next throw could cost me my marks.
UNLESS_AT_RISK = -1
SETTLE, PREPARE = "settle", "prepare"

_COVERED_BY = {Step.ANSWER: STAY_ABOVE, Step.DECIDE: STAY_ABOVE, Step.SETTLE: SETTLE} | dict.fromkeys(
    PREPARING, PREPARE
)


def _at_risk(ladder: Ladder) -> bool:
    """A luck marker would cover a miss, and without a chance of a mark there is nothing to weigh."""
    return bool(ladder.marks) and not ladder.luck and 0 < ladder.chance < 1


def standing(board: Board, seat: int, orders: Mapping[str, int]) -> Move | None:
    ladder = board.ladders[seat]
    if _COVERED_BY.get(ladder.step) not in orders:
        # After the last round a pushed card scores nothing, which is not worth coming back for.
        if not (orders and board.last_round and ladder.step is Step.SETTLE):
            return None
    elif ladder.step is Step.DECIDE and orders[STAY_ABOVE] == UNLESS_AT_RISK:
        if _at_risk(ladder):
            return None
    elif ladder.step is Step.DECIDE:
        return Call.STAY if ladder.chance > orders[STAY_ABOVE] / 100 else Call.STOP
    return simple.best_move(board, seat)
