"""The overview: everyone's score sheet, as one table with a column for each player."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from engines.kniffel.sheet import (
    BAUSTELLE,
    BLUB,
    BLUB_BONUS,
    BONUS_FROM,
    CHANCE,
    ELF,
    FOUR_KIND,
    FULL_HOUSE,
    LARGE_CHANCE,
    LARGE_STRAIGHT,
    MUELLSCHLUCKER,
    SMALL_CHANCE,
    SMALL_STRAIGHT,
    THREE_KIND,
    TWO_PAIR,
    UPPER,
    earns_blub_bonus,
    open_to,
    worth,
)
from render.canvas import Canvas, plate
from render.kniffel.names import BOX_NAMES, KniffelScene, kept_marks, newest_box, round_of
from render.kniffel.sheet import LEFT, RIGHT
from render.lettering import BLACK, BOLD, REGULAR
from render.pieces import badge, crown, die, headline, lay_slab, tabletop
from render.scene import N_, Words
from render.theme import (
    FADED,
    GOLD,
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
    WIDTH,
    mix,
)

_TOP, _HEAD, _FOOT = HEADER + 4, 52, 36
# A column's width by the number of players. From five on, the labels have no room for what a box needs.
_COLUMNS = {1: 200, 2: 145, 3: 110, 4: 84, 5: 96, 6: 84, 7: 73, 8: 64}
_CROWD = 5
TERMS = {
    THREE_KIND: N_("sum of the dice"),
    FOUR_KIND: N_("sum of the dice"),
    TWO_PAIR: N_("sum of the dice"),
    FULL_HOUSE: N_("3 + 2 alike: 25"),
    ELF: N_("sum 11: 25, less: 15"),
    BAUSTELLE: N_("5 different: 30"),
    SMALL_STRAIGHT: N_("4 in a row: 30"),
    LARGE_STRAIGHT: N_("5 in a row: 40"),
    BLUB: N_("5 alike: 50"),
    SMALL_CHANCE: N_("less than the large"),
    LARGE_CHANCE: N_("more than the small"),
    MUELLSCHLUCKER: N_("1 per box left"),
    CHANCE: N_("sum of the dice"),
}
_BLUB_BONUS, _BLUB_BONUS_NEEDS = N_("Blub bonus"), N_("each further Blub: 100")


@dataclass(frozen=True)
class Layout:
    """The rows are the upper boxes, their bonus, the lower boxes and the Blub bonus."""

    boxes: tuple[int, ...]
    players: int

    @property
    def rows(self) -> int:
        return len(self.boxes) + 2

    @property
    def row_height(self) -> int:
        return (WIDTH - _TOP - _HEAD - _FOOT - 4) // self.rows

    @property
    def column(self) -> int:
        return _COLUMNS[self.players]

    @property
    def first_column(self) -> int:
        return RIGHT - self.players * self.column

    @property
    def foot(self) -> int:
        return self.top_of(self.rows)

    def top_of(self, row: int) -> int:
        return _TOP + _HEAD + row * self.row_height

    def middle_of(self, row: int) -> int:
        return self.top_of(row) + self.row_height // 2

    def box_middles(self) -> dict[int, int]:
        return {box: self.middle_of(place + (box >= UPPER)) for place, box in enumerate(self.boxes)}


def _draw_grid(canvas: Canvas, layout: Layout) -> None:
    bottom = layout.foot + _FOOT
    lay_slab(canvas, (LEFT, _TOP, RIGHT, bottom), PAPER)
    for row in range(layout.rows):
        top = layout.top_of(row)
        if row in (UPPER, layout.rows - 1):
            canvas.fill((LEFT, top, RIGHT, top + layout.row_height), PAPER_DARK)
        canvas.fill((LEFT, top, RIGHT, top + 1), RULE)
    for x in range(layout.first_column, RIGHT, layout.column):
        canvas.fill((x, _TOP, x + 1, bottom), RULE)
    for y in (layout.top_of(0) - 1, layout.foot):
        canvas.fill((LEFT, y, RIGHT, y + 2), INK)


def _draw_labels(canvas: Canvas, layout: Layout, _: Words) -> None:
    left, right = LEFT + 10, layout.first_column - 6
    room, roomy = right - left, layout.players < _CROWD

    def needs(text: str, y: int, used: int) -> None:
        if roomy:
            canvas.text(_(text), (right - 2, y), SMALL, FADED, align="right", room=room - used - 12)

    for box, y in layout.box_middles().items():
        used = canvas.text(_(BOX_NAMES[box]), (left, y), 23, INK, BOLD, room=room)
        if box >= UPPER:
            needs(TERMS[box], y, used)
            continue
        for copy in range(3 if roomy else 1):
            canvas.centre(die(box + 1, 24, rim=FADED), right - 16 - 29 * copy, y)
    canvas.text(_("Bonus: 35 for 63+"), (left, layout.middle_of(UPPER)), SMALL, FADED, BOLD, room=room)
    y = layout.middle_of(layout.rows - 1)
    needs(_BLUB_BONUS_NEEDS, y, canvas.text(_(_BLUB_BONUS), (left, y), SMALL, FADED, BOLD, room=room))
    canvas.text(_("Total"), (left, layout.foot + _FOOT / 2), 28, INK, BLACK, room=room)


def _draw_band(canvas: Canvas, scene: KniffelScene) -> None:
    """The round, and the dice or the winners."""
    headline(canvas, round_of(scene))
    y = HEADER / 2 - 1
    if scene.winners:
        names = scene.words.listed(scene.names[seat] for seat in scene.winners)
        used = canvas.text(names, (WIDTH / 2 + 14, y), 32, WHITE, BLACK, "centre", room=310)
        canvas.centre(crown(40), WIDTH / 2 - 14 - used / 2, y)
    for place, (face, kept) in enumerate(zip(scene.view.dice, kept_marks(scene.view), strict=True)):
        canvas.centre(die(face, 46, GOLD if kept else WHITE), 226 + 52 * place, y)


def _draw_entries(canvas: Canvas, layout: Layout, scene: KniffelScene, seat: int, x: float) -> None:
    state, sheet = scene.view.turn_of(seat), scene.view.sheets[seat]
    offered = open_to(sheet, state.dice) if seat == state.seat and state.dice else ()
    newest = newest_box(scene, seat)
    size = min(layout.column - 8, 76), layout.row_height - 3
    for box, y in layout.box_middles().items():
        if (points := sheet.points[box]) is not None:
            if box == newest:
                canvas.centre(plate(*size, 8, GOLD_PALE, INK), x, y + 0.5)
            canvas.text(str(points) if points else "×", (x, y), 25, INK if points else RED, BOLD, "centre")
        elif box in offered and (offer := worth(sheet, state.dice, box)):
            canvas.centre(plate(*size, 13, GREEN), x, y + 0.5)
            canvas.text(f"+{offer}", (x, y), 23, WHITE, BOLD, "centre")
        elif box in offered:
            canvas.text("+0", (x, y), SMALL, mix(FADED, PAPER, 0.2), REGULAR, "centre")


def _draw_bonuses(canvas: Canvas, layout: Layout, scene: KniffelScene, seat: int, x: float) -> None:
    state, sheet, room = scene.view.turn_of(seat), scene.view.sheets[seat], layout.column - 8
    at = x, layout.middle_of(UPPER)
    if sheet.upper_bonus:
        canvas.text(f"+{sheet.upper_bonus}", at, SMALL, GREEN, BLACK, "centre", room=room)
    elif sheet.bonus_in_reach:
        canvas.text(f"{sheet.upper}/{BONUS_FROM}", at, SMALL, FADED, REGULAR, "centre", room=room)
    else:
        canvas.text("×", at, 25, RED, BOLD, "centre")
    at = x, layout.middle_of(layout.rows - 1)
    if seat == state.seat and state.dice and earns_blub_bonus(sheet, state.dice):
        canvas.centre(plate(min(room, 76), layout.row_height - 3, 13, GREEN), *at)
        canvas.text(f"+{BLUB_BONUS}", at, SMALL, WHITE, BOLD, "centre", room=room - 4)
    elif sheet.extra_blubs:
        canvas.text(f"+{sheet.extra_blubs * BLUB_BONUS}", at, SMALL, GREEN, BLACK, "centre", room=room)


@lru_cache(maxsize=8)
def _empty_sheets(layout: Layout, _: Words) -> Image.Image:
    canvas = tabletop("Kniffel", WIDTH)
    _draw_grid(canvas, layout)
    _draw_labels(canvas, layout, _)
    return canvas.background("kniffel")


def _draw_sheets(canvas: Canvas, layout: Layout, scene: KniffelScene) -> None:
    width, foot = layout.column, layout.foot + _FOOT / 2 + 1
    for seat, sheet in enumerate(scene.view.sheets):
        x = layout.first_column + (seat + 0.5) * width
        if seat in scene.due + scene.winners:
            canvas.centre(plate(width - 6, _HEAD - 4, 10, GOLD), x, _TOP + _HEAD / 2 - 1)
            canvas.centre(plate(width - 6, _FOOT - 6, 10, GOLD), x, foot)
        canvas.centre(badge(seat, 24), x, _TOP + 15)
        canvas.text(scene.names[seat], (x, _TOP + 38), SMALL, INK, BOLD, "centre", room=width - 8)
        _draw_entries(canvas, layout, scene, seat, x)
        _draw_bonuses(canvas, layout, scene, seat, x)
        canvas.text(str(sheet.total), (x, foot), 28, INK, BLACK, "centre", room=width - 12)


def draw_overview(scene: KniffelScene) -> bytes:
    layout = Layout(scene.view.sheet.boxes, len(scene.names))
    canvas = Canvas(_empty_sheets(layout, scene.words))
    _draw_band(canvas, scene)
    _draw_sheets(canvas, layout, scene)
    return canvas.png("kniffel")
