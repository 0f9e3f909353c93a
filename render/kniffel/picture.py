"""The board: the dice on the felt, the sheet of whoever is to move, and everyone's total."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from PIL import Image

from engines.kniffel.rules import THROWS_A_TURN
from engines.kniffel.sheet import DICE
from render.canvas import Canvas, Pen, plate
from render.kniffel.names import KniffelScene, round_of
from render.kniffel.sheet import BOTTOM, LEFT, RIGHT, draw_empty, draw_sheet
from render.lettering import BLACK, BOLD
from render.pieces import badge, crown, die, headline, tabletop
from render.scene import Words
from render.spots import Box
from render.theme import FELT, FELT_DARK, FELT_LIGHT, GOLD, HEADER, INK, PAPER, SEATS, SMALL, WHITE, WIDTH

_MIDDLE, _STANDINGS, _ROOMY = 128, 62, 4


@lru_cache(maxsize=2)
def _throw_mark(used: bool) -> Image.Image:
    pen = Pen(20, 20)
    pen.disc((10, 10), 9, GOLD if used else None, GOLD if used else FELT_LIGHT, 2.5)
    return pen.done()


def draw_throws(canvas: Canvas, scene: KniffelScene) -> None:
    """In the title band."""
    _ = scene.words
    state, y = scene.view, HEADER / 2 - 1
    for index in range(THROWS_A_TURN):
        canvas.centre(_throw_mark(index < state.throws), 212 + 26 * index, y)
    idle = _("Ready to roll") if state.seat in scene.due else _("Done for now")
    throw = _("Throw {throw} of 3", throw=state.throws) if state.throws else idle
    canvas.text(throw, (284, y), 24, WHITE, BOLD, room=190)


def _die_at(index: int) -> int:
    return WIDTH // 2 + (index - 2) * 138


def dice_box(first: int, last: int) -> Box:
    """Around the dice from one place to another."""
    return _die_at(first) - 58, _MIDDLE - 56, _die_at(last) + 58, _MIDDLE + 56


def _draw_dice(canvas: Canvas, scene: KniffelScene, ticks: Sequence[bool]) -> None:
    _ = scene.words
    state = scene.view
    draw_throws(canvas, scene)
    for index, face in enumerate(state.dice or (0,) * DICE):
        x = _die_at(index)
        if face and ticks[index]:
            canvas.centre(plate(116, 118, 20, GOLD), x, _MIDDLE)
            canvas.text(_("kept"), (x, _MIDDLE + 45), SMALL, INK, BOLD, "centre", room=104)
            canvas.centre(die(face, 86), x, _MIDDLE - 11)
        else:
            canvas.centre(die(face, 104) if face else die(0, 104, FELT_DARK, rim=FELT_LIGHT), x, _MIDDLE)


def draw_winners(canvas: Canvas, scene: KniffelScene) -> None:
    _ = scene.words
    names = _.listed(scene.names[seat] for seat in scene.winners)
    used = canvas.text(names, (WIDTH / 2 + 40, _MIDDLE - 16), 42, WHITE, BLACK, "centre", room=580)
    points = _.plural("{count} point", "{count} points", scene.view.sheets[scene.winners[0]].total)
    used = max(used, canvas.text(points, (WIDTH / 2 + 40, _MIDDLE + 28), 26, GOLD, BOLD, "centre"))
    canvas.centre(crown(76), WIDTH / 2 - 10 - used / 2, _MIDDLE)


def _draw_top(canvas: Canvas, scene: KniffelScene, ticks: Sequence[bool]) -> None:
    """The round, and the dice or the winners."""
    headline(canvas, round_of(scene))
    if scene.winners:
        draw_winners(canvas, scene)
    else:
        _draw_dice(canvas, scene, ticks)


def draw_standings(canvas: Canvas, scene: KniffelScene, top: int) -> None:
    sheets, y = scene.view.sheets, top + _STANDINGS / 2
    width = (RIGHT - LEFT + 4) // len(sheets)
    for seat, sheet in enumerate(sheets):
        left, marked = LEFT + seat * width, seat in scene.due + scene.winners
        ink, name, total = INK if marked else PAPER, scene.names[seat], str(sheet.total)
        ground = plate(width - 4, _STANDINGS - 6, 12, GOLD if marked else FELT_DARK, SEATS[seat], 3)
        canvas.centre(ground, left + width / 2 - 2, y)
        if len(sheets) <= _ROOMY:
            canvas.centre(badge(seat, 36), left + 27, y)
        x, room = (
            (left + width / 2 + 18, width - 58)
            if len(sheets) <= _ROOMY
            else (left + width / 2 - 2, width - 14)
        )
        canvas.text(name, (x, y - 12), SMALL, ink, BOLD, "centre", room=room)
        canvas.text(total, (x, y + 12), 24, ink, BLACK, "centre")


@lru_cache(maxsize=8)
def _background(classic: bool, alone: bool, _: Words) -> Image.Image:
    canvas = tabletop("Kniffel", BOTTOM + (LEFT if alone else _STANDINGS + 6))
    draw_empty(canvas, classic, _)
    return canvas.background("kniffel")


def draw(scene: KniffelScene, ticks: Sequence[bool], codes: Mapping[int, str]) -> bytes:
    """`codes` has what to press for each open box, where the buttons are a keypad."""
    state, alone = scene.view, len(scene.names) == 1
    canvas = Canvas(_background(state.sheet.classic, alone, scene.words))
    _draw_top(canvas, scene, ticks)
    draw_sheet(canvas, scene, scene.winners[0] if scene.winners else state.seat, codes)
    if not alone:
        draw_standings(canvas, scene, BOTTOM + 3)
    return canvas.png("kniffel")


def emblem(size: int) -> Image.Image:
    """Five sixes on the felt."""
    sign = plate(300, 300, 54, FELT, GOLD, 7).copy()
    for x, y, tilt in ((78, 80, 14), (222, 76, -10), (76, 222, -16), (224, 224, 9), (150, 150, 24)):
        # With a clear margin, or turning would fray its edges.
        sprite = die(6, 92, GOLD if x == y == 150 else WHITE).crop((-2, -2, 94, 94)).convert("RGBa")
        turned = sprite.rotate(tilt, Image.Resampling.BICUBIC, expand=True).convert("RGBA")
        sign.alpha_composite(turned, (x - turned.width // 2, y - turned.height // 2))
    return sign.resize((size, size), Image.Resampling.LANCZOS)
