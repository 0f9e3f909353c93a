"""The whole table: the school with a large card for each player or, at the end, everybody's cards face up."""

from engines.icecool.school import FISH_DOORS
from render.canvas import Canvas
from render.icecool import course, sprites
from render.icecool.names import DOOR_LETTERS, IcecoolScene, round_of, status
from render.icecool.picture import draw_school, stage, still
from render.icecool.pieces import draw_hand
from render.icecool.plan import CHAT
from render.icecool.sprites import NAVY
from render.lettering import BLACK, BOLD
from render.pieces import crown, headline, lay_slab, tabletop
from render.theme import FELT, FELT_DARK, GOLD, GOLD_PALE, HEADER, INK, MARGIN, PAPER, SMALL, WIDTH

_ROW, _GAP = 92, 8
_TEXT, _RIGHT = MARGIN + 76, WIDTH - MARGIN - 16
# The cards beside the school.
_LEFT, _WIDTH, _HEIGHT = 590, 232, 138


def _draw_progress(canvas: Canvas, scene: IcecoolScene, seat: int, y: float) -> None:
    _ = scene.words
    board = scene.view.board
    if seat == board.catcher:
        room = _WIDTH - 24 - 38 * len(board.caught)
        canvas.text(_("Catcher"), (_LEFT + 12, y), SMALL, NAVY, BOLD, room=room)
        for index, runner in enumerate(board.caught):
            canvas.centre(sprites.id_card(runner), _LEFT + _WIDTH - 26 - 38 * index, y)
        return
    for index, door in enumerate(FISH_DOORS):
        fish = sprites.fish(seat, 58, DOOR_LETTERS[door], faded=door in board.fish[seat])
        canvas.centre(fish, _LEFT + 37 + 59 * index, y)
    canvas.centre(sprites.id_card(seat, lost=seat in board.caught), _LEFT + _WIDTH - 26, y)


def _running(scene: IcecoolScene) -> Canvas:
    board, school = scene.view.board, stage(CHAT, scene)
    draw_school(school, CHAT, scene, None, {})
    canvas = Canvas.blank(_LEFT + _WIDTH + 10, HEADER + school.image.height, FELT)
    canvas.image.paste(school.image, (0, HEADER))
    canvas.fill((0, 0, canvas.image.width, HEADER), FELT_DARK)
    canvas.text("ICECOOL", (MARGIN + 4, HEADER / 2), 34, GOLD, BLACK)
    canvas.text(round_of(scene), (_LEFT + _WIDTH - 8, HEADER / 2), 30, PAPER, BOLD, "right")
    for seat, hand in enumerate(scene.view.hands):
        top = HEADER + 10 + seat * (_HEIGHT + _GAP)
        lay_slab(
            canvas, (_LEFT, top, _LEFT + _WIDTH, top + _HEIGHT), GOLD_PALE if seat in scene.due else PAPER
        )
        canvas.centre(sprites.penguin(seat, seat == board.catcher, 1.2), _LEFT + 36, top + 60)
        canvas.text(scene.names[seat], (_LEFT + 68, top + 26), 28, INK, BOLD, room=_WIDTH - 76)
        draw_hand(canvas, hand, (_LEFT + 70, top + 68), _WIDTH - 124)
        canvas.text(f"×{hand.count}", (_LEFT + _WIDTH - 8, top + 68), SMALL, INK, BOLD, "right")
        _draw_progress(canvas, scene, seat, top + 114)
    return canvas


def _draw_winners(canvas: Canvas, scene: IcecoolScene, bottom: int) -> None:
    room = bottom - HEADER
    zoom = min((room - 48) / 78, 3.4)
    for index, seat in enumerate(scene.winners):
        x, y = WIDTH / 2 + 56 * zoom * (index - (len(scene.winners) - 1) / 2), bottom - 54 - 21 * zoom
        canvas.centre(sprites.penguin(seat, False, zoom, numbered=False), x, y)
        canvas.centre(crown(round(22 * zoom)), x, y - 36 * zoom)
    canvas.text(status(scene), (WIDTH / 2, bottom - 28), 34, GOLD, BLACK, "centre", room=WIDTH - 2 * MARGIN)


def _result(scene: IcecoolScene) -> Canvas:
    """It has the board's size, so that the last flick's animation can lead up to it."""
    hands, canvas = scene.view.hands, tabletop("ICECOOL", CHAT.size[1])
    headline(canvas, round_of(scene))
    top = canvas.image.height - len(hands) * (_ROW + _GAP)
    _draw_winners(canvas, scene, top)
    for seat, hand in sorted(enumerate(hands), key=lambda pair: (-pair[1].points, -pair[1].count)):
        lay_slab(
            canvas, (MARGIN, top, WIDTH - MARGIN, top + _ROW), GOLD_PALE if seat in scene.winners else PAPER
        )
        canvas.centre(sprites.penguin(seat, False, 1.2), MARGIN + 38, top + 56)
        canvas.text(scene.names[seat], (_TEXT, top + 24), 26, INK, BOLD, room=330)
        draw_hand(canvas, hand, (_TEXT, top + 64), 500)
        canvas.text(str(hand.points), (_RIGHT, top + _ROW / 2), 52, INK, BLACK, "right")
        top += _ROW + _GAP
    return canvas


def overview(scene: IcecoolScene) -> Canvas:
    board = scene.view.board
    if board.alone:
        return course.result(scene) if board.over else still(scene, None)
    return _result(scene) if board.over else _running(scene)
