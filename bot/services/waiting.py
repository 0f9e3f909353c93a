"""Which of a person's games waits for them."""

from contextlib import suppress

from bot.host.errors import Unreadable
from bot.store import Store
from bot.store.models import PersonIndex
from bot.store.tables import Stored


async def next_waiting(store: Store, person: str, *, but: str) -> Stored | None:
    """The one that has waited longest."""
    waiting = []
    for id in set((await store.documents.get(PersonIndex, person)).playing) - {but}:
        with suppress(Unreadable):
            stored = await store.tables.load(id)
            if stored and (seat := stored.table.seat_of(person)) in stored.table.awaited():
                waiting.append((stored.table.seats[seat or 0].awaited_at, stored))
    return min(waiting, key=lambda each: each[0])[1] if waiting else None
