"""The pictures: the dice above one player's ladder, above everyone's panes, or above the whole table."""

from functools import lru_cache

from PIL import Image

from engines.geht_noch_was.cards import BLUE_DICE, DICE, DiceColour
from engines.geht_noch_was.ladder import TOP
from render.canvas import Canvas, plate, translucent
from render.geht_noch_was.cards import coloured_die
from render.geht_noch_was.choices import Choices, Seats
from render.geht_noch_was.ladder import GAP, Drawing, Layout
from render.geht_noch_was.names import LadderScene, dice_in_play, moment_of, points_of
from render.geht_noch_was.panes import PANE, QUARTER_HEIGHT, draw_legend, draw_pane
from render.geht_noch_was.plates import HEAD, name_plate, rival
from render.geht_noch_was.sidebar import Sidebar
from render.lettering import BLACK, BOLD
from render.pieces import crown, headline, tabletop
from render.spots import Box
from render.theme import FELT, FELT_DARK, GOLD, HEADER, PAPER, SMALL, WHITE, WIDTH

TITLE = "Geht noch was?"
PALETTE = "geht-noch-was"
TRAY = 80
OWN_TOP = TRAY + HEAD
_HEIGHT, _WINNERS, _DIE = 600, 92, 66
ALONE, _WITH_RIVALS = Layout(478, 95, 82, 90, 50), Layout(478, 86, 80, 90, 50)
_WIDE, _NARROW = Layout(710, 104, 82, 92, 58, detailed=True), Layout(PANE, 84, 60, 62, 40, detailed=True)
_QUARTER, _FINAL_QUARTER = (
    Layout(434, 72, 62, 76, 44, detailed=True),
    Layout(400, 64, 60, 68, 44, detailed=True),
)


@lru_cache(maxsize=14)
def _idle_die(colour: DiceColour, face: int) -> Image.Image:
    return translucent(coloured_die(colour, face, _DIE, flat=False), 0.55)


def dice_boxes(left: int = 8, top: int = 5) -> list[Box]:
    lefts = (left + 72 * at + 12 * (at >= BLUE_DICE) for at in range(DICE))
    return [(x, top, x + _DIE, top + _DIE) for x in lefts]


def _draw_dice(canvas: Canvas, scene: LadderScene, boxes: list[Box]) -> None:
    """Between two rounds, the last throw lies there dimmed."""
    dice, in_play = scene.view.dice or (0,) * DICE, dice_in_play(scene.view)
    for at, face in enumerate((*sorted(dice[:BLUE_DICE]), *sorted(dice[BLUE_DICE:]))):
        colour: DiceColour = "blue" if at < BLUE_DICE else "red"
        sprite = coloured_die(colour, face, _DIE, flat=False) if in_play else _idle_die(colour, face)
        canvas.put(sprite, *boxes[at][:2])


def table(scene: LadderScene, height: int = _HEIGHT, width: int = WIDTH) -> Canvas:
    """The felt, with the dice and the round at its top."""
    canvas = Canvas.blank(width, height, FELT)
    canvas.fill((0, 0, width, TRAY - 4), FELT_DARK)
    _draw_dice(canvas, scene, dice_boxes())
    round, doing = moment_of(scene)
    canvas.text(round, (width - 10, 22), SMALL, PAPER, BOLD, "right", width - 544)
    canvas.text(doing, (width - 10, 53), 26, GOLD, BLACK, "right", width - 544)
    return canvas


def draw_rivals(canvas: Canvas, scene: LadderScene, others: list[int], top: int) -> None:
    for at, other in enumerate(others):
        pitch = (WIDTH - GAP) // len(others)
        rival(canvas, scene, other, GAP + pitch * at, top, pitch - GAP)


def sidebar_box(upper: int, lower: int) -> Box:
    """A band across a solo player's sidebar. Negative heights count from its foot."""
    edge = OWN_TOP + TOP * ALONE.row if upper < 0 else TRAY
    return ALONE.width + 2 * GAP, edge + upper, WIDTH - GAP, edge + lower


def draw_own(scene: LadderScene, seat: int, choices: Choices, *, rivals: bool) -> bytes:
    others = [other for other in range(len(scene.names)) if other != seat and rivals]
    canvas, layout = table(scene), _WITH_RIVALS if others else ALONE
    bottom = OWN_TOP + TOP * layout.row
    name_plate(canvas, scene, seat, GAP, TRAY, layout.width)
    Drawing(canvas, scene, seat, choices, layout, GAP, OWN_TOP).draw()
    Sidebar(canvas, scene, seat, choices, (layout.width + 2 * GAP, TRAY, WIDTH - GAP, bottom)).draw()
    draw_rivals(canvas, scene, others, bottom + 7)
    return canvas.png(PALETTE)


def _corner(seat: int, top: int, height: int, width: int = PANE) -> tuple[int, int]:
    return GAP + seat % 2 * (width + GAP + 1), top + seat // 2 * (height + GAP)


def draw_shared(scene: LadderScene, seats: Seats) -> bytes:
    canvas = table(scene)
    for seat, choices in seats.items():
        draw_pane(canvas, scene, seat, choices, *_corner(seat, TRAY, QUARTER_HEIGHT))
    if len(seats) == 3:
        draw_legend(canvas, scene, *_corner(3, TRAY, QUARTER_HEIGHT))
    return canvas.png(PALETTE)


def _draw_winners(canvas: Canvas, scene: LadderScene, y: int) -> None:
    _ = scene.words
    middle = canvas.image.width / 2
    names = _.listed(scene.names[seat] for seat in scene.winners)
    width = canvas.text(names, (middle, y - 15), 40, WHITE, BLACK, "centre", room=WIDTH - 170)
    for side in (-1, 1):
        canvas.centre(crown(56), middle + side * (max(width, 160) + 84) / 2, y - 4)
    points = points_of(scene.view.ladders[scene.winners[0]].score, _)
    canvas.text(points, (middle, y + 25), 26, GOLD, BOLD, "centre")


def _overview_top(scene: LadderScene, height: int) -> Canvas:
    canvas, (round, doing) = tabletop(TITLE, height), moment_of(scene)
    headline(canvas, f"{round} · {doing}" if scene.due else doing)
    if scene.winners:
        _draw_winners(canvas, scene, HEADER + 46)
    else:
        canvas.put(plate(530, 80, 16, FELT_DARK), 95, HEADER + 6)
        _draw_dice(canvas, scene, dice_boxes(105, HEADER + 13))
    return canvas


def draw_overview(scene: LadderScene, seats: Seats) -> bytes:
    """Two rows of ladders make a square, which has no room for the title."""
    if len(seats) <= 2:
        layout, top = _WIDE if len(seats) == 1 else _NARROW, HEADER + _WINNERS
        canvas = _overview_top(scene, top + HEAD + TOP * layout.row + GAP)
    else:
        layout, top = (_FINAL_QUARTER, _WINNERS) if scene.winners else (_QUARTER, TRAY)
        side = 2 * layout.width + 3 * GAP + 1
        canvas = Canvas.blank(side, side, FELT) if scene.winners else table(scene, side, side)
        if scene.winners:
            _draw_winners(canvas, scene, _WINNERS // 2)
    for seat, choices in seats.items():
        left, upper = _corner(seat, top, HEAD + TOP * layout.row, layout.width)
        if seat == 2 and len(seats) == 3:
            left = (canvas.image.width - layout.width) // 2
        name_plate(canvas, scene, seat, left, upper, layout.width)
        Drawing(canvas, scene, seat, choices, layout, left, upper + HEAD).draw()
    return canvas.png(PALETTE)
