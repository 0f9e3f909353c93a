"""Telling a chat who has changed what."""

from bot.chat import Message
from bot.handlers.context import Context
from bot.handlers.rights import Chats, shown_name
from bot.store.models import Room
from bot.texts import SOURCE, words


async def announce(context: Context, message: str, chats: Chats = None, **facts: object) -> None:
    """`message` is marked with `N_`, and its `{name}` is the sender's. Each chat gets it in its own language."""
    request, services = context.request, context.services
    for chat in [request.chat] if chats is None else chats:
        if not chat.private:
            _ = words((await services.store.documents.get(Room, chat.room)).language or SOURCE)
            text = _(message, name=await shown_name(context, _), **facts)
            # As a reply, it is dropped if somebody flips a switch faster than the chat can be told.
            await services.mailer.reply(chat, context.person, Message(text), f"announce-{request.id}")


async def announce_setting(context: Context, message: str, **facts: object) -> None:
    """Where messages are scarce, the answer to a typed command is enough: it is public, and shows who asked."""
    if context.request.press or not context.request.chat.rationed:
        await announce(context, message, None, **facts)
