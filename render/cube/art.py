"""CUBE's pieces: an emblem for each business area, the stones and the cards."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from PIL import Image

from engines.cube.net import NUMBERS, Colour
from render import theme
from render.canvas import Canvas, Pen, Point
from render.cube.names import COLOUR_NAMES
from render.lettering import BLACK, BOLD
from render.scene import Words
from render.theme import INK, SMALL, WHITE, mix

HUES: tuple[theme.Colour, ...] = (
    (38, 146, 62),
    (250, 250, 247),
    (34, 102, 204),
    (252, 212, 40),
    (200, 38, 48),
    (246, 134, 30),
)
# What can be read on each hue.
INKS: tuple[theme.Colour, ...] = (WHITE, INK, WHITE, INK, WHITE, INK)
_WHITE_CARD = 1
PINK: theme.Colour = (255, 92, 200)
EMBLEM = 44
_EDGE = 3


class Size(NamedTuple):
    """A card's measures: the width and height of a field, and the height of the band with its name."""

    column: int
    row: int
    band: int

    @property
    def width(self) -> int:
        return 3 * self.column + 2 * _EDGE

    @property
    def height(self) -> int:
        return self.band + 3 * self.row + _EDGE

    def centre(self, number: int) -> Point:
        down, across = divmod(number - 1, 3)
        return _EDGE + (across + 0.5) * self.column, self.band + (down + 0.5) * self.row


def _magnet(pen: Pen, ink: theme.Colour, hue: theme.Colour) -> None:
    pen.arc((11, 12, 33, 34), 0, 180, ink, 7)
    for x in (11, 26):
        pen.box((x, 16.5, x + 7, 23.5), 0, ink)
        pen.box((x, 10.5, x + 7, 15), 0, ink)


def _bell(pen: Pen, ink: theme.Colour, hue: theme.Colour) -> None:
    pen.arc((11, 15, 33, 39), 180, 360, ink, 11)
    pen.stroke([(10.5, 30.5), (33.5, 30.5)], ink, 3)
    pen.stroke([(22, 16), (22, 12)], ink, 2)
    pen.stroke([(19, 11.5), (25, 11.5)], ink, 2.4)
    pen.arc((14.5, 18.5, 29.5, 34), 200, 255, hue, 1.6)


def _chart(pen: Pen, ink: theme.Colour, hue: theme.Colour) -> None:
    for x, top in ((11, 23), (19, 17), (27, 11)):
        pen.box((x, top, x + 6, 32), 1.2, ink)


def _people(pen: Pen, ink: theme.Colour, hue: theme.Colour) -> None:
    for x, y in ((27.5, 15), (17.5, 17)):
        pen.arc((x - 9.5, y + 4.5, x + 9.5, y + 26.5), 180, 360, hue, 9)
        pen.arc((x - 8, y + 6, x + 8, y + 24), 180, 360, ink, 9)
        pen.disc((x, y), 4.4, ink)


def _briefcase(pen: Pen, ink: theme.Colour, hue: theme.Colour) -> None:
    pen.box((17, 10.5, 27, 19), 2.5, None, ink, 2)
    pen.box((10, 15.5, 34, 32), 2.5, ink)
    pen.stroke([(10, 22.5), (34, 22.5)], hue, 1.4)
    pen.box((19, 20, 25, 26), 1, ink, hue, 1.3)


def _megaphone(pen: Pen, ink: theme.Colour, hue: theme.Colour) -> None:
    pen.polygon([(17, 18), (29, 11), (29, 32), (17, 25)], ink)
    pen.box((9, 17.5, 18, 25.5), 2, ink)
    pen.stroke([(14.5, 25), (16.5, 32)], ink, 3.6)
    pen.arc((26, 16, 36, 27), 300, 60, ink, 2.2)


_EMBLEMS: tuple[Callable[[Pen, theme.Colour, theme.Colour], None], ...] = (
    _magnet,
    _bell,
    _chart,
    _people,
    _briefcase,
    _megaphone,
)


def _round_stone(pen: Pen, size: int, hue: theme.Colour) -> None:
    middle = size / 2
    pen.disc((middle, middle), middle, mix(hue, INK, 0.55))
    pen.disc((middle, middle - 0.5), middle - 1.6, hue)
    pen.arc((3, 2.5, size - 3, size - 3.5), 195, 250, mix(hue, WHITE, 0.55), size / 22)


@lru_cache(maxsize=24)
def emblem(colour: Colour, size: int = EMBLEM, *, gone: bool = False) -> Image.Image:
    """A large stone with the sign of its business area."""
    pen = Pen(EMBLEM, EMBLEM)
    hue, ink = (theme.FELT, theme.FELT_DARK) if gone else (HUES[colour], INKS[colour])
    _round_stone(pen, EMBLEM, hue)
    _EMBLEMS[colour](pen, ink, hue)
    return pen.done().resize((size, size), Image.Resampling.LANCZOS)


