"""The landscape behind a ladder: from a wooded valley at night, past the peaks, into the sunrise."""

from math import sin

from PIL import Image

from engines.geht_noch_was.ladder import LEVELS, TOP
from render.canvas import Pen
from render.theme import GOLD, WHITE, Colour, mix

SKY: dict[int, Colour] = {
    1: (28, 40, 78),
    2: (42, 50, 100),
    3: (70, 56, 118),
    4: (116, 62, 124),
    5: (176, 78, 108),
}
NIGHT: Colour = (8, 8, 20)


def _firs(pen: Pen, width: int, row: int, sky: Colour) -> None:
    for index in range(round(width / row * 4.5) + 1):
        x, tall = index * row / 4.5, row * (0.5 + 0.16 * sin(index * 2.4))
        for tier in range(3):
            foot, half = row - tall * tier * 0.24, tall * (0.27 - 0.06 * tier)
            pen.polygon([(x - half, foot), (x, foot - tall * 0.5), (x + half, foot)], mix(sky, NIGHT, 0.4))


def _hills(pen: Pen, width: int, row: int, sky: Colour) -> None:
    for phase, colour in ((2, mix(sky, SKY[1], 0.5)), (0, SKY[1])):
        crest = [
            (x, row * (0.8 - 0.1 * phase + 0.13 * sin(x / row * 1.9 + phase))) for x in range(0, width + 6, 6)
        ]
        pen.polygon([(0, row), *crest, (width, row)], colour)


def _peaks(pen: Pen, width: int, row: int, sky: Colour) -> None:
    for index in range(round(width / row / 0.9) + 1):
        x, tall = (index * 0.9 + 0.5) * row, row * (0.62 + 0.2 * sin(index * 2.1 + 1))
        top, cap = row - tall, tall * 0.28
        pen.polygon([(x - tall, row), (x, top), (x + tall, row)], SKY[2])
        snow = [
            (x - cap, top + cap),
            (x, top),
            (x + cap, top + cap),
            (x + cap / 3, top + cap * 0.75),
            (x, top + cap * 1.15),
        ]
        pen.polygon(snow, mix(sky, WHITE, 0.22))


def _clouds(pen: Pen, width: int, row: int, sky: Colour) -> None:
    colour = mix(sky, WHITE, 0.13)
    for index in range(round(width / row / 1.5) + 1):
        x, y = (index * 1.5 + 0.75) * row, row * (0.62 + 0.18 * (-1) ** index)
        pen.box((x - row * 0.45, y - row * 0.16, x + row * 0.45, y), row * 0.08, colour)
        pen.disc((x - row * 0.13, y - row * 0.18), row * 0.16, colour)
        pen.disc((x + row * 0.14, y - row * 0.15), row * 0.12, colour)


def _sunrise(pen: Pen, width: int, row: int, sky: Colour) -> None:
    for radius, glow in ((1.5, 0.08), (1.15, 0.17), (0.85, 0.3), (0.58, 0.6)):
        pen.disc((width * 0.34, row * 1.08), row * radius, mix(sky, GOLD, glow))


_PAINTERS = dict(zip(LEVELS, (_firs, _hills, _peaks, _clouds, _sunrise), strict=True))


def scenery(width: int, row: int) -> Image.Image:
    """Slow: keep what is drawn on it."""
    image = Image.new("RGB", (width, TOP * row))
    for level, paint in _PAINTERS.items():
        pen = Pen(width, row)
        pen.box((0, 0, width, row), 0, SKY[level])
        paint(pen, width, row, SKY[level])
        pen.box((0, 0, width, 1), 0, mix(SKY[level], WHITE, 0.25))
        image.paste(pen.done(), (0, (TOP - level) * row))
    return image
