import pytest

from bot.games.registry import GAMES
from tests.support.screens import limit_faults, steadiness_faults, worded
from tests.support.walk import SETUPS

TOGETHER = [setup for setup, (name, options) in SETUPS.items() if GAMES[name].together(options)]


@pytest.mark.parametrize("setup", SETUPS)
def test_screens_fit_a_phone_and_bear_a_double_tap(setup):
    name, options = SETUPS[setup]
    if faults := limit_faults(GAMES[name], options=options):
        pytest.fail(worded(faults), pytrace=False)


@pytest.mark.parametrize("setup", TOGETHER)
def test_no_press_moves_a_button_that_another_seat_aims_at(setup):
    name, options = SETUPS[setup]
    seats = GAMES[name].engine.seats
    for seed, players in enumerate((2, 3, seats[-1])):
        if faults := steadiness_faults(GAMES[name], players, seed, options, whole=players <= 4):
            pytest.fail(worded(faults), pytrace=False)
