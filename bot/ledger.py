"""Results, added up by room and game."""

from itertools import permutations

from msgspec import Struct
from openskill.models import PlackettLuce

from bot.store import Store
from bot.store.documents import Document
from bot.store.records import Holdings, Room
from bot.table.model import Table
from bot.table.timing import KEPT_AFTER_END

_MODEL = PlackettLuce()


class Standing(Struct, omit_defaults=True):
    """One person's figures in one game."""

    name: str = ""
    played: int = 0
    won: int = 0
    best: int | None = None
    points: int = 0
    rated: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    # By opponent: how often they finished ahead of them, level, and behind.
    against: dict[str, list[int]] = {}

    @property
    def rating(self) -> int:
        """Starts at 1000. It is openskill's cautious estimate, so it also grows with certainty."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


class Ledger(Document):
    """Owned by a room, or by the link between two."""

    kind = "ledger"
    games: dict[str, dict[str, Standing]] = {}

    def erase(self, person: str) -> None:
        for standings in self.games.values():
            standings.pop(person, None)
            for standing in standings.values():
                standing.against.pop(person, None)


def is_rated(table: Table) -> bool:
    helped = any(not seat.person or seat.hinted or 2 * seat.stood_in > seat.moves for seat in table.seats)
    return len(table.seats) > 1 and not helped


def _enter(ledger: Ledger, table: Table) -> None:
    standings = ledger.games.setdefault(table.game, {})
    people = {index: seat.person for index, seat in enumerate(table.seats) if seat.person}
    # Only the winners' tie-break is known, and only there does it matter.
    finish = {index: (index in table.winners, table.scores[index]) for index in people}
    for index, person in people.items():
        standing, score = standings.setdefault(person, Standing()), table.scores[index]
        standing.name = table.seats[index].name
        standing.played += 1
        standing.won += index in table.winners and len(table.seats) > 1
        standing.points += score
        standing.best = score if standing.best is None else max(standing.best, score)
    for one, other in permutations(people, 2):
        tally = standings[people[one]].against.setdefault(people[other], [0, 0, 0])
        tally[(finish[one] <= finish[other]) + (finish[one] < finish[other])] += 1
    if is_rated(table):
        rows = [standings[person] for person in people.values()]
        ranks = [float(sum(other > own for other in finish.values())) for own in finish.values()]
        teams = _MODEL.rate([[_MODEL.rating(row.mu, row.sigma)] for row in rows], ranks)
        for row, (rating,) in zip(rows, teams, strict=True):
            row.mu, row.sigma, row.rated = rating.mu, rating.sigma, row.rated + 1


async def count_result(store: Store, table: Table) -> None:
    owners = list(dict.fromkeys(chat.room for chat in table.chats))
    if len(owners) > 1 and (link := (await store.documents.get(Room, owners[0])).link):
        owners.append(f"link:{link.id}")

    def remember(held: Holdings) -> None:
        held.ledgers += [owner for owner in owners if owner not in held.ledgers]

    for seat in table.seats:
        if seat.person:
            await store.documents.change(Holdings, seat.person, remember)
    for owner in owners:
        await store.documents.change(
            Ledger, owner, lambda ledger: _enter(ledger, table), (table.id, KEPT_AFTER_END)
        )
