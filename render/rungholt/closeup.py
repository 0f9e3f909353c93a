"""One player's picture: their island, large, with the places that they can choose now."""

from dataclasses import dataclass
from functools import cache

from PIL import Image

from engines.rungholt.dice import SIDE_OF
from engines.rungholt.grid import COLUMNS, FIELDS, LETTERS, ROWS, SIDES, field_name, members
from engines.rungholt.island import BOXES, BOXES_A_TURN, CITY_POINTS, MOST_SHIPS, RESCUE_POINTS, Island
from render.canvas import Canvas, plate
from render.lettering import BLACK, BOLD
from render.pieces import badge, die, headline, tabletop
from render.rungholt.names import RungholtScene, round_of, signed
from render.rungholt.sprites import dam, lay_card, sprite
from render.rungholt.terrain import centre_of, middle_of, terrain
from render.rungholt.throw import BAND, draw_band
from render.theme import BLUE, FADED, GOLD, GREEN, INK, PAPER, PAPER_DARK, RED, RULE, SMALL, WHITE, WIDTH, mix

_CELL = 64
_LEFT, _TOP = 76, BAND + 70
_RIGHT, _BOTTOM = _LEFT + COLUMNS * _CELL, _TOP + ROWS * _CELL
_FOOT = _BOTTOM + 46
# The column beside the map.
_ASIDE, _END = _RIGHT + 46, WIDTH - 8
_MIDDLE, _ROOM = (_ASIDE + _END) // 2, _END - _ASIDE - 12
_SCORE, _SHIPS, _BOXES = BAND + 96, BAND + 320, BAND + 518


@dataclass(frozen=True)
class Leases:
    """The fields that can be chosen, the edges that can, and those of the edges that have numbered buttons."""

    fields: int = 0
    edges: int = 0
    numbered: tuple[int, ...] = ()


@cache
def _background() -> Image.Image:
    canvas = tabletop("Rungholt", _FOOT + 8)
    lay_card(canvas, 8, BAND, _END - 8, _FOOT - BAND, PAPER)
    lay_card(canvas, _ASIDE, BAND, _END - _ASIDE, _FOOT - BAND, PAPER_DARK)
    canvas.fill((_LEFT - 2, _TOP - 2, _RIGHT + 2, _BOTTOM + 2), INK)
    for column, letter in enumerate(LETTERS):
        canvas.text(letter, (_LEFT + (column + 0.5) * _CELL, _TOP - 16), 24, INK, BOLD, "centre")
    for row in range(ROWS):
        canvas.text(str(row + 1), (_LEFT - 15, _TOP + (row + 0.5) * _CELL), 24, INK, BOLD, "centre")
    for y in (_SCORE, _SHIPS, _BOXES):
        canvas.fill((_ASIDE + 8, y - 20, _END - 8, y - 18), RULE)
    return canvas.background("rungholt")


def _draw_sides(canvas: Canvas, water: tuple[int, ...]) -> None:
    """Beside the map, the faces that flood each side. Where water is still to come, arrows point in."""
    across, down = (_LEFT + _RIGHT) / 2, (_TOP + _BOTTOM) / 2
    for side, (x, y) in zip(
        SIDES, ((across, BAND + 22), (_RIGHT + 23, down), (across, _BOTTOM + 24), (29, down)), strict=True
    ):
        body = BLUE if side in water else mix(BLUE, PAPER, 0.5)
        arrows = [sprite("gold surge", 34, side)] * water.count(side)
        dice = [die(face, 30, body, WHITE) for face, floods in SIDE_OF.items() if floods == side]
        for index, piece in enumerate(pieces := dice + arrows):
            along = (index - (len(pieces) - 1) / 2) * 36
            canvas.centre(piece, *((x, y + along) if side % 2 else (x + along, y)))


