"""Who plays whom in a round, and who starts."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from math import ceil
from random import Random

from bot.tournament.model import Match, Tournament
from bot.tournament.round_robin import Tables, round_robin, split
from bot.tournament.standings import standings

# A repeat meeting outweighs any distance in the standings, and a pair's first repeat any further ones.
_ANOTHER_REPEAT, _FIRST_REPEAT = 10**7, 10**10
# How many swaps are weighed to get rid of the last repeats.
_EFFORT = 400_000
_STAYS = 6


def sizes_allowed(seats: range) -> range:
    """Of a game with these numbers of seats. A placing takes an opponent."""
    return range(max(2, seats[0]), seats[-1] + 1)


def table_sizes(players: int, size: int, allowed: range) -> tuple[int, ...]:
    """They differ by one at most. Tables are larger than `size` only where somebody would be left over."""
    for seated in range(players, allowed[0] - 1, -1):
        tables = min(ceil(seated / size), seated // allowed[0])
        small, larger = divmod(seated, tables)
        if small + bool(larger) in allowed:
            return (small + 1,) * larger + (small,) * (tables - larger)
    return ()


class _Swiss:
    """Players are numbered by standing. It starts with neighbours together, and swaps players to avoid repeats."""

    def __init__(self, sizes: tuple[int, ...], met: Sequence[Sequence[int]]) -> None:
        self._players = players = range(len(met))
        self._cost = [
            [(a - b) ** 2 + met[a][b] * _ANOTHER_REPEAT + bool(met[a][b]) * _FIRST_REPEAT for b in players]
            for a in players
        ]
        self._table = [index for index, size in enumerate(sizes) for _ in range(size)]
        # What each player costs at each table.
        self._load = [
            [sum(row[other] for other in table) for table in split(list(players), sizes)]
            for row in self._cost
        ]

    def _repeating(self) -> list[int]:
        return [a for a in self._players if self._load[a][self._table[a]] >= _FIRST_REPEAT]

    def _change(self, a: int, b: int) -> int:
        here, there, load = self._table[a], self._table[b], self._load
        return load[a][there] - load[a][here] + load[b][here] - load[b][there] - 2 * self._cost[a][b]

    def _swap(self, a: int, b: int) -> None:
        here, there = self._table[a], self._table[b]
        for load, cost in zip(self._load, self._cost, strict=True):
            load[here] += cost[b] - cost[a]
            load[there] += cost[a] - cost[b]
        self._table[a], self._table[b] = there, here

    def _descend(self) -> None:
        """Until no swap is an improvement."""
        improved = True
        while improved:
            improved = False
            for a, b in combinations(self._players, 2):
                if self._table[a] != self._table[b] and self._change(a, b) < 0:
                    self._swap(a, b)
                    improved = True

    def _escape(self, rng: Random) -> None:
        """Also makes swaps for the worse while there are repeats, and goes back to the best seating seen."""
        table, stays_until = self._table, [0] * len(self._players)
        total, best, since_best = 0, 0, list[tuple[int, int]]()
        for step in range(min(_EFFORT // len(table), 20 * len(table))):
            if not (repeating := self._repeating()):
                break
            a = rng.choice(repeating)
            if not (others := [b for b in self._players if table[b] != table[a] and stays_until[b] <= step]):
                continue
            change, b = min((self._change(a, b), b) for b in others)
            self._swap(a, b)
            stays_until[a] = stays_until[b] = step + 1 + rng.randint(1, _STAYS)
            total += change
            since_best.append((a, b))
            if total < best:
                best, since_best = total, []
        for a, b in reversed(since_best):
            self._swap(a, b)

    def tables(self, rng: Random) -> Tables:
        self._descend()
        self._escape(rng)
        self._descend()
        return [[a for a in self._players if self._table[a] == index] for index in set(self._table)]


def _played(tournament: Tournament) -> list[Match]:
    return [match for round in tournament.rounds for match in round.matches]


def _swiss(tournament: Tournament, ranked: list[int], sizes: tuple[int, ...], rng: Random) -> Tables:
    met = Counter(pair for match in _played(tournament) for pair in permutations(match.players, 2))
    neighbours = split(ranked, sizes)
    if not any(met[pair] for table in neighbours for pair in combinations(table, 2)):
        return neighbours
    tables = _Swiss(sizes, [[met[a, b] for b in ranked] for a in ranked]).tables(rng)
    return [[ranked[at] for at in table] for table in tables]


def _rest_of_round_robin(tournament: Tournament, by_lot: list[int], sizes: tuple[int, ...]) -> list[Tables]:
    """Its rounds that are still to be played. None are once the field has changed."""
    plan = round_robin(sizes, tournament.terms.rounds) or []
    rest = [sorted(sorted(by_lot[at] for at in table) for table in tables) for tables in plan]
    for round in tournament.rounds:
        if (played := sorted(sorted(match.players) for match in round.matches)) not in rest:
            return []
        rest.remove(played)
    return rest


def _in_seat_order(tournament: Tournament, tables: Tables, lot: dict[int, int]) -> Tables:
    """Whoever has started least often starts. Those who have sat far back come next."""
    starts, lateness = Counter[int](), dict.fromkeys(range(len(tournament.entrants)), 0.0)
    for match in _played(tournament):
        starts[match.players[0]] += 1
        for seat, player in enumerate(match.players):
            lateness[player] += seat / (len(match.players) - 1) - 0.5
    return [sorted(table, key=lambda each: (starts[each], -lateness[each], lot[each])) for table in tables]


def next_round(tournament: Tournament, seats: range) -> Tables:
    """Its tables in seat order, the leader's first. The same tournament always gets the same."""
    count, field = len(tournament.entrants), set(tournament.active())
    lot = dict(enumerate(Random(tournament.secret).sample(range(count), count)))
    rows = sorted(standings(tournament), key=lambda row: (row.place, lot[row.player]))
    ranked = [row.player for row in rows if row.player in field]
    if not (sizes := table_sizes(len(ranked), tournament.terms.size, sizes_allowed(seats))):
        return []
    byes = Counter(player for round in tournament.rounds for player in round.byes)
    while len(ranked) > sum(sizes):
        ranked.remove(min(reversed(ranked), key=byes.__getitem__))
    rank = {player: at for at, player in enumerate(ranked)}

    def spread(tables: Tables) -> int:
        return sum((rank[a] - rank[b]) ** 2 for table in tables for a, b in combinations(table, 2))

    if planned := _rest_of_round_robin(tournament, sorted(ranked, key=lot.__getitem__), sizes):
        tables = min(planned, key=spread)
    else:
        tables = _swiss(tournament, ranked, sizes, Random(f"{tournament.secret}:{len(tournament.rounds)}"))
    tables.sort(key=lambda table: min(map(rank.__getitem__, table)))
    return _in_seat_order(tournament, tables, lot)
