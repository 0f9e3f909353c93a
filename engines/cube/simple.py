"""The simple player: takes the points in sight, and looks no further."""

from random import Random

from engines.cube import hits
from engines.cube.moves import DONE, DOUBLE, ROLLS, SUM, Move
from engines.cube.net import place, place_double
from engines.cube.rules import colours_left
from engines.cube.state import MOVE, State


def double_gain(state: State) -> int:
    net = state.nets[state.seat]
    return place_double(net, state.pool, state.colour, state.dice[0])[0].points - net.points


def sum_gain(state: State) -> int:
    """The points placed or, on 10 and 12, the most that two hits take from one opponent."""
    if state.thrown >= MOVE:
        return max(hits.worst_for(state, owner)[1] for owner in hits.owners(state))
    net = state.nets[state.seat]
    return place(net, state.pool, state.colour, state.thrown)[0].points - net.points


def best_move(state: State, rng: Random) -> Move:
    if state.phase == "roll":
        cards = state.nets[state.seat].cards
        return ROLLS[min(colours_left(state), key=lambda colour: (cards[colour].bit_count(), rng.random()))]
    if state.phase == "double":
        return SUM if sum_gain(state) >= double_gain(state) else DOUBLE
    best = hits.ranked(state, hits.all_hits(state))[:1]
    return best[0] if best and hits.damage(state, best[0]) > 0 else DONE
