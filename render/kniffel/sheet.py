"""One player's sheet, large: what each box needs, and what it holds or would score."""

from collections.abc import Mapping
from functools import cache

from engines.kniffel.sheet import (
    BAUSTELLE,
    BLUB,
    BLUB_BONUS,
    BONUS_FROM,
    CHANCE,
    CLASSIC_BOXES,
    ELF,
    FOUR_KIND,
    FULL_BOXES,
    FULL_HOUSE,
    LARGE_CHANCE,
    LARGE_STRAIGHT,
    MUELLSCHLUCKER,
    SMALL_CHANCE,
    SMALL_STRAIGHT,
    THREE_KIND,
    TWO_PAIR,
    UPPER,
    Sheet,
    earns_blub_bonus,
    open_to,
    worth,
)
from render.canvas import Canvas, plate
from render.kniffel.names import BOX_NAMES, KniffelScene, newest_box
from render.lettering import BLACK, BOLD, REGULAR
from render.pieces import badge, die, lay_slab
from render.scene import N_, Words
from render.spots import Box
from render.theme import (
    BLUE,
    FADED,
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
)

LEFT, RIGHT = MARGIN - 4, WIDTH - MARGIN + 4
_TOP, _HEAD, _BODY, _POINTS = 192, 46, 312, 62
BOTTOM = _TOP + _HEAD + _BODY + 8
EXAMPLES = {
    THREE_KIND: (4, 4, 4),
    FOUR_KIND: (4, 4, 4, 4),
    TWO_PAIR: (2, 2, 5, 5),
    FULL_HOUSE: (2, 2, 5, 5, 5),
    SMALL_STRAIGHT: (1, 2, 3, 4),
    LARGE_STRAIGHT: (1, 2, 3, 4, 5),
    BLUB: (4, 4, 4, 4, 4),
}
NEEDS = {
    ELF: N_("sum 11 or less"),
    BAUSTELLE: N_("5 different"),
    SMALL_CHANCE: N_("less than the large"),
    LARGE_CHANCE: N_("more than the small"),
    MUELLSCHLUCKER: N_("any throw"),
    CHANCE: N_("any throw"),
}


