import pytest

from bot.games.registry import GAMES
from tests.support.screens import worded
from tests.support.spots import spot_faults
from tests.support.walk import SETUPS


@pytest.mark.parametrize("setup", SETUPS)
def test_spots_lie_well_and_reach_every_move(setup):
    name, options = SETUPS[setup]
    if faults := spot_faults(GAMES[name], options=options):
        pytest.fail(worded(faults), pytrace=False)
