"""The exact odds of a turn: from what each final throw is worth, to what each keep is worth."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from engines.kniffel.sheet import DICE, THROWS, Dice

Values = NDArray[np.float64]
Numbers = NDArray[np.intp]

# Every handful of dice that can be kept, from none to all five. The last ones are `THROWS`.
_BY_SIZE = [tuple(combinations_with_replacement(range(1, 7), size)) for size in range(DICE + 1)]
HANDS: dict[Dice, int] = {hand: number for number, hand in enumerate(sum(_BY_SIZE, ()))}
FIRST_THROW = len(HANDS) - len(THROWS)
_SIZES = [slice(HANDS[hands[0]], HANDS[hands[-1]] + 1) for hands in _BY_SIZE]


@cache
def one_more() -> Numbers:
    """For each hand short of five, the six hands that another die can make of it."""
    short = [hand for hand in HANDS if len(hand) < DICE]
    return np.array([[HANDS[tuple(sorted((*hand, face)))] for face in range(1, 7)] for hand in short])


@cache
def one_less() -> Numbers:
    """For each hand, what is left of it without one die. Some are repeated, to make five."""
    left = [[HANDS[part] for part in combinations(hand, max(len(hand) - 1, 0))] for hand in HANDS]
    return np.array([(parts * DICE)[:DICE] for parts in left])


def _before_throwing(throws: Values) -> Values:
    """What each hand is worth when the other dice are about to be thrown."""
    hands = np.empty(len(HANDS))
    hands[FIRST_THROW:] = throws
    for size in reversed(_SIZES[:DICE]):
        hands[size] = hands[one_more()[size]].sum(axis=1) / 6
    return hands


def _before_choosing(hands: Values) -> Values:
    """What each throw is worth to somebody who keeps the best part of it."""
    best = hands.copy()
    for size in _SIZES[1:]:
        best[size] = np.maximum(best[size], best[one_less()[size]].max(axis=1))
    return best[FIRST_THROW:]


class Odds:
    """A turn played for the most, given what each of `THROWS` is worth at its end."""

    def __init__(self, entries: Sequence[float] | Values) -> None:
        last = _before_throwing(np.asarray(entries, np.float64))
        second = _before_throwing(_before_choosing(last))
        self._hands = (_before_throwing(_before_choosing(second)), second, last)

    def keeping(self, kept: Dice, throws: int) -> float:
        """What to expect from keeping these dice and throwing the others, with `throws` made so far."""
        return float(self._hands[throws][HANDS[kept]])
