"""Fields and edges of the 7 × 9 map. A set of either is a whole number with one bit for each."""

from collections.abc import Iterator
from functools import lru_cache

COLUMNS, ROWS = 7, 9
FIELDS = COLUMNS * ROWS
EVERYWHERE = (1 << FIELDS) - 1
LETTERS = "ABCDEFG"

TOP, RIGHT, BOTTOM, LEFT = SIDES = range(4)
COMPASS = "nesw"

ROW = tuple(((1 << COLUMNS) - 1) << COLUMNS * row for row in range(ROWS))
COLUMN = tuple(sum(1 << COLUMNS * row + column for row in range(ROWS)) for column in range(COLUMNS))
# For each side, its rows or columns from the outside in.
LINES = (ROW, COLUMN[::-1], ROW[::-1], COLUMN)
RIM = ROW[0] | ROW[-1] | COLUMN[0] | COLUMN[-1]


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def field_name(field: int) -> str:
    return f"{LETTERS[field % COLUMNS]}{field // COLUMNS + 1}"


def edge_at(field: int, side: int) -> int | None:
    """Edge `f` is the top of field `f`, and `FIELDS + f` its left. The map's frame has no edges."""
    if LINES[side][0] >> field & 1:
        return None
    return (field, FIELDS + field + 1, field + COLUMNS, FIELDS + field)[side]


def between(edge: int) -> tuple[int, int]:
    """The field above or left of the edge, and the one below or right of it."""
    return (edge - COLUMNS, edge) if edge < FIELDS else (edge - FIELDS - 1, edge - FIELDS)


def edge_name(edge: int) -> str:
    return field_name(edge % FIELDS) + COMPASS[TOP if edge < FIELDS else LEFT]


def edges_of(land: int) -> int:
    """Every edge of these fields, none of which may lie on the rim."""
    return land | land << COLUMNS | (land | land << 1) << FIELDS


def outline(land: int) -> int:
    """The edges that part these fields from all others. None of the fields may lie on the rim."""
    return land ^ land << COLUMNS | (land ^ land << 1) << FIELDS


def beyond(fields: int, walls: int) -> int:
    """The fields, and all that can be reached from them without crossing one of the edges `walls`."""
    from_above = EVERYWHERE & ~walls & ~ROW[0]
    from_left = EVERYWHERE & ~(walls >> FIELDS) & ~COLUMN[0]
    while True:
        wider = (
            fields
            | fields << COLUMNS & from_above
            | (fields & from_above) >> COLUMNS
            | fields << 1 & from_left
            | (fields & from_left) >> 1
        )
        if wider == fields:
            return fields
        fields = wider


@lru_cache(maxsize=1024)
def enclosed_by(dams: int) -> int:
    return EVERYWHERE & ~beyond(RIM, dams)
