"""The whole table: the pool on top, then the players two abreast. Only two have room to unfold their cubes."""

from functools import lru_cache

from PIL import Image

from engines.cube.net import COLOURS
from render.canvas import Canvas, plate
from render.cube import art, latest, parts
from render.cube.art import Size
from render.cube.names import AREAS, COLOUR_NAMES, CubeScene, round_of
from render.cube.parts import GAP, Marks, cell, fields_of
from render.lettering import BLACK, BOLD
from render.pieces import headline, lay_slab, tabletop
from render.scene import Words
from render.theme import FELT_DARK, FELT_LIGHT, GOLD, HEADER, PAPER, SMALL, WHITE, WIDTH

_CARD = Size(35, 27, 25)
_SIDE, _NET_WIDTH, _PLATE = 10, 3 * _CARD.width + 2 * GAP, 46
_POOL_TOP, _POOL_HEIGHT, _TRAY_WIDTH = HEADER + 6, 96, 228


def _places(players: int) -> parts.Places:
    return parts.UNFOLDED if players == 2 else parts.PAIRED


def _corner(seat: int) -> tuple[int, int]:
    """Of the seat's cards. Its name plate lies above them."""
    down, across = divmod(seat, 2)
    top = _POOL_TOP + _POOL_HEIGHT + (down + 1) * (_PLATE + 9) + down * 2 * (_CARD.height + GAP)
    return WIDTH - _SIDE - _NET_WIDTH if across else _SIDE, top


def _bowl(colour: int) -> int:
    return _SIDE + round(colour * (WIDTH - 2 * _SIDE - _CARD.width) / 5)


def _tray(players: int) -> tuple[int, int, int, int]:
    """Between two unfolded cubes, or in the place of a fourth player."""
    if players == 2:
        left, y = (WIDTH - _TRAY_WIDTH) // 2, cell(_corner(0), _CARD, 0, 3)[1]
        return left, y - 106, left + _TRAY_WIDTH, y + 106
    left, top = _corner(3)
    return left, top - _PLATE - 3, left + _NET_WIDTH, top + 2 * _CARD.height + GAP


@lru_cache(maxsize=3)
def _background(players: int, _: Words) -> Image.Image:
    height = cell(_corner(0), _CARD, 0, 4)[1] + 6 if players == 2 else WIDTH
    canvas = tabletop("CUBE", height)
    for colour in range(len(COLOURS)):
        x, room = _bowl(colour) + _CARD.width / 2, _CARD.width - 6
        canvas.put(plate(_CARD.width, _POOL_HEIGHT, 12, FELT_DARK), _bowl(colour), _POOL_TOP)
        canvas.text(_(COLOUR_NAMES[colour]), (x, _POOL_TOP + 61), SMALL, PAPER, BOLD, "centre", room)
        canvas.text(_(AREAS[colour]), (x, _POOL_TOP + 83), 20, FELT_LIGHT, align="centre", room=room)
    for seat in range(players):
        parts.draw_cards(canvas, _corner(seat), _CARD, _, _places(players))
    if players < 4:
        lay_slab(canvas, _tray(players), FELT_DARK)
    return canvas.background("cube")


def _draw_player(canvas: Canvas, scene: CubeScene, seat: int) -> None:
    _ = scene.words
    state, corner = scene.view, _corner(seat)
    players, points = len(state.nets), state.nets[seat].points
    note = f"{state.standing(seat) - points}+{points} =" if players > 2 and state.round > 1 else ""
    parts.draw_plate(canvas, scene, seat, (corner[0], corner[1] - _PLATE - 3, _NET_WIDTH, _PLATE), note)
    marks = Marks(fields_of(seat, latest.touched(scene)))
    parts.draw_net(canvas, corner, _CARD, state.nets[seat], marks, _places(players))
    if players > 2:
        return
    figures = [(2, _("This round"), f"+{points}")]
    if state.round > 1:
        figures.append((0, _("Before"), str(state.standing(seat) - points)))
    for across, label, value in figures:
        x, y = cell(corner, _CARD, across, 0)
        x, y = x + _CARD.width // 2, y + _CARD.height // 2
        canvas.text(label, (x, y - 22), SMALL, FELT_LIGHT, align="centre", room=_CARD.width - 6)
        canvas.text(value, (x, y + 12), 34, WHITE, BLACK, "centre")


def draw_overview(scene: CubeScene) -> bytes:
    state = scene.view
    canvas = Canvas(_background(len(state.nets), scene.words))
    headline(canvas, round_of(scene))
    for colour, stones in enumerate(state.pool):
        left, ink = _bowl(colour), WHITE if stones else FELT_LIGHT
        canvas.put(art.emblem(colour, gone=not stones), left + 10, _POOL_TOP + 4)
        canvas.text(f"×{stones}", (left + 57, _POOL_TOP + 26), 26, ink, BLACK, room=50)
    for seat in range(len(state.nets)):
        _draw_player(canvas, scene, seat)
    if len(state.nets) == 4:
        parts.draw_dice(canvas, state.dice, (220, HEADER / 2 - 1), 48)
        return canvas.png("cube")
    left, top, right, bottom = _tray(len(state.nets))
    x, y, room = (left + right) / 2, (top + bottom) / 2, right - left - 12
    thrower = scene.events[-1].seat if scene.events else state.seat
    canvas.text(scene.names[thrower], (x, y - 80), 23, WHITE, BOLD, "centre", room)
    parts.draw_dice(canvas, state.dice, (x, y - 16), 80)
    for index, line in enumerate(latest.outcome(scene)[:2]):
        canvas.text(line, (x, y + 52 + 30 * index), SMALL, GOLD, BOLD, "centre", room)
    return canvas.png("cube")
