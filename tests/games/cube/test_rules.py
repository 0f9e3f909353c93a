from random import Random

import msgspec
import pytest

from engines.base import GAME_OVER, NOT_YOUR_TURN
from engines.chance import QuickChance, ScriptedChance
from engines.cube.net import COLOURS
from tests.games.cube.positions import EIGHT_GREEN, ENGINE, legal, play, pool, position, refused, stones

TEN, ELEVEN, TWELVE = (4, 6), (5, 6), (6, 6)
PAIRS = [("green", "blue"), ("white", "yellow"), ("red", "orange")]


def hitting(dice, *nets, **fields):
    return play(position(*nets, **fields), "roll green", *["sum"] * (dice[0] == dice[1]), dice=dice)


@pytest.mark.parametrize(("players", "each"), [(2, 9), (3, 10), (4, 11)])
def test_all_stones_start_in_the_pool_and_the_first_player_begins(players, each):
    state = ENGINE.setup(players, ENGINE.defaults(), ScriptedChance())
    assert state.pool == (each,) * 6 and not any(stones(state, seat) for seat in range(players))
    assert ENGINE.due(state) == (0,) and ENGINE.scores(state) == (0,) * players
    assert legal(state) == {f"roll {colour}" for pair in PAIRS for colour in pair}


def test_two_to_four_play_to_180_or_any_target_from_1_to_500():
    (target,) = ENGINE.options
    assert list(ENGINE.seats) == [2, 3, 4] and (target.name, target.default) == ("target", "180")
    assert [target.read(text) for text in ("0", "1", "500", "501")] == [None, "1", "500", None]


def test_only_a_colour_in_the_pool_can_be_chosen():
    state = position("", "", pool={"red": 1, "white": 2})
    assert legal(state) == {"roll white", "roll red"}
    assert play(state, "roll green").facts == {"colours": [1, 4]}


def test_only_the_seat_in_turn_moves():
    state = position("", "")
    assert not ENGINE.legal(state, 1)
    assert ENGINE.apply(state, 1, ENGINE.parse("roll red"), ScriptedChance()) == NOT_YOUR_TURN


@pytest.mark.parametrize("dice", [(1, 2), (3, 1), (1, 4), (5, 1), (3, 4), (2, 6), (6, 3)])
def test_a_sum_from_3_to_9_places_on_that_field_and_ends_the_turn(dice):
    state = play(position("", ""), "roll red", dice=dice)
    assert stones(state, 0) == {f"red{sum(dice)}"} and pool(state)["red"] == 8
    assert ENGINE.due(state) == (1,)


def test_a_wrong_stone_returns_to_the_pool_and_the_new_one_takes_its_place():
    state = play(position("green7x", ""), "roll green", dice=(3, 4))
    assert stones(state, 0) == {"green7"}
    assert (pool(state)["green"], pool(state)["blue"]) == (8, 9)


@pytest.mark.parametrize(("colour", "opposite"), PAIRS + [pair[::-1] for pair in PAIRS])
def test_a_matching_stone_sends_the_new_one_to_the_opposite_card(colour, opposite):
    state = play(position(f"{colour}7", ""), f"roll {colour}", dice=(3, 4))
    assert stones(state, 0) == {f"{colour}7", f"{opposite}7x"}
    assert (pool(state)[colour], pool(state)[opposite]) == (7, 9)


@pytest.mark.parametrize("there", ["blue7", "blue7x"])
def test_with_the_opposite_field_taken_too_the_stone_stays_in_the_pool(there):
    before = position(f"green7 {there}", "")
    state = play(before, "roll green", dice=(3, 4))
    assert (state.nets, state.pool, state.seat) == (before.nets, before.pool, 1)


@pytest.mark.parametrize("die", range(1, 7))
def test_a_double_waits_for_an_answer(die):
    state = play(position("", ""), "roll green", dice=(die, die))
    assert legal(state) == {"sum", "double"} and ENGINE.due(state) == (0,) and not stones(state, 0)
    assert refused(state, "roll green") == refused(state, "done") == "sum-or-double"


@pytest.mark.parametrize("die", range(1, 5))
def test_a_double_as_its_sum_places_one_stone(die):
    state = play(position("", ""), "roll green", "sum", dice=(die, die))
    assert stones(state, 0) == {f"green{2 * die}"} and state.seat == 1


def test_a_double_five_as_its_sum_is_a_ten():
    assert legal(hitting((5, 5), "", "red9")) == legal(hitting(TEN, "", "red9"))


@pytest.mark.parametrize(
    ("before", "die", "after", "green", "blue"),
    [
        ("", 1, "green1 blue1", 8, 8),
        ("", 6, "green6 blue6", 8, 8),
        ("green3x blue3x", 3, "green3 blue3", 8, 8),
        # Green goes first and lands wrong on blue 3, where blue then pushes it out.
        ("green3", 3, "green3 blue3", 8, 8),
        # Green goes first, so blue finds both fields taken.
        ("blue3", 3, "green3 blue3", 8, 8),
        ("green3 blue3", 3, "green3 blue3", 8, 8),
    ],
)
def test_double_places_the_chosen_colour_and_then_its_opposite(before, die, after, green, blue):
    state = play(position(before, ""), "roll green", "double", dice=(die, die))
    assert stones(state, 0) == set(after.split()) and state.seat == 1
    assert (pool(state)["green"], pool(state)["blue"]) == (green, blue)


