"""The round, and a small card for each player: a column beside the school, or on the page a row above it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image

from engines.icecool.course import flicks_left
from engines.icecool.school import FISH_DOORS
from engines.icecool.state import TURNS, Shot
from render.canvas import Canvas, plate
from render.icecool import course, sprites
from render.icecool.names import IcecoolScene, catcher_of, turn_of
from render.lettering import BLACK, BOLD
from render.pieces import crown
from render.scene import Words
from render.spots import Box
from render.theme import FELT, FELT_DARK, FELT_LIGHT, GOLD, GOLD_PALE, GREEN, INK, PAPER, SMALL, WIDTH

_WIDTH, _HEIGHT, _GAP, _TOP = 130, 122, 5, 90
_LEFT = WIDTH - _WIDTH - 7
_MIDDLE = _LEFT + _WIDTH / 2
_ROW_WIDTH, _ROW_HEIGHT = 174, 102


class Entry(NamedTuple):
    """What a player's card says."""

    seat: int
    name: str
    lit: bool
    catcher: bool
    cards: int
    drawn: int
    fish: Sequence[int]
    caught: Sequence[int]
    # Once the game is over.
    points: int | None = None


class Roster(NamedTuple):
    heading: Sequence[str]
    entries: Sequence[Entry]
    # In place of the entries, on the course.
    tally: course.Tally | None = None


def _course_roster(scene: IcecoolScene, fish: Sequence[int], left: int) -> Roster:
    _ = scene.words
    flick = _("Flick {turn}", turn=TURNS - left + 1)
    heading = [_("Course"), flick] if fish and left else [_("Game over")]
    return Roster(heading, (), course.Tally(scene.names[0], fish, left))


def _round(number: int, scene: IcecoolScene) -> str:
    _ = scene.words
    return _("Round {round}/{rounds}", round=number, rounds=scene.view.board.rounds)


def roster_before(scene: IcecoolScene, shot: Shot) -> Roster:
    """As things stood before the flick, so as not to give away how it ends."""
    board = scene.view.board
    if board.alone:
        return _course_roster(scene, shot.fish[0], flicks_left(board) + 1)
    catcher, caught = catcher_of(board, shot), list(board.caught)
    if shot.ending:
        # The board is set for the next round, but whoever drew no card for an ID had lost it.
        for_ids = [drawn - len(shot.won) * (seat == shot.seat) for seat, drawn in enumerate(shot.drawn)]
        caught = [seat for seat, drawn in enumerate(for_ids) if not drawn]
    if board.players > 2 or not shot.ending:
        caught = [seat for seat in caught if seat not in shot.caught]
    entries = []
    for seat, (name, hand) in enumerate(zip(scene.names, scene.view.hands, strict=True)):
        cards = hand.count - shot.drawn[seat]
        entries.append(
            Entry(seat, name, seat == shot.seat, seat == catcher, cards, 0, shot.fish[seat], caught)
        )
    return Roster([_round(board.round + (not shot.ending), scene)], entries)


def roster_of(scene: IcecoolScene) -> Roster:
    _ = scene.words
    board = scene.view.board
    if board.alone:
        return _course_roster(scene, board.fish[0], flicks_left(board))
    entries = [
        Entry(
            seat,
            name,
            lit=seat in scene.due + scene.winners,
            catcher=seat == board.catcher and not board.over,
            cards=hand.count,
            drawn=board.last.drawn[seat] if board.last else 0,
            fish=board.fish[seat],
            caught=board.caught,
            points=hand.points if board.over else None,
        )
        for seat, (name, hand) in enumerate(zip(scene.names, scene.view.hands, strict=True))
    ]
    if board.over:
        return Roster([_("Game over")], entries)
    turn = _("Turn {turn}/{turns}", turn=turn_of(board), turns=TURNS)
    return Roster([_round(board.round + 1, scene), turn], entries)


@cache
def _blank_card(width: int, height: int, lit: bool) -> Image.Image:
    """On its felt already, since copying is much quicker than blending."""
    card = Canvas.blank(width, height, FELT)
    card.put(plate(width, height, 12, GOLD_PALE if lit else PAPER, GOLD if lit else None, 4), 0, 0)
    return card.image


