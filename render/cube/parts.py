"""What CUBE's pictures share: a card with its stones, the unfolded cube, a name plate, the dice."""

from collections.abc import Collection
from dataclasses import dataclass

from engines.cube.net import NUMBERS, OPPOSITE, Colour, Field, Net, field_at, number_of
from engines.cube.state import State
from render import theme
from render.canvas import Canvas, Point, plate
from render.cube import art
from render.cube.art import PINK, Size
from render.cube.names import CubeScene
from render.lettering import BLACK, BOLD
from render.pieces import badge, crown, dashed_ring, die
from render.scene import N_, Words
from render.theme import FELT, FELT_DARK, FELT_LIGHT, GOLD, INK, PAPER, SEATS, SMALL, WHITE, mix

# Of every picture that is shown while someone decides.
HEIGHT = 600
GAP = 2
# Column and row of each card in the unfolded cube.
UNFOLDED = ((1, 0), (1, 1), (1, 2), (1, 3), (0, 1), (2, 1))
# The same where room is short: each card lies above or below its opposite.
PAIRED = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (2, 1))
Places = tuple[tuple[int, int], ...]
_THROWS = (
    ("3–9", N_("Place the stone there")),
    (N_("Double"), N_("The sum, or 2 stones")),
    ("10", N_("Move 2 rival stones")),
    ("11", N_("Remove 2 rival stones")),
    ("12", N_("Move or remove any 2")),
)


@dataclass(frozen=True)
class Marks:
    """The fields of one net that stand out: in gold, or with a broken ring if empty, and in pink."""

    changed: Collection[Field] = ()
    aimed: Collection[Field] = ()


def fields_of(seat: int, places: Collection[tuple[int, Field]]) -> set[Field]:
    return {field for owner, field in places if owner == seat}


def cell(corner: tuple[int, int], size: Size, across: int, down: int) -> tuple[int, int]:
    return corner[0] + across * (size.width + GAP), corner[1] + down * (size.height + GAP)


def draw_stones(
    canvas: Canvas, corner: Point, size: Size, card: Colour, net: Net, marks: Marks, inset: int = 0
) -> None:
    """On a card that has been drawn at that corner."""
    stone = min(size.row, size.column) - 2 * inset
    fields = {
        field_at(card, number): (corner[0] + size.centre(number)[0], corner[1] + size.centre(number)[1])
        for number in NUMBERS
    }
    for field, at in fields.items():
        if field in marks.aimed:
            canvas.centre(art.frame(size, PINK, 14 if net.holds(field) else 4), *at)
            if not net.holds(field):
                canvas.text(str(number_of(field)), at, SMALL, INK, BLACK, "centre")
        elif field in marks.changed:
            ring = dashed_ring(stone + 2, INK, dashes=8, width=2.6)
            canvas.centre(art.frame(size, GOLD) if net.holds(field) else ring, *at)
    for field, at in fields.items():
        if points := net.points_on(field):
            canvas.centre(art.matching_stone(card, points, stone), *at)
        elif net.holds(field):
            canvas.centre(art.wrong_stone(OPPOSITE[card], stone + 2), *at)


def draw_cards(
    canvas: Canvas, corner: tuple[int, int], size: Size, _: Words, places: Places = UNFOLDED
) -> None:
    for colour, place in enumerate(places):
        canvas.put(art.card(colour, size, _), *cell(corner, size, *place))


def draw_net(
    canvas: Canvas, corner: tuple[int, int], size: Size, net: Net, marks: Marks, places: Places = UNFOLDED
) -> None:
    for colour, place in enumerate(places):
        draw_stones(canvas, cell(corner, size, *place), size, colour, net, marks)


def draw_bar(
    canvas: Canvas, state: State, seat: int, left: int, top: int, right: int, track: theme.Colour = WHITE
) -> None:
    """Finished rounds fill it solidly, and this round's points in stripes."""
    # A game of one round has no target to speak of, so its bars compare the players.
    goal = state.target if state.target > 1 else max(*map(state.standing, range(len(state.nets))), 1)
    banked, reached = (
        (right - left) * min(points, goal) // goal for points in (state.totals[seat], state.standing(seat))
    )
    paint = SEATS[seat] if track == WHITE else WHITE
    canvas.fill((left, top, right, top + 8), track)
    canvas.fill((left, top, left + reached, top + 8), paint)
    for x in range(left + banked + 1, left + reached - 1, 7):
        canvas.fill((x, top, x + 2, top + 8), mix(paint, track, 0.6))


def draw_plate(
    canvas: Canvas, scene: CubeScene, seat: int, rect: tuple[int, int, int, int], note: str = ""
) -> None:
    """Name and total over a bar. The note stands before the total."""
    state, (left, top, width, height) = scene.view, rect
    lit, middle, racing = seat in scene.due + scene.winners, top + height // 2, state.target > 1
    canvas.put(plate(width, height, 10, GOLD if lit else mix(PAPER, FELT, 0.2)), left, top)
    canvas.centre(crown(36) if seat in scene.winners else badge(seat, 36), left + 23, middle)
    left, right = left + 47, left + width - (32 if racing else 10)
    used = canvas.text(str(state.standing(seat)), (right, middle - 7), 26, INK, BLACK, "right")
    if note:
        used += 5 + canvas.text(note, (right - used - 5, middle - 7), SMALL, INK, align="right")
    canvas.text(scene.names[seat], (left - 1, middle - 7), 23, INK, BOLD, room=right - left - used - 6)
    draw_bar(canvas, state, seat, left, middle + 10, right)
    if racing:
        canvas.put(art.flag(), right + 2, middle - 14)


def dice_places(centre: Point, size: int, *, stacked: bool = False) -> list[Point]:
    steps = -size * 0.56, size * 0.56
    return [(centre[0] + step * (not stacked), centre[1] + step * stacked) for step in steps]


def draw_dice(
    canvas: Canvas, dice: tuple[int, ...], centre: Point, size: int, *, stacked: bool = False
) -> None:
    for at, face in zip(dice_places(centre, size, stacked=stacked), dice or (0, 0), strict=True):
        canvas.centre(die(face, size) if face else die(0, size, FELT_DARK, rim=FELT_LIGHT), *at)


def draw_key(canvas: Canvas, first: Point, second: Point, room: int, _: Words) -> None:
    entries = (
        (first, art.matching_stone(0, 7, 32), _("7 points")),
        (second, art.wrong_stone(2, 34), _("0 points")),
    )
    for (x, y), stone, text in entries:
        canvas.centre(stone, x + 16, y)
        canvas.text(text, (x + 38, y), SMALL, FELT_LIGHT, room=room - 38)


def draw_throws(canvas: Canvas, first: Point, step: int, room: int, _: Words) -> None:
    """What the dice do."""
    for index, (throw, meaning) in enumerate(_THROWS):
        x, y = first[0], first[1] + step * index
        canvas.text(_(throw), (x, y), SMALL, GOLD, BLACK, room=66)
        canvas.text(_(meaning), (x + 72, y), SMALL, PAPER, room=room - 72)
