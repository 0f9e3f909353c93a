"""Who is offered a game's lesson: everyone once, in the first round of their first game of it."""

from contextlib import suppress

from bot.host.errors import Unreadable
from bot.services.leaderboards import opened, own_ledger
from bot.store import Store
from bot.store.models import Profile
from bot.store.standings import standing_of
from bot.table.model import Table
from bot.table.snapshot import Snapshot


async def _is_first(store: Store, table: Table, person: str) -> bool:
    documents = store.documents
    if first := (await documents.get(Profile, person)).firsts.get(table.game):
        return first == table.id
    # Results are older than this note.
    owner = await opened(store, own_ledger(person))
    if (await store.ledgers.get(owner, standing_of(table.game, person))).figures:
        return False
    profile = await documents.change(
        Profile, person, lambda known: known.firsts.setdefault(table.game, table.id)
    )
    return profile.firsts[table.game] == table.id


async def newcomers(store: Store, snapshot: Snapshot, only: int | None = None) -> tuple[int, ...]:
    """Their seats, or with `only`, that seat or none. Asking notes the offer, so no other table makes it."""
    table, seats = snapshot.table, []
    if table.status != "playing" or table.is_lesson or snapshot.engine.lap(snapshot.state):
        return ()
    for index, seat in enumerate(table.seats):
        with suppress(Unreadable):
            if seat.present and only in (None, index) and await _is_first(store, table, seat.person):
                seats.append(index)
    return tuple(seats)
