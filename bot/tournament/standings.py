"""Points by placing, and the order that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from bot.tournament.model import Result, Tournament

# It divides evenly at tables of two to five, and of seven.
WIN = 12


def points(results: Sequence[Result]) -> list[Fraction]:
    """Each seat's share of the opponents that it has beaten, a tie counting half.

    So a win is worth the same at every table, and so is the average seat.
    """

    def of(own: Result) -> Fraction:
        halves = sum(
            2 if other.forfeited else (own.place <= other.place) + (own.place < other.place)
            for other in results
        )
        # The sum has counted a tie with oneself.
        return Fraction(WIN * (halves - 1), 2 * (len(results) - 1))

    return [Fraction(0) if result.forfeited else of(result) for result in results]


@dataclass
class Standing:
    player: int
    place: int = 0
    # By the round's index.
    by_round: dict[int, Fraction] = field(default_factory=dict)
    played: int = 0
    wins: int = 0
    # The mean of their opponents' points.
    opposition: Fraction = Fraction(0)
    # The sum of their scores in the games.
    score: int = 0

    @property
    def points(self) -> Fraction:
        return sum(self.by_round.values(), Fraction(0))

    @property
    def merit(self) -> tuple[Fraction, int, Fraction, int]:
        """Points, and the tie-breaks in their order."""
        return self.points, self.wins, self.opposition, self.score


def standings(tournament: Tournament) -> list[Standing]:
    """The best first, from every game that is over. Whoever was removed counts only as an opponent."""
    rows = [Standing(player) for player in range(len(tournament.entrants))]
    opponents: list[list[int]] = [[] for _ in rows]
    for index, round in enumerate(tournament.rounds):
        for player in round.byes:
            rows[player].by_round[index] = Fraction(WIN, 2)
        for match in (match for match in round.matches if match.results):
            best = min((result.place for result in match.results if not result.forfeited), default=0)
            for player, result, earned in zip(
                match.players, match.results, points(match.results), strict=True
            ):
                row = rows[player]
                row.by_round[index] = earned
                if not result.forfeited:
                    row.played, row.score = row.played + 1, row.score + result.score
                    row.wins += result.place == best
                    opponents[player] += (other for other in match.players if other != player)
    totals = [row.points for row in rows]
    for row, met in zip(rows, opponents, strict=True):
        row.opposition = sum((totals[other] for other in met), Fraction(0)) / max(1, len(met))
    rows = [row for row in rows if tournament.entrants[row.player].status != "removed"]
    rows.sort(key=lambda row: row.merit, reverse=True)
    for at, row in enumerate(rows):
        row.place = rows[at - 1].place if at and row.merit == rows[at - 1].merit else at + 1
    return rows


def winners(tournament: Tournament) -> list[int]:
    """A title takes a whole round, and a game of one's own."""
    if not (tournament.ended and tournament.rounds and tournament.rounds[0].complete):
        return []
    return [row.player for row in standings(tournament) if row.place == 1 and row.played]
