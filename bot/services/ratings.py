"""Results, added up by room and game."""

from functools import partial
from itertools import permutations

from msgspec import Struct
from openskill.models import PlackettLuce

from bot.store import Store
from bot.store.documents import Document
from bot.store.models import PersonIndex, Room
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
    """Owned by a room, by the link between two, or by a person."""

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


def own_ledger(person: str) -> str:
    """A person's totals over all chats, with no opponents and no rating."""
    return f"person:{person}"


def _add_score(ledger: Ledger, table: Table, index: int) -> Standing:
    seat, score = table.seats[index], table.scores[index]
    standing = ledger.games.setdefault(table.game, {}).setdefault(seat.person, Standing())
    standing.name = seat.name
    standing.played += 1
    standing.won += index in table.winners and len(table.seats) > 1
    standing.points += score
    standing.best = score if standing.best is None else max(standing.best, score)
    return standing


def _add_game(ledger: Ledger, table: Table) -> None:
    rows = {index: _add_score(ledger, table, index) for index, seat in enumerate(table.seats) if seat.person}
    # Only the winners' tie-break is known, and only there does it matter.
    finish = {index: (index in table.winners, table.scores[index]) for index in rows}
    for one, other in permutations(rows, 2):
        tally = rows[one].against.setdefault(table.seats[other].person, [0, 0, 0])
        tally[(finish[one] <= finish[other]) + (finish[one] < finish[other])] += 1
    if is_rated(table):
        ranks = [float(sum(other > own for other in finish.values())) for own in finish.values()]
        teams = _MODEL.rate([[_MODEL.rating(row.mu, row.sigma)] for row in rows.values()], ranks)
        for row, (rating,) in zip(rows.values(), teams, strict=True):
            row.mu, row.sigma, row.rated = rating.mu, rating.sigma, row.rated + 1


async def count_result(store: Store, table: Table) -> None:
    """Each ledger notes the table with its figures, so a second try adds nothing."""
    documents, once = store.documents, (table.id, KEPT_AFTER_END)
    rooms = {chat.room: await documents.get(Room, chat.room) for chat in table.chats}
    owners = [room.counts_in or name for name, room in rooms.items()]
    owners += {
        f"link:{room.link.id}" for room in rooms.values() if room.link and room.link.there in table.chats
    }
    owners = list(dict.fromkeys(owners))

    def remember(held: PersonIndex) -> None:
        held.ledgers += [owner for owner in owners if owner not in held.ledgers]

    for index, seat in enumerate(table.seats):
        if seat.person:
            await documents.change(PersonIndex, seat.person, remember)
            await documents.change(
                Ledger, own_ledger(seat.person), partial(_add_score, table=table, index=index), once
            )
    for owner in owners:
        await documents.change(Ledger, owner, partial(_add_game, table=table), once)
