"""Whole games between computer players, for measuring them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from engines.base import AnyEngine, Options, Refusal
from engines.chance import QuickChance

LEVELS = ("random", "simple", "strong")


@dataclass(frozen=True)
class Played:
    """One game, with its lists in the order in which the players were given."""

    moves: int
    scores: list[int]
    wins: list[float]


def computer_move(engine: AnyEngine, level: str, state: Any, seat: int, rng: Random) -> Any:
    view = engine.view(state, seat)
    return engine.advise(view, seat, rng).move if level == "strong" else engine.simple(view, seat, rng)


def play(engine: AnyEngine, levels: Sequence[str], options: Options, rng: Random) -> tuple[Any, int]:
    """The final state, and the number of moves to it."""
    chance = QuickChance(rng)
    state, moves = engine.setup(len(levels), options, chance), 0
    volunteers = [seat for seat, level in enumerate(levels) if level != "random"]
    pick: Callable[[], float] = rng.random
    due, legal, apply = engine.due, engine.legal, engine.apply
    while waiting := due(state):
        for seat in volunteers:
            if (move := engine.volunteer(engine.view(state, seat), seat)) is not None:
                break
        else:
            seat = waiting[0]
            if levels[seat] == "random":
                choices = legal(state, seat)
                move = choices[int(pick() * len(choices))]
            else:
                move = computer_move(engine, levels[seat], state, seat, rng)
        state = apply(state, seat, move, chance)
        if type(state) is Refusal:
            raise AssertionError(f"{levels[seat]} played {move} in {engine.name}: {state.reason}")
        moves += 1
    return state, moves


def simulate(
    engine: AnyEngine, levels: Sequence[str], options: Options, games: int, seed: int | None
) -> Iterator[Played]:
    rng, count = Random(seed), len(levels)
    for game in range(games):
        seats = [(player + game) % count for player in range(count)]
        state, moves = play(engine, [levels[seats.index(seat)] for seat in range(count)], options, rng)
        scores, winners = engine.scores(state), engine.winners(state)
        yield Played(
            moves, [scores[seat] for seat in seats], [(seat in winners) / len(winners) for seat in seats]
        )
