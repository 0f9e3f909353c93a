"""How long it takes to seat a tournament's round, and how often players meet again.

python -m benchmarks.seating [--players 128] [--rounds 20]
"""

import argparse
import time
from collections import Counter
from itertools import combinations
from random import Random

from bot.tournament import lifecycle
from bot.tournament.model import MOST_PLAYERS, MOST_ROUNDS, Entrant, Result, Terms, Tournament
from bot.tournament.seating import next_round

_SEATS, _SIZES = range(2, 9), (2, 3, 4, 8)


def measure(players: int, size: int, rounds: int) -> tuple[float, int]:
    """The CPU seconds of the slowest round, and the rounds before the first repeat. Results are random."""
    entrants = [Entrant(str(number), str(number)) for number in range(players)]
    tournament = Tournament(terms=Terms(rounds=rounds, size=size), entrants=entrants, status="running")
    rng, met, slowest, without_repeat = Random(1), Counter[tuple[int, int]](), 0.0, 0
    for number in range(1, rounds + 1):
        started = time.process_time()
        tables = next_round(tournament, _SEATS)
        slowest = max(slowest, time.process_time() - started)
        lifecycle.start_round(tournament, tables, 0)
        for index, table in enumerate(tables):
            met.update(combinations(sorted(table), 2))
            places = rng.sample(range(1, len(table) + 1), len(table))
            lifecycle.record(
                tournament, number, index, [Result(place, rng.randrange(300)) for place in places]
            )
        without_repeat += max(met.values()) == 1
    return slowest, without_repeat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=MOST_PLAYERS)
    parser.add_argument("--rounds", type=int, default=MOST_ROUNDS)
    given = parser.parse_args()
    for size in _SIZES:
        slowest, without_repeat = measure(given.players, size, given.rounds)
        print(
            f"{given.players} players at tables of {size}: slowest round {slowest * 1000:.0f} ms, "
            f"{without_repeat} of {given.rounds} rounds before the first repeat"
        )


if __name__ == "__main__":
    main()
