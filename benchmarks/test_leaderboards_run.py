"""A short run of the leaderboards' benchmark, for the figures that do not depend on the machine's speed."""

import pytest

from benchmarks.leaderboards import measure


async def test_a_result_and_a_page_ask_no_more_of_redis_in_a_chat_ten_times_as_large() -> None:
    for name, (small, large) in (await measure(players=200, games=1000, rounds=3)).items():
        assert large.commands == pytest.approx(small.commands, rel=0.1), name
        assert large.traffic == pytest.approx(small.traffic, rel=0.15), name
