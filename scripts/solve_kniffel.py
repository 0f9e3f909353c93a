"""Solves Kniffel exactly, rebuilds the coach's data, and measures what the coach loses against best play.

uv run --group solver python -m scripts.solve_kniffel [--sheet full|classic] [--games N]
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

import numpy as np

from engines.chance import QuickChance
from engines.kniffel import rules
from engines.kniffel.coach import Turn, advise
from engines.kniffel.odds import Values
from engines.kniffel.outlook import Factors, Outlook, data_path, free_upper_boxes
from engines.kniffel.positions import position
from engines.kniffel.rules import State
from engines.kniffel.sheet import EMPTY_SHEETS, UPPER, Sheet
from scripts.solve_kniffel_kernel import Floats
from scripts.solve_kniffel_table import solve

RANK = 12
_LARGEST = np.iinfo(np.int16).max


def factorise(values: Floats) -> Factors:
    """For each set of free upper boxes, the leading singular vectors, each scaled to 16 bits."""
    lowers, chances, uppers = values.shape
    rows = np.zeros((2**UPPER, lowers, RANK), np.int16)
    columns = np.zeros((uppers, chances, RANK), np.int16)
    weights = np.zeros((2**UPPER, RANK))
    for free in range(2**UPPER):
        sums = np.flatnonzero(free_upper_boxes() == free)
        matrix = values[:, :, sums].transpose(0, 2, 1).reshape(lowers, -1).astype(np.float64)
        rank = min(RANK, matrix.shape[1])
        # The eigenvectors of this product are the left singular vectors, and much quicker to find.
        left = np.linalg.eigh(matrix @ matrix.T)[1][:, ::-1][:, :rank]
        right = matrix.T @ left
        left_step, right_step = (np.abs(side).max(axis=0) / _LARGEST + 1e-30 for side in (left, right))
        rows[free, :, :rank] = np.rint(left / left_step)
        columns[sums, :, :rank] = np.rint(right / right_step).reshape(len(sums), chances, rank)
        weights[free, :rank] = left_step * right_step
    return Factors(rows, columns, weights)


def exact(values: Floats) -> Outlook:
    def outlook(sheets: Sequence[Sheet]) -> Values:
        upper, lower, chances = np.array([position(sheet) for sheet in sheets]).T
        return np.asarray(values[lower, chances, upper], np.float64)

    return outlook


def coached_games(empty: Sheet, truth: Outlook, games: int) -> Iterator[tuple[int, float]]:
    """Each game's score, and what its decisions cost by the exact values.

    The mean cost is the loss against best play, and far less noisy than the mean score.
    """
    chance = QuickChance(Random(1))
    for _ in range(games):
        state, lost = State((empty,)), 0.0
        while not state.over:
            if not state.throws:
                best_play = Turn(state.sheet, truth)
            move, worths = advise(state).move, dict(best_play.ranked(state))
            lost += max(worths.values()) - worths[move]
            after = rules.apply(state, 0, move, chance)
            assert isinstance(after, State)
            state = after
        yield state.sheet.total, lost


def _mean(samples: Sequence[float], digits: int) -> str:
    return f"{fmean(samples):.{digits}f} ± {1.96 * stdev(samples) / sqrt(len(samples)):.{digits}f}"


def rebuild(name: str, games: int) -> None:
    empty, started = EMPTY_SHEETS[name], time.process_time()
    values = solve(empty)
    truth, seconds = exact(values), time.process_time() - started
    print(
        f"{name}: optimum {truth([empty])[0]:.4f}, from {values.size:,} positions in {seconds:.0f} CPU seconds"
    )
    path = data_path(empty.classic)
    path.parent.mkdir(exist_ok=True)
    np.savez_compressed(path, **factorise(values)._asdict())
    print(f"{name}: wrote {path.stat().st_size / 1e6:.1f} MB to {path.name}", flush=True)
    scores, losses = zip(*coached_games(empty, truth, games), strict=True)
    print(f"{name}: in {games} games the coach scores {_mean(scores, 1)} and loses {_mean(losses, 4)} (95 %)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sheet", choices=EMPTY_SHEETS, help="only this sheet")
    parser.add_argument("--games", type=int, default=1000, help="games for measuring the loss")
    arguments = parser.parse_args()
    if arguments.games < 2:
        parser.error("--games must be at least 2")
    for name in [arguments.sheet] if arguments.sheet else EMPTY_SHEETS:
        rebuild(name, arguments.games)


if __name__ == "__main__":
    main()
