"""One player's picture: their island, large, with the places that they can choose now."""

from functools import lru_cache

from PIL import Image

from engines.rungholt.grid import COLUMNS, ROWS
from engines.rungholt.island import BOXES, BOXES_A_TURN, MOST_SHIPS, Island
from render.canvas import Canvas, plate
from render.lettering import BLACK, BOLD
from render.pieces import die
from render.rungholt.key import KEY, draw_key_line
from render.rungholt.marks import Marks, draw_map, draw_rulers
from render.rungholt.names import RungholtScene, signed
from render.rungholt.sprites import lay_card, sprite
from render.rungholt.throw import BAND, draw_band, felt
from render.scene import Words
from render.spots import Box
from render.theme import FADED, GOLD, INK, PAPER, PAPER_DARK, RED, RULE, SMALL, WHITE, WIDTH

_CELL = 53
_LEFT, _TOP = 36, BAND + 32
_FOOT = _TOP + ROWS * _CELL + 6
# The column beside the map.
_ASIDE = _LEFT + COLUMNS * _CELL + 8
_START, _END = _ASIDE + 12, WIDTH - 14
_SHIPS, _BOXES, _REST = BAND + 62, BAND + 158, BAND + 264
SHIPS: Box = (_START, _SHIPS + 4, _END, _BOXES - 6)
BOX_GROUPS: Box = (_START, _BOXES + 4, _END, _REST - 6)


def field_box(field: int) -> Box:
    left, top = _LEFT + field % COLUMNS * _CELL, _TOP + field // COLUMNS * _CELL
    return left, top, left + _CELL, top + _CELL


@lru_cache(maxsize=4)
def _background(key: bool, _: Words) -> Image.Image:
    canvas = felt(_FOOT + 3)
    lay_card(canvas, 3, BAND, WIDTH - 6, _FOOT - BAND, PAPER)
    lay_card(canvas, _ASIDE, BAND, WIDTH - 3 - _ASIDE, _FOOT - BAND, PAPER_DARK)
    draw_rulers(canvas, _LEFT, _TOP, _CELL)
    for y in (_SHIPS, _BOXES, _REST):
        canvas.fill((_START, y, _END, y + 2), RULE)
    for y, title in ((_SHIPS, _("Ships")), (_BOXES, _("4 boxes turn a die"))):
        canvas.text(title, (_START, y + 19), SMALL, INK, BOLD, room=_END - _START)
    for index, line in enumerate(KEY if key else ()):
        draw_key_line(canvas, line, (_START, _REST + 27 + 40 * index), _END - _START, INK, _)
    return canvas.background("rungholt")


def _draw_standing(canvas: Canvas, scene: RungholtScene, seat: int, y: float, size: int) -> None:
    score = signed(scene.view.islands[seat].score)
    width = canvas.text(score, (_END, y), size * 4 // 3 if size > 24 else size, INK, BLACK, "right")
    canvas.text(scene.names[seat], (_START, y), size, INK, BOLD, room=_END - _START - 8 - width)


def _draw_stores(canvas: Canvas, island: Island) -> None:
    for ship in range(MOST_SHIPS):
        name = "full ship" if ship < island.rescued else "ship" if ship < island.ships else "no ship"
        canvas.centre(sprite(name, 44), _START + 22 + 47 * ship, _SHIPS + 62)
    for group in range(BOXES // BOXES_A_TURN):
        left = _START + 96 * group
        for box in range(BOXES_A_TURN):
            at = left + 12 + 25 * (box % 2), _BOXES + 52 + 25 * (box // 2)
            canvas.centre(plate(23, 23, 4, WHITE, FADED), *at)
            if group * BOXES_A_TURN + box < island.boxes:
                canvas.centre(sprite("tick", 20), *at)
        at, ready = (left + 68, _BOXES + 64), island.turns_used <= group < island.turns_used + island.turns
        canvas.centre(die(5, 30, GOLD, rim=INK) if ready else die(5, 30, PAPER_DARK, RULE, RULE), *at)
        if group < island.turns_used:
            canvas.text("×", at, 40, RED, BOLD, "centre")


def draw(scene: RungholtScene, seat: int, marks: Marks, rivals: tuple[int, ...] = ()) -> bytes:
    """The scores of `rivals` take the place of the key."""
    canvas = Canvas(_background(not rivals, scene.words))
    draw_band(canvas, scene)
    draw_map(canvas, scene.view, seat, marks, (_LEFT, _TOP), _CELL)
    _draw_standing(canvas, scene, seat, BAND + 32, 32)
    _draw_stores(canvas, scene.view.islands[seat])
    for index, rival in enumerate(rivals):
        _draw_standing(canvas, scene, rival, _REST + 24 + 34 * index, 24)
    # What the rivals leave free is enough for part of the key.
    for index, line in enumerate(KEY if rivals else ()):
        if (y := _REST + 30 + 34 * len(rivals) + 39 * index) < _FOOT - 20:
            draw_key_line(canvas, line, (_START, y), _END - _START, INK, scene.words)
    return canvas.png("rungholt")
