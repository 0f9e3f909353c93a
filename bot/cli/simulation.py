"""`simulate`."""

import json
import sys
import time
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from rich.console import Console
from rich.progress import track
from rich.table import Table

from engines.record import RecordError
from engines.replay import check_seats, checked_options, engine_named
from engines.simulate import LEVELS, simulate

_Z = 1.96


def _mean_interval(values: Sequence[float]) -> list[float] | None:
    if len(values) < 2:
        return None
    margin = _Z * stdev(values) / sqrt(len(values))
    return [fmean(values) - margin, fmean(values) + margin]


def share_interval(wins: float, games: int) -> list[float]:
    """Wilson's, which stays honest near 0 and 100 %."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(max(0, wins * (games - wins)) / games + _Z**2 / 4) / (games + _Z**2)
    return [max(0, centre - margin), min(1, centre + margin)]


def report(game: str, games: int, players: str, seed: int | None, given: list[str], *, as_json: bool) -> None:
    engine, levels = engine_named(game), [level.strip().lower() for level in players.split(",")]
    if unknown := [level for level in levels if level not in LEVELS]:
        raise RecordError(f"there is no player {unknown[0]!r}; the players are {', '.join(LEVELS)}")
    check_seats(engine, len(levels))
    pairs = (text.partition("=") for text in given)
    options = checked_options(engine, {name.strip().lower(): value for name, _, value in pairs})
    started, rounds = time.perf_counter(), simulate(engine, levels, options, games, seed)
    played = list(
        track(rounds, "Playing", games, console=Console(stderr=True), transient=True)
        if sys.stderr.isatty()
        else rounds
    )
    seconds, moves = time.perf_counter() - started, sum(each.moves for each in played)
    scores = list(zip(*(each.scores for each in played), strict=True))
    wins = [sum(column) for column in zip(*(each.wins for each in played), strict=True)]
    score_intervals = [_mean_interval(column) for column in scores]
    win_intervals = [share_interval(won, games) for won in wins]
    if as_json:
        figures = {
            "games": games,
            "moves": moves,
            "seconds": seconds,
            "mean_scores": list(map(fmean, scores)),
            "wins": wins,
        }
        print(
            json.dumps(
                figures | {"mean_score_intervals": score_intervals, "win_share_intervals": win_intervals}
            )
        )
        return
    table = Table("player", "mean score", "95 % interval", "wins", "95 % interval", box=None)
    for level, column, won, mean, (low, high) in zip(
        levels, scores, wins, score_intervals, win_intervals, strict=True
    ):
        spread = f"{mean[0]:.1f} to {mean[1]:.1f}" if mean else "–"
        table.add_row(level, f"{fmean(column):.1f}", spread, f"{won / games:.1%}", f"{low:.1%} to {high:.1%}")
    Console().print(
        f"{games} games of {engine.name}: {moves} moves in {seconds:.2f} s", table, highlight=False
    )
