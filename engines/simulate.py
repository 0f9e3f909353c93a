"""Whole games between computer players, for measuring them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import floor
from random import Random
from typing import Any

from engines.base import AnyEngine, Options, Refusal
from engines.chance import Place, QuickChance

LEVELS = ("random", "simple", "strong")


@dataclass(frozen=True)
class Played:
    """One game, with its lists in the order in which the players were given."""

    moves: int
    scores: list[int]
    wins: list[float]


@cache
def _throws() -> tuple[tuple[tuple[int, ...], ...], ...]:
    """Every way for up to five dice to fall, by their number."""
    return tuple(tuple(product(range(1, 7), repeat=count)) for count in range(6))


class _CupChance(QuickChance):
    """Throws a handful of dice with a single random number."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._random, self._throws = rng.random, _throws()

    def dice(self, count: int, place: Place = ()) -> tuple[int, ...]:
        if count > 5:
            return super().dice(count)
        throws = self._throws[count]
        return throws[floor(self._random() * len(throws))]


def computer_move(engine: AnyEngine, level: str, state: Any, seat: int, rng: Random) -> Any:
    view = engine.view(state, seat)
    return engine.advise(view, seat, rng).move if level == "strong" else engine.simple(view, seat, rng)


def _volunteered(engine: AnyEngine, state: Any, seats: Sequence[int]) -> tuple[int, Any] | None:
    for seat in seats:
        if (move := engine.volunteer(engine.view(state, seat), seat)) is not None:
            return seat, move
    return None


def play(engine: AnyEngine, levels: Sequence[str], options: Options, rng: Random) -> tuple[Any, int]:
    """The final state, and the number of moves to it."""
    chance = _CupChance(rng)
    state, moves = engine.setup(len(levels), options, chance), 0
    at_random = [level == "random" for level in levels]
    volunteers = [seat for seat, level in enumerate(levels) if level != "random"]
    pick: Callable[[], float] = rng.random
    due, legal, apply = engine.due, engine.legal, engine.apply
    while waiting := due(state):
        if volunteers and (offer := _volunteered(engine, state, volunteers)):
            seat, move = offer
        elif at_random[seat := waiting[0]]:
            choices = legal(state, seat)
            move = choices[floor(pick() * len(choices))]
        else:
            move = computer_move(engine, levels[seat], state, seat, rng)
        state = apply(state, seat, move, chance)
        if isinstance(state, Refusal):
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
