"""The touch table's picture: the dice, one island as large as a phone allows, and the measures beside it."""

from functools import cache

from PIL import Image

from engines.rungholt.dice import FACES, TURNABLE
from engines.rungholt.grid import COLUMNS, FIELDS, SIDES, edge_at, members
from engines.rungholt.island import Island
from render.canvas import Canvas, Point, plate
from render.lettering import BLACK, BOLD
from render.rungholt.choices import Choices
from render.rungholt.marks import draw_rulers
from render.rungholt.names import RungholtScene, round_of, signed
from render.rungholt.sprites import WOOD, dam, lay_card, wave
from render.rungholt.terrain import centre_of, middle_of, terrain
from render.rungholt.throw import Tray, draw_dice, thrown_die
from render.rungholt.tiles import draw_tiles
from render.spots import Box
from render.theme import FELT, FELT_DARK, GOLD, GREEN, INK, PAPER, RED, SMALL, WHITE, WIDTH, Colour

_HEIGHT, _BAND = 840, 108
_CELL, _LEFT, _TOP = 78, 28, 136
# Edges lie half a field apart both ways, so no larger squares fit around them.
_REACH = _CELL // 4
TRAY = Tray(68, (226, 314, 418, 510, 640), 43, 95)
_FACE_STEP, _FACES_HIGH = 94, 124


def field_box(field: int, edges: int = 0) -> Box:
    """It leaves room for the spots of `edges`."""
    left, top = _LEFT + field % COLUMNS * _CELL, _TOP + field // COLUMNS * _CELL
    above, right, below, beside = (
        _REACH + 1 if (edge := edge_at(field, side)) is not None and edges >> edge & 1 else 0
        for side in SIDES
    )
    return left + beside, top + above, left + _CELL - right, top + _CELL - below


def edge_box(edge: int) -> Box:
    x, y = map(round, middle_of(edge, _CELL))
    return _LEFT + x - _REACH, _TOP + y - _REACH, _LEFT + x + _REACH + 1, _TOP + y + _REACH + 1


def die_box(index: int) -> Box:
    return TRAY.across[index] - 46, 0, TRAY.across[index] + 46, _BAND


def face_box(face: int) -> Box:
    left = 8 + (face - 1) * _FACE_STEP
    return left, _BAND + 8, left + _FACE_STEP, _BAND + 8 + _FACES_HIGH


@cache
def _background() -> Image.Image:
    canvas = Canvas.blank(WIDTH, _HEIGHT, FELT)
    canvas.fill((0, 0, WIDTH, _BAND), FELT_DARK)
    lay_card(canvas, 0, _BAND + 2, _LEFT + COLUMNS * _CELL + 2, _HEIGHT - _BAND - 2, PAPER)
    draw_rulers(canvas, _LEFT + 1, _TOP + 4, _CELL)
    return canvas.background("rungholt")


def _draw_badge(canvas: Canvas, text: str, at: Point, fill: Colour, colour: Colour) -> None:
    canvas.centre(plate(14 + 14 * len(text), 32, 15, fill, colour), *at)
    canvas.text(text, at, 24, colour, BLACK, "centre")


def _draw_edges(ground: Canvas, choices: Choices) -> None:
    for edge in members(choices.lacking):
        ground.centre(_ghost(upright=edge >= FIELDS), *middle_of(edge, _CELL))
    for edge in members(choices.planned):
        ground.centre(dam(_CELL, edge >= FIELDS, planned=True), *middle_of(edge, _CELL))
    for edge, points in choices.edges.items():
        if points:
            _draw_badge(ground, f"+{points}", middle_of(edge, _CELL), GOLD, INK)
        else:
            size = (10, 26) if edge >= FIELDS else (26, 10)
            ground.centre(plate(*size, 4, GOLD, WOOD, 1), *middle_of(edge, _CELL))


def _ghost(*, upright: bool) -> Image.Image:
    """A dam that a ring still lacks."""
    return plate(*((10, _CELL) if upright else (_CELL, 10)), 4, WHITE, RED)


def _map(island: Island, water: tuple[int, ...], choices: Choices) -> Image.Image:
    ground = terrain(island, _CELL, choices.fields, choices.ring if choices.lacking else 0)
    for field in members(choices.fields if water else 0):
        ground.centre(wave(_CELL, water[0]), *centre_of(field, _CELL))
    for field in members(choices.dug):
        ground.centre(plate(_CELL - 1, _CELL - 1, 13, None, RED, 7), *centre_of(field, _CELL))
    _draw_edges(ground, choices)
    colours = (WHITE, INK) if choices.lacking else (GREEN, WHITE)
    for field in members(choices.ring):
        x, y = centre_of(field, _CELL)
        _draw_badge(ground, f"+{island.chart.points(1 << field)}", (x + 10, y + 15), *colours)
    return ground.image


def _draw_band(canvas: Canvas, scene: RungholtScene, seat: int, choices: Choices) -> None:
    state = scene.view
    canvas.text(scene.names[seat], (10, 19), 24, PAPER, BOLD, room=170)
    width = canvas.text(signed(state.islands[seat].score - choices.gain), (10, 56), 44, WHITE, BLACK)
    if choices.gain:
        canvas.text(f"+{choices.gain}", (20 + width, 56), 40, GOLD, BLACK)
    canvas.text(round_of(scene), (10, TRAY.caption - 3), SMALL, PAPER, BOLD, room=160)
    lit = list(TURNABLE) if choices.may_turn else []
    for index in lit if choices.turning is None else [choices.turning]:
        canvas.centre(plate(TRAY.size + 14, TRAY.size + 14, 10, None, GOLD, 4), TRAY.across[index], TRAY.down)
    draw_dice(canvas, scene, TRAY)


def _draw_faces(canvas: Canvas, index: int, shown: int, dams: tuple[int, ...]) -> None:
    """Over the top of the map, each with the dams that it brings."""
    canvas.put(plate(len(FACES) * _FACE_STEP + 12, _FACES_HIGH + 12, 16, FELT_DARK, GOLD, 4), 2, _BAND + 2)
    for face, count in zip(FACES, dams, strict=True):
        left, top, right, _bottom = face_box(face)
        x = (left + right) / 2
        if face == shown:
            canvas.centre(plate(88, 88, 22, None, GOLD, 4), x, top + 47)
        canvas.centre(thrown_die(index, face, 72), x, top + 47)
        if count:
            canvas.centre(dam(34, False), x - 16, top + 106)
            canvas.text(f"×{count}", (x + 8, top + 106), 24, GOLD, BLACK)


def draw(scene: RungholtScene, seat: int, choices: Choices) -> bytes:
    canvas = Canvas(_background())
    _draw_band(canvas, scene, seat, choices)
    canvas.image.paste(_map(scene.view.islands[seat], scene.view.water_left(seat), choices), (_LEFT, _TOP))
    draw_tiles(canvas, scene, seat, choices)
    if choices.turning is not None:
        _draw_faces(canvas, choices.turning, scene.view.dice[choices.turning], choices.faces)
    return canvas.png("rungholt")