def _draw_marks(canvas: Canvas, marks: Leases) -> None:
    for field in members(marks.fields):
        x, y = centre_of(field, _CELL)
        canvas.centre(plate(_CELL - 2, _CELL - 2, 10, None, INK, 7), x, y)
        canvas.centre(plate(_CELL - 5, _CELL - 5, 9, None, GOLD, 4), x, y)
        canvas.centre(plate(36, 22, 6, GOLD), x - 11, y - 18)
        canvas.text(field_name(field), (x - 11, y - 18), SMALL, INK, BLACK, "centre")
    for edge in members(marks.edges):
        if edge not in marks.numbered:
            canvas.centre(plate(11, 11, 5, WHITE, INK), *middle_of(edge, _CELL))
    for edge in marks.numbered:
        canvas.centre(dam(_CELL, edge >= FIELDS, True), *middle_of(edge, _CELL))
    for number, edge in enumerate(marks.numbered, 1):
        canvas.centre(plate(32, 32, 15, GOLD, INK), *middle_of(edge, _CELL))
        canvas.text(str(number), middle_of(edge, _CELL), 21, INK, BLACK, "centre")


def _draw_score(canvas: Canvas, island: Island) -> None:
    printed, secured = island.chart, island.secured
    canvas.text(signed(island.score), (_MIDDLE, _SCORE + 38), 46, INK, BLACK, "centre")
    parts = (
        ("S", printed.points(secured & ~printed.city)),
        ("full ship", RESCUE_POINTS * island.rescued),
        ("C", 0 if secured & printed.city else -CITY_POINTS),
    )
    for index, (name, points) in enumerate(parts):
        y = _SCORE + 88 + 42 * index
        canvas.centre(sprite(name, 38), _ASIDE + 36, y)
        colour = RED if points < 0 else GREEN if points else FADED
        canvas.text(f"+{points}" if points > 0 else signed(points), (_END - 18, y), 25, colour, BOLD, "right")


def _draw_stores(canvas: Canvas, island: Island) -> None:
    for ship in range(MOST_SHIPS):
        name = "full ship" if ship < island.rescued else "ship" if ship < island.ships else "no ship"
        canvas.centre(sprite(name, 46), _MIDDLE - 29 + 58 * (ship % 2), _SHIPS + 42 + 52 * (ship // 2))
    for box in range(BOXES):
        row, column = divmod(box, BOXES_A_TURN)
        at = _ASIDE + 19 + 24 * column, _BOXES + 40 + 44 * row
        canvas.centre(plate(22, 22, 4, WHITE, FADED), *at)
        if box < island.boxes:
            canvas.centre(sprite("tick", 20), *at)
    for row in range(BOXES // BOXES_A_TURN):
        at = _END - 21, _BOXES + 40 + 44 * row
        ready = island.turns_used <= row < island.turns_used + island.turns
        canvas.centre(die(5, 28, GOLD, rim=INK) if ready else die(5, 28, PAPER_DARK, RULE, RULE), *at)
        if row < island.turns_used:
            canvas.text("×", at, 40, RED, BOLD, "centre")


def draw(scene: RungholtScene, seat: int, marks: Leases) -> bytes:
    _ = scene.words
    island = scene.view.islands[seat]
    canvas = Canvas(_background())
    headline(canvas, round_of(scene))
    draw_band(canvas, scene)
    ground = terrain(island, _CELL)
    _draw_marks(ground, marks)
    canvas.image.paste(ground.image, (_LEFT, _TOP))
    _draw_sides(canvas, scene.view.water_left(seat))
    canvas.centre(badge(seat, 32), _MIDDLE, BAND + 24)
    canvas.text(scene.names[seat], (_MIDDLE, BAND + 57), 22, INK, BOLD, "centre", room=_ROOM)
    for y, title in ((_SCORE, _("Score")), (_SHIPS, _("Ships")), (_BOXES, _("Boxes"))):
        canvas.text(title, (_MIDDLE, y), SMALL, FADED, BOLD, "centre", room=_ROOM)
    _draw_score(canvas, island)
    _draw_stores(canvas, island)
    return canvas.png("rungholt")
