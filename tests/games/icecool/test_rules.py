"""The rules, with outcomes dictated or flicks too plain to doubt."""

from collections import Counter
from math import dist
from random import Random

import pytest

from engines.base import GAME_OVER, NOT_YOUR_TURN
from engines.chance import QuickChance, ScriptError, SeededChance
from engines.icecool import physics
from engines.icecool.moves import Flick, Place
from engines.record import Entry, Record
from engines.replay import Replay
from tests.games.icecool.positions import (
    APART,
    ENGINE,
    A,
    B,
    C,
    attempt,
    counts,
    flicked,
    legal,
    opening,
    play,
    position,
)


def test_up_to_four_play_with_fifteen_each_of_1_2_and_3():
    assert list(ENGINE.seats) == [1, 2, 3, 4]
    assert Counter(ENGINE.setup(2, ENGINE.defaults(), QuickChance(Random(1))).deck) == {1: 15, 2: 15, 3: 15}


def test_seat_1_catches_first_and_each_runner_has_three_fish():
    state = opening(4)
    assert ENGINE.due(state) == (0,) and state.board.fish == ((), *[(A, B, C)] * 3)
    assert all(move.startswith("place") for move in legal(state, 0)) and not legal(state, 1)
    assert attempt(state, 0, "flick 0 10").reason == attempt(state, 0, "line").reason == "place-first"
    assert attempt(state, 1, "place 400 500") == NOT_YOUR_TURN
    assert attempt(play(state, "place 400 500"), 1, "place 400 500").reason == "placed-already"


@pytest.mark.parametrize("spot", [(250, 410), (570, 570)])
def test_the_catcher_may_stand_on_the_kitchens_red_line(spot):
    assert play(opening(), "place {} {}".format(*spot)).board.spots[0] == spot


@pytest.mark.parametrize("spot", [(249, 500), (571, 500), (400, 409), (400, 571), (100, 110)])
def test_the_catcher_may_not_stand_beyond_it(spot):
    assert ENGINE.apply(opening(), 0, Place(*spot), None).reason == "outside-kitchen"


@pytest.mark.parametrize(
    "flick", [Flick(0, 0), Flick(0, 1000), Flick(float("nan"), 5), Flick(0, float("inf"))]
)
def test_a_flick_out_of_range_is_refused_before_any_tremor_is_drawn(flick):
    assert ENGINE.apply(position(), 1, flick, None).reason in ("angle-range", "power-range")


def test_the_seat_after_the_catcher_flicks_first_and_the_catcher_last():
    state, order = play(opening(4), "place 400 500"), []
    for _ in range(5):
        order.append((*ENGINE.due(state), ENGINE.lap(state)))
        state = flicked(state)
    assert order == [(1, 0), (2, 0), (3, 0), (0, 0), (1, 1)]


def test_runners_enter_on_the_red_dot_or_the_nearest_free_spot():
    state = play(opening(), "place 400 500")
    assert state.board.spots[1:] == (None, None) and "line" not in legal(state, 1)
    state = flicked(flicked(state))
    assert state.board.spots[1] == (100, 110) and 28 <= dist(state.board.spots[2], (100, 110)) < 29


def test_sliding_through_a_door_with_ones_fish_takes_it_and_draws_the_top_card():
    state = play(position(deck=[3, 1]), "flick 90 38")
    assert state.board.fish[1:] == ((B, C), (A, B, C)) and ENGINE.scores(state) == (0, 3, 0)


def test_one_flick_may_win_several_fish_but_each_only_once():
    state = flicked(position(deck=[3, 2, 1]), doors=(A, C))
    assert ENGINE.scores(state) == (0, 5, 0)
    assert counts(flicked(flicked(flicked(state)), doors=(A,))) == [0, 2, 0]


def test_neither_the_catcher_nor_a_pushed_runner_wins_a_fish():
    state = play(position(spots=((300, 110), (100, 400), (345, 110)), turns=2), "flick 90 60")
    assert state.board.spots[2][0] > 397 and state.board.fish[2] == (A, B, C)
    assert counts(state) == counts(flicked(position(turns=2), doors=(A,))) == [0, 0, 0]


def test_the_catcher_takes_the_id_of_each_runner_touched_and_they_play_on():
    state = flicked(position(4, turns=3), touched=(1, 3))
    assert state.board.caught == (1, 3) and state.board.spots == APART
    assert counts(flicked(state, doors=(B,))) == [0, 1, 0, 0]


