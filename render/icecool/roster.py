"""A card for each player below the school: role, fish, IDs and fish cards."""

from functools import cache

from PIL import Image

from engines.icecool.school import FISH_DOORS
from engines.icecool.state import Hand
from render.canvas import Canvas, plate
from render.icecool import sprites
from render.icecool.floorplan import BOTTOM
from render.icecool.names import DOOR_LETTERS, IcecoolScene
from render.lettering import BLACK, BOLD
from render.pieces import crown
from render.theme import FADED, FELT, GOLD, GOLD_PALE, GREEN, INK, MARGIN, PAPER, RED, SMALL, WIDTH

_GAP, _HEIGHT = 8, 84
_WIDTH = (WIDTH - 2 * MARGIN - _GAP) // 2
_TEXT = 62


def roster_height(players: int) -> int:
    return (players + 1) // 2 * (_HEIGHT + _GAP) + _GAP


def _draw_count(canvas: Canvas, value: int | None, count: int, x: float, y: float) -> None:
    canvas.centre(sprites.card(value), x + 14, y)
    canvas.text(f"×{count}", (x + 29, y), SMALL, INK, BOLD, room=36)


def _draw_score(canvas: Canvas, hand: Hand, x: float, y: float) -> None:
    for value in (1, 2, 3):
        _draw_count(canvas, value, hand.values.count(value), x + _TEXT + 66 * (value - 1), y + 59)
    canvas.text(str(hand.points), (x + _WIDTH - 12, y + _HEIGHT / 2), 42, INK, BLACK, "right")


def _draw_progress(canvas: Canvas, scene: IcecoolScene, seat: int, x: float, y: float) -> None:
    _ = scene.words
    board, hand = scene.view.board, scene.view.hands[seat]
    _draw_count(canvas, None, hand.count - hand.turned, x + _WIDTH - 70, y + 23)
    if hand.turned:
        _draw_count(canvas, 1, hand.turned, x + _WIDTH - 70, y + 61)
    left, y = x + _TEXT, y + 60
    if seat == board.catcher:
        room = _WIDTH - _TEXT - 78 - 43 * len(board.caught)
        used = canvas.text(_("Catcher"), (left, y), 22, sprites.NAVY, BOLD, room=room)
        for index, runner in enumerate(board.caught):
            canvas.centre(sprites.id_card(runner), left + used + 26 + 43 * index, y)
        return
    for index, door in enumerate(FISH_DOORS):
        canvas.centre(
            sprites.fish(seat, DOOR_LETTERS[door], door in board.fish[seat]), left + 26 + 53 * index, y
        )
    if seat in board.caught:
        canvas.centre(plate(40, 28, 5, None, FADED), left + 183, y)
        canvas.text("×", (left + 183, y), 28, RED, BLACK, "centre")
    else:
        canvas.centre(sprites.id_card(seat), left + 183, y)


@cache
def _blank_card(lit: bool) -> Image.Image:
    """On its felt already, since copying is much quicker than blending."""
    card = Canvas.blank(_WIDTH, _HEIGHT, FELT)
    card.put(plate(_WIDTH, _HEIGHT, 12, GOLD_PALE if lit else PAPER, GOLD if lit else None, 4), 0, 0)
    return card.image


def _draw_card(canvas: Canvas, seat: int, *, lit: bool, catcher: bool) -> tuple[int, int]:
    x, y = MARGIN + seat % 2 * (_WIDTH + _GAP), BOTTOM + _GAP // 2 + seat // 2 * (_HEIGHT + _GAP)
    canvas.image.paste(_blank_card(lit), (x, y))
    canvas.centre(sprites.penguin(seat, catcher, 1.1), x + 32, y + 52)
    return x, y


def draw_roster_before(canvas: Canvas, scene: IcecoolScene, flicking: int, catcher: int) -> None:
    """Names only, so as not to give away how the flick ends."""
    for seat, name in enumerate(scene.names):
        x, y = _draw_card(canvas, seat, lit=seat == flicking, catcher=seat == catcher)
        canvas.text(name, (x + _TEXT, y + 23), 24, INK, BOLD, room=_WIDTH - _TEXT - 78)


def draw_roster(canvas: Canvas, scene: IcecoolScene) -> None:
    board = scene.view.board
    for seat, name in enumerate(scene.names):
        catcher = seat == board.catcher and not board.over
        x, y = _draw_card(canvas, seat, lit=seat in scene.due + scene.winners, catcher=catcher)
        if seat in scene.winners:
            canvas.centre(crown(28), x + 32, y + 14)
        drawn = board.last.drawn[seat] if board.last and not board.over else 0
        canvas.text(name, (x + _TEXT, y + 23), 24, INK, BOLD, room=_WIDTH - _TEXT - (112 if drawn else 78))
        if drawn:
            canvas.text(f"+{drawn}", (x + _WIDTH - 74, y + 23), 24, GREEN, BLACK, "right")
        if board.over:
            _draw_score(canvas, scene.view.hands[seat], x, y)
        else:
            _draw_progress(canvas, scene, seat, x, y)
