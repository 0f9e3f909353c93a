"""The pool, the dice, and everyone's unfolded cube under their place in the race."""

from engines.cube.net import OPPOSITE, Net, card_of
from render.canvas import Canvas, plate
from render.cube import art
from render.cube.background import TRAY_WIDTH, background
from render.cube.layout import NET_WIDTH, PLATE_HEIGHT, POOL_HEIGHT, Layout
from render.cube.names import CubeScene, Focus, caption, round_of, touched
from render.lettering import BLACK, BOLD
from render.pieces import badge, crown, dashed_ring, die, headline
from render.theme import FELT, FELT_DARK, FELT_LIGHT, GOLD, INK, PAPER, SEATS, SMALL, WHITE, mix

_TRAY_ROOM = TRAY_WIDTH - 16


def _draw_pool(canvas: Canvas, scene: CubeScene, layout: Layout) -> None:
    state = scene.view
    for colour, stones in enumerate(state.pool):
        left, top = layout.bowl(colour)
        if state.phase == "double" and colour == state.colour:
            canvas.put(plate(art.CARD_WIDTH, POOL_HEIGHT, 12, None, GOLD, 3), left, top)
        canvas.put(art.emblem(colour, gone=not stones), left + 10, top + 5)
        canvas.text(f"×{stones}", (left + 57, top + 27), 26, WHITE if stones else FELT_LIGHT, BLACK, room=50)


def _draw_race(canvas: Canvas, scene: CubeScene, layout: Layout, place: int, seat: int) -> None:
    """Finished rounds fill the bar solidly, and this round's points in stripes."""
    state, (left, top) = scene.view, layout.plate(place)
    left, top, length = left + 44, top + PLATE_HEIGHT - 12, NET_WIDTH - 76
    # A game of one round has no target to speak of, so its bars compare the players.
    goal = state.target if state.target > 1 else max(*map(state.standing, range(len(state.nets))), 1)
    banked, reached = (
        length * min(points, goal) // goal for points in (state.totals[seat], state.standing(seat))
    )
    canvas.fill((left, top, left + length, top + 8), WHITE)
    canvas.fill((left, top, left + reached, top + 8), SEATS[seat])
    for x in range(left + banked + 1, left + reached - 1, 7):
        canvas.fill((x, top, x + 2, top + 8), mix(SEATS[seat], WHITE, 0.6))
    if state.target > 1:
        canvas.put(art.flag(), left + length + 2, top - 24)


def _draw_player(canvas: Canvas, scene: CubeScene, layout: Layout, place: int, seat: int) -> None:
    _ = scene.words
    state, (left, top) = scene.view, layout.plate(place)
    lit = seat in scene.due + scene.winners
    canvas.put(plate(NET_WIDTH, PLATE_HEIGHT, 10, GOLD if lit else mix(PAPER, FELT, 0.2)), left, top)
    canvas.centre(badge(seat, 32), left + 22, top + PLATE_HEIGHT / 2)
    right = left + NET_WIDTH - 32
    used = canvas.text(str(state.standing(seat)), (right, top + 16), 26, INK, BLACK, "right")
    name = f"» {scene.names[seat]}" if seat in scene.due else scene.names[seat]
    canvas.text(name, (left + 43, top + 15), 23, INK, BOLD, room=NET_WIDTH - 88 - used)
    _draw_race(canvas, scene, layout, place, seat)
    points = state.nets[seat].points
    corners = [(2, _("This round"), f"+{points}")]
    if state.round > 1:
        corners.append((0, _("Before"), str(state.standing(seat) - points)))
    for across, label, value in corners:
        x, y = layout.cell(place, across, 0)
        x, y = x + art.CARD_WIDTH // 2, y + layout.step // 2
        canvas.text(label, (x, y - 22), SMALL, FELT_LIGHT, align="centre", room=art.CARD_WIDTH - 8)
        canvas.text(value, (x, y + 12), 34, WHITE, BLACK, "centre")


def _draw_stones(canvas: Canvas, net: Net, layout: Layout, place: int) -> None:
    for field in net.occupied():
        if points := net.points_on(field):
            sprite = art.matching_stone(card_of(field), points, min(layout.row, 32))
        else:
            sprite = art.wrong_stone(OPPOSITE[card_of(field)], layout.row + 2)
        canvas.centre(sprite, *layout.field(place, field))


def _draw_marks(canvas: Canvas, scene: CubeScene, layout: Layout, place: int, seat: int) -> None:
    emptied = dashed_ring(layout.row + 2, INK, dashes=8, width=2.6)
    for field in (field for owner, field in touched(scene) if owner == seat):
        mark = art.frame(layout.row) if scene.view.nets[seat].holds(field) else emptied
        canvas.centre(mark, *layout.field(place, field))


def _draw_tray(canvas: Canvas, scene: CubeScene, layout: Layout) -> None:
    state, (x, y) = scene.view, layout.clearing(0)
    who, what = caption(scene)
    canvas.text(who, (x, y - 68), 23, WHITE, BOLD, "centre", _TRAY_ROOM)
    canvas.text(what, (x, y + 68), 23, GOLD, BOLD, "centre", _TRAY_ROOM)
    if scene.winners:
        canvas.centre(crown(92), x, y)
        return
    for side, face in zip((-1, 1), state.dice or (0, 0), strict=True):
        canvas.centre(die(face, 84) if face else die(0, 84, FELT_DARK, rim=FELT_LIGHT), x + 49 * side, y)


def _seats_shown(scene: CubeScene, focus: Focus | None) -> list[int]:
    """With a seat picked, two nets are enough, and leave the phone room for the buttons."""
    seats = list(range(len(scene.names)))
    if focus is None:
        return seats
    return sorted(sorted(seats, key=lambda seat: seat not in (focus.owner, scene.view.seat))[:2])


def draw(scene: CubeScene, focus: Focus | None = None) -> bytes:
    seats = _seats_shown(scene, focus)
    layout = Layout(len(seats))
    canvas = Canvas(background(layout, scene.words))
    headline(canvas, round_of(scene))
    _draw_pool(canvas, scene, layout)
    for place, seat in enumerate(seats):
        _draw_player(canvas, scene, layout, place, seat)
        _draw_marks(canvas, scene, layout, place, seat)
        if focus and focus.owner == seat and focus.source is not None:
            canvas.centre(art.frame(layout.row, picked=True), *layout.field(place, focus.source))
        _draw_stones(canvas, scene.view.nets[seat], layout, place)
    _draw_tray(canvas, scene, layout)
    return canvas.png("cube")
