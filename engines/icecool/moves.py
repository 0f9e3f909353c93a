"""ICECOOL's moves and their notation."""

import re
from typing import Literal

from msgspec import Struct

from engines.base import UNKNOWN_MOVE, Refusal
from engines.icecool.school import KITCHEN, RED_LINES
from engines.notation import Vocabulary, words

Technique = Literal["", "left", "right", "jump"]
TECHNIQUES: tuple[Technique, ...] = ("", "left", "right", "jump")
MIN_POWER, MAX_POWER = 1, 100
# The powers that buttons offer. Computer players keep to them, so that any hint can be pressed.
STRENGTHS = (10, 22, 38, 60, 90)


class Place(Struct, frozen=True):
    x: int
    y: int

    def __str__(self) -> str:
        return f"place {self.x} {self.y}"


class Flick(Struct, frozen=True, array_like=True):
    angle: float
    power: float
    technique: Technique = ""

    def __str__(self) -> str:
        return f"flick {self.angle:g} {self.power:g} {self.technique}".rstrip()


class Line(Struct, frozen=True):
    def __str__(self) -> str:
        return "line"


class Again(Struct, frozen=True):
    def __str__(self) -> str:
        return "again"


Move = Place | Flick | Line | Again
LINE, AGAIN = Line(), Again()

BAD_ANGLE = Refusal("angle-range")
BAD_POWER = Refusal("power-range", {"least": MIN_POWER, "most": MAX_POWER})
BAD_SPOT = Refusal("outside-kitchen", RED_LINES[KITCHEN]._asdict())

_VERBS = Vocabulary(
    {
        "place": ("place", "put", "setze", "setzen", "stelle", "stellen", "platziere", "platzieren"),
        "flick": ("flick", "shoot", "schnippe", "schnippen", "schnipse", "schnipsen"),
        "line": ("line", "linie"),
        "again": ("again", "extra", "extrazug", "extraschnipp", "nochmal"),
    }
)
_TECHNIQUES = Vocabulary[Technique](
    {
        "": ("straight", "gerade", "geradeaus"),
        "left": ("left", "links", "linkskurve", "curve left", "kurve links"),
        "right": ("right", "rechts", "rechtskurve", "curve right", "kurve rechts"),
        "jump": ("jump", "hop", "sprung", "springe", "springen", "hüpfen"),
    }
)


def flick_fault(angle: float, power: float) -> Refusal | None:
    if not -360 <= angle <= 360:
        return BAD_ANGLE
    return None if MIN_POWER <= power <= MAX_POWER else BAD_POWER


def _number(word: str) -> float:
    """Anything else is `nan`, which lies in no range."""
    return float(word.rstrip("°%")) if re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?[°%]?", word) else float("nan")


def _flick(arguments: list[str]) -> Move | Refusal:
    if len(arguments) < 2:
        return Refusal("angle-and-power")
    angle, power = map(_number, arguments[:2])
    if fault := flick_fault(angle, power):
        return fault
    technique = _TECHNIQUES.read(" ".join(arguments[2:])) if arguments[2:] else ""
    if technique is None:
        return Refusal("which-technique")
    return Flick(round(angle * 10) % 3600 / 10, round(power, 1), technique)


def _place(arguments: list[str]) -> Move | Refusal:
    if len(arguments) != 2:
        return BAD_SPOT
    x, y = map(_number, arguments)
    return Place(round(x), round(y)) if RED_LINES[KITCHEN].holds((x, y)) else BAD_SPOT


def parse(text: str) -> Move | Refusal:
    # "flick135 60left" has four words.
    first, *rest = words(
        re.sub(r"(?<=^[^\W\d])(?=\d)|(?<=[^\W\d]{2})(?=\d)|(?<=\d)(?=[^\W\d]+$)", " ", text)
    ) or [""]
    match _VERBS.read(first):
        case "flick":
            return _flick(rest)
        case "place":
            return _place(rest)
        case "line" if not rest:
            return LINE
        case "again" if not rest or (len(rest) == 1 and _VERBS.read(rest[0]) == "flick"):
            return AGAIN
    return UNKNOWN_MOVE
