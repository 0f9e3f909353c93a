"""The exact worth of every Kniffel position, worked out backwards from the full sheet."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby, product

import numpy as np
from msgspec.structs import replace
from rich.console import Console
from rich.progress import track

from engines.kniffel.odds import HANDS, one_less, one_more
from engines.kniffel.positions import BLUB_STATES, CHANCES, plain_boxes, position, upper_number, uppers
from engines.kniffel.sheet import (
    BLUB,
    BONUS_FROM,
    DICE,
    FIXED_POINTS,
    LARGE_CHANCE,
    MUELLSCHLUCKER,
    SMALL_CHANCE,
    STRIKABLE,
    THROWS,
    UPPER,
    UPPER_BONUS,
    Sheet,
    earns_blub_bonus,
    enter,
    is_joker,
    worth,
)
from scripts.solve_kniffel_kernel import BARRED, BATCH, Floats, Numbers, Row, Tables, solve_row

_A_BLUB = (1,) * DICE


def _tables() -> Tables:
    after = np.zeros((UPPER, DICE + 1, len(uppers())), np.intp)
    points = np.full(after.shape, BARRED)
    for ((free, total), column), box, count in product(uppers().items(), range(UPPER), range(DICE + 1)):
        if free >> box & 1:
            gain = (box + 1) * count
            after[box, count, column] = upper_number(free ^ 1 << box, total + gain)
            points[box, count, column] = gain + UPPER_BONUS * (total < BONUS_FROM <= total + gain)
    batches = []
    for free_boxes, states in groupby(uppers(), lambda state: state[0].bit_count()):
        columns = [uppers()[state] for state in states]
        batches += [(first, min(BATCH, columns[-1] + 1 - first), free_boxes) for first in columns[::BATCH]]
    counts = np.array([[dice.count(face) for face in range(1, 7)] for dice in THROWS])
    blubs = np.array([HANDS[(face,) * DICE] for face in range(1, 7)])
    return Tables(one_more(), one_less(), blubs, counts, after, points, np.array(batches))


def _shape(empty: Sheet) -> tuple[int, int]:
    _, lower, chances = position(empty)
    return lower + 1, chances + 1


def _row_number(empty: Sheet, sheet: Sheet) -> int:
    _, lower, chances = position(sheet)
    return lower * _shape(empty)[1] + chances


def _with(empty: Sheet, entries: Mapping[int, int | None]) -> Sheet:
    """The sheet that has 0 in all other boxes."""
    return replace(empty, points=tuple(entries.get(box, 0) for box in range(len(empty.points))))


@cache
def _way(empty: Sheet, sheet: Sheet, box: int, strike: bool) -> tuple[Numbers, Floats]:
    """For each throw, the change in the row's number and the points, by the engine's own rules."""
    points = [0 if strike else worth(sheet, dice, box) for dice in THROWS]
    rows = [
        _row_number(empty, enter(sheet, dice, box, gain)) for dice, gain in zip(THROWS, points, strict=True)
    ]
    return np.array(rows) - _row_number(empty, sheet), np.array(points, np.float32)


def _rows(empty: Sheet) -> Iterator[Row]:
    plain, (lowers, chances) = plain_boxes(empty.classic), _shape(empty)
    for number, (lower, (small, large)) in enumerate(product(range(lowers), CHANCES[:chances])):
        bits, blub = divmod(lower, BLUB_STATES)
        entries: dict[int, int | None] = {box: None for bit, box in enumerate(plain) if bits >> bit & 1}
        held = {BLUB: (0, FIXED_POINTS[BLUB], None)[blub], SMALL_CHANCE: small, LARGE_CHANCE: large}
        sheet = _with(empty, entries | held)
        ways = [(box, False) for box in sheet.free] + [(box, True) for box in STRIKABLE if box in sheet.free]
        after, points = (
            np.zeros((len(ways), len(THROWS)), np.intp),
            np.zeros((len(ways), len(THROWS)), np.float32),
        )
        for way, (box, strike) in enumerate(ways):
            # No box but the Müllschlucker cares about the other plain ones.
            step, points[way] = _way(empty, _with(empty, held | {box: None}), box, strike)
            after[way] = number + step
            if box == MUELLSCHLUCKER:
                points[way] = worth(sheet, _A_BLUB, box)
        counting = np.array([box == MUELLSCHLUCKER for box, _ in ways], np.float32)
        yield Row(number, after, points, counting, earns_blub_bonus(sheet, _A_BLUB), is_joker(sheet, _A_BLUB))


def solve(empty: Sheet) -> Floats:
    """The points yet to come with best play, by `lower`, `chances` and `upper` of a position."""
    lowers, chances = _shape(empty)
    values, tables = np.zeros((lowers * chances, len(uppers()) + BATCH), np.float32), _tables()
    for row in track(_rows(empty), "Solving", len(values), console=Console(stderr=True), transient=True):
        solve_row(values, tables, row)
    return values.reshape(lowers, chances, -1)[:, :, :-BATCH]
