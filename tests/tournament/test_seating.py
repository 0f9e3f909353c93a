"""Who plays whom."""

from collections import Counter
from itertools import combinations
from math import ceil
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tournament.model import MOST_PLAYERS
from bot.tournament.seating import next_round, sizes_allowed, table_sizes
from bot.tournament.standings import standings
from engines.registry import ENGINES
from tests.tournament.fields import SEATS, finish, play, running, seat


def meetings(rounds):
    return Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize("game", ENGINES)
def test_every_field_fills_even_tables_that_the_game_allows(game):
    allowed = sizes_allowed(ENGINES[game].seats)
    for players in range(2, MOST_PLAYERS + 1):
        for size in allowed:
            sizes = table_sizes(players, size, allowed)
            assert sum(sizes) == players and max(sizes) - min(sizes) <= 1
            assert all(each in ENGINES[game].seats and each > 1 for each in sizes)
            if size == 2 and players % 2:
                assert Counter(sizes)[3] == 1
            else:
                assert len(sizes) == ceil(players / size) and max(sizes) <= size


@pytest.mark.parametrize("size", sizes_allowed(SEATS))
def test_every_field_is_seated_once_each(size):
    for players in range(4, MOST_PLAYERS + 1):
        tables = next_round(running(players, rounds=1, size=size), SEATS)
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert sorted(map(len, tables)) == sorted(table_sizes(players, size, sizes_allowed(SEATS)))


@settings(max_examples=12)
@given(st.integers(4, MOST_PLAYERS), st.integers(2, 8), st.integers(2, 4), st.integers(0, 99))
def test_later_rounds_seat_whoever_is_in_and_pass_the_start_on(players, size, rounds, seed):
    tournament, rng, starts = running(players, str(seed), rounds=rounds, size=size), Random(seed), Counter()
    for _ in range(rounds):
        tables = seat(tournament)
        assert sorted(player for table in tables for player in table) == tournament.active()
        assert max(map(len, tables)) - min(map(len, tables)) <= 1
        assert all(starts[table[0]] == min(starts[player] for player in table) for table in tables)
        starts.update(table[0] for table in tables)
        finish(tournament, lambda _player: rng.randrange(100))
        if len(tournament.active()) > 2:
            tournament.entrants[rng.choice(tournament.active())].status = "withdrawn"


@settings(max_examples=12)
@given(st.integers(5, 12), st.integers(2, 4), st.integers(0, 99))
def test_no_swap_would_spare_a_repeat(players, size, seed):
    tournament = running(players, str(seed), rounds=3, size=size)
    seat(tournament)
    finish(tournament, lambda _player: Random(seed).random())
    tournament.entrants[0].status = "withdrawn"
    met = meetings([[match.players for match in tournament.rounds[0].matches]])
    tables = seat(tournament)

    def repeats(tables):
        return len(met.keys() & meetings([tables]).keys())

    for a, b in combinations(tournament.active(), 2):
        swapped = [[{a: b, b: a}.get(player, player) for player in table] for table in tables]
        assert repeats(swapped) >= repeats(tables)


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(20, 4, 3), (16, 4, 3), (12, 3, 3), (32, 4, 5), (128, 4, 7)]
)
def test_a_field_that_is_large_enough_has_no_repeat(players, size, rounds):
    assert max(meetings(play(running(players, rounds=rounds, size=size), Random(1))).values()) == 1


# The fewest rounds in which it can be done.
@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(4, 2, 3), (6, 2, 5), (8, 2, 7), (20, 2, 19), (6, 3, 4), (9, 3, 4), (8, 4, 3), (16, 4, 5)],
)
def test_with_just_enough_rounds_everyone_meets_everyone(players, size, rounds):
    met = meetings(play(running(players, rounds=rounds, size=size), Random(players)))
    assert len(met) == players * (players - 1) // 2


@pytest.mark.parametrize("size", [2, 3, 4])
def test_few_players_all_meet_in_as_many_rounds_as_they_are(size):
    for players in range(4, 11):
        met = meetings(play(running(players, rounds=players, size=size), Random(players)))
        assert len(met) == players * (players - 1) // 2


def test_the_second_round_seats_winners_together_and_the_last_together():
    tournament = running(16, rounds=3)
    seat(tournament)
    finish(tournament, lambda player: player)
    points = {row.player: row.points for row in standings(tournament)}
    assert [{points[player] for player in table} for table in seat(tournament)] == [{12}, {8}, {4}, {0}]


def test_at_one_table_everyone_starts_once():
    assert sorted(tables[0][0] for tables in play(running(4, rounds=4), Random(1))) == [0, 1, 2, 3]


def test_a_game_for_exactly_two_lets_another_player_sit_out_each_round():
    tournament = running(5, rounds=5, size=2)
    play(tournament, Random(1), range(2, 3))
    assert sorted(round.byes for round in tournament.rounds) == [[0], [1], [2], [3], [4]]
