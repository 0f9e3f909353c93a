"""Kniffel positions, written as a player would."""

from bot.games.kniffel import KniffelGame
from engines.base import Refusal
from engines.chance import ScriptedChance
from engines.kniffel import Kniffel
from engines.kniffel.rules import State
from engines.kniffel.sheet import BOXES, EMPTY_SHEETS, Sheet
from render.scene import Scene

ENGINE, GAME = Kniffel(), KniffelGame()


def dice(text):
    return tuple(map(int, text.replace(" ", "")))


def sheet(kind="full", free=None, **entries):
    """A sheet with these entries. With `free`, only those boxes are free, and all others hold 0."""
    empty = EMPTY_SHEETS[kind]
    points = [
        entries.pop(name.replace("-", "_"), held if free is None or name in free.split() else 0)
        for name, held in zip(BOXES, empty.points, strict=False)
    ]
    assert not entries
    return Sheet(tuple(points), 0, empty.classic)


def thrown(faces, *sheets, throws=3):
    return State(sheets or (sheet(),), 0, throws, tuple(sorted(dice(faces))))


def play(state, *moves, faces="", seat=None):
    """The position after the moves, or the first refusal."""
    chance = ScriptedChance(dice(faces))
    for text in moves:
        move = ENGINE.parse(text)
        state = (
            move
            if isinstance(move, Refusal)
            else ENGINE.apply(state, state.seat if seat is None else seat, move, chance)
        )
        if isinstance(state, Refusal):
            break
    return state


def gain(faces, move, before=None):
    """What the move adds to the total."""
    before = before or sheet()
    return play(thrown(faces, before), move).sheets[0].total - before.total


def legal(state):
    return [str(move) for move in ENGINE.legal(state, state.seat)]


def scene_of(state, language="en", name="Player"):
    names = tuple(f"{name}{seat}" for seat in range(len(state.sheets)))
    return Scene(state, names, GAME.words(language), {}, ENGINE.due(state), (), ENGINE.winners(state))
