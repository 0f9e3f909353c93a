"""Rounds in which everyone meets everyone. Seating one round at a time would often run into a dead end."""

from functools import lru_cache
from itertools import accumulate, combinations, pairwise
from math import ceil
from random import Random

# A round's tables, for players who are numbered from zero.
Tables = list[list[int]]

# The most players for whom a plan is searched.
FEW = 16
_STEPS = 2500
# A player who has been moved stays for up to so many steps, which keeps the search from going in circles.
_STAYS = 4


def split(players: list[int], sizes: tuple[int, ...]) -> Tables:
    return [players[start:end] for start, end in pairwise((0, *accumulate(sizes)))]


def _circle(count: int) -> list[Tables]:
    """For tables of two: one player stays, and the others move round."""
    last = count - 1
    return [
        [[turn, last], *([(turn + step) % last, (turn - step) % last] for step in range(1, count // 2))]
        for turn in range(last)
    ]


def _search(sizes: tuple[int, ...], rounds: int) -> list[Tables] | None:
    """From random rounds, it keeps bringing together two who have not met, by the swap that costs least."""
    count, rng = sum(sizes), Random(rounds)
    plan = [split(rng.sample(range(count), count), sizes) for _ in range(rounds)]
    table_of = [{player: table for table in tables for player in table} for tables in plan]
    met = [[sum(b in tables[a] for tables in table_of) for b in range(count)] for a in range(count)]
    pairs, stays_until = list(combinations(range(count), 2)), dict[tuple[int, int], int]()

    def gain(round: int, a: int, b: int) -> int:
        return sum(
            (met[comes][other] == 0) - (met[goes][other] == 1)
            for goes, comes in ((a, b), (b, a))
            for other in table_of[round][goes]
            if other != goes
        )

    def swap(round: int, a: int, b: int) -> None:
        tables = table_of[round]
        for goes, comes in ((a, b), (b, a)):
            table = tables[goes]
            table.remove(goes)
            for other in table:
                met[goes][other] = met[other][goes] = met[goes][other] - 1
                met[comes][other] = met[other][comes] = met[comes][other] + 1
            table.append(comes)
        tables[a], tables[b] = tables[b], tables[a]

    for step in range(_STEPS):
        if not (strangers := [(a, b) for a, b in pairs if not met[a][b]]):
            return plan
        pair = rng.choice(strangers)
        swaps = [
            (round, guest, other)
            for round in range(rounds)
            for guest, host in (pair, pair[::-1])
            for other in table_of[round][host]
            if other != host and stays_until.get((round, guest), 0) <= step
        ]
        if swaps:
            round, a, b = max(swaps, key=lambda each: gain(*each) + rng.random())
            swap(round, a, b)
            stays_until[round, a] = stays_until[round, b] = step + 1 + rng.randint(1, _STAYS)
    return None


@lru_cache(maxsize=16)
def round_robin(sizes: tuple[int, ...], most_rounds: int) -> list[Tables] | None:
    """The shortest that can be found. None if the players are too many or the rounds too few."""
    count = sum(sizes)
    fewest = ceil(count * (count - 1) / sum(size * (size - 1) for size in sizes))
    if max(sizes) == 2 and fewest <= most_rounds:
        return _circle(count)
    plans = (_search(sizes, rounds) for rounds in range(fewest, most_rounds + 1) if count <= FEW)
    return next(filter(None, plans), None)
