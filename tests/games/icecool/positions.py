"""Positions for ICECOOL's tests, and flicks whose outcome the test dictates."""

from msgspec.structs import replace

from engines.base import Refusal
from engines.chance import ScriptedChance
from engines.icecool import Icecool
from engines.icecool.outcome import Outcome

ENGINE = Icecool()
A, B, C, D, E, F = range(6)
# Far from each other and from every wall: the catcher's first.
APART = ((410, 520), (100, 110), (100, 400), (500, 100))


def opening(players=3, deck=(), touch="catcher"):
    return ENGINE.setup(players, {"touch": touch}, ScriptedChance(decks={"fish": deck}))


def position(players=3, deck=(), touch="catcher", hands=None, **board):
    """Round 1 with everybody in the school. `hands` gives each seat that many cards off the top."""
    state = opening(players, deck, touch)
    cards = iter(range(45))
    dealt = tuple(tuple(next(cards) for _ in range(count)) for count in hands or [0] * players)
    return replace(state, board=replace(state.board, **{"spots": APART[:players]} | board), hands=dealt)


def attempt(state, seat, text, outcome=None, tremors=()):
    move, chance = ENGINE.parse(text), ScriptedChance(tremors=tremors)
    chance.outcome = outcome
    return move if isinstance(move, Refusal) else ENGINE.apply(state, seat, move, chance)


def play(state, text, seat=None, **script):
    after = attempt(state, ENGINE.due(state)[0] if seat is None else seat, text, **script)
    assert not isinstance(after, Refusal), after
    return after


def flicked(state, **happened):
    """The due seat flicks and stays where it is, and yet these things happen."""
    return play(
        state, "flick 0 1", outcome=Outcome(*state.board.start(state.board.seat), **happened).packed()
    )


def counts(state):
    return [len(hand) for hand in state.hands]


def legal(state, seat):
    return [str(move) for move in ENGINE.legal(state, seat)]
