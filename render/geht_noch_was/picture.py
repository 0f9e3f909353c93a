"""The pictures: the dice above one player's ladder, above everyone's panes, or above the whole table."""

from functools import lru_cache

from PIL import Image

from engines.geht_noch_was.cards import BLUE_DICE, DICE, DiceColour
from engines.geht_noch_was.ladder import TOP
from render.canvas import Canvas, plate
from render.geht_noch_was.cards import coloured_die
from render.geht_noch_was.choices import Choices, Seats
from render.geht_noch_was.ladder import Drawing, Layout
from render.geht_noch_was.markers import TYPE
from render.geht_noch_was.names import LadderScene, dice_in_play, moment_of, points_of
from render.geht_noch_was.panes import PANE, QUARTER_HEIGHT, draw_legend, draw_pane
from render.geht_noch_was.plates import HEAD, name_plate, rival
from render.geht_noch_was.sidebar import Sidebar
from render.lettering import BLACK, BOLD
from render.pieces import crown, headline, tabletop
from render.theme import FELT, FELT_DARK, GOLD, HEADER, PAPER, WHITE, WIDTH

TITLE = "Geht noch was?"
_PALETTE = "geht-noch-was"
_HEIGHT, _TRAY, _GAP = 600, 80, 5
_ALONE, _WITH_RIVALS = Layout(478, 95, 82, 90, 50), Layout(478, 86, 80, 90, 50)
_WIDE, _NARROW = Layout(710, 104, 82, 92, 58, detailed=True), Layout(PANE, 84, 60, 62, 40, detailed=True)


@lru_cache(maxsize=14)
def _idle_die(colour: DiceColour, face: int) -> Image.Image:
    sprite = coloured_die(colour, face, 66, flat=False).copy()
    sprite.putalpha(sprite.getchannel("A").point(lambda alpha: alpha * 0.55))
    return sprite


def _draw_dice(canvas: Canvas, scene: LadderScene, left: int, top: int) -> None:
    """Between two rounds, the last throw lies there dimmed."""
    dice = scene.view.dice or (0,) * DICE
    colours: tuple[tuple[DiceColour, slice], ...] = (
        ("blue", slice(BLUE_DICE)),
        ("red", slice(BLUE_DICE, DICE)),
    )
    in_play = dice_in_play(scene.view)
    for colour, part in colours:
        for face in sorted(dice[part]):
            canvas.put(
                coloured_die(colour, face, 66, flat=False) if in_play else _idle_die(colour, face), left, top
            )
            left += 72
        left += 12


def _table(scene: LadderScene) -> Canvas:
    canvas = Canvas.blank(WIDTH, _HEIGHT, FELT)
    canvas.fill((0, 0, WIDTH, _TRAY - 4), FELT_DARK)
    _draw_dice(canvas, scene, 8, 5)
    round, doing = moment_of(scene)
    canvas.text(round, (WIDTH - 10, 22), TYPE, PAPER, BOLD, "right", 176)
    canvas.text(doing, (WIDTH - 10, 53), 26, GOLD, BLACK, "right", 176)
    return canvas


def draw_own(scene: LadderScene, seat: int, choices: Choices, *, rivals: bool) -> bytes:
    others = [other for other in range(len(scene.names)) if other != seat and rivals]
    canvas, layout = _table(scene), _WITH_RIVALS if others else _ALONE
    bottom = _TRAY + HEAD + TOP * layout.row
    name_plate(canvas, scene, seat, _GAP, _TRAY, layout.width)
    Drawing(canvas, scene, seat, choices, layout, _GAP, _TRAY + HEAD).draw()
    Sidebar(canvas, scene, seat, choices, (layout.width + 2 * _GAP, _TRAY, WIDTH - _GAP, bottom)).draw()
    for at, other in enumerate(others):
        pitch = (WIDTH - _GAP) // len(others)
        rival(canvas, scene, other, _GAP + pitch * at, bottom + 7, pitch - _GAP)
    return canvas.png(_PALETTE)


def _corner(seat: int, top: int, height: int) -> tuple[int, int]:
    return _GAP + seat % 2 * (PANE + _GAP + 1), top + seat // 2 * (height + _GAP)


def draw_shared(scene: LadderScene, seats: Seats) -> bytes:
    canvas = _table(scene)
    for seat, choices in seats.items():
        draw_pane(canvas, scene, seat, choices, *_corner(seat, _TRAY, QUARTER_HEIGHT))
    if len(seats) == 3:
        draw_legend(canvas, scene, *_corner(3, _TRAY, QUARTER_HEIGHT))
    return canvas.png(_PALETTE)


def _draw_winners(canvas: Canvas, scene: LadderScene, y: int) -> None:
    _ = scene.words
    names = _.listed(scene.names[seat] for seat in scene.winners)
    width = canvas.text(names, (WIDTH / 2, y - 15), 40, WHITE, BLACK, "centre", room=WIDTH - 170)
    for side in (-1, 1):
        canvas.centre(crown(56), (WIDTH + side * (max(width, 160) + 84)) / 2, y - 4)
    points = points_of(scene.view.ladders[scene.winners[0]].score, _)
    canvas.text(points, (WIDTH / 2, y + 25), 26, GOLD, BOLD, "centre")


def draw_overview(scene: LadderScene, seats: Seats) -> bytes:
    layout, top = _WIDE if len(seats) == 1 else _NARROW, HEADER + 92
    height = HEAD + TOP * layout.row
    canvas = tabletop(TITLE, top + (len(seats) + 1) // 2 * (height + _GAP))
    round, doing = moment_of(scene)
    headline(canvas, f"{round} · {doing}" if scene.due else doing)
    if scene.winners:
        _draw_winners(canvas, scene, HEADER + 46)
    else:
        canvas.put(plate(530, 80, 16, FELT_DARK), 95, HEADER + 6)
        _draw_dice(canvas, scene, 105, HEADER + 13)
    for seat, choices in seats.items():
        left, upper = _corner(seat, top, height)
        if seat == 2 and len(seats) == 3:
            left = (WIDTH - PANE) // 2
        name_plate(canvas, scene, seat, left, upper, layout.width)
        Drawing(canvas, scene, seat, choices, layout, left, upper + HEAD).draw()
    return canvas.png(_PALETTE)
