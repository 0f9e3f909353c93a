"""Which areas can still be dammed in time, and what that is worth.

A plan is an area. It succeeds if its missing dams come before the water does, given that the
player sends the water elsewhere for as long as the rules allow. NumPy weighs all plans at once.
"""

from functools import cache, lru_cache
from itertools import combinations_with_replacement, product

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engines.rungholt import odds
from engines.rungholt.grid import COLUMN, COLUMNS, EVERYWHERE, FIELDS, LINES, ROW, ROWS, SIDES, outline
from engines.rungholt.island import CITY_POINTS, Island
from engines.rungholt.state import State

Areas = NDArray[np.uint64]

# For each side, its outermost line, its outermost two, and so on.
_FILLED = [np.cumsum(np.array(lines, np.uint64)) for lines in LINES]
_SHORTLIST = 48
# What a dam is worth that comes after the plan is done, and the last rounds, in which it is worth nothing.
_SPARE_DAM, _LAST_ROUNDS = 0.8, 5
# How many points below the best a plan may be and still count as a way out.
_OPENNESS = 0.5


class Plan(Struct, frozen=True):
    area: int
    missing: int
    points: int
    chance: float


@cache
def _shapes() -> Areas:
    """Each rectangle inside the rim, with any of its corners left out."""
    shapes = set()
    for (top, bottom), (left, right) in product(
        combinations_with_replacement(range(1, ROWS - 1), 2),
        combinations_with_replacement(range(1, COLUMNS - 1), 2),
    ):
        cut = {sum(ROW[top : bottom + 1]) & sum(COLUMN[left : right + 1])}
        for row, column in product((top, bottom), (left, right)):
            cut |= {shape & ~(ROW[row] & COLUMN[column]) for shape in cut}
        shapes |= cut
    return np.array(list(shapes), np.uint64)


def _distinct(areas: Areas) -> Areas:
    """In order, and without the empty one."""
    areas = np.sort(areas)
    return areas[np.diff(areas, prepend=np.uint64(0)) > 0]


@lru_cache(maxsize=32)
def _shapes_on(land: int) -> Areas:
    return _distinct(_shapes() & np.uint64(land))


def _count(areas: Areas, among: int) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.bitwise_count(areas & np.uint64(among & EVERYWHERE))
    return counts


def _exposed(areas: Areas, side: int) -> Areas:
    """The lines that the water from this side fills, up to and including the first that meets each area."""
    filled = _FILLED[side]
    clear = (filled[:-1, None] & areas) == 0
    exposed: Areas = filled.take(clear.sum(axis=0, dtype=np.uint8))
    return exposed


class Planner:
    """One seat's most promising plans, by which it weighs the islands that its moves lead to."""

    def __init__(self, state: State, seat: int, in_hand: int = 0, around: int = 0) -> None:
        """With `around`, only the plans that take in these open fields."""
        island, players = state.islands[seat], len(state.islands)
        self.wait = (seat - state.active) % players
        self._finishing = odds.finishing(state.numbers, players, self.wait, island.boxes, island.turns_used)
        room = min(other.room - len(state.water_left(at)) for at, other in enumerate(state.islands))
        self.rounds_left = max(0.0, (room - 1) / odds.CROSSES_A_ROUND - 0.4)
        self._running = np.clip(self.rounds_left + 1 - odds.AHEAD, 0, 1).astype(np.float32)
        spare_rounds = np.maximum(self.rounds_left - _LAST_ROUNDS - odds.AHEAD, 0)
        self._spare = (_SPARE_DAM * odds.dam_rate(state.numbers, players) * spare_rounds).astype(np.float32)

        shapes = _shapes_on(island.chart.land)
        # An area may reach over lost fields to meet old dams, or keep to what is left.
        areas = _distinct(
            np.concatenate([shapes & np.uint64(island.open | island.lost), shapes & np.uint64(island.open)])
        )
        if around:
            areas = areas[areas & np.uint64(around) == around]
        self._consider(areas, island)
        if len(areas) > _SHORTLIST:
            worth = self._weigh(island, in_hand, state.water_left(seat))[0]
            self._consider(areas[np.argsort(-worth, kind="stable")[:_SHORTLIST]], island)

    def _consider(self, areas: Areas, island: Island) -> None:
        self._areas = areas
        self._tops, self._lefts = areas ^ areas << np.uint64(COLUMNS), areas ^ areas << np.uint64(1)
        self._exposed = np.array([_exposed(areas & np.uint64(island.open), side) for side in SIDES])

    def _edges(self, among: int) -> NDArray[np.uint8]:
        return _count(self._tops, among) + _count(self._lefts, among >> FIELDS)

    def _weigh(self, island: Island, in_hand: int, water: tuple[int, ...]) -> tuple[odds.Table, odds.Table]:
        """For each plan, the points that following it promises, and its chance."""
        areas, open, printed = self._areas, island.open, island.chart
        points = _count(areas, open) + _count(areas, open & printed.resources)
        points += (CITY_POINTS - 1) * _count(areas, open & printed.city)
        missing = self._edges(~island.dams).astype(np.intp)
        done = self._finishing.take(missing - in_hand, axis=0, mode="clip")
        room = _count(self._exposed & ~areas, open) + _count(self._exposed, open & island.dry_ditches)
        in_time = done * self._running
        for side, holding in enumerate(odds.holding()):
            free = room[side].astype(np.intp) - water.count(side)
            in_time *= holding.take(free + 1, axis=0, mode="clip")
        possible = self._edges(~island.dams & ~island.dam_sites) == 0
        chance = np.einsum("pt->p", in_time) * possible
        spare = np.einsum("pt,t->p", done, self._spare) + _SPARE_DAM * np.maximum(in_hand - missing, 0)
        return (chance * points + spare * (points > 0)) * possible, chance

    def outlook(self, island: Island, in_hand: int = 0, water: tuple[int, ...] = ()) -> float:
        """The score, and what dams may add to it. Several good plans are worth more than one."""
        # With no plan among these, the dams still go somewhere.
        worth = np.append(self._weigh(island, in_hand, water)[0], self._spare[0] + _SPARE_DAM * in_hand / 2)
        best = worth.max()
        return float(island.score + best + _OPENNESS * np.log(np.exp((worth - best) / _OPENNESS).sum()))

    def ranked(self, island: Island, in_hand: int = 0, water: tuple[int, ...] = ()) -> list[Plan]:
        """The best few plans that have any chance."""
        worth, chance = self._weigh(island, in_hand, water)
        plans = []
        for index in np.argsort(-worth, kind="stable")[:6]:
            area = int(self._areas[index])
            if chance[index] > 0.005 and area & island.open:
                missing = (outline(area) & ~island.dams).bit_count()
                plans.append(
                    Plan(area, missing, island.chart.points(area & island.open), float(chance[index]))
                )
        return plans
