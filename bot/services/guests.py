"""Players who sit at a table from their own private chats, and who hears what about the seats."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.chat import Chat
from bot.store.audience import Audience, Contact
from bot.store.effects import TellSeatNews
from bot.table.events import Event
from bot.table.model import Table
from bot.table.news import Addressee, SeatNews


def note_home(audience: Audience, person: str, home: Chat) -> None:
    """For somebody who has just sat down. From a chat where the table does not stand, they are a guest."""
    if home in audience.chats and home not in audience.guest_chats():
        audience.contacts[person] = Contact(home)
        return
    # A table that was opened in a private chat is no longer tied to it, should its opener leave.
    if len(audience.chats) == 1 and (first := audience.chats[0]).private:
        audience.contacts |= dict.fromkeys(audience.people_in(first), Contact(first, guest=True))
    audience.contacts[person] = Contact(home, guest=True)


def follow_guests(audience: Audience, table: Table) -> None:
    """The board stands in a guest's chat for as long as they have their seat."""
    if table.ended:
        return
    seated = {seat.person for seat in table.seats if seat.present}
    for person, contact in audience.contacts.items():
        if contact.guest and person not in seated:
            audience.chats = [chat for chat in audience.chats if chat != contact.home]
        elif contact.guest and contact.home not in audience.chats:
            audience.chats.append(contact.home)


def seat_news(happened: Sequence[Event], before: Audience, after: Audience) -> Iterator[TellSeatNews]:
    """Whoever has just lost their seat is still told where they had it."""
    for news in (event for event in happened if isinstance(event, SeatNews)):
        places: dict[Chat, tuple[Addressee, ...]] = dict.fromkeys(after.chats if news.public else (), ())
        for addressee in news.to:
            contact = after.contacts.get(addressee.person) or before.contacts.get(addressee.person)
            if contact and (contact.guest or contact.home in after.chats):
                places[contact.home] = (*places.get(contact.home, ()), addressee)
        yield from (TellSeatNews(chat, replace(news, to=to)) for chat, to in places.items())
