"""A quick Kniffel player: it looks one throw ahead, and rates an entry against the box's usual yield."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from math import log

from engines.kniffel.moves import ROLL, Keep, Move, Roll, Score
from engines.kniffel.rules import THROWS_A_TURN, State, rethrows
from engines.kniffel.sheet import (
    BLUB_BONUS,
    DICE,
    THROWS,
    UPPER,
    Dice,
    Sheet,
    earns_blub_bonus,
    open_to,
    worth,
)

# About what it is worth to have each box free, with 15 boxes free and with 3.
_EARLY = (12, 13, 16, 18, 21, 23, 29, 22, 30, 27, 25, 32, 37, 34, 29, 31, 31, 22, 32)
_LATE = (6, 8, 9, 9, 10, 12, 24, 14, 23, 17, 17, 23, 26, 18, 8, 25, 27, 8, 27)
# Three dice in each upper box just make the bonus, so each point above or below that counts extra.
_BONUS_SHARE = 0.7


def _rater(sheet: Sheet) -> Callable[[Dice], dict[int, float]]:
    earliness = log(len(sheet.free) / 3, 15 / 3)
    usual = [late + (early - late) * earliness for early, late in zip(_EARLY, _LATE, strict=True)]
    share = _BONUS_SHARE * sheet.bonus_in_reach

    def gain(box: int, points: int) -> float:
        return points - usual[box] + (share * (points - 3 * (box + 1)) if box < UPPER else 0)

    def rate(dice: Dice) -> dict[int, float]:
        extra = BLUB_BONUS * earns_blub_bonus(sheet, dice)
        return {box: extra + gain(box, worth(sheet, dice, box)) for box in open_to(sheet, dice)}

    return rate


def rated_boxes(sheet: Sheet, dice: Dice) -> dict[int, float]:
    """For each box that is open to the throw, how much better the entry is than leaving the box free."""
    return _rater(sheet)(dice)


@lru_cache(maxsize=64)
def _best_gains(sheet: Sheet) -> tuple[float, ...]:
    return tuple(max(rated.values()) for rated in map(_rater(sheet), THROWS))


@cache
def _outcomes(kept: Dice) -> tuple[tuple[int, float], ...]:
    """The throws that can follow, by their place in `THROWS`, and how likely each is."""
    thrown = DICE - len(kept)
    counts = Counter(tuple(sorted(kept + rest)) for rest in product(range(1, 7), repeat=thrown))
    return tuple((place, counts[dice] / 6**thrown) for place, dice in enumerate(THROWS) if dice in counts)


def rated_rethrows(sheet: Sheet, dice: Dice) -> dict[Roll | Keep, float]:
    """The gain to expect from each way to throw again."""
    gains = _best_gains(sheet)
    return {
        move: sum([gains[place] * share for place, share in _outcomes(move.faces)]) for move in rethrows(dice)
    }


def best_move(state: State) -> Move:
    if not state.throws:
        return ROLL
    rated: dict[Move, float] = {
        Score(box): gain for box, gain in rated_boxes(state.sheet, state.dice).items()
    }
    if state.throws < THROWS_A_TURN:
        # Throwing has to be better by more than a rounding error.
        rated |= {move: gain - 1e-9 for move, gain in rated_rethrows(state.sheet, state.dice).items()}
    return max(rated, key=rated.__getitem__)
