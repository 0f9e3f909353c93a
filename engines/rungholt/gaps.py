"""How close each free edge is to enclosing something.

The fewest dams that enclose a field are a minimum cut between it and the sea, so this holds for
areas of any shape.
"""

from functools import lru_cache

from msgspec import Struct

from engines.rungholt.grid import COLUMN, COLUMNS, EVERYWHERE, FIELDS, ROW, SIDES, members, outline
from engines.rungholt.island import Island

# From a field to its neighbour on each side.
_STEPS = (-COLUMNS, 1, COLUMNS, -1)


class Gap(Struct, frozen=True):
    """A free edge, and the nearest enclosure that it belongs to: the dams missing, this one included."""

    edge: int
    missing: int
    points: int
    area: int = 0


def _ways(dams: int) -> list[int]:
    """For each side, the fields that water can leave on that side."""
    up, left = EVERYWHERE & ~dams & ~ROW[0], EVERYWHERE & ~(dams >> FIELDS) & ~COLUMN[0]
    return [up, left >> 1, up >> COLUMNS, left]


def _waves(sea: int, ways: list[int], goal: int) -> list[int]:
    """All that the sea has reached after each step, until it reaches the goal or gets no further."""
    (up, right, down, left), waves = ways, [sea]
    while not sea & goal:
        sea |= (sea & up) >> COLUMNS | (sea & right) << 1 | (sea & down) << COLUMNS | (sea & left) >> 1
        if sea == waves[-1]:
            break
        waves.append(sea)
    return waves


def _cheapest_area(field: int, land: int, dams: int, sites: int) -> int:
    """The largest of the areas around the field that need the fewest dams.

    A site carries one stream from the sea to the field, and any other free edge as many as come.
    """
    ways = _ways(dams)
    while (waves := _waves(EVERYWHERE & ~land, ways, 1 << field))[-1] >> field & 1:
        there = field
        for wave in reversed(waves[:-1]):
            side = next(side for side in SIDES if (wave & ways[side]) >> there - _STEPS[side] & 1)
            here, back = there - _STEPS[side], (side + 2) % 4
            if not ways[back] >> there & 1:
                # It cancels a stream that ran the other way.
                ways[back] |= 1 << there
            elif sites >> max(here, there) + FIELDS * (side % 2) & 1:
                ways[side] &= ~(1 << here)
            there = here
    return land & ~waves[-1]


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
