"""The course's score card: the fish that are won, and a dot for each flick that is left."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.icecool.course import POINTS_A_FISH, fish_won, flicks_left, points
from engines.icecool.school import FISH_DOORS
from engines.icecool.state import TURNS
from render.canvas import Canvas, plate
from render.icecool import sprites
from render.icecool.names import DOOR_LETTERS, IcecoolScene, round_of
from render.icecool.plan import CHAT
from render.icecool.sprites import NAVY
from render.lettering import BLACK, BOLD
from render.pieces import headline, lay_slab, tabletop
from render.scene import Words
from render.spots import Box
from render.theme import GOLD, GOLD_PALE, INK, MARGIN, PAPER, SMALL, WIDTH

_DOT, _STEP = 18, 23
_ROW, _GAP = 100, 8


class Tally(NamedTuple):
    name: str
    # The doors over which a fish still hangs.
    fish: Sequence[int]
    flicks_left: int


def _draw_fish(canvas: Canvas, hanging: Sequence[int], x: float, y: float, step: tuple[int, int]) -> None:
    for index, door in enumerate(FISH_DOORS):
        fish = sprites.fish(0, 70, DOOR_LETTERS[door], faded=door in hanging)
        canvas.centre(fish, x + step[0] * index, y + step[1] * index)


def _draw_flicks(canvas: Canvas, left: int, x: float, y: float, per_row: int) -> None:
    for index in range(TURNS):
        row, column = divmod(index, per_row)
        canvas.centre(sprites.dot(NAVY, _DOT, index >= left), x + _STEP * column, y + _STEP * row)


def _lay_card(canvas: Canvas, box: Box) -> None:
    left, top, right, bottom = box
    canvas.put(plate(right - left, bottom - top, 12, GOLD_PALE, GOLD, 4), left, top)


def draw_upright(canvas: Canvas, tally: Tally, left: int, top: int, width: int, _: Words) -> None:
    _lay_card(canvas, (left, top, left + width, top + 420))
    middle, room = left + width / 2, width - 12
    canvas.text(tally.name, (middle, top + 20), SMALL, INK, BOLD, "centre", room=room)
    canvas.centre(sprites.penguin(0, False, numbered=False), middle, top + 72)
    _draw_fish(canvas, tally.fish, middle, top + 130, (0, 48))
    canvas.text(str(tally.flicks_left), (middle, top + 284), 42, INK, BLACK, "centre")
    canvas.text(_("to go"), (middle, top + 318), SMALL, INK, BOLD, "centre", room=room)
    _draw_flicks(canvas, tally.flicks_left, middle - 2 * _STEP, top + 350, 5)


def draw_wide(canvas: Canvas, tally: Tally, top: int, height: int, _: Words) -> None:
    _lay_card(canvas, (54, top, WIDTH - 54, top + height))
    canvas.centre(sprites.penguin(0, False, 1.2, numbered=False), 98, top + 62)
    canvas.text(tally.name, (140, top + 24), 24, INK, BOLD, room=220)
    _draw_fish(canvas, tally.fish, 174, top + 68, (78, 0))
    left = _.plural("{count} flick left", "{count} flicks left", tally.flicks_left)
    canvas.text(left, (420, top + 24), 24, INK, BOLD, room=232)
    _draw_flicks(canvas, tally.flicks_left, 429, top + 56, 10)


def result(scene: IcecoolScene) -> Canvas:
    """It has the board's size, so that the last flick's animation can lead up to it."""
    _ = scene.words
    board, canvas = scene.view.board, tabletop("ICECOOL", CHAT.size[1])
    headline(canvas, round_of(scene))
    canvas.centre(sprites.penguin(0, False, 2.6, numbered=False), WIDTH / 2, 190)
    rows = (
        (_("{points} points for each fish", points=POINTS_A_FISH), POINTS_A_FISH * fish_won(board), PAPER),
        (_("1 for each flick left"), flicks_left(board), PAPER),
        (scene.names[0], points(board), GOLD_PALE),
    )
    tops = [canvas.image.height - count * (_ROW + _GAP) for count in (3, 2, 1)]
    for top, (text, worth, colour) in zip(tops, rows, strict=True):
        lay_slab(canvas, (MARGIN, top, WIDTH - MARGIN, top + _ROW), colour)
        canvas.text(text, (MARGIN + 20, top + _ROW / 2), 30, INK, BOLD, room=330)
        canvas.text(str(worth), (WIDTH - MARGIN - 16, top + _ROW / 2), 52, INK, BLACK, "right")
    _draw_fish(canvas, board.fish[0], 412, tops[0] + _ROW / 2, (76, 0))
    _draw_flicks(canvas, flicks_left(board), 386, tops[1] + (_ROW - _STEP) / 2, 10)
    return canvas
