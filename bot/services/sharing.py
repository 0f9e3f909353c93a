"""Steps that change where a table stands."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat import Chat
from bot.store.audience import Audience
from bot.table.events import Changed
from bot.table.seating import leave
from bot.table.transaction import Transaction


def share(tx: Transaction, audience: Audience, chats: Sequence[Chat]) -> None:
    # A game left over from an earlier link stays between its own two chats.
    if tx.table.ended or len(set(audience.chats).difference(audience.guest_chats())) > 1:
        return
    audience.chats += [chat for chat in chats if chat not in audience.chats]
    audience.can_branch = False
    tx.emit(Changed())


def unshare(tx: Transaction, audience: Audience) -> None:
    """A running game stays wherever it has players. A lobby stays with its host."""
    table = tx.table
    if table.ended:
        return
    homes = {seat.person: audience.home_of(seat.person) for seat in table.seats if seat.present}
    stay = {home for person, home in homes.items() if table.begun or person == table.host}
    stay.update(audience.guest_chats())
    for person, home in homes.items():
        if home not in stay:
            leave(tx, person)
    audience.chats = [chat for chat in audience.chats if chat in stay] or audience.chats[:1]


def move_to(audience: Audience, chat: Chat) -> None:
    """Guests stay in their private chats."""
    audience.chats, audience.can_branch = [chat, *audience.guest_chats()], False
    audience.contacts = {
        person: contact if contact.guest else replace(contact, home=chat)
        for person, contact in audience.contacts.items()
    }
