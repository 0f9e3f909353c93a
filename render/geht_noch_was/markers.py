"""The small pieces on and around a ladder."""

from functools import lru_cache
from math import cos, pi, sin, tau

from PIL import Image

from render.canvas import Canvas, Pen, Point, plate
from render.lettering import BLACK, line
from render.theme import BLUE, GOLD, INK, PAPER_DARK, RED, RULE, SMALL, WHITE, Colour, mix

_SHINE: Colour = (255, 240, 110)
_CLOVER: Colour = (38, 158, 74)


def chip(canvas: Canvas, text: str, x: float, y: float, fill: Colour, ink: Colour, size: int = SMALL) -> None:
    """A word or a number on a pill, around that point."""
    height = size + 6
    # In steps, so that pills share their sprites.
    width = max(height, (line(text, size, BLACK).width + 13) // 4 * 4) if len(text) > 1 else height
    canvas.centre(plate(width, height, height // 2, fill, ink, 1), x, y)
    canvas.text(text, (x, y), size, ink, BLACK, "centre")


@lru_cache(maxsize=8)
def clover(size: int, held: bool = True) -> Image.Image:
    pen, middle = Pen(size, size), size / 2
    colour = _CLOVER if held else RULE
    for leaf in range(4):
        angle = tau * (leaf + 0.5) / 4
        lobes = [
            (middle + size * 0.33 * cos(angle + turn), middle + size * 0.33 * sin(angle + turn))
            for turn in (-0.3, 0.3)
        ]
        edges = [
            (middle + size * 0.3 * cos(angle + turn), middle + size * 0.3 * sin(angle + turn))
            for turn in (-0.7, 0.7)
        ]
        pen.polygon([(middle, middle), *edges], colour)
        for lobe in lobes:
            pen.disc(lobe, size * 0.14, colour)
    if held:
        pen.disc((middle, middle), size * 0.07, mix(colour, WHITE, 0.6))
    return pen.done()


@lru_cache(maxsize=4)
def coin(size: int) -> Image.Image:
    pen, middle, shade = Pen(size, size), size / 2, mix(GOLD, INK, 0.45)
    pen.disc((middle, middle), middle, GOLD, shade, size / 14)
    pen.disc((middle, middle), middle * 0.62, mix(GOLD, WHITE, 0.45), shade, size / 22)
    return pen.done()


@lru_cache(maxsize=8)
def black_marker(size: int, held: bool = True) -> Image.Image:
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, INK if held else PAPER_DARK, INK if held else RULE, 1.5)
    return pen.done()


@lru_cache(maxsize=8)
def tick(size: int) -> Image.Image:
    """A marker that lies on a card."""
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, (12, 12, 16), WHITE, size / 14)
    pen.stroke(
        [(size * 0.28, size * 0.52), (size * 0.44, size * 0.68), (size * 0.72, size * 0.35)], WHITE, size / 8
    )
    return pen.done()


@lru_cache(maxsize=8)
def arrow(size: int, up: bool) -> Image.Image:
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, WHITE if up else (12, 12, 16), INK if up else WHITE, size / 14)
    outline = [(0.5, 0.16), (0.8, 0.52), (0.61, 0.52), (0.61, 0.8), (0.39, 0.8), (0.39, 0.52), (0.2, 0.52)]
    pen.polygon(
        [(x * size, y * size) if up else ((1 - y) * size, x * size) for x, y in outline], INK if up else WHITE
    )
    return pen.done()


@lru_cache(maxsize=12)
def letter_tag(letter: str) -> Image.Image:
    canvas = Canvas(plate(28, 28, 14, GOLD, INK, 1))
    canvas.text(letter, (14, 14), SMALL, INK, BLACK, "centre")
    return canvas.image


def tag(canvas: Canvas, sign: Image.Image, card: Point, size: int, up: bool | None = None) -> None:
    """Signs lie only on a card's right, so that none can cover a neighbour's. An arrow goes below."""
    x, off = card[0] + size * 0.42, size * 0.38
    canvas.centre(sign, x, card[1] - off)
    if up is not None:
        canvas.centre(arrow(28, up), x, card[1] + off)


@lru_cache(maxsize=12)
def burst(size: int) -> Image.Image:
    """The rays around a card that the throw meets."""
    pen, middle, rays = Pen(size, size), size / 2, 16
    reach = [middle, middle * 0.8] * rays
    pen.polygon(
        [
            (middle + far * cos(pi * at / rays), middle + far * sin(pi * at / rays))
            for at, far in enumerate(reach)
        ],
        _SHINE,
    )
    pen.disc((middle, middle), middle * 0.8, WHITE)
    return pen.done()


@lru_cache(maxsize=2)
def faded(size: int) -> Image.Image:
    """Stands for any card that is out of reach."""
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, (*WHITE, 130), (*_CLOVER, 130), size / 10)
    return pen.done()


@lru_cache(maxsize=4)
def no_entry(size: int) -> Image.Image:
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, RED, WHITE, size / 14)
    pen.box((size * 0.2, size * 0.41, size * 0.8, size * 0.59), 2, WHITE)
    return pen.done()


@lru_cache(maxsize=4)
def halo(size: int) -> Image.Image:
    """Lies under the card that is chosen."""
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, BLUE, WHITE, 3)
    return pen.done()


@lru_cache(maxsize=2)
def swap_sign(size: int) -> Image.Image:
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, WHITE, INK, size / 14)
    for points in ([(0.26, 0.42), (0.74, 0.42), (0.58, 0.26)], [(0.74, 0.58), (0.26, 0.58), (0.42, 0.74)]):
        pen.stroke([(x * size, y * size) for x, y in points], INK, size / 11)
    return pen.done()


@lru_cache(maxsize=6)
def stamp(title: str, note: str) -> Image.Image:
    """Laid askew across a ladder."""
    canvas = Canvas(plate(250, 78, 14, RED, WHITE, 4))
    canvas.text(title, (125, 27), 36, WHITE, BLACK, "centre", room=226)
    canvas.text(note, (125, 58), SMALL, WHITE, BLACK, "centre", room=226)
    return canvas.image.convert("RGBa").rotate(6, Image.Resampling.BICUBIC, expand=True).convert("RGBA")