def _draw_loot(canvas: Canvas, entry: Entry, left: float, y: float, _: Words) -> None:
    """The IDs that the catcher has taken, or a runner's fish and ID."""
    if entry.catcher:
        if not entry.caught:
            canvas.text(
                _("Catcher"), (left + _WIDTH / 2, y), SMALL, sprites.NAVY, BOLD, "centre", room=_WIDTH - 12
            )
        for index, runner in enumerate(entry.caught):
            canvas.centre(sprites.id_card(runner), left + 27 + 38 * index, y)
        return
    for index, door in enumerate(FISH_DOORS):
        canvas.centre(sprites.fish(entry.seat, 28, faded=door in entry.fish), left + 20 + 28 * index, y)
    canvas.centre(sprites.id_card(entry.seat, lost=entry.seat in entry.caught), left + 108, y)


def _draw_points(canvas: Canvas, entry: Entry, x: float, y: float) -> None:
    canvas.text(str(entry.points), (x, y), 42, INK, BLACK, "centre")
    if entry.lit:
        canvas.centre(crown(30), x, y + 35)


def column_box(seat: int) -> Box:
    top = _TOP + seat * (_HEIGHT + _GAP)
    return _LEFT, top, _LEFT + _WIDTH, top + _HEIGHT


def draw_column(canvas: Canvas, roster: Roster, _: Words) -> None:
    canvas.put(plate(_WIDTH, _TOP + 7, 12, FELT_DARK), _LEFT, -12)
    canvas.text("ICECOOL", (_MIDDLE, 18), 26, GOLD, BLACK, "centre", room=_WIDTH - 8)
    for text, y, colour in zip(roster.heading, (45, 69), (PAPER, FELT_LIGHT), strict=False):
        canvas.text(text, (_MIDDLE, y), SMALL, colour, BOLD, "centre", room=_WIDTH - 8)
    if roster.tally:
        course.draw_upright(canvas, roster.tally, _LEFT, _TOP, _WIDTH, _)
    for entry in roster.entries:
        top = column_box(entry.seat)[1]
        canvas.image.paste(_blank_card(_WIDTH, _HEIGHT, entry.lit), (_LEFT, top))
        canvas.text(entry.name, (_MIDDLE, top + 18), SMALL, INK, BOLD, "centre", room=_WIDTH - 12)
        canvas.centre(sprites.penguin(entry.seat, entry.catcher), _LEFT + 28, top + 67)
        if entry.points is not None:
            _draw_points(canvas, entry, _LEFT + 90, top + 66)
            continue
        canvas.centre(sprites.card(None), _LEFT + 69, top + 60)
        canvas.text(
            f"×{entry.cards}", (_LEFT + 85, top + (49 if entry.drawn else 60)), SMALL, INK, BOLD, room=41
        )
        if entry.drawn:
            canvas.text(f"+{entry.drawn}", (_LEFT + 85, top + 72), SMALL, GREEN, BLACK)
        _draw_loot(canvas, entry, _LEFT, top + 102, _)


def draw_row(canvas: Canvas, roster: Roster, _: Words) -> None:
    """The cards alone, along the top edge."""
    step, top = _ROW_WIDTH + _GAP, 4
    if roster.tally:
        course.draw_wide(canvas, roster.tally, top, _ROW_HEIGHT, _)
    for entry in roster.entries:
        left = (WIDTH + _GAP - step * len(roster.entries)) // 2 + step * entry.seat
        canvas.image.paste(_blank_card(_ROW_WIDTH, _ROW_HEIGHT, entry.lit), (left, top))
        canvas.text(
            entry.name, (left + _ROW_WIDTH / 2, top + 17), SMALL, INK, BOLD, "centre", room=_ROW_WIDTH - 16
        )
        canvas.centre(sprites.penguin(entry.seat, entry.catcher), left + 27, top + 72)
        if entry.points is not None:
            _draw_points(canvas, entry, left + 108, top + 50)
            continue
        canvas.centre(sprites.card(None), left + 68, top + 49)
        width = canvas.text(f"×{entry.cards}", (left + 85, top + 49), SMALL, INK, BOLD)
        if entry.drawn:
            canvas.text(f"+{entry.drawn}", (left + 91 + width, top + 49), SMALL, GREEN, BLACK)
        _draw_loot(canvas, entry, left + 43, top + 83, _)
