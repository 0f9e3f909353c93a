"""Tournaments with made-up results, for the rules that need no table."""

from bot.tournament import lifecycle, seating
from bot.tournament.model import Entrant, Result, Terms, Tournament

SEATS = range(1, 9)


def running(players, secret="secret", **terms):
    entrants = [Entrant(f"p{number}", f"P{number}") for number in range(players)]
    terms = Terms(**{"deadline": 60, "round_time": 1800} | terms)
    return Tournament(id="t", secret=secret, terms=terms, entrants=entrants, status="running")


def seat(tournament, seats=SEATS, now=0):
    tables = seating.next_round(tournament, seats)
    lifecycle.start_round(tournament, tables, now)
    return tables


def finish(tournament, strength):
    """The newest round, in which the player with the higher `strength(player)` places better."""
    for index, match in tournament.unfinished().items():
        scores = [strength(player) for player in match.players]
        results = [Result(1 + sum(other > own for other in scores), round(own)) for own in scores]
        lifecycle.record(tournament, len(tournament.rounds), index, results)


def play(tournament, rng, seats=SEATS):
    """All its rounds with random results. Returns each one's tables."""
    rounds = []
    while not tournament.ended:
        rounds.append(seat(tournament, seats))
        finish(tournament, lambda _player: rng.randrange(100))
    return rounds
