"""The menu: a card for each game, with its sign, players and minutes."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL.Image import Image

from render.canvas import plate
from render.lettering import BLACK, BOLD
from render.pieces import die, tabletop
from render.theme import FADED, FELT_DARK, HEADER, INK, MARGIN, PAPER, WIDTH

EMBLEM = 84
_CARD, _GAP = 96, 10


class Row(NamedTuple):
    emblem: Image | None
    title: str
    players: str
    minutes: str


def draw(rows: Sequence[Row]) -> bytes:
    canvas = tabletop("Spieltisch", HEADER + len(rows) * (_CARD + _GAP) + 2 * MARGIN - _GAP)
    right = WIDTH - 2 * MARGIN
    for at, row in enumerate(rows):
        top = HEADER + MARGIN + at * (_CARD + _GAP)
        middle = top + _CARD / 2
        canvas.put(plate(WIDTH - 2 * MARGIN, _CARD, 16, PAPER), MARGIN, top)
        canvas.put(plate(_CARD + 12, _CARD, 16, FELT_DARK, PAPER), MARGIN, top)
        canvas.centre(row.emblem or die(5, EMBLEM - 16), MARGIN + _CARD / 2 + 6, middle)
        canvas.text(row.title, (MARGIN + _CARD + 32, middle - 2), 40, INK, BLACK, room=350)
        canvas.text(row.players, (right, middle - 18), 26, INK, BOLD, "right", room=190)
        canvas.text(row.minutes, (right, middle + 18), 26, FADED, BOLD, "right", room=190)
    return canvas.png()
