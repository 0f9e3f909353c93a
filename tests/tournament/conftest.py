import pytest

from tests.support import short_game
from tests.support.tournaments import Night


@pytest.fixture
def pig(monkeypatch):
    short_game.install(monkeypatch)
    monkeypatch.setattr("bot.handlers.tournament.sign_up.new_seed", lambda: "the same lots")


@pytest.fixture
def night(parlour, pig):
    return Night(parlour)
