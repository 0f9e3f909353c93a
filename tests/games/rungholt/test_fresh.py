from collections import Counter
from random import Random

import pytest

from engines.chance import QuickChance
from engines.record import Record, RecordError
from engines.replay import Replay
from tests.games.rungholt.positions import ENGINE

NEW = ENGINE.defaults() | {"map": "new"}
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def signs_of(seed):
    """By row and column, from 0."""
    signs = ENGINE.setup(1, NEW, QuickChance(Random(seed))).islands[0].chart.signs
    return {divmod(field, 7): sign for field, sign in enumerate(signs)}


def neighbours(place):
    return {(place[0] + down, place[1] + across) for down, across in STEPS}


def is_one_piece(places):
    reached = {min(places)}
    while more := {other for place in reached for other in neighbours(place)} & places - reached:
        reached |= more
    return reached == places


def test_each_island_is_one_piece_in_one_sea_with_its_city_inland():
    maps = [signs_of(seed) for seed in range(200)]
    for signs in maps:
        land, count = {place for place in signs if signs[place] != "~"}, Counter(signs.values())
        assert is_one_piece(land) and is_one_piece(signs.keys() - land)
        assert all(0 < row < 8 and 0 < column < 6 for row, column in land)
        assert 23 <= len(land) <= 31 and sum(len(neighbours(place) - land) for place in land) <= 26
        assert [count[sign] for sign in "CSBW:"] == [1, 5, 5, 4, 6]
        assert all(neighbours(place) <= land for place in land if signs[place] == "C")
    assert len({"".join(signs.values()) for signs in maps}) == 200


@pytest.mark.parametrize("decks", [None, {"island": ["C3", "D4"]}, {"island": ["A1"]}])
def test_a_record_without_its_island_says_so(decks):
    with pytest.raises(RecordError, match="deck `island`"):
        Replay(Record(game="rungholt", players=["Ann"], options={"map": "new"}, decks=decks, moves=[]))
