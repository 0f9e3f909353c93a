"""The touch table's picture: the dice, one player's sheet with boxes the size of a finger, and the totals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image

from engines.kniffel.moves import Score, Strike
from engines.kniffel.rules import points_for
from engines.kniffel.sheet import CLASSIC_BOXES, FOUR_KIND, FULL_BOXES, THREE_KIND, UPPER, Sheet
from render.canvas import Canvas, plate
from render.kniffel.names import BOX_NAMES, KniffelScene, label, newest_box, round_of
from render.kniffel.paper import TERMS
from render.kniffel.picture import draw_standings, draw_throws, draw_winners
from render.kniffel.sheet import EXAMPLES, LEFT, NEEDS, RIGHT, draw_owner
from render.kniffel.tray import TRAY, draw_tray, laid_out
from render.kniffel.twin import describe
from render.lettering import BLACK, BOLD
from render.pieces import badge, die, headline, lay_slab, tabletop
from render.scene import Words
from render.spots import Box
from render.theme import (
    FADED,
    GOLD_PALE,
    GREEN,
    HEADER,
    INK,
    PAPER,
    PAPER_DARK,
    RED,
    RULE,
    SMALL,
    WHITE,
    Colour,
    mix,
)

_HEAD, _ROW, _POINTS, _HEIGHT = 42, 90, 64, 840
_TOP = TRAY[3] + _HEAD
_BOTTOM = _TOP + UPPER * _ROW + 2
_EDGES = LEFT + 2, 194, 438, RIGHT - 2


@dataclass(frozen=True)
class Pad:
    """Whose sheet is shown, and what is chosen and on offer there."""

    seat: int
    # Whether the one who looks at it is to move.
    live: bool
    ticks: Sequence[bool]
    offers: Sequence[Score | Strike]


@cache
def cells(classic: bool) -> dict[int, Box]:
    """Three columns of six. The classic sheet's lower boxes span two of them, except for the first two."""

    def cell(row: int, first: int, last: int) -> Box:
        return _EDGES[first], _TOP + row * _ROW, _EDGES[last + 1], _TOP + (row + 1) * _ROW

    if not classic:
        return {box: cell(box % UPPER, box // UPPER, box // UPPER) for box in FULL_BOXES}
    wide = {box: cell(row, 1, 2) for row, box in enumerate(CLASSIC_BOXES[UPPER + 2 :], 1)}
    upper = {box: cell(box, 0, 0) for box in range(UPPER)}
    return upper | {THREE_KIND: cell(0, 1, 1), FOUR_KIND: cell(0, 2, 2)} | wide


def needs(box: int, _: Words) -> str:
    return _(TERMS[box]) if box >= UPPER else _("sum of the {face}s", face=box + 1)


def _draw_card(canvas: Canvas, cell: Box, fill: Colour, rim: Colour | None = None, width: int = 2) -> None:
    left, top, right, bottom = cell
    canvas.put(plate(right - left - 6, bottom - top - 6, 12, fill, rim, width), left + 3, top + 3)


def _draw_name(canvas: Canvas, cell: Box, box: int, colour: Colour, _: Words) -> None:
    left, top, right, _bottom = cell
    canvas.text(_(BOX_NAMES[box]), (left + 14, top + 25), 26, colour, BOLD, room=right - left - 28)


def _draw_free(canvas: Canvas, cell: Box, box: int, _: Words) -> None:
    left, top, right, _bottom = cell
    x, y = left + 14, top + 62
    _draw_name(canvas, cell, box, INK, _)
    for place, face in enumerate((box + 1,) * 3 if box < UPPER else EXAMPLES.get(box, ())):
        canvas.centre(die(face, 28, rim=FADED), x + 14 + 31 * place, y)
    if box in NEEDS:
        canvas.text(_(NEEDS[box]), (x, y), SMALL, FADED, room=right - x - _POINTS - 13)


def _points_at(cell: Box) -> tuple[float, float]:
    return cell[2] - 10 - _POINTS / 2, cell[1] + 61


def _draw_filled(canvas: Canvas, sheet: Sheet, box: int, newest: bool, _: Words) -> None:
    cell, points = cells(sheet.classic)[box], sheet.points[box]
    _draw_card(canvas, cell, GOLD_PALE if newest else PAPER_DARK)
    _draw_name(canvas, cell, box, FADED, _)
    canvas.text(str(points) if points else "×", _points_at(cell), 32, INK if points else RED, BLACK, "centre")


def _draw_offer(canvas: Canvas, scene: KniffelScene, move: Score | Strike, *, live: bool) -> None:
    """A box that can be tapped has a rim, which is green if it scores."""
    state = scene.view
    cell, points = cells(state.sheet.classic)[move.box], points_for(state.sheet, state.dice, move)
    colour = RED if isinstance(move, Strike) else GREEN if points else None
    if live:
        fill = mix(WHITE, colour, 0.1) if colour else WHITE
        _draw_card(canvas, cell, fill, colour or FADED, 3 if colour else 2)
    _draw_free(canvas, cell, move.box, scene.words)
    if colour:
        canvas.centre(plate(_POINTS, 36, 16, colour), *_points_at(cell))
    text = "× 0" if isinstance(move, Strike) else f"+{points}"
    canvas.text(text, _points_at(cell), 28 if colour else 24, WHITE if colour else FADED, BOLD, "centre")


@lru_cache(maxsize=4)
def _background(classic: bool, alone: bool) -> Image.Image:
    canvas = tabletop("Kniffel", _BOTTOM + LEFT if alone else _HEIGHT)
    lay_slab(canvas, (LEFT, TRAY[3], RIGHT, _BOTTOM), PAPER)
    for cell in cells(classic).values():
        _draw_card(canvas, cell, PAPER, mix(RULE, PAPER, 0.3))
    return canvas.background("kniffel")


def draw_pad(scene: KniffelScene, pad: Pad) -> bytes:
    sheet, alone = scene.view.sheets[pad.seat], len(scene.names) == 1
    canvas = Canvas(_background(sheet.classic, alone))
    headline(canvas, round_of(scene))
    if scene.winners:
        draw_winners(canvas, scene)
    else:
        draw_throws(canvas, scene)
        draw_tray(canvas, scene, pad.ticks, live=pad.live)
        if not alone:
            canvas.centre(badge(scene.view.seat, 36), 172, HEADER / 2 - 1)
    draw_owner(canvas, scene, pad.seat, TRAY[3] + _HEAD / 2 + 2)
    offers = {move.box: move for move in pad.offers}
    for box, cell in cells(sheet.classic).items():
        if box in offers:
            _draw_offer(canvas, scene, offers[box], live=pad.live)
        elif sheet.points[box] is None:
            _draw_free(canvas, cell, box, scene.words)
        else:
            _draw_filled(canvas, sheet, box, box == newest_box(scene, pad.seat), scene.words)
    if not alone:
        draw_standings(canvas, scene, _BOTTOM - 1)
    return canvas.png("kniffel")


def describe_pad(scene: KniffelScene, pad: Pad) -> str:
    _ = scene.words
    name, number = scene.names[pad.seat], pad.seat + 1
    lines = [
        _("{name}'s sheet, seat {number}, to move", name=name, number=number)
        if pad.live
        else _("{name}'s sheet, seat {number}", name=name, number=number)
    ]
    if row := laid_out(scene):
        dice = (str(scene.view.dice[position]) + "✓" * pad.ticks[position] for position, _held in row)
        lines.append(_("From left to right: {dice}", dice=" ".join(dice)))
    lines += [label(move, _) for move in pad.offers if isinstance(move, Strike)]
    if (box := newest_box(scene, pad.seat)) is not None:
        lines.append(_("Just filled: {box}", box=_(BOX_NAMES[box])))
    return "\n".join([*lines, describe(scene, pad.ticks, {})])
