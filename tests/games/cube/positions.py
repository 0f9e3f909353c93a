"""Positions written as on the rules page: `green3` is a matching stone, `green3x` a wrong one on that field."""

from engines.base import Refusal
from engines.chance import ScriptedChance
from engines.cube import Cube
from engines.cube.net import COLOURS, OPPOSITE, Net, card_of, field_at, notation
from engines.cube.state import State
from render.scene import Happening, Scene
from tests.support.by_buttons import NAMES

ENGINE = Cube()
EIGHT_GREEN = " ".join(f"green{number}" for number in range(1, 9))


def position(*written, pool=None, totals=None, target=180, **fields):
    """The pool holds all other stones, unless `pool` lists what it has."""
    nets, left = [], [7 + len(written)] * 6
    for text in written:
        net = Net()
        for name in text.split():
            plain = name.removesuffix("x")
            field = field_at(COLOURS.index(plain[:-1]), int(plain[-1]))
            stone = card_of(field) if plain == name else OPPOSITE[card_of(field)]
            net = net.with_stone(stone, field)
            left[stone] -= 1
        nets.append(net)
    if pool is not None:
        left = [pool.get(colour, 0) for colour in COLOURS]
    return State(tuple(nets), tuple(left), totals or (0,) * len(nets), target, **fields)


def stones(state, seat):
    net = state.nets[seat]
    return {notation(field) + "x" * (not net.points_on(field)) for field in net.occupied()}


def pool(state):
    return dict(zip(COLOURS, state.pool, strict=True))


def legal(state):
    return {str(move) for move in ENGINE.legal(state, state.seat)}


def steps(state, moves, dice):
    chance = ScriptedChance(dice)
    for text in moves:
        move = ENGINE.parse(text)
        before, state = state, ENGINE.apply(state, state.seat, move, chance)
        yield before, move, state


def play(state, *moves, dice=()):
    """The position, or the refusal of the last move."""
    return [*steps(state, moves, dice)][-1][2]


def refused(state, *moves, dice=()):
    outcome = play(state, *moves, dice=dice)
    assert isinstance(outcome, Refusal), outcome
    return outcome.reason


def scene_after(words, state, *moves, dice=(), names=NAMES):
    events = []
    for before, move, after in steps(state, moves, dice):
        events.append(Happening(len(events), before.seat, ENGINE.event(before, before.seat, move, after)))
        state = after
    due, winners = ENGINE.due(state), ENGINE.winners(state)
    return Scene(state, names[: len(state.nets)], words, {}, due, tuple(events), winners)