def test_double_places_one_stone_if_the_pool_lacks_the_opposite():
    state = play(position("", "", pool={"green": 2}), "roll green", "double", dice=(2, 2))
    assert stones(state, 0) == {"green2"} and state.pool == (1, 0, 0, 0, 0, 0)


def test_double_uses_an_opposite_stone_that_the_first_has_just_pushed_out():
    state = play(position("green2x", "", pool={"green": 2}), "roll green", "double", dice=(2, 2))
    assert stones(state, 0) == {"green2", "blue2"} and state.pool == (1, 0, 0, 0, 0, 0)


@pytest.mark.parametrize("dice", [TEN, ELEVEN, TWELVE])
def test_the_chosen_stone_stays_in_the_pool_and_done_ends_the_actions_before_the_first(dice):
    state = play(hitting(dice, "", "red9"), "done")
    assert pool(state)["green"] == 9 and stones(state, 1) == {"red9"} and state.seat == 1


@pytest.mark.parametrize(("dice", "own"), [(TEN, "red9"), (ELEVEN, "red9"), (TWELVE, "")])
def test_done_is_needed_where_no_action_is_possible(dice, own):
    state = hitting(dice, own, "")
    assert ENGINE.due(state) == (0,) and legal(state) == {"done"}
    assert str(ENGINE.forced(state, 0)) == "done"
    assert refused(state, "roll green") == "hit-or-done"


def test_a_ten_moves_an_opponents_stone_to_any_empty_field_of_its_two_cards():
    state = hitting(TEN, "red5", "green3 blue4")
    free = {f"{card}{number}" for card in ("green", "blue") for number in range(1, 10)} - {"green3", "blue4"}
    assert legal(state) == {"done"} | {f"move 2 {at} {to}" for at in ("green3", "blue4") for to in free}


@pytest.mark.parametrize(
    ("dice", "move", "reason"),
    [
        (TEN, "remove 2 green3", "only-move"),
        (TEN, "move 1 red5 red9", "wrong-seat"),
        (TEN, "move 3 green3 green1", "wrong-seat"),
        (TEN, "move 2 green3 blue4", "field-taken"),
        (TEN, "move 2 green3 red3", "other-field"),
        (TEN, "move 2 green2 green1", "no-stone"),
        (ELEVEN, "move 2 green3 green1", "only-remove"),
        (ELEVEN, "remove 1 red5", "wrong-seat"),
        (TWELVE, "move 2 green3 green3", "other-field"),
        (TWELVE, "remove 3 green3", "wrong-seat"),
    ],
)
def test_actions_that_the_throw_does_not_allow(dice, move, reason):
    assert refused(hitting(dice, "red5", "green3 blue4"), move) == reason


def test_a_moved_stone_keeps_owner_and_colour_and_the_second_action_ends_the_turn():
    before = hitting(TEN, "", "green3 red2x")
    state = play(before, "move 2 green3 blue3")
    assert ENGINE.due(state) == (0,)
    state = play(state, "move 2 red2 orange9")
    assert stones(state, 1) == {"blue3x", "orange9"} and state.pool == before.pool and state.seat == 1


def test_the_second_stone_may_go_where_the_first_was():
    state = play(hitting(TEN, "", "green3 green9"), "move 2 green3 blue3", "move 2 green9 green3")
    assert stones(state, 1) == {"blue3x", "green3"}


def test_an_eleven_returns_two_stones_of_an_opponent_to_the_pool():
    state = hitting(ELEVEN, "red5", "green3 red2x white1")
    assert legal(state) == {"remove 2 green3", "remove 2 red2", "remove 2 white1", "done"}
    state = play(state, "remove 2 green3", "remove 2 red2")
    assert stones(state, 1) == {"white1"} and state.pool == (9, 8, 9, 9, 8, 9) and state.seat == 1


def test_done_ends_the_actions_after_the_first():
    state = play(hitting(ELEVEN, "", "green3 red2"), "remove 2 green3", "done")
    assert stones(state, 1) == {"red2"} and state.seat == 1


@pytest.mark.parametrize(("dice", "action"), [(TEN, "move {} red{} orange1"), (ELEVEN, "remove {} red{}")])
def test_both_actions_of_a_ten_or_eleven_hit_the_same_opponent(dice, action):
    state = play(hitting(dice, "", "red8", "red8 red9"), action.format(3, 9))
    assert {move.split()[1] for move in legal(state) - {"done"}} == {"3"}
    assert refused(state, action.format(2, 8)) == "same-opponent"


def test_a_twelve_moves_or_removes_stones_of_any_players():
    state = hitting(TWELVE, "red1x", "green9", "white4")
    # Each of the three stones has 17 other fields and the pool.
    assert len(legal(state)) == 3 * 18 + 1
    state = play(state, "move 1 red1 orange9", "remove 3 white4")
    assert [stones(state, seat) for seat in range(3)] == [{"orange9"}, {"green9"}, set()] and state.seat == 1


