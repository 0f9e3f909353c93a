import pytest

from bot.games.registry import GAMES
from tests.support.screens import limit_faults, steadiness_faults, worded


@pytest.mark.parametrize("name", GAMES)
def test_screens_fit_a_phone_and_bear_a_double_tap(name):
    if faults := limit_faults(GAMES[name]):
        pytest.fail(worded(faults), pytrace=False)


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.simultaneous])
def test_no_press_moves_a_button_that_another_seat_aims_at(name):
    seats = GAMES[name].engine.seats
    for seed, players in enumerate((2, 3, seats[-1])):
        if faults := steadiness_faults(GAMES[name], players, seed, whole=players <= 4):
            pytest.fail(worded(faults), pytrace=False)
