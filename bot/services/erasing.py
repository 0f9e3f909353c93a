"""Erasing all that is stored about a person."""

from contextlib import suppress

from bot.chat import Chat
from bot.host.errors import Unreadable
from bot.services import leaderboards
from bot.services.communities import erase_name
from bot.services.wiring import Services
from bot.store import Store
from bot.store.audience import Audience
from bot.store.models import LinkOffer, PersonIndex, Profile, Room
from bot.table import seating
from bot.table.refusals import Refused
from bot.table.transaction import Transaction


async def _erase_private_chat(store: Store, chat: Chat) -> None:
    """Its id is the person's own."""
    documents = store.documents

    def drop_ledger(index: PersonIndex) -> None:
        index.ledgers = [owner for owner in index.ledgers if owner != chat.room]

    for player in await store.ledgers.people(await leaderboards.opened(store, chat.room)):
        await documents.change(PersonIndex, player, drop_ledger)
    for code in (await documents.get(Room, chat.room)).link_codes:
        await documents.delete(LinkOffer, code)
    await store.ledgers.delete(chat.room)
    await documents.delete(Room, chat.room)
    await store.outbox.erase(chat.room)
    await store.history.erase(chat.room)


async def erase_person(services: Services, person: str, direct: Chat | None) -> bool:
    """False if a table that names them cannot be read. A second try after a crash finds what is left."""
    store, documents = services.store, services.store.documents
    index = await documents.get(PersonIndex, person)
    tables = [*index.playing, *index.past, *await store.history.tables(person)]
    if direct:
        room = await documents.get(Room, direct.room)
        tables += [*(entry.table for entry in room.tables), *room.last.values()]
        tables += await store.history.tables(direct.room)

    def step(tx: Transaction, audience: Audience) -> None:
        seating.erase(tx, person)
        audience.chats = [chat for chat in audience.chats if chat != direct]

    unreadable = []
    for id in dict.fromkeys(tables):
        try:
            with suppress(Refused):
                await services.tables.change_with_audience(id, step)
        except Unreadable:
            unreadable.append(id)
    await leaderboards.erase(store, person, index.ledgers)
    for owner in index.barred_in:
        await erase_name(store, owner, person)
    await services.daily.erase_person(person, direct)
    everywhere = await services.tournaments.erase(person)
    if direct:
        await _erase_private_chat(store, direct)
    await documents.delete(Profile, person)
    await store.history.erase(person)
    await store.passes.erase(person)
    await documents.delete(PersonIndex, person)
    if unreadable:
        await documents.change(
            PersonIndex, person, lambda left: left.past.update(dict.fromkeys(unreadable, 0))
        )
    return everywhere and not unreadable
