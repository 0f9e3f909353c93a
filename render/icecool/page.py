"""The touch table's picture: the players above a large school, and below it one seat's cards."""

from functools import cache

from PIL import Image

from engines.icecool.course import POINTS_A_FISH
from engines.icecool.moves import Flick
from engines.icecool.rules import can_line
from engines.icecool.school import KITCHEN, RED_LINES, ROOMS, Area, ahead
from render.canvas import Canvas, Pen, plate
from render.icecool.names import IcecoolScene, status
from render.icecool.picture import draw_school, stage
from render.icecool.pieces import draw_hand
from render.icecool.plan import PAGE
from render.icecool.roster import Roster, draw_row, roster_of
from render.lettering import BLACK, BOLD
from render.scene import Words
from render.spots import Box
from render.theme import FELT_DARK, FELT_LIGHT, GOLD, INK, PAPER, SMALL, WIDTH


def _box(area: Area) -> Box:
    (left, top), (right, bottom) = PAGE.pixel((area.left, area.top)), PAGE.pixel((area.right, area.bottom))
    return round(left), round(top), round(right), round(bottom)


_RINGS: dict[float, str] = {power: str(power) for power in (10, 20, 30, 45, 60)}
_TRAY, _BOTTOM, _TEXT = 750, PAGE.size[1], 170
# The radius within which a finger takes hold of the penguin. At the lowest wall it just clears the tray.
GRIP = 45
KITCHEN_BOX = _box(ROOMS[KITCHEN])
CARDS_BOX: Box = (_TEXT, _TRAY + 14, _TEXT + 300, _BOTTOM - 10)
LINE_BOX: Box = (WIDTH - 170, _TRAY, WIDTH, _BOTTOM)


@cache
def _glow() -> Image.Image:
    """A ring, so that a wall or a door right beside the penguin stays in view."""
    pen, middle = Pen(2 * GRIP + 24, 2 * GRIP + 24), GRIP + 12
    pen.disc((middle, middle), middle, None, (*GOLD, 110), 7)
    pen.disc((middle, middle), GRIP + 6, None, GOLD, 8)
    return pen.done()


def framed(scene: IcecoolScene, roster: Roster) -> Canvas:
    """The empty school between the players and the tray, which has the round in its corner."""
    canvas = stage(PAGE, scene)
    draw_row(canvas, roster, scene.words)
    canvas.fill((0, _TRAY, WIDTH, _BOTTOM), FELT_DARK)
    for text, y, colour in zip(roster.heading, (28, 62), (PAPER, FELT_LIGHT), strict=False):
        canvas.text(text, (14, _TRAY + y), 24, colour, BOLD, room=_TEXT - 28)
    return canvas


def draw_caption(canvas: Canvas, first: str, second: str = "") -> None:
    for text, y, colour in ((first, 28, GOLD), (second, 62, PAPER)):
        canvas.text(text, (_TEXT, _TRAY + y), 24, colour, BOLD, room=WIDTH - _TEXT - 14)


def _draw_cards(canvas: Canvas, scene: IcecoolScene, seat: int, right: int) -> None:
    _ = scene.words
    hand, room = scene.view.hands[seat], right - _TEXT - 8
    if hand.hidden is None:
        title = _("Cards of {name}", name=scene.names[seat])
    else:
        title = _.plural("Your cards: {count} point", "Your cards: {count} points", hand.points)
    if hand.turned:
        title += f" · {_('{turned} turned up', turned=hand.turned)}"
    canvas.text(title, (_TEXT, _TRAY + 28), 24, GOLD, BOLD, room=room)
    draw_hand(canvas, hand, (_TEXT, _TRAY + 65), room)
    if not hand.count:
        canvas.text(_("Fish and IDs earn cards."), (_TEXT, _TRAY + 62), SMALL, FELT_LIGHT, room=room)


def _draw_line_button(canvas: Canvas, _: Words) -> None:
    left, top, right, bottom = LINE_BOX
    canvas.put(plate(right - left - 12, bottom - top - 12, 14, GOLD, PAPER), left + 6, top + 6)
    middle, room = (left + right) / 2, right - left - 28
    canvas.text(_("Line"), (middle, top + 31), 28, INK, BLACK, "centre", room=room)
    canvas.text(_("off the wall"), (middle, top + 61), SMALL, INK, BOLD, "centre", room=room)


def draw(scene: IcecoolScene, seat: int | None, aim: Flick | None) -> Canvas:
    """Gold marks what this seat can touch, but not for others who look at its board."""
    _ = scene.words
    board, canvas = scene.view.board, framed(scene, roster_of(scene))
    acting = seat in scene.due and scene.view.hands[board.seat].hidden is not None
    placing, flicking = acting and board.placing, acting and not board.placing
    off_line = flicking and can_line(board, board.seat)
    if seat is None:
        draw_caption(canvas, status(scene))
    elif board.alone:
        draw_caption(
            canvas, _("{points} points for each fish", points=POINTS_A_FISH), _("1 for each flick left")
        )
    else:
        _draw_cards(canvas, scene, seat, LINE_BOX[0] if off_line else WIDTH)
    if off_line:
        _draw_line_button(canvas, _)
    left, top, right, bottom = _box(RED_LINES[KITCHEN])
    if placing:
        canvas.put(plate(right - left + 12, bottom - top + 12, 10, (*GOLD, 90), GOLD, 6), left - 6, top - 6)
    if flicking:
        canvas.centre(_glow(), *PAGE.pixel(board.start(board.seat)))
    labels = draw_school(canvas, PAGE, scene, aim, _RINGS if flicking else {})
    if placing:
        places = [(left + x, top + y) for y in (60, 30, 135) for x in (140, 90, 230)]
        labels.write(_("Tap a spot"), places, GOLD, INK)
    if flicking:
        x, y = PAGE.pixel(board.start(board.seat))
        labels.avoid([(x, y)], *_glow().size, 8)
        around = (ahead((0, 0), angle, 1) for angle in (180, 0, 90, 270))
        labels.write(_("Pull back"), [(x + 144 * dx, y + 80 * dy) for dx, dy in around], GOLD, INK)
    return canvas
