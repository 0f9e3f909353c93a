"""The fields that an entry's aim stands for."""

from bot.games.rungholt.entry import TURN_PAGE, Entry
from engines.rungholt.dice import TURNABLE
from engines.rungholt.grid import COLUMN, FIELDS, LETTERS, ROW, SIDES, edge_at, field_name, members
from engines.rungholt.island import Island

DIGITS = "123456789"
FIELD_AT = {field_name(field): field for field in range(FIELDS)}
# The fields of each column and row, and each field by itself.
NAMED = {
    **dict(zip(LETTERS, COLUMN, strict=True)),
    **dict(zip(DIGITS, ROW, strict=True)),
    **{name: 1 << field for name, field in FIELD_AT.items()},
}
# The aim of someone who has chosen a die to turn, and not yet its face.
DIE_PAGES = {f"{TURN_PAGE} {die}": die for die in TURNABLE}


def free_sides(island: Island, field: int) -> list[int]:
    edges = {side: edge_at(field, side) for side in SIDES}
    return [side for side, edge in edges.items() if edge is not None and island.dam_sites >> edge & 1]


def dam_fields(island: Island) -> int:
    """The land that has a side free for a dam."""
    return sum(1 << field for field in members(island.chart.land & ~island.lost) if free_sides(island, field))


def turning(entry: Entry) -> bool:
    return entry.aim == TURN_PAGE or entry.aim in DIE_PAGES
