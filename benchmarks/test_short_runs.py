"""Short runs of the benchmarks whose results do not depend on the machine's speed."""

from pathlib import Path
from statistics import median

import pytest

from benchmarks import estimates, presses, slow_games
from benchmarks.chaos import Plan, run
from bot.games.registry import GAMES
from tests.support.redis_server import RedisServer


async def test_a_short_chaos_run_on_a_cluster_loses_and_doubles_nothing() -> None:
    outcome = await run(
        Plan(
            tables=10,
            clubs=2,
            entrants=4,
            round_time=3,
            kills=3,
            between_kills=2,
            between_moves=0.7,
            faults=0.05,
            nodes=3,
        )
    )
    assert outcome.faults == []
    assert outcome.counts["tables checked"] == 10 and outcome.counts["moves made"] > 0
    assert outcome.counts["pages checked"] >= 10 and outcome.counts["moves confirmed on a page"] > 0
    assert outcome.counts["tournaments checked"] >= 2 and outcome.counts["tournaments: tables checked"] >= 4
    assert outcome.counts["kills of a bot"] == 2 and outcome.counts["kills of Redis"] == 1


@pytest.mark.parametrize(("players", "ordering"), [(2, 0), (3, 1), (4, 4)])
def test_the_slow_lobby_is_right_within_a_quarter(players: int, ordering: int) -> None:
    game = GAMES["geht-noch-was"]
    took = median(one.days for one in estimates.measure(game, {}, players, ordering, 15))
    assert game.days({}, players, ordering) == pytest.approx(took, rel=0.25)


async def test_a_slow_game_rings_only_who_is_due_and_awake(tmp_path: Path) -> None:
    server = RedisServer(tmp_path)
    try:
        outcome = await slow_games.play_game(server.url, "cube", players=3, seed=1)
    finally:
        server.kill()
    assert outcome.rings > 0 and (outcome.rings_for_another, outcome.rings_at_night) == (0, 0)
    assert outcome.untold == 0 and outcome.most_standing <= 2
    assert outcome.days <= 8 and 0.2 < outcome.own_share < 0.6


def test_a_round_of_rungholt_costs_a_median_of_at_most_three_presses() -> None:
    tally = presses.measure(GAMES["rungholt"], players=2, games=1)
    counts = sorted(tally.laps.values())
    assert not tally.typed and counts[len(counts) // 2] <= 3
