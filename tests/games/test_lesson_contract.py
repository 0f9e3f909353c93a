import pytest

from bot.games.registry import GAMES
from tests.support.lessons import lesson_faults
from tests.support.screens import worded


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.lesson])
def test_a_lesson_teaches_every_kind_of_move_by_buttons_and_by_spots(name):
    if faults := lesson_faults(GAMES[name]):
        pytest.fail(worded(faults), pytrace=False)
