"""Points, entries and the course of a tournament."""

from datetime import datetime
from itertools import product
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import replace

from bot.host.clock import DAY
from bot.tournament import entries, lifecycle
from bot.tournament.model import Match, Result, Round
from bot.tournament.refusals import Declined
from bot.tournament.standings import points, standings, winners
from tests.tournament.fields import finish, running, seat


def placed(*places):
    return [Result(place, 0) for place in places]


def declined(step, *arguments):
    with pytest.raises(Declined) as caught:
        step(*arguments)
    return caught.value.reason


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ((1, 2, 3, 4), [12, 8, 4, 0]),
        ((3, 1, 2), [0, 12, 6]),
        ((1, 2), [12, 0]),
        ((1, 1, 3, 4), [10, 10, 4, 0]),
        ((1, 2, 2), [12, 3, 3]),
    ],
)
def test_points_go_by_placing(places, expected):
    assert points(placed(*places)) == expected


def test_the_average_seat_gets_six_at_any_table():
    for size in range(2, 9):
        for scores in product(range(2), repeat=size):
            places = [1 + sum(other > own for other in scores) for own in scores]
            assert sum(points(placed(*places))) == 6 * size


def test_a_stand_in_takes_no_points_from_those_who_came():
    assert points([Result(1, 300, forfeited=True), Result(2, 200), Result(3, 100)]) == [0, 12, 6]


def with_games(players, *rounds):
    """Each game lists its players from first to last, as `player` or `(player, score)`."""
    tournament = running(players)
    for games in rounds:
        games = [[each if isinstance(each, tuple) else (each, 0) for each in game] for game in games]
        matches = [
            Match(
                [player for player, _ in game], [Result(at, score) for at, (_, score) in enumerate(game, 1)]
            )
            for game in games
        ]
        tournament.rounds.append(Round(matches, 0, 0))
    tournament.status = "finished"
    return tournament


def order(tournament):
    return [(row.place, row.player) for row in standings(tournament)]


def test_wins_break_a_tie_before_the_score():
    # All have 12 points, and player 1 has never won.
    tournament = with_games(3, [[0, (1, 99), 2]], [[2, (1, 99), 0]])
    assert order(tournament) == [(1, 0), (1, 2), (3, 1)]
    assert winners(tournament) == [0, 2]


def test_stronger_opponents_break_a_tie_before_the_score():
    # 1 and 2 have a win each. 1 has met 0 and 4, with 24 and 0 points; 2 has met 3 and 5, with 0 and 24.
    rounds = [[0, 1], [(2, 99), 3], [5, 4]], [[0, 3], [1, 4], [5, 2]]
    assert [player for _, player in order(with_games(6, *rounds))][2:4] == [2, 1]
    # Now 4 has won a game too, which makes 1's opponents the stronger ones.
    assert [player for _, player in order(with_games(7, *rounds, [[4, 6]]))][2:4] == [1, 2]


def test_a_result_counts_once():
    tournament = running(4, size=2)
    seat(tournament)
    lifecycle.record(tournament, 1, 0, placed(1, 2))
    lifecycle.record(tournament, 1, 0, placed(2, 1))
    lifecycle.record(tournament, 1, 1, placed(1, 2))
    seat(tournament)
    lifecycle.record(tournament, 1, 1, placed(1, 2))
    assert tournament.rounds[0].matches[0].results == placed(1, 2)
    assert len(tournament.unfinished()) == 2


@pytest.mark.parametrize(("rounds", "last_open"), [(1, 0), (3, 1), (4, 2), (7, 3)])
def test_newcomers_are_taken_while_half_of_the_rounds_are_to_come(rounds, last_open):
    tournament = running(20, rounds=rounds)
    for begun in range(last_open + 1):
        assert entries.enter(tournament, f"late{begun}", "Late") == ("late" if begun else "entered")
        finish(tournament, lambda player: player)
        assert any(20 + begun in table for table in seat(tournament))
    assert declined(entries.enter, tournament, "too late", "Late") == "past-halfway"


def test_it_takes_128():
    tournament = running(128)
    assert declined(entries.enter, tournament, "new", "New") == "full"
    entries.remove(tournament, 0)
    entries.enter(tournament, "new", "New")
    assert declined(entries.readmit, tournament, 0) == "full"


def test_an_outage_is_given_back_to_the_round_once():
    tournament = running(4)
    seat(tournament, now=0)
    lifecycle.tick(tournament, 1800, [(600, 900)])
    assert (tournament.rounds[0].overdue, lifecycle.next_wake(tournament)) == (False, 2100)
    lifecycle.tick(tournament, 2100, [(600, 900)])
    assert tournament.rounds[0].overdue


def test_after_an_outage_over_the_rounds_end_players_have_the_time_that_was_left():
    tournament = running(4)
    seat(tournament, now=0)
    lifecycle.tick(tournament, 9000, [(1000, 9000)])
    assert lifecycle.next_wake(tournament) == 9800


def test_a_pause_that_nobody_ends_ends_the_tournament():
    tournament = running(4)
    seat(tournament)
    lifecycle.pause(tournament, 100)
    lifecycle.tick(tournament, lifecycle.next_wake(tournament))
    assert lifecycle.next_wake(tournament) is None and tournament.status == "stopped"


def berlin(*fields):
    return datetime(*fields, tzinfo=ZoneInfo("Europe/Berlin")).timestamp()


def starts(first, repeat, lasts=3600):
    tournament = running(4, repeat=repeat, zone="Europe/Berlin", start_at=first)
    while True:
        tournament = lifecycle.successor(
            replace(tournament, status="finished"), tournament.terms.start_at + lasts
        )
        yield tournament.terms.start_at


def test_a_weekly_one_keeps_its_time_over_the_clock_change():
    assert next(starts(berlin(2027, 3, 26, 20), "week")) == berlin(2027, 4, 2, 20)


def test_one_that_lasts_longer_than_a_week_skips_a_date():
    assert next(starts(berlin(2027, 3, 5, 20), "week", 9 * DAY)) == berlin(2027, 3, 19, 20)


def test_a_monthly_one_returns_to_its_day_after_a_short_month():
    later = starts(berlin(2027, 1, 31, 20), "month")
    assert [next(later), next(later)] == [berlin(2027, 2, 28, 20), berlin(2027, 3, 31, 20)]
