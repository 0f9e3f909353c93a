"""Who gets to a touch table: a link or Telegram's launch data buys a token for one person at one table."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.chat import Chat
from bot.chat.errors import UserError
from bot.handlers import Dispatcher
from bot.handlers.routing import mine
from bot.store.passes import Pass
from bot.store.tables import Stored
from render.scene import N_


class Denied(UserError):
    pass


class Entry(Struct):
    secret: str = ""
    launch: str = ""
    table: Annotated[str, Meta(pattern="^[a-z0-9]{0,12}$")] = ""


def require_table(stored: Stored | None) -> Stored:
    if stored is None:
        raise Denied(N_("That table no longer exists. Start a new game with /play."))
    return stored


def chat_of(holds: Pass, stored: Stored) -> Chat:
    """The chat for which the page's presses count. It is asked with every change, so a pass can end at any time."""
    audience, seated = stored.audience, mine(stored.table, holds.person)
    # A lobby that is closed has forgotten its seats.
    if holds.seated and not seated and stored.table.seats:
        raise Denied(N_("You no longer have a seat at this table. Open it from the chat again to watch."))
    if holds.chat in (*audience.chats, *audience.venues):
        return holds.chat
    if seated:
        return audience.home_of(holds.person) or holds.chat
    raise Denied(N_("You have no seat at this table. To watch, press “Open table” in its chat."))


async def _launched(dispatcher: Dispatcher, entry: Entry) -> Pass:
    services = dispatcher.services
    senders = (platform.launched_by(entry.launch) for platform in dispatcher.platforms.values())
    if (sender := next(filter(None, senders), None)) is None:
        raise Denied(
            N_("I cannot tell that Telegram has opened this page just now. Close it, and open it again.")
        )
    stored = require_table(await services.tables.find(entry.table))
    platform, _colon, id = sender.person.partition(":")
    chat, seated = Chat(platform, id, private=True), mine(stored.table, sender.person)
    if not seated and await services.presence.may_watch(sender.person, entry.table):
        chats = (*stored.audience.chats, *stored.audience.venues)
        chat = next((each for each in chats if each.platform == platform), chat)
    return Pass(sender.person, sender.name, sender.locale, entry.table, chat, (), seated)


async def enter(dispatcher: Dispatcher, entry: Entry) -> str:
    services = dispatcher.services
    if entry.launch:
        holds = await _launched(dispatcher, entry)
    elif (spent := await services.store.passes.spend(entry.secret, services.clock())) is None:
        raise Denied(
            N_("This link has been used, or is too old. Press “Open table” in the chat for a new one.")
        )
    else:
        holds = spent
    chat_of(holds, require_table(await services.tables.find(holds.table)))
    return await services.store.passes.issue("token", holds, services.clock())
