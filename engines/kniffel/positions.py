"""Numbers for all that decides how many points a sheet has yet to bring.

A position is three numbers: `upper` for the filled upper boxes and their sum, `lower` for the filled
lower boxes and what Blub holds, and `chances` for the small and the large chance. An entry changes
exactly one of them, and always to a smaller number.
"""

from functools import cache
from itertools import product

from engines.kniffel.sheet import (
    BLUB,
    BONUS_FROM,
    CLASSIC_BOXES,
    DICE,
    FULL_BOXES,
    LARGE_CHANCE,
    SMALL_CHANCE,
    STRIKABLE,
    UPPER,
    Sheet,
)

Position = tuple[int, int, int]

# The upper sum where it no longer matters, since the bonus is won or out of reach.
SETTLED = BONUS_FROM
BLUB_STATES = 3
_BOUNDS = (0, *range(DICE, 6 * DICE + 1))
# The small and the large chance. Once both are filled, their points no longer matter.
CHANCES = (
    (0, 0),
    *((bound, None) for bound in _BOUNDS),
    *((None, bound) for bound in _BOUNDS),
    (None, None),
)
_CHANCE_NUMBERS = {pair: number for number, pair in enumerate(CHANCES)}


def _faces(free: int) -> list[int]:
    return [face for face in range(1, UPPER + 1) if free >> face - 1 & 1]


@cache
def uppers() -> dict[tuple[int, int], int]:
    """The number for each set of free upper boxes, as bits, and each sum that matters with it."""
    states = []
    for free in sorted(range(2**UPPER), key=int.bit_count):
        sums = {0}
        for face in _faces(~free):
            sums = {before + face * count for before, count in product(sums, range(DICE + 1))}
        least = BONUS_FROM - DICE * sum(_faces(free))
        states += [(free, total) for total in sorted(sums) if least <= total < BONUS_FROM]
        states.append((free, SETTLED))
    return {state: number for number, state in enumerate(states)}


def upper_number(free: int, total: int) -> int:
    numbers = uppers()
    return numbers.get((free, total)) or numbers[free, SETTLED]


@cache
def plain_boxes(classic: bool) -> tuple[int, ...]:
    """The lower boxes of which it matters only whether they are filled."""
    boxes = CLASSIC_BOXES if classic else FULL_BOXES
    return tuple(box for box in boxes[UPPER:] if box != BLUB and box not in STRIKABLE)


def position(sheet: Sheet) -> Position:
    points = sheet.points
    free_upper = sum([1 << box for box in range(UPPER) if points[box] is None])
    free_lower = sum([1 << bit for bit, box in enumerate(plain_boxes(sheet.classic)) if points[box] is None])
    blub = 2 if points[BLUB] is None else bool(points[BLUB])
    chances = _CHANCE_NUMBERS.get((points[SMALL_CHANCE], points[LARGE_CHANCE]), 0)
    return upper_number(free_upper, sheet.upper), free_lower * BLUB_STATES + blub, chances
