"""Random Kniffel moves a second, beside OpenSpiel's `yacht`, in whole games of two players.

    uv run --group compare python -m benchmarks.engine_speed

A Kniffel move includes the dice that it throws. In yacht each throw is a step of its own, a chance node, so
`roll` is one step there, `keep` two and `score` one. Both counts are shown; counting steps favours yacht.

Yacht is played in three ways, since most of its time goes into listing up to 7776 outcomes of a throw:
from the same Python loop as Kniffel, by OpenSpiel's own random players without leaving C++, and from a
loop that knows yacht's numbering of outcomes and so never asks for them.
"""

import time
from collections.abc import Callable
from math import floor
from random import Random
from statistics import median
from typing import Any

import pyspiel

from engines.registry import ENGINES
from engines.simulate import simulate

ROUNDS = 15
_TURNS, _REROLL_CHOICES = 2 * 12, 2**5
_OUTCOMES = [6 ** reroll.bit_count() for reroll in range(_REROLL_CHOICES)]


def kniffel_rate(seed: int) -> float:
    engine, started = ENGINES["kniffel"], time.process_time()
    moves = sum(game.moves for game in simulate(engine, ["random"] * 2, engine.defaults(), 500, seed))
    return moves / (time.process_time() - started)


def python_loop(state: Any, rng: Random) -> None:
    pick, legal, apply = rng.random, state.legal_actions, state.apply_action
    # All outcomes of a throw are equally likely, so the cheaper list of actions will do for them too.
    while actions := legal():
        apply(actions[floor(pick() * len(actions))])


def all_in_cpp(state: Any, rng: Random) -> None:
    bots = [pyspiel.make_uniform_random_bot(player, rng.getrandbits(30)) for player in (0, 1)]
    pyspiel.evaluate_bots(state, bots, rng.getrandbits(30))


def outcomes_unlisted(state: Any, rng: Random) -> None:
    pick, player, legal, apply = rng.random, state.current_player, state.legal_actions, state.apply_action
    terminal, outcomes = int(pyspiel.PlayerId.TERMINAL), 6**5
    while (due := player()) != terminal:
        if due < 0:
            apply(floor(pick() * outcomes))
        else:
            actions = legal()
            apply(action := actions[floor(pick() * len(actions))])
            # A reroll's bits are the dice to throw.
            outcomes = _OUTCOMES[action] if len(actions) == _REROLL_CHOICES else 6**5


WAYS: dict[str, tuple[Callable[[Any, Random], None], int]] = {
    "the same Python loop": (python_loop, 30),
    "all in C++": (all_in_cpp, 200),
    "outcomes never listed": (outcomes_unlisted, 500),
}


def yacht_rates(play: Callable[[Any, Random], None], games: int, seed: int) -> tuple[float, float]:
    """Moves as Kniffel counts them, which are the decisions and each turn's first throw, and all steps."""
    game, rng, started = pyspiel.load_game("yacht"), Random(seed), time.process_time()
    states = [game.new_initial_state() for _ in range(games)]
    for state in states:
        play(state, rng)
    seconds = time.process_time() - started
    players = [step.player for state in states for step in state.full_history()]
    return (sum(player >= 0 for player in players) + games * _TURNS) / seconds, len(players) / seconds


def main() -> None:
    ours: list[float] = []
    theirs: dict[str, list[tuple[float, float]]] = {way: [] for way in WAYS}
    # In turns, so that a busy machine slows all alike.
    for seed in range(ROUNDS):
        ours.append(kniffel_rate(seed))
        for way, (play, games) in WAYS.items():
            theirs[way].append(yacht_rates(play, games, seed))
    rate = median(ours)
    print(f"Per CPU second, median of {ROUNDS} rounds; in brackets Kniffel's moves as a multiple")
    print(f"{'Kniffel':29} {rate:9,.0f} moves")
    for way, rates in theirs.items():
        moves, steps = map(median, zip(*rates, strict=True))
        print(
            f"yacht, {way:22} {moves:9,.0f} moves ({rate / moves:5.2f}) {steps:9,.0f} steps ({rate / steps:5.2f})"
        )


if __name__ == "__main__":
    main()
