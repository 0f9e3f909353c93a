"""The whole table: the school with a wide row for each player or, at the end, everybody's cards face up."""

from engines.icecool.school import FISH_DOORS
from engines.icecool.state import Hand
from render.canvas import Canvas
from render.icecool import sprites
from render.icecool.floorplan import SIDE
from render.icecool.names import DOOR_LETTERS, IcecoolScene, round_of, status
from render.icecool.picture import draw_school, stage
from render.icecool.sprites import NAVY, TYPE
from render.lettering import BLACK, BOLD
from render.pieces import crown, headline, lay_slab, tabletop
from render.theme import GOLD, GOLD_PALE, HEADER, INK, MARGIN, PAPER, WIDTH

_ROW, _GAP = 92, 8
_TEXT, _RIGHT = MARGIN + 76, WIDTH - MARGIN - 16


def _draw_hand(canvas: Canvas, hand: Hand, y: float) -> None:
    faces: list[int | None] = [*hand.values, *[None] * (hand.count - len(hand.values))]
    step = min(31, 480 / max(1, len(faces)))
    for index, value in enumerate(faces):
        canvas.centre(sprites.card(value), _TEXT + 14 + step * index, y)


def _draw_progress(canvas: Canvas, scene: IcecoolScene, seat: int, y: float) -> None:
    _ = scene.words
    board = scene.view.board
    if seat == board.catcher:
        for index, runner in enumerate(board.caught):
            canvas.centre(sprites.id_card(runner), _RIGHT - 17 - 38 * index, y)
        canvas.text(_("Catcher"), (_RIGHT - 38 * len(board.caught), y), TYPE, NAVY, BOLD, "right")
        return
    for index, door in enumerate(FISH_DOORS):
        fish = sprites.fish(seat, 58, DOOR_LETTERS[door], faded=door in board.fish[seat])
        canvas.centre(fish, _RIGHT - 192 + 60 * index, y)
    canvas.centre(sprites.id_card(seat, lost=seat in board.caught), _RIGHT - 17, y)


def _draw_row(canvas: Canvas, scene: IcecoolScene, seat: int, top: int) -> None:
    board, hand = scene.view.board, scene.view.hands[seat]
    lit = seat in (scene.winners or scene.due)
    lay_slab(canvas, (MARGIN, top, WIDTH - MARGIN, top + _ROW), GOLD_PALE if lit else PAPER)
    canvas.centre(sprites.penguin(seat, seat == board.catcher and not board.over, 1.2), MARGIN + 38, top + 56)
    canvas.text(scene.names[seat], (_TEXT, top + 24), 26, INK, BOLD, room=330)
    _draw_hand(canvas, hand, top + 64)
    if board.over:
        canvas.text(str(hand.points), (_RIGHT, top + _ROW / 2), 52, INK, BLACK, "right")
    else:
        _draw_progress(canvas, scene, seat, top + 26)


def _draw_winners(canvas: Canvas, scene: IcecoolScene, bottom: int) -> None:
    room = bottom - HEADER
    zoom = min((room - 48) / 78, 3.4)
    for index, seat in enumerate(scene.winners):
        x, y = WIDTH / 2 + 56 * zoom * (index - (len(scene.winners) - 1) / 2), bottom - 54 - 21 * zoom
        canvas.centre(sprites.penguin(seat, False, zoom, numbered=False), x, y)
        canvas.centre(crown(round(22 * zoom)), x, y - 36 * zoom)
    canvas.text(status(scene), (WIDTH / 2, bottom - 28), 34, GOLD, BLACK, "centre", room=WIDTH - 2 * MARGIN)


def overview(scene: IcecoolScene) -> Canvas:
    """At the end it has the board's size, so that the last flick's animation can lead up to it."""
    board, hands = scene.view.board, scene.view.hands
    rows, seats = board.players * (_ROW + _GAP), list(range(board.players))
    canvas = tabletop("ICECOOL", SIDE if board.over else HEADER + SIDE + rows)
    headline(canvas, round_of(scene))
    top = canvas.image.height - rows
    if board.over:
        seats.sort(key=lambda seat: (-hands[seat].points, -hands[seat].count))
        _draw_winners(canvas, scene, top)
    else:
        school = stage(scene)
        draw_school(school, scene, None, scale=False)
        canvas.image.paste(school.image, ((WIDTH - SIDE) // 2, HEADER))
    for place, seat in enumerate(seats):
        _draw_row(canvas, scene, seat, top + place * (_ROW + _GAP))
    return canvas
