import pytest

from bot.games.registry import GAMES
from tests.support.screens import worded
from tests.support.spots import spot_faults


@pytest.mark.parametrize("name", GAMES)
def test_spots_lie_well_and_reach_every_move(name):
    if faults := spot_faults(GAMES[name]):
        pytest.fail(worded(faults), pytrace=False)
