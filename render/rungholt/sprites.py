"""The things on an island. Each is drawn in hundredths of its size, and only once for a size."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, sin, tau

from PIL import Image, ImageDraw

from render.canvas import Canvas, Paint, Pen, Point
from render.theme import GOLD, INK, PAPER, RED, WHITE, Colour, mix

DEEP: Colour = (24, 58, 112)
SHALLOWS: Colour = (104, 190, 220)
SAND: Colour = (244, 224, 164)
GRASS: Colour = (146, 200, 100)
STREAM: Colour = (58, 150, 214)
WOOD: Colour = (150, 88, 44)
EARTH: Colour = (74, 42, 22)
_LEAF: Colour = (34, 104, 54)
_STRAW: Colour = (255, 214, 84)
_SHADOW = (30, 70, 30, 70)


class Sketch:
    """A pen for a square sprite, with all measures in hundredths of its side."""

    def __init__(self, size: int) -> None:
        self.pen, self._unit = Pen(size, size), size / 100

    def _points(self, flat: tuple[float, ...]) -> list[Point]:
        return [(x * self._unit, y * self._unit) for x, y in zip(flat[::2], flat[1::2], strict=True)]

    def disc(self, x: float, y: float, radius: float, fill: Paint) -> None:
        self.oval(x, y, radius, radius, fill)

    def oval(self, x: float, y: float, across: float, down: float, fill: Paint) -> None:
        first, second = self._points((x - across, y - down, x + across, y + down))
        self.pen.oval((*first, *second), fill)

    def box(self, corners: tuple[float, float, float, float], radius: float, fill: Paint) -> None:
        first, second = self._points(corners)
        self.pen.box((*first, *second), radius * self._unit, fill)

    def shape(self, fill: Paint, *flat: float) -> None:
        self.pen.polygon(self._points(flat), fill)

    def outlined(self, fill: Paint, outline: Paint, *flat: float) -> None:
        self.line(outline, 6, *flat, *flat[:2])
        self.shape(fill, *flat)

    def line(self, colour: Paint, width: float, *flat: float) -> None:
        self.pen.stroke(self._points(flat), colour, width * self._unit)


def _sheep(sketch: Sketch) -> None:
    sketch.oval(50, 80, 30, 6, _SHADOW)
    for leg in (33, 43, 55, 63):
        sketch.line(INK, 5, leg, 62, leg, 78)
    curls = [(46 + 19 * cos(tau * step / 9), 49 + 12 * sin(tau * step / 9)) for step in range(9)]
    for colour, radius in (((96, 104, 96), 12.5), (WHITE, 10.5)):
        for x, y in curls:
            sketch.disc(x, y, radius, colour)
    sketch.oval(46, 49, 20, 13, WHITE)
    sketch.oval(75, 44, 10, 12.5, INK)
    sketch.oval(64, 39, 6, 3.5, INK)
    sketch.oval(86, 39, 6, 3.5, INK)
    sketch.oval(75, 32, 8, 5.5, WHITE)
    for x in (71, 79):
        sketch.disc(x, 44, 2, WHITE)


def _bush(sketch: Sketch) -> None:
    sketch.oval(50, 78, 32, 6, _SHADOW)
    clumps = ((30, 61, 15), (70, 61, 15), (50, 62, 16), (39, 41, 16), (60, 39, 17))
    for colour, less, lift in ((mix(_LEAF, INK, 0.5), -2.5, 0), (_LEAF, 0, 0), ((58, 138, 66), 6, 3)):
        for x, y, radius in clumps:
            sketch.disc(x - lift, y - lift, radius - less, colour)
    for x, y in ((36, 44), (58, 33), (67, 56), (47, 62), (27, 63)):
        sketch.disc(x, y, 4.4, (240, 84, 76))
        sketch.disc(x - 1.2, y - 1.2, 1.4, WHITE)


def _wheat(sketch: Sketch) -> None:
    sketch.oval(50, 83, 22, 5, _SHADOW)
    for colour, more in (((128, 80, 16), 4), (_STRAW, 0)):
        for lean, tip in ((-0.5, 28), (0.5, 28), (0, 18)):
            sketch.line(colour, 3.2 + more, 50 - 14 * lean, 82, 50 + (68 - tip) * lean, tip)
            for y in (tip + 7, tip + 16, tip + 25):
                x = 50 + (68 - y) * lean
                sketch.line(colour, 4.6 + more, x - 6 + 3 * lean, y - 5 - 4 * lean, x, y)
                sketch.line(colour, 4.6 + more, x + 6 + 3 * lean, y - 5 + 4 * lean, x, y)
    sketch.line(RED, 5, 44, 68, 56, 68)


def _city(sketch: Sketch) -> None:
    roof, wall = (206, 62, 48), (255, 244, 220)
    sketch.oval(50, 85, 42, 6, _SHADOW)
    for left, right, eaves, ridge in ((12, 38, 60, 42), (62, 88, 56, 38), (38, 62, 38, 7)):
        middle = (left + right) / 2
        sketch.outlined(wall, EARTH, left, eaves, right, eaves, right, 83, left, 83)
        sketch.outlined(roof, EARTH, left - 2, eaves, middle, ridge, right + 2, eaves)
    sketch.box((44, 64, 56, 84), 5, EARTH)
    sketch.disc(50, 51, 5, EARTH)
    sketch.disc(50, 51, 3, GOLD)
    for x, y in ((25, 70), (75, 68)):
        sketch.box((x - 4, y - 4, x + 4, y + 5), 1, DEEP)


def _meadow(sketch: Sketch) -> None:
    for x, y in ((34, 44), (64, 68)):
        for lean in (-7, 0, 7):
            sketch.line((96, 158, 70), 3, x + lean / 3, y, x + lean, y - 11 + abs(lean) / 2)


def _inland(sketch: Sketch) -> None:
    for step in range(12):
        sketch.disc(50 + 27 * cos(tau * step / 12), 50 + 27 * sin(tau * step / 12), 3.8, (104, 84, 44))


def _trench(sketch: Sketch, bed: Colour) -> None:
    for inset, colour in ((12, (214, 176, 112)), (17, EARTH), (20, bed)):
        sketch.box((inset, inset, 100 - inset, 100 - inset), 30 - inset, colour)


def _ditch(sketch: Sketch) -> None:
    _trench(sketch, (122, 78, 42))
    sketch.line((240, 204, 138), 6, 48, 52, 72, 22)
    sketch.line((240, 204, 138), 6, 65, 16, 80, 28)
    sketch.outlined((222, 230, 236), EARTH, 41, 45, 57, 58, 46, 71, 30, 74, 30, 58)


def _soaked(sketch: Sketch) -> None:
    _trench(sketch, STREAM)
    _cross(WHITE, 7)(sketch)


def _cross(colour: Paint, width: float) -> Callable[[Sketch], None]:
    def draw(sketch: Sketch) -> None:
        sketch.line(colour, width, 35, 35, 65, 65)
        sketch.line(colour, width, 35, 65, 65, 35)

    return draw


def _ripple(sketch: Sketch) -> None:
    wave = (value for x in range(28, 73, 2) for value in (x, 48 + 7 * abs(sin((x - 28) / 22 * tau / 2))))
    sketch.line((198, 236, 244), 3.5, *wave)


def _secured(sketch: Sketch) -> None:
    sketch.disc(79, 79, 15, WHITE)
    sketch.disc(79, 79, 12.5, (24, 122, 78))
    sketch.line(WHITE, 4, 73, 79, 77.5, 84, 85, 74)


def _ship(hull: Colour, sail: Colour, outline: Colour, passenger: bool) -> Callable[[Sketch], None]:
    def draw(sketch: Sketch) -> None:
        sketch.outlined(sail, outline, 52, 8, 88, 58, 52, 58)
        sketch.line(outline, 5, 52, 6, 52, 68)
        if passenger:
            sketch.box((16, 46, 42, 78), 11, RED)
            sketch.disc(29, 34, 13, outline)
            sketch.disc(29, 34, 10, (255, 212, 168))
        sketch.outlined(hull, outline, 6, 68, 94, 68, 78, 90, 22, 90)

    return draw


def _tick(sketch: Sketch) -> None:
    sketch.line((24, 122, 78), 17, 18, 54, 41, 76, 83, 24)


_DRAWINGS: dict[str, Callable[[Sketch], None]] = {
    "S": _sheep,
    "B": _bush,
    "W": _wheat,
    "C": _city,
    ".": _meadow,
    ":": _inland,
    "~": _ripple,
    "ditch": _ditch,
    "soaked": _soaked,
    "cross": _cross((92, 132, 190), 6),
    "fresh cross": _cross(WHITE, 10),
    "secured": _secured,
    "full ship": _ship(WOOD, WHITE, EARTH, True),
    "ship": _ship(WOOD, WHITE, EARTH, False),
    "no ship": _ship(PAPER, PAPER, (214, 201, 172), False),
    "tick": _tick,
}


@lru_cache(maxsize=160)
def sprite(name: str, size: int) -> Image.Image:
    """`name` is a map's character or another key of the drawings."""
    sketch = Sketch(size)
    _DRAWINGS[name](sketch)
    return sketch.pen.done()


