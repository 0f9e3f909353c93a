"""Practice: the course for one player."""

import json
from random import Random

import pytest

from bot.games.base import MAX_TEXT
from engines.chance import KEYED, ScriptedChance, ScriptError, SeededChance
from engines.icecool.course import STARTS
from engines.icecool.moves import AGAIN
from engines.icecool.school import outside_line
from engines.record import Entry, Record, RecordError, read_record
from engines.replay import Replay
from engines.simulate import play as simulate
from tests.games.icecool.positions import ENGINE, A, B, C, attempt, flicked, play
from tests.games.icecool.test_buttons import buttons
from tests.games.icecool.test_pictures import GAME, scene
from tests.support.by_buttons import play_by_buttons
from tests.support.stage import direct

DRAWN = ENGINE.defaults() | {"start": "drawn"}


def course(*flicks):
    """After flicks that pass these doors."""
    state = ENGINE.setup(1, ENGINE.defaults(), ScriptedChance())
    for doors in flicks:
        state = flicked(state, doors=doors)
    return state


def test_it_starts_on_the_red_dot_with_a_flick_and_draws_no_card():
    chance = SeededChance("seed", "salt")
    state = ENGINE.setup(1, ENGINE.defaults(), chance)
    assert state.board.start(0) == (100, 110) and ENGINE.due(state) == (0,) and not chance.decks
    after = play(state, "flick 90 38")
    assert after.board.fish == ((B, C),) and after.hands == ((),) and ENGINE.due(after) == (0,)
    assert AGAIN not in ENGINE.legal(after, 0)
    assert {attempt(after, 0, move).reason for move in ("again", "place 400 500")} == {"not-on-course"}


@pytest.mark.parametrize(
    ("flicks", "over", "score"),
    [
        ([], False, 0),
        ([(A,), (A,), (B,)], False, 10),
        ([(A,), (), (B, C)], True, 15 + 12),
        ([(A, B, C)], True, 15 + 14),
        ([(A, B), *[()] * 13], False, 10),
        ([(A, B), *[()] * 14], True, 10),
        ([(A, B), *[()] * 13, (C,)], True, 15),
        ([()] * 15, True, 0),
    ],
)
def test_a_fish_scores_5_and_each_flick_left_at_the_end_1(flicks, over, score):
    state = course(*flicks)
    assert (not ENGINE.due(state), ENGINE.scores(state)) == (over, (score,))


def test_the_line_costs_no_flick():
    state = play(play(course(), "flick 0 10", outcome=[100, 20, 0, 0]), "line")
    assert (state.board.spots, state.board.turns) == (((100, 30),), 1)


def test_nobody_can_be_touched_on_it():
    with pytest.raises(ScriptError, match="only runners"):
        flicked(course(), touched=(0,))


def test_a_drawn_start_follows_from_the_seed_and_stands_in_the_record():
    def start(seed):
        chance = SeededChance(seed, "salt", method=KEYED)
        return ENGINE.setup(1, DRAWN, chance).board.start(0), chance.decks

    spot, decks = start("a")
    assert start("a")[0] == spot and len({start(seed)[0] for seed in "abcdefgh"}) > 4
    assert len(STARTS) == 36 and not any(map(outside_line, STARTS.values()))
    record = Record(game="icecool", players=["Ann"], options=DRAWN, moves=[Entry("Ann", "flick 0 1")])
    with pytest.raises(RecordError, match="deck `start`"):
        Replay(record)
    listed = Record(game="icecool", players=["Ann"], options=DRAWN, decks=decks, moves=record.moves)
    assert Replay(listed).run().state.board.last.spots == (spot,)


def test_the_same_flick_of_a_day_trembles_alike_whatever_came_before():
    def tremors(*moves):
        chance = SeededChance("seed", "salt", method=KEYED)
        state = ENGINE.setup(1, DRAWN, chance)
        for move in moves:
            state = ENGINE.apply(state, 0, ENGINE.parse(move), chance)
        return chance.tremors

    gentle = tremors("flick 0 1", "flick 90 1", "flick 180 1")
    assert gentle == tremors("flick 45 60 left", "flick 200 22 jump", "flick 10 90") and len(set(gentle)) == 6


def test_the_strong_player_gets_all_three_fish_with_flicks_to_spare():
    for seed in range(2):
        state, _moves = simulate(ENGINE, ["strong"], DRAWN, Random(seed))
        assert ENGINE.scores(state)[0] >= 20


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_screen_speaks_of_cards_or_a_catcher(language):
    for state in (course(), course((A,)), course((A, B), *[()] * 14), course((A,), (B, C))):
        seen = scene(state, language)
        faces = GAME.board(seen, {}), GAME.panel(seen, 0, ""), GAME.touch(seen, 0, "")
        for face in faces:
            said = " ".join([face.text, face.picture.twin, *(key.label for key in buttons(face))]).lower()
            assert not any(word in said for word in ("card", "catcher", "extra", "karte", "hausmeister"))
            assert len(face.text) <= MAX_TEXT


def test_the_twin_tells_how_the_score_comes_about():
    twin = GAME.overview(scene(course((A,), (B, C)))).twin
    assert "Ann scored 28 points" in twin and "3 of 3 fish" in twin and "13 flicks left" in twin
    running = GAME.board(scene(course((B,))), {}).picture.twin
    assert "flick 2/15" in running and "fish left at A and C" in running


async def test_a_private_chat_offers_it_and_it_is_played_by_buttons(parlour):
    parlour.chat = direct("Ann")
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.say("Ann", "/play")
    await parlour.press("Ann", "ICECOOL")
    await parlour.press("Ann", "Practise alone")
    id = parlour.table_id()
    await play_by_buttons(parlour, id)
    sitting = await parlour.sitting(id)
    fish, flicks = (
        3 - len(sitting.state.board.fish[0]),
        sum("flick" in move for move in await parlour.log(id)),
    )
    assert f"Ann: {5 * fish + 15 - flicks} point" in parlour.find("Ann", "Rematch").text
    record = (await parlour.say("Ann", "/export")).source.message.file.data
    assert Replay(read_record(record)).run().state == sitting.state and "decks" not in json.loads(record)


@pytest.mark.parametrize(("label", "seats"), [("Begin with 🤖", 2), ("Practise alone", 1)])
async def test_a_lone_host_chooses_between_a_computer_and_practice(parlour, label, seats):
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.say("Ann", "/play icecool")
    await parlour.press("Ann", label)
    sitting = await parlour.sitting()
    assert (sitting.table.status, sitting.state.board.players) == ("playing", seats)
    assert sitting.state.board.start(seats - 1) == (100, 110)


async def test_a_lobby_of_two_offers_no_practice(parlour):
    await parlour.say("Ann", "/play icecool")
    await parlour.say("Ben", "/join")
    assert "Practise alone" not in dict(parlour.find("Ann", "Begin").buttons)
