"""A sixth game needs its two registry lines, and no change to table, store or adapter."""

import pytest

from bot.games.registry import GAMES
from engines.registry import ENGINES
from tests.example.pig import PigGame
from tests.support.by_buttons import play_by_buttons
from tests.support.contract import check_contract


@pytest.fixture(autouse=True)
def pig(monkeypatch):
    game = PigGame()
    monkeypatch.setitem(GAMES, "pig", game)
    monkeypatch.setitem(ENGINES, "pig", game.engine)
    return game


@pytest.mark.parametrize("players", [2, 3, 4])
def test_pig_keeps_the_contract(pig, players):
    check_contract(pig, players, pig.engine.defaults(), seed=players)


async def test_pig_is_played_on_telegram(telegram):
    id = await telegram.start("pig target=12", ["Ann"], ["strong"])
    sitting, _presses = await play_by_buttons(telegram, id)
    assert max(sitting.table.scores) >= 12
    assert "wins!" in telegram.board().text and telegram.board().picture
