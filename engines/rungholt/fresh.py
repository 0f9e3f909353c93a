"""A fresh island, dealt from a shuffled deck with a card for each field that can be land.

A record holds that deck, so dealing it differently would break the records of such games.
"""

from collections.abc import Sequence
from itertools import cycle

from engines.chance import Chance, ScriptError
from engines.rungholt.grid import (
    COLUMN,
    COLUMNS,
    EVERYWHERE,
    FIELDS,
    RIM,
    ROW,
    beyond,
    field_name,
    members,
    outline,
)

DECK = "island"
_CORNERS = (ROW[1] | ROW[-2]) & (COLUMN[1] | COLUMN[-2])
CARDS = {field_name(field): field for field in members(EVERYWHERE & ~RIM & ~_CORNERS)}
# A row further out, a city nearly always drowns. A row further in, it is nearly always saved.
_CITY_SITES = (ROW[2] | ROW[-3]) & sum(COLUMN[2:5])
_SEA_CARDS, _MOST_SEA, _LONGEST_COAST = 15, 8, 26
_RESOURCES, _INLAND = 14, 6


def _beside(fields: int) -> int:
    """The fields and their neighbours. None of the fields may lie on the rim."""
    return fields | fields << 1 | fields >> 1 | fields << COLUMNS | fields >> COLUMNS


def _around(field: int) -> int:
    """The square of nine with this field in its middle."""
    row = 0b111 << field - 1
    return row | row << COLUMNS | row >> COLUMNS


def _is_island(land: int) -> bool:
    """A body of overlapping squares of four, with capes of one field, and no two fields that meet only at a corner."""
    below = land >> COLUMNS
    squares = land & land >> 1 & below & below >> 1
    body = squares | squares << 1 | squares << COLUMNS | squares << COLUMNS + 1
    pinched = (land ^ land >> 1) & (land ^ below) & (below ^ below >> 1)
    one_piece = beyond(squares & -squares, outline(squares)) == squares
    ragged = pinched or land & ~_beside(body) or outline(land).bit_count() > _LONGEST_COAST
    return one_piece and not ragged


def _land(deck: Sequence[int], city: int) -> int:
    land = sum({1 << field for field in deck})
    exposed = [1 << field for field in deck[:_SEA_CARDS] if not _beside(1 << city) >> field & 1]
    for _bite in range(_MOST_SEA):
        coast = (field for field in exposed if field & land and _beside(field) & ~land)
        land ^= next((field for field in coast if _is_island(land ^ field)), 0)
    return land


def deal(deck: Sequence[int]) -> str:
    """The map's character for each field."""
    city = next(field for field in deck if _CITY_SITES >> field & 1)
    land = _land(deck, city)
    rest = [field for field in deck if land >> field & 1 and field != city]
    plain = sorted(rest[_RESOURCES:], key=lambda field: -(_around(field) & land).bit_count())
    signs = {
        city: "C",
        **dict(zip(rest[:_RESOURCES], cycle("SBW"))),
        **dict.fromkeys(plain[:_INLAND], ":"),
        **dict.fromkeys(plain[_INLAND:], "."),
    }
    return "".join(signs.get(field, "~") for field in range(FIELDS))


def draw(chance: Chance) -> str:
    deck = [CARDS[card] for card in chance.shuffle(DECK, list(CARDS)) if card is not None]
    if len(deck) < len(CARDS):
        raise ScriptError(f"map=new needs all {len(CARDS)} fields in deck `{DECK}`, which lists {len(deck)}")
    return deal(deck)
