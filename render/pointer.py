"""A lesson's pointer: rings on a finished picture, and an arrow at the first."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

from PIL import Image

from render.canvas import Canvas, Pen, plate
from render.spots import Box
from render.theme import WHITE, Colour

# No game marks anything with it, so it stands out on all of them.
_VIOLET: Colour = (124, 20, 255)
_ARROW, _OUTSIDE, _RIM, _EDGE, _RADIUS = 64, 10, 6, 2, 20


@lru_cache(maxsize=1)
def _arrow() -> Image.Image:
    """It points up and to the left."""
    pen = Pen(_ARROW, _ARROW)
    corners = ((1, 1), (48, 9), (37, 20), (63, 46), (46, 63), (20, 37), (9, 48))
    pen.polygon(corners, _VIOLET, WHITE, 3)
    return pen.done()


def _draw_ring(canvas: Canvas, box: Box) -> Box:
    width, height = canvas.image.size
    left, top = max(box[0] - _OUTSIDE, 0), max(box[1] - _OUTSIDE, 0)
    right, bottom = min(box[2] + _OUTSIDE, width), min(box[3] + _OUTSIDE, height)
    across, down = right - left, bottom - top
    radius = min(_RADIUS, across // 2 - 1, down // 2 - 1)
    for inset, colour, rim in ((0, WHITE, _RIM + 2 * _EDGE), (_EDGE, _VIOLET, _RIM)):
        # A ring can be as large as the picture, which is too much for the cache.
        ring = plate.__wrapped__(across - 2 * inset, down - 2 * inset, radius - inset, None, colour, rim)
        canvas.put(ring, left + inset, top + inset)
    return left, top, right, bottom


def _draw_arrow(canvas: Canvas, ring: Box) -> None:
    """From below and the right, unless the picture ends there."""
    (width, height), (left, top, right, bottom), arrow = canvas.image.size, ring, _arrow()
    x, y = right - _RIM - _OUTSIDE, bottom - _RIM - _OUTSIDE
    if x + _ARROW > width:
        x, arrow = max(left + _RIM + _OUTSIDE - _ARROW, 0), arrow.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if y + _ARROW > height:
        y, arrow = max(top + _RIM + _OUTSIDE - _ARROW, 0), arrow.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    canvas.put(arrow, x, y)


def pointed(png: bytes, boxes: Sequence[Box]) -> bytes:
    with Image.open(BytesIO(png)) as image:
        canvas = Canvas(image.convert("RGB"), copy=False)
    for ring in [_draw_ring(canvas, box) for box in boxes][:1]:
        _draw_arrow(canvas, ring)
    return canvas.png()
