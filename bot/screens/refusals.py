"""Why the rules said no, in words."""

from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial
from heapq import nlargest

from bot.games.base import NO_SUCH_BUTTON, AnyGame
from bot.screens.board import whose_move
from bot.screens.scenes import scene_of, told
from bot.screens.screen import lines
from bot.table.transaction import Transaction
from bot.texts import words
from engines.base import GAME_OVER, NOT_YOUR_TURN, UNKNOWN_MOVE, Refusal
from engines.notation import fold

_COMPARED = 80


def explain(game: AnyGame, refusal: Refusal, language: str) -> str:
    _ = words(language)
    common = {
        UNKNOWN_MOVE.reason: _("{game} has no such move.", game=game.title),
        NOT_YOUR_TURN.reason: _("It is not your turn."),
        GAME_OVER.reason: _("The game is over."),
        NO_SUCH_BUTTON.reason: _("That button does nothing here; use those on the newest board."),
    }
    return common.get(refusal.reason) or game.explain(refusal, game.words(language))


def nearest_moves(
    sitting: Transaction, seat: int, typed: str, language: str, most: int
) -> list[tuple[str, str]]:
    """The notation and the label of the legal moves that are most like the text."""
    # A seat that is not due may have an optional move, and that it has one is a secret.
    if seat not in sitting.due():
        return []
    game, wanted = sitting.game, fold(typed).strip()
    moves = [
        (str(move), game.label(move, game.words(language)))
        for move in sitting.engine.legal(sitting.state, seat)
    ]

    if not wanted:
        return moves[:most]
    matcher = SequenceMatcher(b=wanted)

    def likeness(measure: Callable[[], float], spellings: tuple[str, str]) -> float:
        scores = []
        for text in map(fold, spellings):
            matcher.set_seq1(text)
            scores.append((wanted in text) + measure())
        return max(scores)

    # A position can have a thousand moves, so the exact measure sees only what a rough one likes best.
    likely = nlargest(_COMPARED, moves, partial(likeness, matcher.quick_ratio))
    return nlargest(most, likely, partial(likeness, matcher.ratio))


def _suggestion(move: str, label: str) -> str:
    # Where a move's verb is "move", the command stands for it.
    command = f"/move {move.removeprefix('move ')}"
    return command if fold(label) == fold(move) else f"{command} – {label}"


def refused_move(
    sitting: Transaction, seat: int, refusal: Refusal, language: str, typed: str | None = None
) -> str:
    _ = words(language)
    text = explain(sitting.game, refusal, language)
    if seat not in sitting.due():
        return f"{text} {whose_move(sitting, _)}"
    if typed is None:
        return text
    nearest = nearest_moves(sitting, seat, typed, language, 3)
    return lines(text, _("Try:"), *(_suggestion(move, label) for move, label in nearest))


def stale(sitting: Transaction, language: str) -> str:
    _ = words(language)
    last = told(sitting, scene_of(sitting, language))[-1:]
    return "\n".join([_("That button is out of date."), *last, whose_move(sitting, _)])
