"""Notices, reminders and other news about a table."""

from msgspec.structs import replace

from bot.chat import Button
from bot.delivery.sender import Sender
from bot.screens import news
from bot.services.chats import address
from bot.store import outgoing
from bot.store.models import Profile, Room
from bot.store.outgoing import Outgoing
from bot.table.snapshot import Snapshot


async def send_news(sender: Sender, item: outgoing.News) -> None:
    store = sender.services.store
    if (stored := await store.tables.load(item.table)) is None:
        return
    link = None
    if item.chat.private and isinstance(item, outgoing.Notice):
        person = stored.table.seats[item.seats[0]].person
        home = stored.audience.home_of(person) or item.chat
        room = await store.documents.get(Room, home.room)
        await sender.adopt_settings_of(person, room)
        handle = (await store.outbox.board(home, item.table)).handle
        if home != item.chat and (url := sender.platform.link(address(room, home), handle)):
            link = Button(room.title or "↗", url=url)
    if message := news.message(Snapshot(stored.table), stored.audience, item, sender.language, link):
        await sender.deliver(message)


async def pass_on(sender: Sender, item: Outgoing) -> None:
    """For an item whose chat is gone. A notice that cannot reach a private chat goes to the group."""
    services = sender.services
    if isinstance(item, outgoing.Board | outgoing.Result | outgoing.Panel):
        sender.posted(item.place).handle = ""
    if not (item.chat.private and isinstance(item, outgoing.Notice | outgoing.Panel)):
        return
    stored = await services.store.tables.load(item.table)
    if stored is None or stored.table.status != "playing":
        return
    person = stored.table.seats[item.seat if isinstance(item, outgoing.Panel) else item.seats[0]].person
    if isinstance(item, outgoing.Panel):
        await services.store.documents.change(
            Profile, person, lambda profile: setattr(profile, "direct", None)
        )
    elif (home := stored.audience.home_of(person)) and home != item.chat:
        await services.mailer.post(replace(item, chat=home), item.nonce)
