"""Why the table or the rules said no, in words."""

from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial
from heapq import nlargest
from typing import assert_never

from bot.games.base import NO_SUCH_BUTTON, AnyGame
from bot.screens.board import whose_move
from bot.screens.scenes import game_of, scene_of, told
from bot.screens.screen import lines
from bot.table import refusals
from bot.table.snapshot import Snapshot
from bot.texts import words
from engines.base import GAME_OVER, NOT_YOUR_TURN, UNKNOWN_MOVE, Refusal
from engines.notation import fold
from render.scene import Words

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
    snapshot: Snapshot, seat: int, typed: str, language: str, most: int, *, canonical: bool = False
) -> list[tuple[str, str]]:
    """The notation and the label of the legal moves that are most like the text."""
    # A seat that is not due may have an optional move, and that it has one is a secret.
    if seat not in snapshot.due():
        return []
    game, wanted = game_of(snapshot.table), fold(typed).strip()
    own_words = game.words(language)
    moves = [
        (str(move) if canonical else game.notation(move, own_words), game.label(move, own_words))
        for move in snapshot.engine.legal(snapshot.state, seat)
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


def _illegal_move(
    snapshot: Snapshot, seat: int, refusal: Refusal, language: str, typed: str | None = None
) -> str:
    _ = words(language)
    text = explain(game_of(snapshot.table), refusal, language)
    if seat not in snapshot.due():
        return f"{text} {whose_move(snapshot, _)}"
    if typed is None:
        return text
    nearest = nearest_moves(snapshot, seat, typed, language, 3)
    return lines(text, _("Try:"), *(_suggestion(move, label) for move, label in nearest))


def in_position(reason: refusals.Reason, snapshot: Snapshot, language: str, typed: str | None) -> str:
    """A refusal with what the player needs to know about the game as it stands. `typed` is a typed move."""
    _ = words(language)
    match reason:
        case refusals.IllegalMove(seat, refusal):
            return _illegal_move(snapshot, seat, refusal, language, typed)
        case refusals.Stale():
            last = told(snapshot, scene_of(snapshot, language))[-1:]
            first = worded(reason, _) if typed is None else _("The game has moved on since you sent that.")
            return lines(first, *last, whose_move(snapshot, _))
        case refusals.NoHintNow():
            return f"{worded(reason, _)} {whose_move(snapshot, _)}"
    return worded(reason, _)


def worded(reason: refusals.Reason, _: Words) -> str:
    match reason:
        case refusals.NoSuchTable():
            return _("That table no longer exists. Start a new game with /play.")
        case refusals.NotHere():
            return _("That table does not stand in this chat. /board shows those that do.")
        case refusals.NotBegun():
            return _("This game has not begun yet: press Begin or send /begin.")
        case refusals.BegunAlready():
            return _("This game has begun already. Open another table with /play.")
        case refusals.TableEnded():
            return _("This game is over. Start a new one with /play.")
        case refusals.NoSeat(can_join=True):
            return _(
                "Only its players can do that, and you have no seat at this table yet: press Join or send /join."
            )
        case refusals.NoSeat():
            return _(
                "Only its players can do that, and you have no seat in this game. /play opens a table of your own."
            )
        case refusals.SeatLeft():
            return _("You have left this game. Send /join to take your seat again.")
        case refusals.OthersSeat():
            return _("That is another player's panel. Use the buttons on the board.")
        case refusals.SeatedAlready(begun=True):
            return _("You are playing in this game already. /board shows it.")
        case refusals.SeatedAlready():
            return _("You have a seat already. Press Begin when everyone is here.")
        case refusals.TableFull(most):
            return _(
                "This table is full with {most} players. Open another with /play once it has begun.",
                most=most,
            )
        case refusals.TooFewPlayers(least):
            return _(
                "This game needs {least} players: wait for a friend, or press “+ Computer”.", least=least
            )
        case refusals.OnlyHost(name):
            return _("Only the host, {name}, can decide that.", name=name)
        case refusals.NoApplicant():
            return _("That request is no longer open.")
        case refusals.NoComputer():
            return _("No computer player sits at this table.")
        case refusals.TournamentGame():
            return _("This game is part of a tournament. Only an admin who does not play in it can stop it.")
        case refusals.FixedSeats():
            return _("The seats at this table are fixed. /play opens one for friends.")
        case refusals.InvitedOnly(host):
            return _("This table is for invited players only. Ask {name} for an invitation.", name=host)
        case refusals.KeptOut(of_tournament=True):
            return _("You have been removed from this tournament. Its organiser can let you back in.")
        case refusals.KeptOut(host):
            return _("You were removed from this table. {name} or an admin can let you back.", name=host)
        case refusals.NotSeated():
            return _("That player no longer sits at this table.")
        case refusals.StillPlaying(name):
            return _(
                "{name} is still playing. Once a rated game is under way, only an admin who is not in the game "
                "can remove such a player.",
                name=name,
            )
        case refusals.TooManyApplicants():
            return _("Several people have asked for that seat already. Try again when the host has answered.")
        case refusals.MayNotStop():
            return _("Only the host, a chat admin or most of the players can end this game.")
        case refusals.HasDeadline():
            return _("This table has a deadline, and the stand-in plays when it passes.")
        case refusals.NobodyAwaited():
            return _("The game is not waiting for anyone else.")
        case refusals.StandInTooEarly(slow=True):
            return _("At a slow table the stand-in can be called after a day of waiting.")
        case refusals.StandInTooEarly():
            return _("At a live table the stand-in can be called after three minutes of waiting.")
        case refusals.NothingToUndo():
            return _("You have made no move to take back.")
        case refusals.UndoAfterChance():
            return _("Your last move stands, because dice were thrown or a card was seen with it or since.")
        case refusals.UndoAfterOthers():
            return _("Your last move stands, because another player has acted on it.")
        case refusals.HintsOff():
            return _("Hints are off at this table.")
        case refusals.OwnPlayOnly():
            return _("The daily game is yours alone: it has no hints, autopilot or standing orders.")
        case refusals.NoHintNow():
            return _("There is a hint only when it is your turn.")
        case refusals.DoubleTap():
            return _("A double tap counts once.")
        case refusals.Stale():
            return _("That button is out of date.")
        case refusals.IllegalMove():
            return _("The rules do not allow that.")
        case _:
            assert_never(reason)
