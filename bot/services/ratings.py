"""Results, added up by room and game."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import permutations

from openskill.models import PlackettLuce

from bot.host.errors import Unreadable
from bot.store import Store
from bot.store.models import Ledger, PersonIndex, Room, Standing
from bot.store.tables import Stored
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.table.timing import KEPT_AFTER_END

_MODEL = PlackettLuce()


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
    if standing.best is not None and score > standing.best:
        standing.best_at = table.id
    standing.best = score if standing.best is None else max(standing.best, score)
    return standing


def _add_game(ledger: Ledger, table: Table, placings: tuple[int, ...]) -> None:
    rows = {index: _add_score(ledger, table, index) for index, seat in enumerate(table.seats) if seat.person}
    for one, other in permutations(rows, 2):
        tally = rows[one].against.setdefault(table.seats[other].person, [0, 0, 0])
        tally[(placings[one] >= placings[other]) + (placings[one] > placings[other])] += 1
    if is_rated(table):
        ranks = [float(placings[index]) for index in rows]
        teams = _MODEL.rate([[_MODEL.rating(row.mu, row.sigma)] for row in rows.values()], ranks)
        for row, (rating,) in zip(rows.values(), teams, strict=True):
            row.mu, row.sigma, row.rated = rating.mu, rating.sigma, row.rated + 1


async def count_result(store: Store, stored: Stored) -> None:
    """Each ledger notes the table with its figures, so a second try adds nothing."""
    table, chats, documents = stored.table, stored.audience.chats, store.documents
    snapshot, once = Snapshot(table), (table.id, KEPT_AFTER_END)
    rooms = {chat.room: await documents.get(Room, chat.room) for chat in chats}
    owners = {room.counts_in or name for name, room in rooms.items()}
    owners |= {f"link:{room.link.id}" for room in rooms.values() if room.link and room.link.there in chats}
    people = {index: seat.person for index, seat in enumerate(table.seats) if seat.person}

    def remember(index: PersonIndex) -> None:
        index.ledgers += sorted(owners.difference(index.ledgers))

    # First, so that no ledger names somebody who could not find it again to erase their name.
    for person in people.values():
        await documents.change(PersonIndex, person, remember)
    add_game = partial(_add_game, table=table, placings=snapshot.engine.placings(snapshot.state))
    changes = [documents.change(Ledger, owner, add_game, once) for owner in owners]
    for index, person in people.items():
        changes.append(
            documents.change(Ledger, own_ledger(person), partial(_add_score, table=table, index=index), once)
        )
    # One ledger that cannot be read does not keep the result out of the others.
    for outcome in await asyncio.gather(*changes, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


async def personal_bests(store: Store, table: Table) -> list[int]:
    """The seats whose players have beaten their own best score at this table."""
    seats = []
    for index, seat in enumerate(table.seats):
        with suppress(Unreadable):
            ledger = await store.documents.get(Ledger, own_ledger(seat.person))
            if ledger.games.get(table.game, {}).get(seat.person, Standing()).best_at == table.id:
                seats.append(index)
    return seats
