"""The inner loops of the Kniffel solver, compiled by numba.

The table has a row for each lower half of a sheet and a column for each upper half. A batch of columns
with equally many free boxes is solved side by side, so that the processor's vector units do the work.
The loops run over a whole batch even where fewer lanes are in use, so the table has spare columns.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from engines.kniffel.odds import FIRST_THROW, HANDS
from engines.kniffel.sheet import BLUB_BONUS, DICE, UPPER

Floats = NDArray[np.float32]
Numbers = NDArray[np.intp]
Function = TypeVar("Function", bound=Callable[..., Any])

BARRED = np.float32(-1e9)
BATCH = 128
_HANDS = len(HANDS)


def compiled(function: Function) -> Function:
    # Not the flag that turns a division into a product: the rounding of 1/6 would add up over a game.
    jit: Any = numba.njit
    return cast(Function, jit(fastmath={"nnan", "ninf", "nsz"}, error_model="numpy")(function))


class Tables(NamedTuple):
    """The rules as arrays."""

    one_more: Numbers
    one_less: Numbers
    blubs: Numbers  # [upper box]: the hand with five of its face
    counts: Numbers  # [throw, upper box]: the dice with its face
    upper_after: Numbers  # [upper box, count, column]
    upper_points: Floats  # the same, with the bonus; BARRED where the box is filled
    batches: Numbers  # [batch]: first column, width, free upper boxes


class Row(NamedTuple):
    """The ways to fill a box of one lower half."""

    number: int
    after: Numbers  # [way, throw]: the row that the entry leads to
    points: Floats  # [way, throw]
    per_free_upper: Floats  # [way]: the Müllschlucker counts the upper boxes too
    blub_bonus: bool
    joker: bool


@compiled
def _best(a: np.float32, b: np.float32) -> np.float32:
    # The built-in `max` cares about NaN, which takes time.
    return a if a > b else b


@compiled
def _enter_upper(own: Floats, tables: Tables, first: int, width: int, upper: Floats, hands: Floats) -> None:
    """Sets each throw in `hands` to the worth of its best upper box."""
    for box in range(UPPER):
        for count in range(DICE + 1):
            after, points = tables.upper_after[box, count, first:], tables.upper_points[box, count, first:]
            for lane in range(width):
                upper[box, count, lane] = points[lane] + own[after[lane]]
    for throw, counts in enumerate(tables.counts):
        best = hands[FIRST_THROW + throw]
        a, b, c = upper[0, counts[0]], upper[1, counts[1]], upper[2, counts[2]]
        d, e, f = upper[3, counts[3]], upper[4, counts[4]], upper[5, counts[5]]
        for lane in range(BATCH):
            best[lane] = _best(
                _best(_best(a[lane], b[lane]), _best(c[lane], d[lane])), _best(e[lane], f[lane])
            )


@compiled
def _enter_lower(values: Floats, row: Row, first: int, free_upper: int, hands: Floats) -> None:
    """Raises each throw to the worth of its best lower box."""
    for way in range(len(row.after)):
        extra = np.float32(row.per_free_upper[way] * free_upper)
        for throw in range(_HANDS - FIRST_THROW):
            gain = row.points[way, throw] + extra
            best, then = hands[FIRST_THROW + throw], values[row.after[way, throw], first:]
            for lane in range(BATCH):
                # Without the outer call this becomes a masked store, which is several times slower.
                best[lane] = _best(_best(best[lane], gain + then[lane]), BARRED)


@compiled
def _enter(values: Floats, tables: Tables, row: Row, batch: Numbers, upper: Floats, hands: Floats) -> None:
    """Sets each throw in `hands` to the worth of its best entry."""
    first, width, free_upper = batch
    _enter_upper(values[row.number], tables, first, width, upper, hands)
    if row.joker and len(row.after):
        for hand in tables.blubs:
            hands[hand] = BARRED
    _enter_lower(values, row, first, free_upper, hands)
    for box, hand in enumerate(tables.blubs):
        for lane in range(width):
            if row.joker and upper[box, DICE, lane] >= 0:
                hands[hand, lane] = upper[box, DICE, lane]
            hands[hand, lane] += BLUB_BONUS * row.blub_bonus


@compiled
def _throw(hands: Floats, one_more: Numbers) -> None:
    """Sets each smaller hand to the mean over one more die."""
    for hand in range(FIRST_THROW - 1, -1, -1):
        mean, more = hands[hand], one_more[hand]
        a, b, c = hands[more[0]], hands[more[1]], hands[more[2]]
        d, e, f = hands[more[3]], hands[more[4]], hands[more[5]]
        for lane in range(BATCH):
            mean[lane] = (a[lane] + b[lane] + c[lane] + (d[lane] + e[lane] + f[lane])) / np.float32(6)


@compiled
def _choose(hands: Floats, one_less: Numbers) -> None:
    """Sets each hand to the best of its parts."""
    # Over a `range`, the compiler would check the whole array for overlaps at once, and give up on vectors.
    for hand in np.arange(1, _HANDS):
        best, less = hands[hand], one_less[hand]
        a, b, c, d, e = hands[less[0]], hands[less[1]], hands[less[2]], hands[less[3]], hands[less[4]]
        for lane in range(BATCH):
            best[lane] = _best(
                _best(_best(a[lane], b[lane]), _best(c[lane], d[lane])), _best(e[lane], best[lane])
            )


@compiled
def solve_row(values: Floats, tables: Tables, row: Row) -> None:
    """Fills one row of `values`. All rows before it must be done."""
    hands, upper = np.zeros((_HANDS, BATCH), np.float32), np.zeros((UPPER, DICE + 1, BATCH), np.float32)
    # With no lower box free, the first batch is the full sheet, which brings nothing more.
    for batch in tables.batches[0 if len(row.after) else 1 :]:
        first, width = batch[0], batch[1]
        _enter(values, tables, row, batch, upper, hands)
        for _ in range(2):
            _throw(hands, tables.one_more)
            _choose(hands, tables.one_less)
        _throw(hands, tables.one_more)
        values[row.number, first : first + width] = hands[0, :width]
