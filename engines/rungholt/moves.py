"""Rungholt's moves and their notation.

A field or edge that the map does not have is read as None, so that the rules, which know the
position, can refuse it with the ones that are allowed.
"""

import re

from msgspec import Struct

from engines.base import UNKNOWN_MOVE, Refusal
from engines.notation import Vocabulary, words
from engines.rungholt.dice import RED, WHITE1, WHITE2
from engines.rungholt.grid import (
    BOTTOM,
    FIELDS,
    LEFT,
    RIGHT,
    SIDES,
    TOP,
    between,
    edge_at,
    edge_name,
    field_name,
)

DIE_NAMES = {WHITE1: "white1", WHITE2: "white2", RED: "red"}


class Plain(Struct, frozen=True):
    """A move that needs no more than its name."""

    name: str

    def __str__(self) -> str:
        return self.name


class Flood(Struct, frozen=True):
    field: int | None

    def __str__(self) -> str:
        return f"flood {'?' if self.field is None else field_name(self.field)}"


class Ditch(Struct, frozen=True):
    field: int | None

    def __str__(self) -> str:
        return f"ditch {'?' if self.field is None else field_name(self.field)}"


class Dam(Struct, frozen=True):
    edge: int | None

    def __str__(self) -> str:
        return f"dam {'?' if self.edge is None else edge_name(self.edge)}"


class Turn(Struct, frozen=True):
    die: int
    face: int

    def __str__(self) -> str:
        return f"turn {DIE_NAMES[self.die]} {self.face}"


Move = Plain | Flood | Ditch | Dam | Turn
ROLL, PROTECT, SHIP, RESCUE, PASS, NO_TURN = map(
    Plain, ("roll", "protect", "ship", "rescue", "pass", "turn none")
)

_VERBS = Vocabulary(
    {
        "roll": ("roll", "throw", "würfeln", "würfle", "wurf", "werfen", "wirf"),
        "flood": ("flood", "water", "cross", "flute", "fluten", "flut", "überfluten", "wasser", "kreuz"),
        "protect": ("protect", "schutz", "schütze", "schützen", "schutzvorkehrung", "vorsorge", "vorsorgen"),
        "ditch": ("ditch", "dig", "graben", "grabe", "grabenbau"),
        "dam": ("dam", "dike", "dyke", "damm", "dammbau", "deich"),
        "ship": ("ship", "boat", "schiff", "schiffsbau", "boot"),
        "rescue": ("rescue", "save", "rette", "retten", "rettung"),
        "pass": ("pass", "skip", "passe", "passen"),
        "turn": ("turn", "drehe", "drehen"),
    }
)
_SIDES = Vocabulary(
    {
        # A lone `o` is left ambiguous on purpose: it could be `oben` or `Osten`.
        TOP: ("n", "north", "top", "up", "norden", "oben"),
        RIGHT: ("e", "east", "right", "osten", "rechts"),
        BOTTOM: ("s", "south", "bottom", "down", "süden", "unten"),
        LEFT: ("w", "west", "left", "westen", "links"),
    }
)
_ARROWS = str.maketrans({"↑": "n", "→": "e", "↓": "s", "←": "w"})
_COLOURS = Vocabulary({"white": ("white", "weiß", "weißen"), "red": ("red", "rot", "roten")})
_NO_DIE = Vocabulary({"none": ("none", "nothing", "keinen", "keins", "nichts", "nein")})
_FIELDS = {field_name(field).lower(): field for field in range(FIELDS)}


def _edge(text: str) -> int | None:
    """A field and its side, or the two fields that the edge parts."""
    field, rest = _FIELDS.get(text[:2]), text[2:]
    if field is None:
        return None
    if rest in _FIELDS:
        edges = (edge_at(field, side) for side in SIDES)
        pair = tuple(sorted((field, _FIELDS[rest])))
        return next((edge for edge in edges if edge is not None and between(edge) == pair), None)
    side = _SIDES.read(rest)
    return None if side is None else edge_at(field, side)


def _turn(parts: list[str]) -> Move | Refusal:
    text = "".join(part for part in parts if part not in ("to", "auf"))
    if _NO_DIE.read(text):
        return NO_TURN
    if found := re.fullmatch(r"([a-z]+)([12]?)([1-6])", text):
        die = {("white", "1"): WHITE1, ("white", "2"): WHITE2, ("red", ""): RED}.get(
            (_COLOURS.read(found[1]) or "", found[2])
        )
        if die is not None:
            return Turn(die, int(found[3]))
    return Refusal("which-die")


def parse(text: str) -> Move | Refusal:
    first, *rest = words(text.translate(_ARROWS)) or [""]
    verb, place = _VERBS.read(first), re.sub(r"[-|/.:]", "", "".join(rest))
    match verb:
        case "flood":
            return Flood(_FIELDS.get(place))
        case "ditch":
            return Ditch(_FIELDS.get(place))
        case "dam":
            return Dam(_edge(place))
        case "turn":
            return _turn(rest)
    return UNKNOWN_MOVE if verb is None or rest else Plain(verb)
