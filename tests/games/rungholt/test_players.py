from itertools import combinations
from random import Random

import pytest

from engines.rungholt import odds, simple
from engines.rungholt.gaps import gaps
from engines.rungholt.grid import LEFT, TOP, edge_name, members
from engines.rungholt.orders import ASK, FLOOD, FOR_CLOSING, FOR_DAMS
from engines.simulate import simulate
from tests.games.rungholt.positions import ALL, ENGINE, all_but, island, play, thrown, watered, without_water

ROW_1 = " ".join(ALL[:7])


def advice(state, seat=0):
    return ENGINE.advise(state, seat, Random(0))


def ordered(state, seat, **orders):
    return str(ENGINE.standing(state, seat, orders) or "")


def test_the_last_gap_of_a_ring_of_any_shape_comes_first():
    # Around the zigzag C3 D3 D4 E4, with bush and wheat and two inland fields.
    first, second, *_ = gaps(island(dams="C3n D3n D3e E4n E4e E4s D4s D4w C3s"))
    assert (edge_name(first.edge), first.missing, first.points) == ("C3w", 1, 6)
    assert second.missing == 2


def test_on_a_new_island_the_city_is_the_best_of_the_nearest_rings():
    nearest = gaps(island())[:4]
    assert {edge_name(gap.edge) for gap in nearest} == {"C2n", "C2w", "D2w", "C3n"}
    assert {(gap.missing, gap.points) for gap in nearest} == {(4, 5)}


@pytest.mark.parametrize("seed", range(6))
def test_gaps_agree_with_trying_every_dam_and_pair_of_dams(seed):
    rng, position = Random(seed), island(lost=" ".join(Random(seed).sample(ALL, 30)))
    for edge in rng.sample(list(members(island().dam_sites)), 22):
        position = position.dammed(edge)
    sites = list(members(position.dam_sites))
    assert sorted(gap.edge for gap in gaps(position)) == sites
    closing = {edge for edge in sites if position.dammed(edge).score > position.score}
    pairs = any(position.dammed(a).dammed(b).score > position.score for a, b in combinations(sites, 2))
    assert min(gaps(position)[0].missing, 3) == (1 if closing else 2 if pairs else 3)
    assert {gap.edge for gap in gaps(position) if gap.missing == 1} == closing


def test_odds_of_one_round():
    assert odds.holding()[TOP][1, 1] == pytest.approx((4 / 6) ** 2)
    assert odds.holding()[LEFT][2, 1] == pytest.approx(35 / 36)
    # Six of 36 white throws make 7, and one makes 12.
    assert odds.finishing("printed", 2, 0, 0, 3)[1:3, 1] == pytest.approx([7 / 36, 1 / 36])


def test_the_water_takes_sea_before_land_and_spares_a_ring_under_way():
    state = thrown("14111", island(lost=f"{ROW_1} A2 B2 G2", dams="D2n D2w D2s"))
    assert str(advice(state).move) == "flood F2"
    assert str(advice(play(state, 0, "flood F2")).move) == "flood E2"


@pytest.mark.parametrize("dams", ["", "C2n C2w", "C4n D4n E4n C4w C5w E4e E5e"])
def test_the_city_is_the_last_of_its_row_to_go_whatever_else_is_planned(dams):
    state = thrown("14111", island(lost=f"{ROW_1} A2 B2 F2 G2", dams=dams))
    assert [str(move) for move in simple.floods(state, 0)[0]] == ["flood E2", "flood D2"]


def test_a_ring_is_closed_before_the_water_reaches_it():
    state = watered("341", island(lost=f"{ROW_1} A2 B2 D2 E2 F2 G2", dams="C2n C2e C2s"))
    assert (str(advice(state).move), advice(state).figures["points"]) == ("dam C2w", 5)


def test_a_die_is_turned_to_save_the_city_at_the_end():
    last = island(lost=all_but("C2 D5 D6"), dams="C2n C2e", boxes=4)
    state = without_water(thrown("14612", last))
    state = play(state, 0, str(advice(state).move))
    for _dam in range(2):
        state = play(state, 0, str(advice(state).move))
    assert ENGINE.scores(state) == (0,)


def test_strong_beats_simple_and_simple_beats_random():
    for better, worse in (("strong", "simple"), ("simple", "random")):
        games = list(simulate(ENGINE, [better, worse], ENGINE.defaults(), 2, seed=1))
        assert sum(game.scores[0] - game.scores[1] for game in games) > 0


def test_always_flood_enters_the_water_and_nothing_else():
    assert ordered(thrown("14123"), 1, **{FLOOD: 1}).startswith("flood")
    assert ordered(watered("123"), 1, **{FLOOD: 1}) == ""


def test_ask_for_dams_does_everything_but_dams():
    orders = {ASK: FOR_DAMS}
    assert ordered(thrown("14341"), 1, **orders).startswith("flood")
    assert ordered(watered("124"), 1, **orders) == "protect"
    assert ordered(watered("124"), 0, **orders) == ""


def test_ask_for_dams_leaves_a_turn_that_could_bring_one_to_the_player():
    assert ordered(watered("121", island(boxes=4), island()), 0, **{ASK: FOR_DAMS}) == ""


def test_ask_for_closing_builds_until_a_ring_can_be_closed():
    orders = {ASK: FOR_CLOSING}
    assert ordered(watered("341", island(dams="C2n C2e")), 0, **orders).startswith("dam")
    assert ordered(watered("341", island(dams="C2n C2e C2s")), 0, **orders) == ""
    assert ordered(watered("661", island(dams="C2n C2e")), 0, **orders) == ""