@cache
def board_cells(classic: bool) -> dict[int, Box]:
    edges = (LEFT, 290, RIGHT) if classic else (LEFT, 214, 456, RIGHT)
    columns = (
        (CLASSIC_BOXES[:UPPER], CLASSIC_BOXES[UPPER:])
        if classic
        else (FULL_BOXES[:UPPER], FULL_BOXES[UPPER : 2 * UPPER], FULL_BOXES[2 * UPPER :])
    )
    cells: dict[int, Box] = {}
    for left, right, boxes in zip(edges, edges[1:], columns, strict=False):
        lines = [_TOP + _HEAD + _BODY * row // len(boxes) for row in range(len(boxes) + 1)]
        cells |= {box: (left, lines[row], right, lines[row + 1]) for row, box in enumerate(boxes)}
    return cells


def _draw_free(canvas: Canvas, box: int, classic: bool, _: Words) -> None:
    left, top, right, bottom = board_cells(classic)[box]
    x, y, end, name = left + 9, (top + bottom) / 2, right - _POINTS - 8, _(BOX_NAMES[box])
    if box < UPPER:
        canvas.centre(die(box + 1, 32, rim=FADED), x + 16, y)
        canvas.text(name, (x + 39, y), 24, INK, BOLD, room=end - x - 39)
        return
    # The classic sheet is wide enough for the name and the need side by side.
    canvas.text(name, (x, y if classic else y - 12), 24, INK, BOLD, room=190 if classic else end - x)
    x, y = (x + 200, y) if classic else (x, y + 13)
    for place, face in enumerate(EXAMPLES.get(box, ())):
        canvas.centre(die(face, 21, rim=FADED), x + 12 + 24 * place, y)
    if box in NEEDS:
        canvas.text(_(NEEDS[box]), (x, y), SMALL, FADED, room=end - x)


def draw_empty(canvas: Canvas, classic: bool, _: Words) -> None:
    lay_slab(canvas, (LEFT, _TOP, RIGHT, BOTTOM), PAPER)
    for box, (left, top, right, bottom) in board_cells(classic).items():
        canvas.fill((left, top, right, top + 1), RULE)
        if left > LEFT:
            canvas.fill((left, top, left + 1, bottom), FADED)
        _draw_free(canvas, box, classic, _)
    canvas.fill((LEFT, _TOP + _HEAD - 1, RIGHT, _TOP + _HEAD + 1), INK)


def _draw_filled(canvas: Canvas, sheet: Sheet, box: int, newest: bool, _: Words) -> None:
    """Shaded and without its need, so that the free boxes stand out."""
    left, top, right, bottom = board_cells(sheet.classic)[box]
    y, points = (top + bottom) / 2, sheet.points[box]
    canvas.fill((left + (left > LEFT), top + 1, right, bottom), GOLD_PALE if newest else PAPER_DARK)
    canvas.text(_(BOX_NAMES[box]), (left + 9, y), SMALL, FADED, room=right - left - _POINTS - 17)
    at = right - 5 - _POINTS / 2, y
    canvas.text(str(points) if points else "×", at, 26, INK if points else RED, BOLD, "centre")


def _draw_offer(canvas: Canvas, cell: Box, points: int, code: str) -> None:
    _left, top, right, bottom = cell
    x, y = right - 5 - _POINTS / 2, (top + bottom + 1) / 2
    if points:
        canvas.centre(plate(_POINTS, *((min(48, bottom - top - 2), 10) if code else (36, 16)), GREEN), x, y)
    if code:
        canvas.text(code, (x, y + 11), SMALL, GOLD_PALE if points else BLUE, BLACK, "centre", _POINTS - 6)
        y -= 10
    size = 26 if points and not code else SMALL
    canvas.text(f"+{points}", (x, y), size, WHITE if points else FADED, BOLD if points else REGULAR, "centre")


def _bonuses(scene: KniffelScene, seat: int) -> tuple[str, bool]:
    """The words, and whether they are good news."""
    _ = scene.words
    state, sheet = scene.view, scene.view.sheets[seat]
    if seat == state.seat and state.dice and earns_blub_bonus(sheet, state.dice):
        return _("Blub bonus: +{bonus} in any box", bonus=BLUB_BONUS), True
    if won := sheet.upper_bonus + BLUB_BONUS * sheet.extra_blubs:
        upper = f" · {sheet.upper}/{BONUS_FROM}" * sheet.bonus_in_reach
        return f"{_('Bonus')} +{won}{upper}", True
    if sheet.bonus_in_reach:
        return _("Bonus 35: Ones–Sixes {upper}/63", upper=sheet.upper), False
    return _("Bonus out of reach"), False


def draw_owner(canvas: Canvas, scene: KniffelScene, seat: int, y: float) -> None:
    """The line above a sheet: name, total and bonuses."""
    sheet = scene.view.sheets[seat]
    canvas.centre(badge(seat, 36), LEFT + 26, y)
    used = canvas.text(scene.names[seat], (LEFT + 52, y), 28, INK, BOLD, room=220)
    canvas.text(str(sheet.total), (LEFT + 66 + used, y), 28, INK, BLACK)
    text, good = _bonuses(scene, seat)
    canvas.text(text, (RIGHT - 10, y), SMALL, GREEN if good else FADED, BOLD, "right", room=330)


def draw_sheet(canvas: Canvas, scene: KniffelScene, seat: int, codes: Mapping[int, str]) -> None:
    state, sheet = scene.view, scene.view.sheets[seat]
    draw_owner(canvas, scene, seat, _TOP + _HEAD / 2)
    for box in sheet.boxes:
        if sheet.points[box] is not None:
            _draw_filled(canvas, sheet, box, box == newest_box(scene, seat), scene.words)
    for box in open_to(sheet, state.dice) if state.dice else ():
        _draw_offer(
            canvas, board_cells(sheet.classic)[box], worth(sheet, state.dice, box), codes.get(box, "")
        )
