"""The points that a sheet has yet to bring with best play, from the shipped data.

For each set of free upper boxes the exact values form a matrix: a row for each `lower` of a position,
a column for each `chances` and `upper`. A few pairs of factors come very close to all of it.
"""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.kniffel.odds import Values
from engines.kniffel.positions import position, uppers
from engines.kniffel.sheet import Sheet

# For sheets of one kind.
Outlook = Callable[[Sequence[Sheet]], Values]


class Factors(NamedTuple):
    rows: NDArray[np.int16]  # [free upper boxes, lower, factor]
    columns: NDArray[np.int16]  # [upper, chances, factor]
    weights: Values  # [free upper boxes, factor]


def data_path(classic: bool) -> Path:
    return Path(__file__).parent / "data" / ("classic.npz" if classic else "full.npz")


@cache
def _factors(classic: bool) -> Factors:
    with np.load(data_path(classic)) as data:
        return Factors(**data)


@cache
def free_upper_boxes() -> NDArray[np.intp]:
    return np.array([free for free, _sum in uppers()])


def outlook(sheets: Sequence[Sheet]) -> Values:
    rows, columns, weights = _factors(sheets[0].classic)
    upper, lower, chances = np.array([position(sheet) for sheet in sheets]).T
    free = free_upper_boxes()[upper]
    values = (weights[free] * rows[free, lower] * columns[upper, chances]).sum(axis=1)
    return np.where([None in sheet.points for sheet in sheets], values, 0)
