"""Penguins, fish, cards and marks."""

from functools import lru_cache

from PIL import Image

from engines.icecool.school import ahead
from render.canvas import Pen, Point
from render.lettering import BLACK, line
from render.theme import FADED, GOLD, INK, RED, SEATS, SMALL, WHITE, Colour, mix

NAVY: Colour = (24, 52, 92)
ICE: Colour = (222, 240, 250)
_BEAK: Colour = (252, 156, 40)
COMPASS = 43
# Where a shadow lies, from its penguin.
SHADOW_AT = 3, 11


def _lettered(sprite: Image.Image, text: str, at: Point, size: int, colour: Colour) -> Image.Image:
    mask = line(text, size, BLACK)
    sprite.paste((*colour, 255), (round(at[0] - mask.width / 2), round(at[1] - mask.height / 2)), mask)
    return sprite


@lru_cache(maxsize=64)
def penguin(seat: int, catcher: bool, zoom: float = 0.9, *, numbered: bool = True) -> Image.Image:
    """Its middle is the middle of its belly, which is what collides. The catcher wears the caretaker's cap."""
    colour, dark = SEATS[seat], mix(SEATS[seat], INK, 0.6)
    width, height = 2 * round(25 * zoom), 2 * round(40 * zoom)
    pen = Pen(width, height)

    def at(*offsets: float) -> list[Point]:
        pairs = zip(offsets[::2], offsets[1::2], strict=True)
        return [(width / 2 + x * zoom, height / 2 + y * zoom) for x, y in pairs]

    def oval(x: float, y: float, across: float, up: float, fill: Colour, rim: Colour | None = None) -> None:
        first, last = at(x - across, y - up, x + across, y + up)
        pen.oval((*first, *last), fill, rim, 1.4 * zoom)

    for side in (-1, 1):
        pen.polygon(at(side * 12, -11, side * 20, -3, side * 23, 8, side * 15, 5), dark)
        oval(side * 8, 16, 7, 3.6, _BEAK, mix(_BEAK, INK, 0.5))
    oval(0, -17, 13.4, 13.4, dark)
    oval(0, 0, 17, 17, colour, dark)
    oval(0, -17, 12, 12, colour)
    oval(0, 3, 12, 12, WHITE)
    for side in (-1, 1):
        oval(side * 4.6, -18.5, 4.6, 5, WHITE)
        oval(side * 3.8, -18, 2.1, 2.4, INK)
    pen.polygon(at(-4.6, -14.4, 4.6, -14.4, 0, -8.6), _BEAK)
    if catcher:
        pen.polygon(at(-11, -24, -15, -34, 0, -38, 15, -34, 11, -24), NAVY, WHITE, zoom)
        pen.stroke(at(-12, -24.5, 12, -24.5), INK, 3.4 * zoom)
        oval(0, -31.5, 3.2, 3.2, GOLD)
    if not numbered:
        return pen.done()
    return _lettered(pen.done(), str(seat + 1), at(0, 3.5)[0], max(SMALL, round(20 * zoom)), dark)


@lru_cache(maxsize=48)
def fish(seat: int, width: int, text: str = "", *, faded: bool = False) -> Image.Image:
    colour = mix(SEATS[seat], WHITE, 0.85) if faded else SEATS[seat]
    rim, unit = mix(colour, INK, 0.25 if faded else 0.5), width / 52
    pen = Pen(width, width // 2)
    pen.polygon([(x * unit, y * unit) for x, y in ((35, 13), (51, 2), (47, 13), (51, 24))], colour, rim, 1.2)
    pen.oval((unit, unit, 41 * unit, 25 * unit), colour, rim, 1.2)
    pen.disc((9.5 * unit, 11 * unit), 3.4 * unit, WHITE)
    pen.disc((9 * unit, 11 * unit), 1.7 * unit, rim)
    return _lettered(pen.done(), text, (24 * unit, 13 * unit), SMALL, rim if faded else WHITE)


@lru_cache(maxsize=4)
def card(value: int | None) -> Image.Image:
    """A fish card's face, or with None its back."""
    pen = Pen(28, 36)
    if value:
        pen.box((0, 0, 28, 36), 5, ICE, NAVY, 1.6)
        return _lettered(pen.done(), str(value), (14, 18), 24, NAVY)
    pen.box((0, 0, 28, 36), 5, mix(NAVY, (60, 150, 220), 0.5), NAVY, 1.6)
    pen.oval((8.5, 6, 19.5, 24), ICE)
    pen.polygon([(14, 21), (8.5, 30), (19.5, 30)], ICE)
    pen.disc((12.5, 11), 1.3, NAVY)
    return pen.done()


@lru_cache(maxsize=16)
def id_card(seat: int, *, lost: bool = False) -> Image.Image:
    pen = Pen(34, 28)
    if lost:
        pen.box((0, 0, 34, 28), 5, None, FADED, 1.6)
        for top, bottom in ((11, 23), (23, 11)):
            pen.stroke([(top, 8), (bottom, 20)], RED, 3)
        return pen.done()
    pen.box((0, 0, 34, 28), 5, WHITE, mix(SEATS[seat], INK, 0.4), 1.6)
    pen.box((3, 3, 21, 25), 3, SEATS[seat])
    for y in (9, 14, 19):
        pen.stroke([(24, y), (30, y)], mix(INK, WHITE, 0.5), 1.8)
    return _lettered(pen.done(), str(seat + 1), (12, 14), SMALL, WHITE)


@lru_cache(maxsize=16)
def tag(text: str, fill: Colour, ink: Colour, size: int = 32) -> Image.Image:
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, fill, NAVY, 2)
    return _lettered(pen.done(), text, (size / 2, size / 2), round(size * 0.68), ink)


