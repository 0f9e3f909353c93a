"""The column beside the school: the round, and a small card for each player."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from engines.icecool.school import FISH_DOORS
from engines.icecool.state import TURNS, Shot
from render.canvas import Canvas, plate
from render.icecool import sprites
from render.icecool.names import IcecoolScene, catcher_of, turn_of
from render.icecool.sprites import TYPE
from render.lettering import BLACK, BOLD
from render.pieces import crown
from render.scene import Words
from render.theme import FELT, FELT_DARK, FELT_LIGHT, GOLD, GOLD_PALE, GREEN, INK, PAPER, WIDTH

_WIDTH, _HEIGHT, _GAP, _TOP = 130, 122, 5, 90
_LEFT = WIDTH - _WIDTH - 7
_MIDDLE = _LEFT + _WIDTH / 2


@cache
def _blank_card(lit: bool) -> Image.Image:
    """On its felt already, since copying is much quicker than blending."""
    card = Canvas.blank(_WIDTH, _HEIGHT, FELT)
    card.put(plate(_WIDTH, _HEIGHT, 12, GOLD_PALE if lit else PAPER, GOLD if lit else None, 4), 0, 0)
    return card.image


def _draw_heading(canvas: Canvas, *lines: str) -> None:
    canvas.put(plate(_WIDTH, _TOP + 7, 12, FELT_DARK), _LEFT, -12)
    canvas.text("ICECOOL", (_MIDDLE, 18), 26, GOLD, BLACK, "centre", room=_WIDTH - 8)
    for text, y, colour in zip(lines, (45, 69), (PAPER, FELT_LIGHT), strict=False):
        canvas.text(text, (_MIDDLE, y), TYPE, colour, BOLD, "centre", room=_WIDTH - 8)


def _draw_card(canvas: Canvas, seat: int, name: str, *, lit: bool, catcher: bool) -> int:
    """Returns its top."""
    top = _TOP + seat * (_HEIGHT + _GAP)
    canvas.image.paste(_blank_card(lit), (_LEFT, top))
    canvas.text(name, (_MIDDLE, top + 18), TYPE, INK, BOLD, "centre", room=_WIDTH - 12)
    canvas.centre(sprites.penguin(seat, catcher), _LEFT + 28, top + 67)
    return top


def _draw_count(canvas: Canvas, top: int, count: int, drawn: int) -> None:
    canvas.centre(sprites.card(None), _LEFT + 69, top + 60)
    canvas.text(f"×{count}", (_LEFT + 85, top + (49 if drawn else 60)), TYPE, INK, BOLD, room=41)
    if drawn:
        canvas.text(f"+{drawn}", (_LEFT + 85, top + 72), TYPE, GREEN, BLACK)


def _draw_loot(
    canvas: Canvas, top: int, seat: int, catcher: int, fish: Sequence[int], caught: Sequence[int], _: Words
) -> None:
    """The IDs that the catcher has taken, or a runner's fish and ID."""
    y = top + 102
    if seat == catcher:
        if not caught:
            canvas.text(_("Catcher"), (_MIDDLE, y), TYPE, sprites.NAVY, BOLD, "centre", room=_WIDTH - 12)
        for index, runner in enumerate(caught):
            canvas.centre(sprites.id_card(runner), _LEFT + 27 + 38 * index, y)
        return
    for index, door in enumerate(FISH_DOORS):
        canvas.centre(sprites.fish(seat, 28, faded=door in fish), _LEFT + 20 + 28 * index, y)
    canvas.centre(sprites.id_card(seat, lost=seat in caught), _LEFT + 108, y)


def _round(number: int, scene: IcecoolScene) -> str:
    _ = scene.words
    return _("Round {round}/{rounds}", round=number, rounds=scene.view.board.rounds)


def draw_roster_before(canvas: Canvas, scene: IcecoolScene, shot: Shot) -> None:
    """As things stood before the flick, so as not to give away how it ends."""
    board = scene.view.board
    catcher, caught = catcher_of(board, shot), list(board.caught)
    if shot.ending:
        # The board is set for the next round, but whoever drew no card for an ID had lost it.
        for_ids = [drawn - len(shot.won) * (seat == shot.seat) for seat, drawn in enumerate(shot.drawn)]
        caught = [seat for seat, drawn in enumerate(for_ids) if not drawn]
    if board.players > 2 or not shot.ending:
        caught = [seat for seat in caught if seat not in shot.caught]
    _draw_heading(canvas, _round(board.round + (not shot.ending), scene))
    for seat, name in enumerate(scene.names):
        top = _draw_card(canvas, seat, name, lit=seat == shot.seat, catcher=seat == catcher)
        _draw_count(canvas, top, scene.view.hands[seat].count - shot.drawn[seat], 0)
        _draw_loot(canvas, top, seat, catcher, shot.fish[seat], caught, scene.words)


def draw_roster(canvas: Canvas, scene: IcecoolScene) -> None:
    _ = scene.words
    board = scene.view.board
    if board.over:
        _draw_heading(canvas, _("Game over"))
    else:
        turn = _("Turn {turn}/{turns}", turn=turn_of(board), turns=TURNS)
        _draw_heading(canvas, _round(board.round + 1, scene), turn)
    for seat, (name, hand) in enumerate(zip(scene.names, scene.view.hands, strict=True)):
        catcher = seat == board.catcher and not board.over
        top = _draw_card(canvas, seat, name, lit=seat in scene.due + scene.winners, catcher=catcher)
        if board.over:
            canvas.text(str(hand.points), (_LEFT + 90, top + 66), 42, INK, BLACK, "centre")
            if seat in scene.winners:
                canvas.centre(crown(30), _LEFT + 90, top + 101)
        else:
            _draw_count(canvas, top, hand.count, board.last.drawn[seat] if board.last else 0)
            _draw_loot(canvas, top, seat, board.catcher, board.fish[seat], board.caught, _)
