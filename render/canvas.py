"""Pictures are pasted together from cached sprites, which is ten times quicker than drawing them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from render.lettering import REGULAR, line
from render.png import encode, indexed
from render.theme import Colour

Point = tuple[float, float]
Rect = tuple[float, float, float, float]
Paint = Colour | tuple[int, int, int, int] | None
_FINE = 4
_TURN = Image.Transpose.TRANSPOSE


class Pen:
    """Draws a sprite with smooth edges, by drawing it large. Slow: cache what `done` returns."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (width * _FINE, height * _FINE))
        self._draw = ImageDraw.Draw(self._image)

    @staticmethod
    def _rect(rect: Rect) -> Rect:
        return rect[0] * _FINE, rect[1] * _FINE, rect[2] * _FINE - 1, rect[3] * _FINE - 1

    @staticmethod
    def _points(points: Sequence[Point]) -> list[Point]:
        return [(x * _FINE, y * _FINE) for x, y in points]

    def box(self, rect: Rect, radius: float, fill: Paint, outline: Paint = None, width: float = 2) -> None:
        self._draw.rounded_rectangle(self._rect(rect), radius * _FINE, fill, outline, round(width * _FINE))

    def oval(self, rect: Rect, fill: Paint, outline: Paint = None, width: float = 2) -> None:
        self._draw.ellipse(self._rect(rect), fill, outline, round(width * _FINE))

    def disc(
        self, centre: Point, radius: float, fill: Paint, outline: Paint = None, width: float = 2
    ) -> None:
        x, y = centre
        self.oval((x - radius, y - radius, x + radius, y + radius), fill, outline, width)

    def arc(self, rect: Rect, start: float, end: float, colour: Paint, width: float) -> None:
        self._draw.arc(self._rect(rect), start, end, colour, round(width * _FINE))

    def polygon(self, points: Sequence[Point], fill: Paint, outline: Paint = None, width: float = 2) -> None:
        self._draw.polygon(self._points(points), fill, outline, round(width * _FINE))

    def stroke(self, points: Sequence[Point], colour: Paint, width: float) -> None:
        self._draw.line(self._points(points), colour, round(width * _FINE), joint="curve")
        for end in (points[0], points[-1]):
            self.disc(end, width / 2, colour)

    def done(self) -> Image.Image:
        return self._image.convert("RGBa").reduce(_FINE).convert("RGBA")


@lru_cache(maxsize=128)
def plate(
    width: int, height: int, radius: int, fill: Paint, outline: Paint = None, rim: int = 2
) -> Image.Image:
    """A rounded rectangle."""
    # Only the corners are drawn finely, and the straight parts are stretched from between them.
    corner = max(radius, rim) + 1
    small = min(width, 2 * corner + 1), min(height, 2 * corner + 1)
    pen = Pen(*small)
    pen.box((0, 0, *small), radius, fill, outline, rim)
    return _stretched(_stretched(pen.done(), width).transpose(_TURN), height).transpose(_TURN)


def _stretched(sprite: Image.Image, width: int) -> Image.Image:
    middle, height = sprite.width // 2, sprite.height
    wide = sprite.crop((middle, 0, middle + 1, height)).resize((width, height), Image.Resampling.NEAREST)
    wide.paste(sprite.crop((0, 0, middle, height)))
    wide.paste(sprite.crop((middle, 0, sprite.width, height)), (width - sprite.width + middle, 0))
    return wide


def translucent(sprite: Image.Image, opacity: float) -> Image.Image:
    copy = sprite.copy()
    copy.putalpha(copy.getchannel("A").point(lambda alpha: alpha * opacity))
    return copy


class Canvas:
    def __init__(self, image: Image.Image, *, copy: bool = True) -> None:
        """Draws on a copy, so that the image can be a cached background."""
        self.image = image.convert("RGB") if image.mode == "P" else image.copy() if copy else image

    @classmethod
    def blank(cls, width: int, height: int, colour: Colour) -> "Canvas":
        return cls(Image.new("RGB", (width, height), colour), copy=False)

    def put(self, sprite: Image.Image, x: float, y: float) -> None:
        self.image.paste(sprite, (round(x), round(y)), sprite)

    def centre(self, sprite: Image.Image, x: float, y: float) -> None:
        self.put(sprite, x - sprite.width / 2, y - sprite.height / 2)

    def fill(self, rect: tuple[int, int, int, int], colour: Colour) -> None:
        self.image.paste(colour, rect)

    def text(
        self,
        text: str,
        at: Point,
        size: int,
        colour: Colour,
        weight: int = REGULAR,
        align: Literal["left", "centre", "right"] = "left",
        room: int | None = None,
    ) -> int:
        """Writes one line around the height `at[1]`, squeezed or cut to `room`, and returns its width."""
        mask = line(text, size, weight, room)
        left = at[0] - {"left": 0, "centre": mask.width / 2, "right": mask.width}[align]
        self.image.paste(colour, (round(left), round(at[1]) - mask.height // 2), mask)
        return mask.width

    def background(self, palette: str) -> Image.Image:
        """For a cache: in the game's palette it takes a quarter of the memory."""
        return indexed(self.image, palette)

    def png(self, palette: str = "") -> bytes:
        """With the game's name, in its stored palette."""
        return encode(self.image, palette)