@lru_cache(maxsize=32)
def dam(cell: int, upright: bool, planned: bool = False) -> Image.Image:
    """A palisade along one edge. One that is only planned is red and white."""
    thick = max(6, round(cell * 0.19))
    pen = Pen(cell + thick, thick)
    pen.box((0, 0, cell + thick, thick), thick / 2, RED if planned else EARTH)
    # On a small map, bright posts would look like a field's gold frame.
    colour, radius = (mix(WOOD, GOLD, 0.55), 0.36) if cell > 32 else (WOOD, 0.24)
    for post in range(6):
        pen.disc((thick / 2 + cell * post / 5, thick / 2), thick * radius, WHITE if planned else colour)
    return pen.done().transpose(Image.Transpose.TRANSPOSE) if upright else pen.done()


@lru_cache(maxsize=4)
def wave(cell: int, side: int) -> Image.Image:
    """An arrowhead that comes into a field from this side."""
    sketch = Sketch(cell)
    sketch.outlined(GOLD, INK, 30, 6, 70, 6, 50, 30)
    return sketch.pen.done().rotate(-90 * side)


def lay_card(canvas: Canvas, left: int, top: int, width: int, height: int, colour: Colour) -> None:
    """Drawn in place, because a sprite of this size would cost megabytes."""
    ImageDraw.Draw(canvas.image).rounded_rectangle(
        (left, top, left + width - 1, top + height - 1), 12, colour
    )
