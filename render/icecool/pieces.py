"""Fish and penguins in their places, for the still picture and the animation alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from engines.icecool.school import DOORS, Point
from render.canvas import Canvas
from render.icecool import sprites
from render.icecool.floorplan import pixel

Box = tuple[int, int, int, int]


class Piece(NamedTuple):
    """A sprite, and the pixels that it covers."""

    sprite: Image.Image
    box: Box

    @classmethod
    def at(cls, sprite: Image.Image, x: float, y: float) -> "Piece":
        width, height = sprite.size
        left, top = round(x - width / 2), round(y - height / 2)
        return cls(sprite, (left, top, left + width, top + height))

    @classmethod
    def shadow(cls, x: float, y: float) -> "Piece":
        """Of a penguin there."""
        return cls.at(sprites.shadow(), x + 3, y + 11)

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2


def fish_pieces(fish: Sequence[tuple[int, ...]], catcher: int) -> Iterator[Piece]:
    runners = [seat for seat in range(len(fish)) if seat != catcher]
    for index, seat in enumerate(runners):
        sprite, along = sprites.fish(seat, 38), 21 * (index - (len(runners) - 1) / 2)
        yield from (Piece.at(sprite, *pixel(DOORS[door].at(along, 0))) for door in fish[seat])


def won_pieces(doors: Iterable[int]) -> Iterator[Piece]:
    """On the wall beside each door, where it hides no fish."""
    return (Piece.at(sprites.won(), *pixel(DOORS[door].at(64, 0))) for door in doors)


def penguin_pieces(points: Iterable[tuple[int, Point]], catcher: int) -> Iterator[Piece]:
    for seat, point in sorted(points, key=lambda pair: pair[1][1]):
        x, y = pixel(point)
        yield Piece.shadow(x, y)
        yield Piece.at(sprites.penguin(seat, seat == catcher), x, y)


def draw_pieces(canvas: Canvas, pieces: Iterable[Piece]) -> None:
    for sprite, box in pieces:
        canvas.put(sprite, *box[:2])
