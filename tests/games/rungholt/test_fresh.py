from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from bot.cli.verify import difference
from engines.chance import KEYED, QuickChance, ScriptedChance, SeededChance
from engines.record import Record, RecordError, read_record
from engines.replay import Replay
from engines.rungholt import fresh
from tests.games.rungholt.fingers import Finger
from tests.games.rungholt.positions import ENGINE, island, play, thrown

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


def test_a_deck_is_dealt_as_when_its_record_was_written():
    deck = "D7 B3 F5 C2 E8 B4 D4 F3 C6 B7 E2 C4 F7 D5 C8 B5 E4 D2 C3 F4 B6 E6 D3 C5 E3 F6 D6 C7 E5 E7 D8"
    state = ENGINE.setup(2, NEW, ScriptedChance(decks={"island": deck.split()}))
    rows = "~~~~~~~ ~~~W~~~ ~~SB:~~ ~~WSBB~ ~S:B:~~ ~WB:S.~ ~~:C:S~ ~~W.~~~ ~~~~~~~"
    assert [each.chart.signs for each in state.islands] == [rows.replace(" ", "")] * 2


async def test_the_lobby_suggests_it_and_the_record_holds_it(parlour):
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.say("Ann", "/play rungholt")
    for label in ("💡 Play on a new island", "Begin"):
        await parlour.press("Ann", label)
    await parlour.wait(5)
    state = (await parlour.sitting()).state
    assert state.rolled and state.islands[0].map not in (1, 2, 3)

    async def exported():
        return read_record((await parlour.say("Ann", "/export")).source.message.file.data)

    assert Replay(await exported()).run().state == state
    await parlour.say("Ann", "/stop")
    record = await exported()
    assert difference(record) is None
    first, second, *rest = record.decks["island"]
    assert "in deck island, card 1" in difference(replace(record, decks={"island": [second, first, *rest]}))


def test_with_keyed_chance_everyone_gets_the_same_island_and_throws_whatever_they_choose():
    def game(choices):
        chance, throws = SeededChance("seed", "salt", method=KEYED), []
        state = ENGINE.setup(1, NEW, chance)
        while ENGINE.due(state):
            rolling = not state.rolled
            state = ENGINE.apply(state, 0, choices.choice(ENGINE.legal(state, 0)), chance)
            throws += [state.dice] * rolling
        return state.islands[0], throws

    (one, throws), (other, others) = game(Random(1)), game(Random(2))
    assert one.map == other.map and one.dams != other.dams
    by_place = SeededChance("seed", "salt", method=KEYED)
    assert throws[:15] == others[:15] == [by_place.dice(5, (round,)) for round in range(1, 16)]


@pytest.mark.parametrize("seed", range(2))
def test_dam_for_me_saves_every_seats_city_and_builds_different_islands(seed):
    state = thrown("14661", *[island(fresh.draw(QuickChance(Random(seed))))] * 3)
    for _round in range(12):
        for seat in range(3):
            state = play(state, seat, *Finger(state, "board", seat).done("Dam for me").split(", "))
        state = thrown("12661", *state.islands)
    assert all(each.secured & each.chart.city for each in state.islands)
    assert len({each.dams for each in state.islands}) > 1