@lru_cache(maxsize=32)
def dot(colour: Colour, size: int, hollow: bool = False) -> Image.Image:
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, (*WHITE, 150) if hollow else colour, colour, 2.5)
    return pen.done()


@lru_cache(maxsize=2)
def shadow() -> Image.Image:
    pen = Pen(34, 20)
    pen.oval((0, 0, 34, 20), (*NAVY, 70))
    return pen.done()


@lru_cache(maxsize=8)
def burst(size: int, fill: Colour) -> Image.Image:
    pen, middle = Pen(size, size), size / 2
    rays = [ahead((middle, middle), 22.5 * ray, middle * (0.55 if ray % 2 else 1)) for ray in range(16)]
    pen.polygon(rays, fill, mix(fill, INK, 0.6), 1.5)
    return pen.done()


@lru_cache(maxsize=1)
def won() -> Image.Image:
    return _lettered(burst(50, GOLD).copy(), "+1", (25, 25), SMALL, INK)


@lru_cache(maxsize=4)
def compass(seat: int) -> Image.Image:
    """Its ticks are one large turn of the buttons apart."""
    middle = COMPASS + 7
    pen, centre, dark = Pen(2 * middle, 2 * middle), (middle, middle), mix(SEATS[seat], INK, 0.2)
    pen.disc(centre, COMPASS, (*WHITE, 150), dark, 3)
    for angle in range(0, 360, 30):
        if angle % 90:
            pen.stroke([ahead(centre, angle, COMPASS - 9), ahead(centre, angle, COMPASS - 2)], dark, 2.4)
        else:
            tips = ((0, COMPASS + 7), (-10, COMPASS - 8), (10, COMPASS - 8))
            pen.polygon([ahead(centre, angle + aside, far) for aside, far in tips], dark, WHITE, 1)
    return pen.done()


# From the penguin's middle to the arrow's tip, which must not leave the picture either.
ARROW = 50


@lru_cache(maxsize=2)
def arrow() -> Image.Image:
    """Points up from its middle."""
    pen = Pen(2 * ARROW, 2 * ARROW)
    outline = ((0, 0), (15, 22), (5, 20), (5, 30), (-5, 30), (-5, 20), (-15, 22))
    pen.polygon([(ARROW + x, y) for x, y in outline], GOLD, INK, 2)
    return pen.done()


def emblem(size: int) -> Image.Image:
    """A penguin that leans towards a fish."""
    pen, unit = Pen(size, size), size / 100
    pen.disc((size / 2, size / 2), size / 2, ICE, mix(NAVY, ICE, 0.55), 3 * unit)
    sign = pen.done()
    for sprite, turn, x, y in (
        (penguin(1, False, 1.25 * unit, numbered=False), -12, 39, 59),
        (fish(2, round(29 * unit)), 20, 79, 42),
    ):
        turned = sprite.rotate(turn, Image.Resampling.BICUBIC, expand=True)
        sign.alpha_composite(
            turned, (round(x * unit - turned.width / 2), round(y * unit - turned.height / 2))
        )
    return sign
