"""Short news about a table, and what becomes of an item whose chat is gone."""

from msgspec.structs import replace

from bot.delivery.sender import Sender
from bot.screens import news
from bot.store import outgoing
from bot.store.models import Profile
from bot.store.outgoing import Outgoing
from bot.table.snapshot import Snapshot


async def send_news(sender: Sender, item: outgoing.News) -> None:
    stored = await sender.services.store.tables.load(item.table)
    if stored and (message := news.message(Snapshot(stored.table), stored.audience, item, sender.language)):
        await sender.deliver(message)


async def pass_on(sender: Sender, item: Outgoing) -> None:
    """A notice that cannot reach a private chat goes to the group, as the next ones will."""
    services = sender.services
    if isinstance(item, outgoing.Board | outgoing.Result | outgoing.Panel | outgoing.Bulletin):
        sender.posted(item.place).handle = ""
    if not (item.chat.private and isinstance(item, outgoing.Notice | outgoing.Panel)):
        return
    stored = await services.store.tables.load(item.table)
    if stored is None or stored.table.status != "playing":
        return
    person = stored.table.seats[item.seat if isinstance(item, outgoing.Panel) else item.seats[0]].person
    await services.store.documents.change(Profile, person, lambda profile: setattr(profile, "direct", None))
    if isinstance(item, outgoing.Notice) and (home := stored.audience.home_of(person)) and home != item.chat:
        await services.mailer.post(replace(item, chat=home), item.nonce)
