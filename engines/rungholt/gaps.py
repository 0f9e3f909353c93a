"""How close each free edge is to enclosing something.

The fewest dams that enclose a field are a minimum cut between it and the sea, so this holds for
areas of any shape.
"""

from functools import cache, lru_cache

from msgspec import Struct

from engines.rungholt.grid import EVERYWHERE, FIELDS, SIDES, between, edge_at, members, outline
from engines.rungholt.island import Island

_UNLIMITED = 99


class Gap(Struct, frozen=True):
    """A free edge, and the nearest enclosure that it belongs to: the dams missing, this one included."""

    edge: int
    missing: int
    points: int
    area: int = 0


@cache
def _neighbours() -> list[list[tuple[int, int]]]:
    """For each field, its edges and the fields behind them."""
    edges = ([edge_at(field, side) for side in SIDES] for field in range(FIELDS))
    return [
        [(edge, sum(between(edge)) - field) for edge in around if edge is not None]
        for field, around in enumerate(edges)
    ]


def _cheapest_area(field: int, land: int, dams: int, sites: int) -> int:
    """The largest of the areas around the field that need the fewest dams."""
    neighbours = _neighbours()
    flow: dict[tuple[int, int], int] = {}
    sea = list(members(EVERYWHERE & ~land))
    while True:
        came_from = dict.fromkeys(sea, -1)
        queue = list(sea)
        for here in queue:
            for edge, there in neighbours[here]:
                if there in came_from or dams >> edge & 1:
                    continue
                if flow.get((here, there), 0) < (1 if sites >> edge & 1 else _UNLIMITED):
                    came_from[there] = here
                    queue.append(there)
            if field in came_from:
                break
        else:
            return sum(1 << dry for dry in members(land) if dry not in came_from)
        there = field
        while (here := came_from[there]) >= 0:
            flow[here, there] = flow.get((here, there), 0) + 1
            flow[there, here] = -flow[here, there]
            there = here


@lru_cache(maxsize=32)
def _gaps(island: Island) -> tuple[Gap, ...]:
    chart, sites, wanted = island.chart, island.dam_sites, island.chart.land & island.open
    ranks: dict[int, tuple[int, int, int]] = {}
    for area in {_cheapest_area(field, chart.land, island.dams, sites) for field in members(wanted)}:
        missing = outline(area) & ~island.dams
        rank = missing.bit_count(), -chart.points(area & wanted), area
        for edge in members(missing):
            ranks[edge] = min(rank, ranks.get(edge, rank))
    nearest = [
        Gap(edge, ranks[edge][0], -ranks[edge][1], ranks[edge][2])
        for edge in sorted(ranks, key=lambda edge: (ranks[edge][:2], edge))
    ]
    return (*nearest, *(Gap(edge, 0, 0) for edge in members(sites) if edge not in ranks))


def gaps(island: Island) -> tuple[Gap, ...]:
    """Every edge that can take a dam, the closest first. The last may belong to no enclosure, and miss 0."""
    return _gaps(Island(island.map, lost=island.lost & island.chart.land, dams=island.dams))
