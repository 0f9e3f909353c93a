from benchmarks.chaos import Plan, run


async def test_a_short_chaos_run_on_a_cluster_loses_and_doubles_nothing():
    outcome = await run(Plan(tables=10, kills=3, between_kills=2, between_moves=0.7, faults=0.05, nodes=3))
    assert outcome.faults == []
    assert outcome.counts["tables checked"] == 10 and outcome.counts["moves made"] > 0
    assert outcome.counts["kills of a bot"] == 2 and outcome.counts["kills of Redis"] == 1
