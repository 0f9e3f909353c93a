"""Where things lie on the touch table's picture. From the top: the names, one player's cards, the dice, the pool."""

from engines.cube.net import Colour, Field, card_of, number_of
from render.canvas import Point
from render.cube import parts
from render.cube.art import Size
from render.spots import Box
from render.theme import WIDTH

HEIGHT = 840
CARD = Size(76, 78, 27)
CORNER = 7, 100
# Lies under the cards, in their owner's colour.
MAT: Box = (0, 94, WIDTH, 636)
TRAY: Box = (4, 640, WIDTH - 4, 736)
POOL: Box = (4, 740, WIDTH - 4, HEIGHT - 4)
DICE: Point = (96, 688)
DIE = 78
ANSWERS: tuple[Box, Box] = ((190, 642, 448, 734), (454, 642, 712, 734))
# Each colour lies under the column with its card.
POOL_ORDER = tuple(sorted(range(len(parts.PAIRED)), key=parts.PAIRED.__getitem__))


def centred(centre: Point, width: int, height: int) -> Box:
    left, top = round(centre[0] - width / 2), round(centre[1] - height / 2)
    return left, top, left + width, top + height


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _column(index: int, count: int, top: int, bottom: int) -> Box:
    step = (WIDTH - 4) // count
    return 4 + index * step, top, (index + 1) * step, bottom


def tab(players: int, seat: int) -> Box:
    return _column(seat, players, 2, MAT[1] - 2)


def bowl(colour: Colour) -> Box:
    return _column(POOL_ORDER.index(colour), len(POOL_ORDER), POOL[1], POOL[3])


def card(colour: Colour) -> tuple[int, int]:
    return parts.cell(CORNER, CARD, *parts.PAIRED[colour])


def field(field: Field) -> Box:
    (left, top), (x, y) = card(card_of(field)), CARD.centre(number_of(field))
    return centred((left + x, top + y), CARD.column, CARD.row)


def dice() -> list[Box]:
    return [centred(at, DIE, DIE) for at in parts.dice_places(DICE, DIE)]
