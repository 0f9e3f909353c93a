"""The strong player against `random` and `simple`, and how long it thinks: `python -m benchmarks.strength [GAME …]`."""

import sys
import time
from copy import copy
from random import Random
from statistics import fmean, quantiles
from typing import Any

from bot.cli.simulation import share_interval
from engines.base import Advice, AnyEngine
from engines.registry import ENGINES
from engines.simulate import simulate

GAMES_PLAYED = {"icecool": 100}


def _timed(engine: AnyEngine, millis: list[float]) -> AnyEngine:
    def advise(view: Any, seat: int, rng: Random) -> Advice[Any]:
        started = time.thread_time()
        advice = engine.advise(view, seat, rng)
        millis.append((time.thread_time() - started) * 1000)
        return advice

    watched = copy(engine)
    watched.advise = advise  # type: ignore[method-assign]
    return watched


def main() -> None:
    for name in sys.argv[1:] or ENGINES:
        millis: list[float] = []
        engine, games = _timed(ENGINES[name], millis), GAMES_PLAYED.get(name, 300)
        for rival in ("random", "simple"):
            played = list(simulate(engine, ["strong", rival], engine.defaults(), games, seed=1))
            wins = sum(game.wins[0] for game in played)
            low, high = share_interval(wins, games)
            own, other = (fmean(game.scores[at] for game in played) for at in (0, 1))
            print(
                f"{name} against {rival}: wins {wins / games:.1%} ({low:.1%} to {high:.1%}) of {games}, "
                f"scores {own:.1f} to {other:.1f}",
                flush=True,
            )
        print(f"{name} thinks {fmean(millis):.1f} ms a move, p99 {quantiles(millis, n=100)[-1]:.1f} ms")


if __name__ == "__main__":
    main()
