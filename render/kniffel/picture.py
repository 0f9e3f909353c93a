"""The dice on the felt, above everyone's sheet."""

from collections import Counter
from functools import lru_cache

from PIL import Image

from engines.kniffel.rules import DICE, THROWS_A_TURN
from engines.kniffel.sheet import BLUB_BONUS, BONUS_FROM, BOXES, UPPER, worth
from render.canvas import Canvas, Pen, plate
from render.kniffel.names import BOX_NAMES, KniffelScene, round_of
from render.lettering import BLACK, BOLD, REGULAR
from render.pieces import badge, crown, die, headline, tabletop
from render.scene import N_, Words
from render.theme import (
    FADED,
    FELT_DARK,
    FELT_LIGHT,
    GOLD,
    GOLD_PALE,
    GREEN,
    INK,
    MARGIN,
    PAPER,
    PAPER_DARK,
    RED,
    RULE,
    SMALL,
    WHITE,
    WIDTH,
    mix,
)

_SHEET, _HEAD, _ROW, _FOOT = 254, 66, 34, 48
_LEFT, _RIGHT = MARGIN - 4, WIDTH - MARGIN + 4
_BONUS_ROW, _BLUB_ROW, _ROWS = UPPER, len(BOXES) + 1, len(BOXES) + 2
_BOTTOM = _SHEET + _HEAD + _ROWS * _ROW
_NEEDS = (
    *[""] * UPPER,
    N_("all dice"),
    N_("all dice"),
    N_("all dice"),
    N_("3 + 2 alike: 25"),
    N_("sum 11: 25, less: 15"),
    N_("5 different: 30"),
    N_("4 in a row: 30"),
    N_("5 in a row: 40"),
    N_("5 alike: 50"),
    N_("below the large"),
    N_("above the small"),
    N_("1 per free box"),
)


def _row(box: int) -> int:
    return box + (box >= UPPER)


def _middle(row: int) -> int:
    return _SHEET + _HEAD + row * _ROW + _ROW // 2


def _column_width(players: int) -> int:
    return min(
        200, (290 if players == 2 else 330 if players == 3 else 512) // players, 116 if players > 3 else 200
    )


@lru_cache(maxsize=12)
def _background(players: int, _: Words) -> Image.Image:
    canvas = tabletop("Kniffel", _BOTTOM + _FOOT + MARGIN - 4)
    canvas.put(plate(_RIGHT - _LEFT, _BOTTOM + _FOOT - _SHEET, 14, PAPER), _LEFT, _SHEET)
    column = _column_width(players)
    first = _RIGHT - players * column
    for row in range(_ROWS):
        top = _middle(row) - _ROW // 2
        if row in (_BONUS_ROW, _BLUB_ROW):
            canvas.fill((_LEFT, top, _RIGHT, top + _ROW), PAPER_DARK)
        canvas.fill((_LEFT, top, _RIGHT, top + 1), RULE)
    for seat in range(players):
        canvas.fill((first + seat * column, _SHEET, first + seat * column + 1, _BOTTOM + _FOOT), RULE)
    for y in (_SHEET + _HEAD - 1, _BOTTOM):
        canvas.fill((_LEFT, y, _RIGHT, y + 2), INK)
    left, room = _LEFT + 10, first - _LEFT - 16
    for box, name in enumerate(BOX_NAMES):
        y = _middle(_row(box))
        used = canvas.text(_(name), (left, y), 23, INK, BOLD, room=room)
        if box < UPPER:
            for copy in range(3 if players < 4 else 1):
                canvas.centre(die(box + 1, 26, rim=FADED), first - 22 - 29 * copy, y)
        elif players < 4:
            canvas.text(_(_NEEDS[box]), (first - 8, y), SMALL, FADED, align="right", room=room - used - 10)
    canvas.text(_("Bonus 35 from 63"), (left, _middle(_BONUS_ROW)), 21, FADED, BOLD, room=room)
    canvas.text(_("Blub bonus"), (left, _middle(_BLUB_ROW)), 21, FADED, BOLD, room=room)
    canvas.text(_("Total"), (left, _BOTTOM + _FOOT / 2), 28, INK, BLACK, room=room)
    return canvas.image


@lru_cache(maxsize=2)
def _throw_mark(used: bool) -> Image.Image:
    pen = Pen(20, 20)
    pen.disc((10, 10), 9, GOLD if used else None, GOLD if used else FELT_LIGHT, 2.5)
    return pen.done()