def test_a_runner_hit_only_by_another_runner_is_not_caught():
    state = play(position(spots=((300, 490), (360, 490), (420, 490)), turns=2), "flick 90 22")
    assert state.board.spots[2][0] > 430 and state.board.caught == (1,)


def test_catching_the_same_runner_twice_is_one_id():
    state = flicked(position(turns=2, caught=(1,)), touched=(1,))
    assert state.board.caught == (1,) and state.board.round == 0


@pytest.mark.parametrize(("touch", "caught"), [("catcher", ()), ("any", (1,))])
def test_a_runner_who_slides_into_the_catcher_is_caught_only_with_touch_any(touch, caught):
    state = position(touch=touch, spots=((410, 490), (330, 490), (100, 400)))
    assert play(state, "flick 90 22").board.caught == caught
    assert ENGINE.defaults() == {"touch": "catcher", "start": "dot"}


def test_with_touch_any_a_runner_pushed_into_the_catcher_is_caught():
    state = position(touch="any", spots=((420, 490), (300, 490), (360, 490)))
    assert play(state, "flick 90 22").board.caught == (2,)


def test_the_third_fish_ends_the_round_and_ids_draw_the_catchers_first():
    before = position(4, deck=[1, 3, 3, 2, 1], fish=((), (C,), (A,), (B,)), caught=(2,))
    state = flicked(before, doors=(C,))
    # The fish; the catcher's own ID and seat 3's; then seats 2 and 4.
    assert ENGINE.scores(state) == (3 + 3, 1 + 2, 0, 1)
    board = state.board
    assert ENGINE.due(state) == (1,) and board.placing and not board.caught
    assert board.fish == ((A, B, C), (), (A, B, C), (A, B, C)) and board.spots == (None,) * 4


def test_after_a_later_catcher_the_others_draw_from_seat_1_on():
    before = position(deck=[1, 2, 3], round=1, turns=44, fish=((A,), (), (A,)))
    assert ENGINE.scores(flicked(before)) == (2, 1, 3)


def test_the_last_id_ends_the_round():
    state = flicked(position(turns=2, caught=(2,)), touched=(1,))
    assert state.board.round == 1 and counts(state) == [3, 0, 0]


def test_a_round_ends_once_everyone_has_had_15_turns():
    state = position()
    for _ in range(44):
        state = flicked(state)
    assert state.board.round == 0
    assert flicked(state).board.round == 1 and counts(flicked(state)) == [1, 1, 1]


@pytest.mark.parametrize(("players", "catchers"), [(2, [0, 1, 0, 1]), (3, [0, 1, 2]), (4, [0, 1, 2, 3])])
def test_each_is_catcher_once_and_with_two_players_twice(players, catchers):
    state, seen = opening(players), []
    while due := ENGINE.due(state):
        seen += due
        state = flicked(play(state, "place 400 500"), doors=(A, B, C))
    assert seen == catchers
    assert attempt(state, 0, "flick 0 10") == GAME_OVER


@pytest.mark.parametrize(
    ("deck", "hands", "winners"),
    [
        ([3, 1, 1, 1, 1, 1], (1, 2, 0), (0,)),
        ([3, 1, 2, 1, 1, 1], (1, 2, 0), (1,)),
        ([3, 3, 1, 1, 1], (1, 1, 0), (0, 1)),
    ],
)
def test_the_highest_sum_wins_then_more_cards_then_both(deck, hands, winners):
    assert ENGINE.winners(flicked(position(deck=deck, hands=hands, round=2, turns=44))) == winners


def test_with_two_players_the_first_catch_takes_the_id_and_the_second_ends_the_round():
    state = flicked(position(2, deck=[1, 1], hands=(2, 0), turns=1), touched=(1,))
    assert state.board.round == 0 and state.board.caught == (1,) and ENGINE.due(state) == (1,)
    assert not legal(state, 0) and attempt(state, 0, "again").reason == "no-extra-flick"
    assert state.board.spots[1] is None and state.board.start(1) == (100, 110)
    state = flicked(flicked(state), touched=(1,))
    assert state.board.round == 1 and counts(state) == [4, 0]


def test_two_face_down_1s_buy_an_extra_flick_and_still_score():
    state = flicked(position(deck=[1, 2, 1, 1, 1, 1], hands=(0, 6, 0)))
    for turned in (2, 4):
        assert ENGINE.due(state) == (2,) and legal(state, 1) == ["again"]
        state = play(state, "again", seat=1)
        assert ENGINE.due(state) == (1,) and ENGINE.view(state, None).hands[1].turned == turned
        state = flicked(state)
    assert ENGINE.due(state) == (2,) and not legal(state, 1)
    assert ENGINE.scores(state)[1] == 7 and state.board.turns == 1


