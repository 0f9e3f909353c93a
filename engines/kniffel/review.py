"""A finished game through the coach's eyes: what came from the dice, and what from decisions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engines.kniffel.moves import Move
from engines.kniffel.rules import State
from engines.kniffel.sheet import Dice, Sheet

COSTLIEST = 3
# Below this, a cost may be the coach's own error.
_NOTICEABLE = 0.5


@dataclass(frozen=True)
class Slip:
    round: int
    dice: Dice
    played: Move
    better: Move
    cost: float
    sheet: Sheet


@dataclass(frozen=True)
class Verdict:
    """One player's game. The first of `course`, plus luck, plus skill, is the last."""

    # The final score to expect before each turn, and then the real one.
    course: tuple[float, ...]
    # What all decisions cost against the best ones, so at most 0.
    skill: float
    slips: tuple[Slip, ...]

    @property
    def luck(self) -> float:
        return self.course[-1] - self.course[0] - self.skill


def _verdict(moves: Iterable[tuple[State, Move]], total: int) -> Verdict:
    # Here, so that NumPy is loaded only once somebody asks for a review.
    from engines.kniffel.coach import turn

    course, slips = [], []
    for state, move in moves:
        ranked = turn(state.sheet).ranked(state)
        better, best = ranked[0]
        if not state.throws:
            course.append(best)
        cost = max(0, best - dict(ranked)[move])
        slips.append(Slip(len(course), state.dice, move, better, cost, state.sheet))
    costliest = sorted((slip for slip in slips if slip.cost >= _NOTICEABLE), key=lambda slip: -slip.cost)
    return Verdict((*course, total), -sum(slip.cost for slip in slips), tuple(costliest[:COSTLIEST]))


def review(history: Sequence[tuple[State, int, Move]], end: State) -> tuple[Verdict, ...]:
    """A verdict for each seat, from each move with its seat and the position before it."""
    return tuple(
        _verdict(
            ((state.turn_of(seat), move) for state, mover, move in history if mover == seat), sheet.total
        )
        for seat, sheet in enumerate(end.sheets)
    )
