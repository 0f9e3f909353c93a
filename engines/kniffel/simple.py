"""A quick Kniffel player: it looks one throw ahead, and rates an entry against the box's usual yield."""

from collections import Counter
from functools import cache
from itertools import product

from engines.kniffel.moves import ROLL, Keep, Move, Score
from engines.kniffel.rules import DICE, THROWS_A_TURN, State, keeps
from engines.kniffel.sheet import BONUS_FROM, MUELLSCHLUCKER, UPPER, Dice, Sheet, worth

# About what each box brings when it is left for a later turn.
_USUAL = (2, 5, 8, 10, 13, 16, 18, 12, 19, 16, 14, 25, 26, 24, 12, 17, 22, 0)


def gain(sheet: Sheet, dice: Dice, box: int) -> float:
    """How much better the entry is than leaving the box free."""
    points = worth(sheet, dice, box)
    if box == MUELLSCHLUCKER:
        # It loses only a point a turn by waiting, and is worth keeping for a hopeless throw.
        return points / 2 - 9
    if box < UPPER and sheet.upper < BONUS_FROM:
        return points - _USUAL[box] + 0.7 * (points - 3 * (box + 1))
    return points - _USUAL[box]


@cache
def _outcomes(kept: Dice) -> tuple[tuple[Dice, float], ...]:
    thrown = DICE - len(kept)
    counts = Counter(tuple(sorted(kept + rest)) for rest in product(range(1, 7), repeat=thrown))
    return tuple((dice, count / 6**thrown) for dice, count in counts.items())


def rated_throws(state: State) -> list[tuple[float, Move]]:
    """Every way to throw again with the gain to expect from it, best first."""
    sheet = state.sheets[state.seat]
    free = sheet.free

    @cache
    def best(dice: Dice) -> float:
        return max(gain(sheet, dice, box) for box in free)

    def expected(move: Move) -> float:
        kept = move.faces if isinstance(move, Keep) else ()
        return sum(best(dice) * chance for dice, chance in _outcomes(kept))

    throws: list[Move] = [ROLL, *keeps(state.dice)]
    return sorted(((expected(move), move) for move in throws), key=lambda rated: -rated[0])


def best_move(state: State) -> tuple[float, Move]:
    if state.throws == 0:
        return 0.0, ROLL
    sheet = state.sheets[state.seat]
    box = max(sheet.free, key=lambda box: gain(sheet, state.dice, box))
    entry = gain(sheet, state.dice, box)
    if state.throws < THROWS_A_TURN and (throw := rated_throws(state)[0])[0] > entry:
        return throw
    return entry, Score(box)