def test_a_1_just_drawn_counts_and_the_catcher_may_go_on_too():
    assert legal(flicked(position(deck=[1, 1], hands=(0, 1, 0)), doors=(A,)), 1) == ["again"]
    assert legal(flicked(position(deck=[1, 1], hands=(2, 0, 0), turns=2), touched=(1,)), 0) == ["again"]


def test_the_extra_flick_lapses_at_the_next_move_and_at_the_rounds_end():
    before = position(deck=[1, 1], hands=(0, 2, 0), spots=((410, 520), (100, 110), (20, 400)))
    assert "again" not in legal(before, 1)
    state = flicked(before)
    for later in (before, flicked(state), play(state, "line"), flicked(before, doors=(A, B, C))):
        assert attempt(later, 1, "again").reason == "no-extra-flick"


def test_cards_are_secret_until_the_game_ends():
    state = play(flicked(position(deck=[2, 1, 3, 1], hands=(1, 3, 0))), "again", seat=1)
    for viewer, hidden in ((None, None), (0, None), (1, (3,))):
        hand = ENGINE.view(state, viewer).hands[1]
        assert (hand.count, hand.turned, hand.hidden) == (3, 2, hidden)
    assert ENGINE.seen(state) == {"fish": (1, 3)}
    over = flicked(position(deck=[2, 1, 3, 3], hands=(1, 0, 0), round=2, turns=44))
    assert ENGINE.view(over, None).hands[0].hidden == (2, 3)


@pytest.mark.parametrize(
    ("spot", "onto"),
    [((20, 400), (30, 400)), ((18, 18), (30, 30)), ((375, 115), (350, 115)), ((386, 115), (410, 115))],
)
def test_line_moves_a_penguin_outside_the_red_line_or_in_a_doorway_and_keeps_the_turn(spot, onto):
    before = position(spots=((410, 520), spot, (500, 300)))
    state = play(before, "line")
    assert "line" in legal(before, 1) and state.board.spots[1] == onto and ENGINE.due(state) == (1,)
    assert "line" not in legal(state, 1) and attempt(state, 1, "line").reason == "inside-line"


def test_line_takes_the_nearest_point_that_is_free():
    # 28 from a penguin that stands 16 off the line is 23 along it.
    assert play(position(spots=((410, 520), (17, 402), (46, 400))), "line").board.spots[1] == (30, 423)


def test_a_jump_out_of_the_school_returns_and_spends_the_flick():
    state = play(position(), "flick 0 90 jump")
    assert state.board.spots == APART[:3] and state.board.last.outcome.out and ENGINE.due(state) == (2,)


def test_the_tremor_comes_from_the_games_chance():
    ends = {play(position(), "flick 90 20", tremors=t).board.spots[1] for t in ((0, 0), (500, 0), (0, 500))}
    assert len(ends) == 3


def test_a_record_replays_from_its_outcomes_whatever_the_physics_does_now(monkeypatch):
    chance, rng, entries = SeededChance("seed", "salt"), Random(1), []
    state = ENGINE.setup(2, ENGINE.defaults(), chance)
    while due := ENGINE.due(state):
        move, chance.outcome = ENGINE.simple(ENGINE.view(state, due[0]), due[0], rng), None
        state = ENGINE.apply(state, due[0], move, chance)
        entries.append(Entry("AB"[due[0]], str(move), chance.outcome))
    monkeypatch.delattr(physics.Ice, "flick")
    record = Record(
        game="icecool", players=["A", "B"], decks=chance.decks, tremors=chance.tremors, moves=entries
    )
    assert Replay(record).run().state == state


@pytest.mark.parametrize(
    "outcome",
    [
        "far",
        [100, 110],
        [100, 110, 0, 0, 2],
        [100, 110, -1, 0],
        [100, 110, 0, 256],
        [10**30, 110, 0, 0],
        [700, 110, 0, 0],
        [380, 30, 0, 0],
        [100, 390, 0, 0],
        [100, 110, 0, 0, 3, 200, 100],
        [100, 110, 0, 0, 1, 200, 100],
        [100, 110, 0, 0, 2, 200, 100, 2, 250, 100],
        [100, 110, 0, 8],
        [100, 110, 0, 64],
        [150, 110, 0, 128],
    ],
)
def test_an_impossible_outcome_in_a_record_is_rejected(outcome):
    with pytest.raises(ScriptError, match="outcome"):
        attempt(position(), 1, "flick 0 1", outcome)
