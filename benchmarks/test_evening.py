"""A whole evening of 20 through each platform's library, with its limits on."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from benchmarks import evening
from bot.table.model import By
from bot.tournament.standings import standings
from tests.support import short_game
from tests.support.redis_server import RedisServer
from tests.support.world import PLATFORMS


@pytest.fixture
def server(tmp_path: Path) -> Iterator[Any]:
    server = RedisServer(tmp_path)
    yield server
    server.kill()


@pytest.mark.parametrize("platform", PLATFORMS)
async def test_an_evening_of_20_has_its_boards_out_in_15_seconds_with_no_429(
    server: Any, platform: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    short_game.install(monkeypatch)
    night = await evening.run(server, platform, "pig target=10 rounds=3")
    assert len(night.waits) == 3 and max(night.waits) < 15 and night.refused_sends == 0
    # Whoever starts throws twice and holds.
    assert night.moves == {By.PERSON: 3 * 5 * 3}
    rows = standings(night.tournament)
    assert [row.played for row in rows] == [3] * 20 and sum(row.points for row in rows) == 3 * 20 * 6
    podium, _file = night.main_chat
    assert "🏆" in podium and night.tournament.entrants[rows[0].player].name in podium
    assert night.most_standing <= 2