def _draw_turn(canvas: Canvas, scene: KniffelScene) -> None:
    _, state = scene.words, scene.view
    canvas.centre(badge(state.seat, 36), MARGIN + 18, 92)
    canvas.text(scene.names[state.seat], (MARGIN + 46, 92), 28, WHITE, BOLD, room=380)
    throw = _("Throw {throw} of 3", throw=state.throws) if state.throws else _("Ready to roll")
    canvas.text(throw, (WIDTH - MARGIN - 84, 92), 22, PAPER, align="right", room=190)
    for index in range(THROWS_A_TURN):
        canvas.centre(_throw_mark(index < state.throws), WIDTH - MARGIN - 62 + 26 * index, 92)
    to_mark = Counter(state.kept)
    for index, face in enumerate(state.dice or (0,) * DICE):
        x = WIDTH // 2 + (index - 2) * 134
        if to_mark[face]:
            to_mark[face] -= 1
            canvas.centre(plate(116, 130, 22, GOLD), x, 181)
            canvas.text(_("kept"), (x, 232), SMALL, INK, BOLD, "centre", room=104)
            canvas.centre(die(face, 96), x, 172)
        else:
            canvas.centre(die(face, 104) if face else die(0, 104, FELT_DARK, rim=FELT_LIGHT), x, 180)


def _draw_winners(canvas: Canvas, scene: KniffelScene) -> None:
    _ = scene.words
    canvas.centre(crown(76), WIDTH / 2, 112)
    names = _.listed(scene.names[seat] for seat in scene.winners)
    canvas.text(names, (WIDTH / 2, 178), 42, WHITE, BLACK, "centre", room=WIDTH - 2 * MARGIN)
    total = scene.view.sheets[scene.winners[0]].total
    points = _.plural("{count} point", "{count} points", total)
    canvas.text(points, (WIDTH / 2, 224), 26, GOLD, BOLD, "centre")


def _draw_column(canvas: Canvas, scene: KniffelScene, seat: int) -> None:
    state, sheet = scene.view, scene.view.sheets[seat]
    width = _column_width(len(state.sheets))
    x = _RIGHT - (len(state.sheets) - seat - 0.5) * width
    if seat in scene.due + scene.winners:
        canvas.centre(plate(width - 6, _HEAD - 8, 10, GOLD), x, _SHEET + _HEAD / 2 - 1)
        canvas.centre(plate(width - 6, _FOOT - 10, 10, GOLD), x, _BOTTOM + _FOOT / 2 + 1)
    canvas.centre(badge(seat, 28), x, _SHEET + 20)
    canvas.text(scene.names[seat], (x, _SHEET + 48), SMALL, INK, BOLD, "centre", room=width - 8)
    last = scene.events[-1] if scene.events else None
    pill = min(width - 8, 76)
    for box, points in enumerate(sheet.points):
        at = x, _middle(_row(box))
        if points is not None:
            if last and last.seat == seat and last.event.box == box:
                canvas.centre(plate(pill, _ROW - 5, 8, GOLD_PALE, INK), *at)
            canvas.text(str(points) if points else "×", at, 25, INK if points else RED, BOLD, "centre")
        elif seat == state.seat and state.dice:
            if offer := worth(sheet, state.dice, box):
                canvas.centre(plate(pill, _ROW - 5, 14, GREEN), *at)
                canvas.text(f"+{offer}", at, 23, WHITE, BOLD, "centre")
            else:
                canvas.text("+0", at, SMALL, mix(FADED, PAPER, 0.2), REGULAR, "centre")
    upper = f"+{sheet.upper_bonus}" if sheet.upper_bonus else f"{sheet.upper}/{BONUS_FROM}"
    colour, weight = (GREEN, BLACK) if sheet.upper_bonus else (FADED, REGULAR)
    canvas.text(upper, (x, _middle(_BONUS_ROW)), 21, colour, weight, "centre", room=width - 6)
    if sheet.extra_blubs:
        bonus = f"+{sheet.extra_blubs * BLUB_BONUS}"
        canvas.text(bonus, (x, _middle(_BLUB_ROW)), 21, GREEN, BLACK, "centre", room=width - 6)
    canvas.text(str(sheet.total), (x, _BOTTOM + _FOOT / 2 + 1), 28, INK, BLACK, "centre", room=width - 10)


def draw(scene: KniffelScene) -> bytes:
    canvas = Canvas(_background(len(scene.names), scene.words))
    headline(canvas, round_of(scene))
    (_draw_winners if scene.winners else _draw_turn)(canvas, scene)
    for seat in range(len(scene.names)):
        _draw_column(canvas, scene, seat)
    return canvas.png()