@lru_cache(maxsize=256)
def matching_stone(colour: Colour, number: int, size: int) -> Image.Image:
    pen = Pen(size, size)
    _round_stone(pen, size, HUES[colour])
    canvas, digit = Canvas(pen.done()), max(SMALL, round(size * 0.68))
    canvas.text(str(number), (size / 2, size // 2), digit, INKS[colour], BLACK, "centre")
    return canvas.image


@lru_cache(maxsize=16)
def wrong_stone(colour: Colour, size: int) -> Image.Image:
    """A diamond with a cross, so that it differs from a matching stone in more than colour."""
    pen, middle, arm = Pen(size, size), size / 2, size * 0.13
    corners = [(middle, 0), (size, middle), (middle, size), (0, middle)]
    pen.polygon(corners, HUES[colour], mix(HUES[colour], INK, 0.7), 1.6)
    for lean in (arm, -arm):
        pen.stroke([(middle - lean, middle - arm), (middle + lean, middle + arm)], INKS[colour], size / 12)
    return pen.done()


@lru_cache(maxsize=16)
def frame(size: Size, colour: theme.Colour, around: int = 4) -> Image.Image:
    """Lies under a stone to mark its field, and is at least `around` wider and higher than the stone."""
    least = min(size.column, size.row) + around
    width, height = max(size.column + 4, least), max(size.row + 4, least)
    pen = Pen(width, height)
    pen.box((0, 0, width, height), 7, INK)
    pen.box((2, 2, width - 2, height - 2), 5, colour)
    return pen.done()


@lru_cache(maxsize=1)
def flag() -> Image.Image:
    """The chequered flag at the end of the race."""
    pen = Pen(26, 33)
    pen.box((2, 0, 25, 17), 0, WHITE, INK, 1)
    for square in range(0, 15, 2):
        down, across = divmod(square, 5)
        if across < 4:
            pen.box((3 + 5.5 * across, 5.5 * down, 8.5 + 5.5 * across, 5.5 * down + 5.7), 0, INK)
    pen.stroke([(2, 1), (2, 31)], INK, 2.4)
    return pen.done()


@lru_cache(maxsize=2)
def burst(size: int) -> Image.Image:
    """Stands for the 💥 of the buttons."""
    pen, middle = Pen(size, size), size / 2
    for reach, colour in ((middle, theme.RED), (middle * 0.6, theme.GOLD_PALE)):
        rays = [(reach * (0.55 if step % 2 else 1), step * tau / 16) for step in range(16)]
        pen.polygon([(middle + far * cos(angle), middle + far * sin(angle)) for far, angle in rays], colour)
    return pen.done()


def _tint(colour: Colour) -> theme.Colour:
    return (204, 208, 214) if colour == _WHITE_CARD else mix(HUES[colour], WHITE, 0.7)


@lru_cache(maxsize=36)
def card(colour: Colour, size: Size, _: Words) -> Image.Image:
    tint, across, down = _tint(colour), size.column / 2 - 0.5, size.row / 2 - 0.5
    pen = Pen(size.width, size.height)
    pen.box((0, 0, size.width, size.height), 8, HUES[colour])
    for x, y in map(size.centre, NUMBERS):
        pen.box((x - across, y - down, x + across, y + down), 4, tint)
    canvas = Canvas(pen.done())
    if size.band > SMALL:
        at = size.width / 2, size.band // 2
        canvas.text(_(COLOUR_NAMES[colour]), at, SMALL, INKS[colour], BOLD, "centre", size.width - 6)
    digit = max(SMALL, round(0.42 * min(size.column, size.row)))
    for number in NUMBERS:
        canvas.text(str(number), size.centre(number), digit, mix(tint, INK, 0.5), align="centre")
    return canvas.image


def cube(size: int) -> Image.Image:
    """The folded cube, seen from a corner, with a few stones on it."""
    pen, middle, edge = Pen(size, size), size / 2, size * 0.48
    left, right, down = (-0.866 * edge, -edge / 2), (0.866 * edge, -edge / 2), (0, edge)
    faces = ((3, left, right, (1, 5, 6)), (4, left, down, (0, 4, 8)), (2, right, down, (2, 3, 7)))
    for colour, one, other, stones in faces:

        def at(u: float, v: float, one: Point = one, other: Point = other) -> Point:
            return middle + u * one[0] + v * other[0], middle + u * one[1] + v * other[1]

        hue, square = HUES[colour], ((-1, -1), (1, -1), (1, 1), (-1, 1))
        pen.polygon([at(0.5 + u / 2, 0.5 + v / 2) for u, v in square], hue, mix(hue, INK, 0.6), size / 90)
        for field in range(9):
            u, v = (0.2 + 0.3 * step for step in divmod(field, 3))
            pen.polygon([at(u + 0.135 * du, v + 0.135 * dv) for du, dv in square], _tint(colour))
            if field in stones:
                rim = [
                    at(u + 0.11 * cos(step * tau / 24), v + 0.11 * sin(step * tau / 24)) for step in range(24)
                ]
                pen.polygon(rim, hue, mix(hue, INK, 0.6), size / 120)
    return pen.done()
