"""What lies on every game's table: dice, seat badges, the winner's crown, a dashed ring, the title band."""

from functools import lru_cache
from itertools import product

from PIL import Image

from render.canvas import Canvas, Pen, plate
from render.lettering import BLACK, BOLD, line
from render.theme import FELT, FELT_DARK, GOLD, HEADER, INK, MARGIN, PAPER, SEATS, WHITE, WIDTH, Colour, mix

_PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


@lru_cache(maxsize=512)
def die(
    face: int, size: int, body: Colour = WHITE, pips: Colour = INK, rim: Colour | None = None
) -> Image.Image:
    """Face 0 is blank. A die with a rim is a flat symbol; one without has depth."""
    pen = Pen(size, size)
    top = size if rim else size * 0.94
    if rim:
        pen.box((0, 0, size, size), size * 0.2, body, rim, max(1.4, size / 22))
    else:
        pen.box((0, 0, size, size), size * 0.2, mix(body, INK, 0.28))
        pen.box((0, 0, size, top), size * 0.2, body)
    for pip in _PIPS.get(face, ()):
        centre = size * (0.26 + 0.24 * (pip % 3)), top * (0.26 + 0.24 * (pip // 3))
        pen.disc(centre, size * (0.125 if face == 1 else 0.092), pips)
    return pen.done()


@lru_cache(maxsize=128)
def badge(seat: int, size: int) -> Image.Image:
    """A seat's colour with its number, since colour alone does not tell seats apart for everyone."""
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, SEATS[seat], WHITE, size / 16)
    sprite = pen.done()
    digit = line(str(seat + 1), round(size * 0.62), BLACK)
    sprite.paste((*WHITE, 255), ((size - digit.width + 1) // 2, (size - digit.height) // 2), digit)
    return sprite


@lru_cache(maxsize=16)
def crown(size: int) -> Image.Image:
    pen = Pen(size, size)
    outline = [(0.12, 0.86), (0.04, 0.28), (0.3, 0.5), (0.5, 0.12), (0.7, 0.5), (0.96, 0.28), (0.88, 0.86)]
    pen.polygon([(x * size, y * size) for x, y in outline], GOLD, mix(GOLD, INK, 0.55), size / 20)
    return pen.done()


@lru_cache(maxsize=16)
def dashed_ring(size: int, colour: Colour, *, dashes: int, width: float) -> Image.Image:
    """Marks where a piece is not: where it lay, or where it would lie."""
    pen, step = Pen(size, size), 360 / dashes
    for dash in range(dashes):
        pen.arc((0, 0, size, size), dash * step, (dash + 5 / 8) * step, colour, width)
    return pen.done()


def lay_slab(canvas: Canvas, rect: tuple[int, int, int, int], colour: Colour) -> None:
    """A large area with round corners, from pieces, since a `plate` of its size would bloat the cache."""
    (left, top, right, bottom), radius = rect, 14
    for x, y in product((left, right - 2 * radius), (top, bottom - 2 * radius)):
        canvas.put(plate(2 * radius, 2 * radius, radius, colour), x, y)
    canvas.fill((left + radius, top, right - radius, bottom), colour)
    canvas.fill((left, top + radius, right, bottom - radius), colour)


def tabletop(title: str, height: int) -> Canvas:
    """The felt with the game's name on it. Build a cached background on this."""
    canvas = Canvas.blank(WIDTH, height, FELT)
    canvas.fill((0, 0, WIDTH, HEADER), FELT_DARK)
    canvas.fill((0, HEADER - 3, WIDTH, HEADER), GOLD)
    canvas.text(title, (MARGIN, HEADER / 2 - 2), 34, GOLD, BLACK, room=340)
    return canvas


def headline(canvas: Canvas, text: str) -> None:
    """Round or phase, at the right of the title band."""
    canvas.text(text, (WIDTH - MARGIN, HEADER / 2 - 1), 24, PAPER, BOLD, "right", room=350)
