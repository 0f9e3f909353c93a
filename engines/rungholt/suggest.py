"""Dams for a person who leaves the place to the table.

Everyone has the same map and the same dice, so one rule for all would build one island for all.
Instead each seat has fields of its own, and its next ring is the best one around them.
"""

from functools import cache, lru_cache

from engines.rungholt import rules
from engines.rungholt.gaps import gaps
from engines.rungholt.grid import COLUMNS, FIELDS, members, outline
from engines.rungholt.island import Chart, Island, chart
from engines.rungholt.plans import Planner
from engines.rungholt.state import State

# The city alone, or with one of its neighbours but the one that drowns first.
_FIRST_RINGS = 4


def _distance(first: int, second: int) -> int:
    (row, column), (other_row, other_column) = divmod(first, COLUMNS), divmod(second, COLUMNS)
    return (row - other_row) ** 2 + (column - other_column) ** 2


@cache
def _far_apart(number: int) -> list[int]:
    """The city, and then the resources, each as far as can be from those before it."""
    homes, free = list(members(chart(number).city)), list(members(chart(number).resources))
    while free:
        homes.append(max(free, key=lambda field: min(_distance(field, home) for home in homes)))
        free.remove(homes[-1])
    return homes


def _near_the_city(fresh: Chart) -> list[int]:
    """The city, and then the land by its distance from there. Among equals, that which the water reaches last."""
    city = next(members(fresh.city))
    return sorted(members(fresh.land), key=lambda at: (_distance(at, city), _distance(at, FIELDS // 2)))


def _home(island: Island, seat: int) -> int:
    if isinstance(island.map, int):
        return 0 if island.secured else 1 << _far_apart(island.map)[seat]
    # A fresh island's city can be saved, so no seat is sent away from it.
    near = _near_the_city(island.chart)
    if island.chart.city & island.open:
        return island.chart.city | 1 << near[seat % _FIRST_RINGS]
    return 1 << near[seat]


def _best_edge(state: State, seat: int, island: Island, count: int) -> int:
    nearest = gaps(island)[0]
    home = _home(island, seat) & island.open
    planner = Planner(state.with_island(seat, island), seat, count, around=home)
    edges = {
        edge
        for plan in planner.ranked(island, count)
        for edge in members(outline(plan.area) & island.dam_sites)
    }
    if not edges or 0 < nearest.missing <= count:
        edges.add(nearest.edge)
    return max((planner.outlook(island.dammed(edge), count - 1), edge) for edge in edges)[1]


@lru_cache(maxsize=32)
def dams(state: State, seat: int) -> tuple[int, ...]:
    """The edges for all the dams that the seat has in hand."""
    island, edges = state.islands[seat], []
    for count in range(rules.dams_in_hand(state, seat), 0, -1):
        if island.dam_sites:
            edges.append(_best_edge(state, seat, island, count))
            island = island.dammed(edges[-1])
    return tuple(edges)