def test_a_twelve_may_overwrite_a_stone_as_one_action():
    state = play(hitting(TWELVE, "", "green9 blue8"), "move 2 green9 blue8")
    assert stones(state, 1) == {"blue8x"} and (pool(state)["green"], pool(state)["blue"]) == (8, 9)
    assert ENGINE.due(state) == (0,)


def test_the_stone_moved_first_is_safe_from_all_but_being_overwritten():
    assert legal(play(hitting(TEN, "", "green9"), "move 2 green9 blue1")) == {"done"}
    state = play(hitting(TWELVE, "blue1", "green9 blue8"), "move 2 green9 blue1")
    assert refused(state, "move 2 blue1 blue2") == refused(state, "remove 2 blue1") == "just-moved"
    assert "remove 1 blue1" in legal(state)
    state = play(state, "move 2 blue8 blue1")
    assert stones(state, 1) == {"blue1"} and pool(state)["green"] == 9


def test_nine_matching_stones_end_the_round_and_score_45():
    state = play(position(EIGHT_GREEN, "red4 red5 white9x", totals=(10, 20)), "roll green", dice=(4, 5))
    assert ENGINE.scores(state) == (55, 29)
    assert state.pool == (9,) * 6 and not stones(state, 0) and not stones(state, 1)


def test_a_full_card_with_a_wrong_stone_ends_nothing():
    state = play(position(f"{EIGHT_GREEN} blue9", ""), "roll blue", dice=(4, 5))
    assert "green9x" in stones(state, 0) and ENGINE.scores(state) == (0, 0)


def test_an_empty_pool_ends_the_round():
    state = play(position("blue2", "red4", pool={"white": 1}), "roll white", dice=(1, 2))
    assert ENGINE.scores(state) == (5, 4) and state.pool == (9,) * 6


def test_the_last_stone_does_not_end_the_round_if_it_pushes_one_back():
    state = play(position("white3x", "", pool={"white": 1}), "roll white", dice=(1, 2))
    assert state.round == 1 and legal(state) == {"roll yellow"}


def test_a_round_ends_only_after_the_turn_and_on_anyones_full_card():
    state = play(hitting(TWELVE, "", f"{EIGHT_GREEN} blue1x", pool={"green": 1}), "move 2 blue1 green9")
    assert ENGINE.scores(state) == (0, 0)
    assert ENGINE.scores(play(state, "done")) == (0, 45)
    assert ENGINE.scores(play(state, "remove 2 green1")) == (0, 0)


@pytest.mark.parametrize(
    ("totals", "winners"), [((176, 0), ()), ((177, 0), (0,)), ((177, 172), (1,)), ((177, 171), (0, 1))]
)
def test_once_the_target_is_reached_the_highest_total_wins(totals, winners):
    state = play(position("", "red9", pool={"white": 1}, totals=totals), "roll white", dice=(1, 2))
    assert ENGINE.winners(state) == winners and bool(ENGINE.due(state)) != bool(winners)
    assert ENGINE.scores(state) == (totals[0] + 3, totals[1] + 9)


def test_the_target_counts_only_at_the_end_of_a_round():
    assert ENGINE.due(play(position("", "", target=1), "roll red", dice=(4, 5))) == (1,)


def test_a_target_of_1_makes_one_round():
    state = play(position("", "", pool={"red": 1}, target=1), "roll red", dice=(4, 5))
    assert ENGINE.winners(state) == (0,) and play(state, "roll red") == GAME_OVER


@pytest.mark.parametrize(("round", "starter"), [(1, 1), (2, 2), (3, 0)])
@pytest.mark.parametrize("last", range(3))
def test_the_seat_after_the_last_rounds_starter_begins(round, starter, last):
    state = play(position("", "", "", pool={"red": 1}, round=round, seat=last), "roll red", dice=(4, 5))
    assert ENGINE.due(state) == (starter,) and state.pool == (10,) * 6


def test_a_lap_is_over_when_everyone_has_had_a_turn():
    state, laps = position("", "", "", pool={"red": 2}), []
    # The round ends with the second seat's turn, and that seat also begins the next.
    for _ in range(7):
        state = play(state, "roll red", dice=(1, 2))
        laps.append(ENGINE.lap(state))
    assert laps == [0, 0, 0, 1, 1, 1, 2]


def test_people_throw_for_the_last_colour_themselves():
    assert ENGINE.forced(position("", "", pool={"red": 3}), 0) is None


def test_no_stone_is_ever_lost_and_the_state_stays_small():
    rng = Random(1)
    chance, state = QuickChance(rng), position("", "", "", "")
    while ENGINE.due(state):
        state = ENGINE.apply(state, state.seat, rng.choice(ENGINE.legal(state, state.seat)), chance)
        placed = [net.stone(field) for net in state.nets for field in net.occupied()]
        assert [placed.count(colour) + state.pool[colour] for colour in range(len(COLOURS))] == [11] * 6
        assert len(msgspec.json.encode(state)) < 600
