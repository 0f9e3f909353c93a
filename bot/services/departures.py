"""Freeing the seats of somebody who has left a server or group, or may no longer play there."""

from contextlib import suppress

from bot.chat import Chat
from bot.host.errors import Unreadable
from bot.services.communities import owner_of
from bot.services.wiring import Services
from bot.store.models import PersonIndex, Room
from bot.store.tables import Stored
from bot.table import seating
from bot.table.refusals import Refused


def _concerned(stored: Stored, person: str, *, thrown_out: bool) -> list[Chat]:
    """Whoever leaves of their own accord keeps a seat that they took from another chat."""
    audience = stored.audience
    if (contact := audience.contacts.get(person)) and not thrown_out:
        return [contact.home]
    return [*audience.chats, *audience.venues]


async def free_seats(services: Services, owner: str, person: str, *, thrown_out: bool) -> None:
    """As if they had sent /leave at each table of that server or group. It is safe to repeat."""
    store = services.store
    await services.tournaments.depart(owner, person)
    index = await store.documents.get(PersonIndex, person)
    for id in [*index.playing, *index.past]:
        with suppress(Refused, Unreadable):
            stored = await services.tables.get(id)
            chats = _concerned(stored, person, thrown_out=thrown_out)
            if not stored.table.ended and owner in [await owner_of(store, chat) for chat in chats]:
                await services.presence.stop_watching(person, id)
                await store.passes.withdraw(person, id)
                await services.tables.change(id, lambda tx: seating.remove(tx, person))


async def left_group(services: Services, chat: Chat, person: str, *, thrown_out: bool) -> None:
    first_id = (await services.store.documents.get(Room, chat.room)).moved_from
    await free_seats(services, f"{chat.platform}:{first_id or chat.id}", person, thrown_out=thrown_out)
