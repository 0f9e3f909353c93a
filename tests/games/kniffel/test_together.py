"""Kniffel all at once."""

from dataclasses import replace

import msgspec
import pytest

from bot.games.base import Choose, Play
from engines.base import GAME_OVER, NOT_YOUR_TURN, Refusal
from engines.kniffel.review import review
from engines.kniffel.rules import State
from render.scene import Happening
from tests.games.kniffel.positions import ENGINE, GAME, play, scene_of, sheet

TOGETHER = {"sheet": "full", "turns": "together"}


def opening(*sheets):
    return State(sheets, hands=((),) * len(sheets))


def both_thrown():
    state = play(ENGINE.setup(2, TOGETHER, None), "roll", faces="12346", seat=0)
    return play(state, "roll", faces="33355", seat=1)


def pressed(state, seat, *actions):
    draft = ""
    for action in actions:
        reaction = GAME.press(scene_of(state), seat, draft, action)
        draft = reaction.draft if isinstance(reaction, Choose) else draft
    return str(reaction.moves[0]) if isinstance(reaction, Play) else reaction


def test_each_has_own_dice_and_the_round_waits_for_all():
    state = play(both_thrown(), "score full-house", seat=1)
    assert (ENGINE.due(state), ENGINE.lap(state), ENGINE.legal(state, 1)) == ((0,), 0, ())
    assert play(state, "roll", faces="11111", seat=1) == NOT_YOUR_TURN
    state = play(state, "keep 1 2 3 4", "score large-straight", faces="5", seat=0)
    assert (ENGINE.due(state), ENGINE.lap(state), ENGINE.scores(state)) == ((0, 1), 1, (40, 25))
    assert play(state, "score ones", seat=0) == Refusal("roll-first")


def test_the_game_ends_with_the_last_entry_whoever_makes_it():
    state = play(opening(*[sheet(free="sixes")] * 2), "roll", "score sixes", faces="66123", seat=1)
    assert (state.over, ENGINE.due(state)) == (False, (0,))
    state = play(state, "roll", "score sixes", faces="66612", seat=0)
    assert ENGINE.winners(state) == (0,)
    assert play(state, "roll", seat=1) == GAME_OVER


def test_a_stored_game_without_the_option_goes_in_turn():
    stored = msgspec.to_builtins(ENGINE.setup(2, {"sheet": "full"}, None))
    del stored["hands"]
    assert ENGINE.due(msgspec.convert(stored, State)) == (0,)


@pytest.mark.parametrize(
    ("seat", "actions", "move"),
    [
        (1, ["face 3", "face 3", "face 5", "roll"], "keep 3 3 5"),
        (1, ["face 3", "face 5", "face 5", "face 5", "roll"], "keep 3"),
        (0, ["face 3", "face 4", "roll"], "keep 3 4"),
        (1, ["kind alike", "enter"], "score full-house"),
        (1, ["kind upper", "kind upper", "enter"], "score threes"),
        (0, ["kind upper", "enter"], "score sixes"),
    ],
)
def test_the_shared_keys_act_on_the_pressers_dice(seat, actions, move):
    assert pressed(both_thrown(), seat, *actions) == move


@pytest.mark.parametrize("kind", ["full", "classic"])
def test_the_shared_keys_reach_every_entry(kind):
    state = play(opening(sheet(kind), sheet(kind)), "roll", faces="33355", seat=1)
    keys = [key.action for key in GAME.group_board(scene_of(state)).keys[2].buttons]
    reached = {pressed(state, 1, *[key] * times, "enter") for key in keys for times in range(1, 7)}
    assert reached == {str(move) for move in ENGINE.legal(state, 1) if hasattr(move, "box")}


def test_roll_never_throws_dice_away():
    assert pressed(both_thrown(), 1, "start") == Refusal("thrown-already", {"dice": (3, 3, 3, 5, 5)})


def test_one_person_among_computers_has_the_usual_buttons():
    scene = replace(scene_of(both_thrown()), computers=(0,))
    assert "Full house · 25" in [key.label for row in GAME.board(scene, {}).keys for key in row.buttons]


def test_the_hint_and_the_review_are_about_the_seats_own_dice():
    state = play(opening(sheet(free="ones"), sheet(free="sixes")), "roll", faces="11234", seat=0)
    thrown = play(state, "roll", faces="66612", seat=1)
    assert "Keep 6 6 6" in GAME.hint(scene_of(thrown), ENGINE.advise(thrown, 1, None))
    history = [(state, 1, ENGINE.parse("roll")), (thrown, 1, ENGINE.parse("score sixes"))]
    history += [(opening(*state.sheets), 0, ENGINE.parse("roll"))]
    (slip,) = review(history, play(thrown, "score sixes", seat=1))[1].slips
    # Each of the two other dice would become a six in 11 of 36 cases.
    assert (str(slip.better), slip.cost) == ("keep 6 6 6", pytest.approx(2 * 6 * 11 / 36))


def test_others_moves_do_not_rearrange_my_dice_on_the_touch_table():
    state = play(both_thrown(), "keep 1 2", faces="111", seat=0)
    events = tuple(Happening(number, 0, throw) for number, throw in enumerate(state.hands[0], 1))
    for seen in (events, events[1:], ()):
        twin = GAME.touch(replace(scene_of(state), events=seen), 0, "").picture.twin
        assert "From left to right: 1✓ 2✓ 1 1 1" in twin


@pytest.mark.parametrize(
    ("players", "slow", "wanted"), [(4, False, False), (5, False, True), (2, True, True)]
)
def test_the_lobby_suggests_it_for_slow_games_and_large_tables(players, slow, wanted):
    offer = GAME.suggestion(ENGINE.defaults(), players, GAME.words("en"), slow=slow)
    assert (offer and (offer.option, offer.value)) == (("turns", "together") if wanted else None)
    assert GAME.suggestion(TOGETHER, players, GAME.words("en"), slow=slow) is None


async def test_answers_say_what_is_next_and_an_entry_can_be_taken_back(parlour):
    id = await parlour.start("kniffel turns=together", ["Ann", "Ben"])
    assert (await parlour.say("Ben", "/roll")).text.endswith("· 2 throws left")
    await parlour.say("Ann", "/roll")
    before = (await parlour.sitting(id)).state
    await parlour.say("Ben", "/move score muellschlucker")
    assert (await parlour.sitting(id)).due() == (0,)
    await parlour.wait(1)
    await parlour.say("Ben", "/undo")
    assert (await parlour.sitting(id)).state == before
