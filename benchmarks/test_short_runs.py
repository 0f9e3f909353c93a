"""Short runs of the benchmarks whose results do not depend on the machine's speed."""

from statistics import mean

import pytest

from benchmarks import presses, returns
from benchmarks.chaos import Plan, run
from bot.games.registry import GAMES


async def test_a_short_chaos_run_on_a_cluster_loses_and_doubles_nothing() -> None:
    outcome = await run(Plan(tables=10, kills=3, between_kills=2, between_moves=0.7, faults=0.05, nodes=3))
    assert outcome.faults == []
    assert outcome.counts["tables checked"] == 10 and outcome.counts["moves made"] > 0
    assert outcome.counts["kills of a bot"] == 2 and outcome.counts["kills of Redis"] == 1


def test_the_stay_order_at_least_halves_the_returns() -> None:
    game = GAMES["geht-noch-was"]
    usual, waits = returns.measure(game, 3, {}, 5)
    ordering, _ = returns.measure(game, 3, {"stay": 50}, 5)
    assert mean(ordering) <= mean(usual) / 2
    assert game.waits({}, 3) == pytest.approx(waits, rel=0.15)


def test_a_round_of_rungholt_costs_a_median_of_at_most_three_presses() -> None:
    tally = presses.measure(GAMES["rungholt"], players=2, games=1)
    counts = sorted(tally.laps.values())
    assert not tally.typed and counts[len(counts) // 2] <= 3
