"""Fish, penguins and cards in their places, for the still picture and the animation alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from engines.icecool.school import DOORS, Point
from engines.icecool.state import Hand
from render.canvas import Canvas
from render.icecool import sprites
from render.icecool.plan import Plan
from render.spots import Box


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
        return cls.at(sprites.shadow(), x + sprites.SHADOW_AT[0], y + sprites.SHADOW_AT[1])

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2


def fish_pieces(plan: Plan, fish: Sequence[tuple[int, ...]], catcher: int | None) -> Iterator[Piece]:
    runners = [seat for seat in range(len(fish)) if seat != catcher]
    for index, seat in enumerate(runners):
        sprite, along = sprites.fish(seat, round(42 * plan.zoom)), 21 * (index - (len(runners) - 1) / 2)
        yield from (Piece.at(sprite, *plan.pixel(DOORS[door].at(along, 0))) for door in fish[seat])


def won_pieces(plan: Plan, doors: Iterable[int]) -> Iterator[Piece]:
    """On the wall beside each door, where it hides no fish."""
    return (Piece.at(sprites.won(), *plan.pixel(DOORS[door].at(64, 0))) for door in doors)


def penguin_pieces(plan: Plan, points: Iterable[tuple[int, Point]], catcher: int | None) -> Iterator[Piece]:
    for seat, point in sorted(points, key=lambda pair: pair[1][1]):
        x, y = plan.pixel(point)
        yield Piece.shadow(x, y)
        yield Piece.at(sprites.penguin(seat, seat == catcher, plan.zoom), x, y)


def draw_hand(canvas: Canvas, hand: Hand, at: Point, room: int) -> None:
    """From the left, closer together the more there are. Cards of known value lie on top."""
    faces: list[int | None] = [*[None] * (hand.count - len(hand.values)), *hand.values]
    step = min(31, (room - 28) / max(1, len(faces) - 1))
    for index, value in enumerate(faces):
        canvas.centre(sprites.card(value), at[0] + 14 + step * index, at[1])


def draw_pieces(canvas: Canvas, pieces: Iterable[Piece]) -> None:
    for sprite, box in pieces:
        canvas.put(sprite, *box[:2])
