from random import Random
from statistics import mean

import pytest

from engines.geht_noch_was.orders import UNLESS_AT_RISK
from engines.simulate import simulate
from tests.games.geht_noch_was.positions import ENGINE, NO_LOW_FACE, ladder, position

A_FACE = 1 - (5 / 6) ** 7


def advice(*ladders, **board):
    return ENGINE.advise(position(*ladders, **board).board, 0, Random(0))


def ordered(one, orders, **board):
    move = ENGINE.standing(position(one, **board).board, 0, orders)
    return move and str(move)


def test_the_hint_gives_the_exact_value_of_the_last_gamble():
    hint = advice(ladder("G1/G2", "decide", marks="G1"), round=5)
    assert hint.figures == pytest.approx({"chance": A_FACE, "stay": 2 * A_FACE, "stop": 1, "seat": 0})
    assert str(hint.move) == "stay"
    assert str(advice(ladder("R1/G2", "decide", marks="R1"), round=5).move) == "stop"


def test_the_hint_for_a_mark_also_says_whether_to_stay():
    # One point is worth risking for a second at 72%, and four are not.
    assert advice(ladder("G1/G2"), round=5).reason == "then-stay"
    assert advice(ladder("R1/G2"), round=5, throw="1155 555").reason == "then-stop"


def test_strong_looks_past_the_next_mark():
    # A 2 for one point is not worth risking four, but it opens the way to two more.
    assert str(advice(ladder("R1/G2/G17/G21", "decide", marks="R1"), round=5).move) == "stay"


def test_strong_stops_for_the_luck_that_others_throws_pay():
    mine = ladder("G1/G2", "decide", marks="G1")
    assert str(advice(mine, ladder(step="ready"), round=5).move) == "stop"


def test_strong_pays_luck_to_save_marks_but_not_for_nothing():
    assert str(advice(ladder("R1", marks="R1", luck=1), round=5).move) == "luck"
    assert str(advice(ladder("R1", luck=1), round=5).move) == "bust"


def test_strong_mends_a_blocked_ladder():
    assert str(advice(ladder("/G2/G3/Y1", "install", hand="G7", luck=2), round=5).move) == "place G7 1"


def test_simple_beats_random_and_strong_outscores_simple():
    assert mean(game.wins[0] for game in simulate(ENGINE, ["simple", "random"], {}, 10, 1)) >= 0.9
    games = list(simulate(ENGINE, ["strong", "simple"], {}, 2, 1))
    assert sum(game.scores[0] - game.scores[1] for game in games) > 0


def test_the_stay_order_marks_the_best_card_and_stays_above_its_chance():
    assert ordered(ladder("G1 Y4/G3"), {"stay": 50}, throw="1111 444") == "mark Y4"
    deciding = ladder("G1/G2", "decide", marks="G1")
    assert (ordered(deciding, {"stay": 72}), ordered(deciding, {"stay": 73})) == ("stay", "stop")
    assert ordered(ladder(marks="G1", luck=1), {"stay": 50}, throw=NO_LOW_FACE) == "luck"


def test_the_suggested_order_asks_only_when_a_miss_would_cost_the_marks():
    order = {"stay": UNLESS_AT_RISK}
    assert ordered(ladder("G1 Y4/G3"), order, throw="1111 444") == "mark Y4"
    assert ordered(ladder("G1/G2", "decide", marks="G1"), order) is None
    assert ordered(ladder("G1/G2", "decide", marks="G1", luck=1), order) == "stay"


def test_each_order_covers_its_own_decisions():
    ladders = {"stay": ladder(), "settle": ladder(step="settle", marks="G1"), "prepare": ladder(step="bonus")}
    for order in ladders:
        assert [name for name, one in ladders.items() if ordered(one, {order: 1})] == [order]
    assert ordered(ladders["settle"], {"stay": 50}, round=5) == "bank G1"
