"""Positions written by hand, and moves played on them."""

from bot.games.geht_noch_was import GehtNochWasGame
from engines.base import Refusal
from engines.chance import ScriptedChance
from engines.geht_noch_was import GehtNochWas
from engines.geht_noch_was.board import Board, State
from engines.geht_noch_was.cards import DECK_CARDS
from engines.geht_noch_was.ladder import Ladder, Step
from render.scene import Scene

ENGINE, GAME = GehtNochWas(), GehtNochWasGame()
# G1 to G6 ask for a 1 to a 6, and this throw meets them all.
EVERY_FACE = "1234 566"
NO_LOW_FACE = "5555 566"


def dice(text):
    return tuple(map(int, text.replace(" ", "")))


def side(text):
    """Levels from the lowest, parted by `/`."""
    levels = [tuple(level.split()) for level in text.split("/")]
    return (*levels, *[()] * (5 - len(levels)))


def ladder(open="G1 G2/G3/G4", step="answer", banked="", marks="", hand="", **fields):
    return Ladder(
        side(open), side(banked), Step(step), marks=tuple(marks.split()), hand=tuple(hand.split()), **fields
    )


def position(*ladders, round=2, throw=EVERY_FACE, drawn=(6, 0, 0)):
    """The decks lie in the order of their numbers, and G7 is on top."""
    throws = 0 if ladders[0].step in ("bonus", "buy", "install") else 1
    return State(Board(ladders, round, throws, dice(throw), drawn), dict(DECK_CARDS))


def opening(players):
    return ENGINE.setup(players, {}, ScriptedChance(decks=DECK_CARDS))


def attempt(state, text, seat=0, throw=EVERY_FACE):
    move = ENGINE.parse(text)
    return move if isinstance(move, Refusal) else ENGINE.apply(state, seat, move, ScriptedChance(dice(throw)))


def play(state, moves, seat=0, throw=EVERY_FACE):
    for text in moves.split(", "):
        state = attempt(state, text, seat, throw)
        assert not isinstance(state, Refusal), (text, state)
    return state


def legal(state, seat=0):
    return {str(move) for move in ENGINE.legal(state, seat)}


def own(state, seat=0):
    return state.board.ladders[seat]


def scene_of(state, language="en", names=("Ann", "Ben", "Cem", "Dana"), computers=()):
    board, words = state.board, GAME.words(language)
    return Scene(
        board, names[: len(board.ladders)], words, {}, board.due, (), ENGINE.winners(state), computers
    )
