"""One island as a map. Its coast is drawn from what is left, so the island shrinks as the flood comes."""

from functools import lru_cache
from itertools import pairwise
from random import Random

from PIL import Image, ImageChops, ImageDraw

from engines.rungholt.grid import COLUMNS, FIELDS, ROWS, members
from engines.rungholt.island import Island
from render.canvas import Canvas, Point, plate
from render.rungholt.sprites import DEEP, GRASS, SAND, SHALLOWS, dam, sprite
from render.theme import INK, Colour, mix

# The ground is a height for each field, smoothed, roughened and then coloured like a relief map.
_FLOODED, _SEA, _LAND, _ROUGH = 0, 92, 212, 44
_HEIGHTS = {"cross": _FLOODED, "fresh cross": _FLOODED, "~": _SEA, "": _SEA}
_FOAM: Colour = (232, 248, 250)
_TINTS: tuple[tuple[int, Colour], ...] = (
    (0, DEEP),
    (48, DEEP),
    (52, (40, 92, 156)),
    (66, (40, 92, 156)),
    (72, _FOAM),
    (76, _FOAM),
    (82, SHALLOWS),
    (140, SHALLOWS),
    (146, _FOAM),
    (149, _FOAM),
    (155, SAND),
    (198, SAND),
    (205, GRASS),
    (238, GRASS),
    (240, (156, 208, 108)),
    (256, (156, 208, 108)),
)
_PALETTE = bytes(
    part
    for (low, first), (high, second) in pairwise(_TINTS)
    for height in range(low, high)
    for part in mix(first, second, (height - low) / (high - low))
)
_SMALL_CELL = 30
_GRID = (10, 50, 70, 90)
_FRAME: Colour = (255, 218, 40)
_SECURED: Colour = (255, 226, 122)
_HOPED = mix(GRASS, _SECURED, 0.6)


@lru_cache(maxsize=8)
def _roughness(cell: int) -> Image.Image:
    rng, size = Random(1362), (COLUMNS * 5 // 2, ROWS * 5 // 2)
    bumps = Image.frombytes("L", size, bytes(rng.randrange(_ROUGH) for _ in range(size[0] * size[1])))
    return bumps.resize((COLUMNS * cell, ROWS * cell), Image.Resampling.BICUBIC)


def _ground(signs: list[str], cell: int) -> Image.Image:
    heights = bytes(_HEIGHTS.get(sign, _LAND) for sign in signs)
    coarse = Image.frombytes("L", (COLUMNS, ROWS), heights).resize(
        (COLUMNS * 2, ROWS * 2), Image.Resampling.NEAREST
    )
    relief = ImageChops.add(coarse.resize(_roughness(cell).size, Image.Resampling.BILINEAR), _roughness(cell))
    relief.putpalette(_PALETTE)
    return relief.convert("RGB")


def centre_of(field: int, cell: int) -> Point:
    return (field % COLUMNS + 0.5) * cell, (field // COLUMNS + 0.5) * cell


def middle_of(edge: int, cell: int) -> Point:
    x, y = centre_of(edge % FIELDS, cell)
    return (x, y - cell / 2) if edge < FIELDS else (x - cell / 2, y)


def _signs(island: Island) -> list[str]:
    """The name of each field's sprite."""
    # Ripples on every other field look like water; on all of them, like wallpaper.
    signs = [sign if sign != "~" or field % 2 else "" for field, sign in enumerate(island.chart.signs)]
    for field in members(island.ditches):
        signs[field] = "soaked" if island.soaked >> field & 1 else "ditch"
    for field in members(island.lost):
        signs[field] = "fresh cross" if field in island.crossed else "cross"
    return signs


# Eight small islands have 500 fields, but few different rows.
@lru_cache(maxsize=128)
def _strip(signs: tuple[str, ...], cell: int) -> tuple[Image.Image, int, int]:
    """The sprites side by side, and where they begin. The empty margin is cut off, as it is slow to paste."""
    strip = Image.new("RGBA", (len(signs) * cell, cell))
    for column, sign in enumerate(signs):
        if sign:
            strip.paste(sprite(sign, cell), (column * cell, 0))
    box = strip.getbbox() or (0, 0, 1, 1)
    return strip.crop(box), box[0], box[1]


def terrain(island: Island, cell: int, framed: int, hoped: int = 0) -> Canvas:
    """The fields `framed` get a gold frame, which lies under the dams. Those `hoped` for are half secured."""
    signs, secured = _signs(island), island.secured
    canvas = Canvas(_ground(signs, cell), copy=False)
    for field in members(secured | hoped):
        left, top = field % COLUMNS * cell, field // COLUMNS * cell
        canvas.fill((left, top, left + cell, top + cell), _SECURED if secured >> field & 1 else _HOPED)
    grid, (width, height) = ImageDraw.Draw(canvas.image, "RGBA"), canvas.image.size
    for y in range(cell, height, cell):
        grid.rectangle((0, y, width, y), _GRID)
    for x in range(cell, width, cell):
        grid.rectangle((x, 0, x, height), _GRID)
    # Whole rows of large fields would take too much memory.
    run = COLUMNS if cell <= _SMALL_CELL else 1
    for field in range(0, FIELDS, run):
        strip, left, top = _strip(tuple(signs[field : field + run]), cell)
        canvas.put(strip, field % COLUMNS * cell + left, field // COLUMNS * cell + top)
    rim = max(2, cell // 12)
    for field in members(framed):
        canvas.centre(plate(cell - 1, cell - 1, cell // 6, None, INK, rim + 1), *centre_of(field, cell))
        canvas.centre(plate(cell - 1, cell - 1, cell // 6, None, _FRAME, rim), *centre_of(field, cell))
    for edge in members(island.dams):
        canvas.centre(dam(cell, edge >= FIELDS), *middle_of(edge, cell))
    for field in members(secured):
        canvas.centre(sprite("secured", cell), *centre_of(field, cell))
    return canvas
