"""`/link`: two chats share their tables and a leaderboard."""

import re
import secrets
from contextlib import suppress
from functools import partial

from bot.chat import Answer, Chat, Keys, Message
from bot.chat.errors import UserError
from bot.handlers.context import Context
from bot.handlers.rights import shown_name
from bot.handlers.routing import readable
from bot.host.clock import MINUTE
from bot.screens.screen import button
from bot.services import sharing
from bot.services.chats import standing_link
from bot.store.models import Link, LinkOffer, Room
from bot.table.model import Table
from bot.table.names import plain_name
from bot.table.refusals import Refused
from bot.texts import SOURCE, words
from bot.texts.switches import read_switch
from render.scene import N_

# Without 0, O, 1 and I, which are read wrong. Ten of them are 50 bits.
_ALPHABET, _CODE_LENGTH = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ", 10
CODE_LASTS = 10 * MINUTE
_CODES_KEPT = 10


def _linked_already() -> UserError:
    return UserError(N_("One of the two chats is linked already. /link off there undoes that first."))


async def _is_linked(context: Context, chat: Chat) -> bool:
    store = context.services.store
    return await standing_link(store, await store.documents.get(Room, chat.room)) is not None


async def _tell(
    context: Context, chat: Chat, message: str, keys: dict[str, str] | None = None, code: str = ""
) -> None:
    """Writes to the other chat in its language. `message` and the keys' labels are marked with `N_`."""
    translate = words((await context.services.store.documents.get(Room, chat.room)).language or SOURCE)
    title = context.room.title or plain_name(context.request.sender.name)
    text = translate(message, chat=title, platform=context.request.chat.platform.capitalize())
    buttons = tuple(button(translate(label), command, code) for label, command in (keys or {}).items())
    letter = Message(text, keys=(Keys(buttons, 2),) if buttons else (), loud=True)
    await context.services.mailer.letter(chat, letter, f"link-{context.request.id}")


async def _note_code(context: Context, code: str) -> None:
    """So that /forget finds the codes that name a private chat."""

    def note(room: Room) -> None:
        room.link_codes = [*room.link_codes, code][-_CODES_KEPT:]

    if context.request.chat.private:
        await context.services.store.documents.change(Room, context.request.chat.room, note)


async def _invite(context: Context) -> Answer:
    _ = context.words
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))

    def issue(offer: LinkOffer) -> None:
        offer.host, offer.expires = context.request.chat, context.services.clock() + CODE_LASTS

    await _note_code(context, code)
    await context.services.store.documents.change(LinkOffer, code, issue)
    text = _(
        "Send this in the other chat within 10 minutes, on Discord or Telegram:\n/link {code}\n"
        "I will then ask here before I join the two. Only the games cross over, never your messages.",
        code=f"{code[:5]}-{code[5:]}",
    )
    return Answer("public", text)


async def _ask_to_join(context: Context, code: str) -> Answer:
    _ = context.words
    chat, documents, now = context.request.chat, context.services.store.documents, context.services.clock()
    seen = await documents.get(LinkOffer, code)
    if seen.host is None:
        raise UserError(
            N_("That is no code of mine. Check it, or get a new one with /link in the other chat.")
        )
    if seen.host.room == chat.room:
        raise UserError(N_("That code is from this chat. Send it in the other one."))

    def claim(offer: LinkOffer) -> None:
        if offer.used_by not in ("", context.request.id):
            raise UserError(N_("That code has been used. Get a new one with /link in the other chat."))
        if now > offer.expires:
            raise UserError(N_("That code has expired. Get a new one with /link in the other chat."))
        offer.guest, offer.used_by, offer.expires = chat, context.request.id, now + CODE_LASTS

    claim(seen)
    if await _is_linked(context, seen.host):
        raise _linked_already()
    await _note_code(context, code)
    await documents.change(LinkOffer, code, claim)
    question = N_("“{chat}” on {platform} has sent this chat's code. Share tables and a leaderboard with it?")
    await _tell(context, seen.host, question, {N_("Link the chats"): "linkyes", N_("No"): "linkno"}, code)
    text = _(
        "{name} has asked to link this chat. The code is right, and the other chat has to confirm now.",
        name=await shown_name(context),
    )
    return Answer("public", text)


async def _tables_in(context: Context, chat: Chat) -> list[Table]:
    room = await context.services.store.documents.get(Room, chat.room)
    tables, _unreadable = await readable(
        context, (entry.table for entry in room.tables if entry.topic == chat.topic)
    )
    # A guest's link is no concern of the table that they were invited to.
    return [
        stored.table for stored in tables if not (stored.table.ended or chat in stored.audience.guest_chats())
    ]


async def _join(context: Context, id: str, host: Chat, guest: Chat) -> None:
    documents = context.services.store.documents
    rooms = {chat: await documents.get(Room, chat.room) for chat in (host, guest)}
    for chat, room in rooms.items():
        if room.link and room.link.id != id and await _is_linked(context, chat):
            raise _linked_already()

    def tie(here: Chat, there: Chat, room: Room) -> None:
        if room.link != rooms[here].link:
            raise _linked_already()
        room.link = Link(id, here, there)

    await documents.change(Room, guest.room, partial(tie, guest, host))
    await documents.change(Room, host.room, partial(tie, host, guest))
    for chat in (host, guest):
        await context.services.tournaments.relink(chat)
    tables = [*await _tables_in(context, host), *await _tables_in(context, guest)]
    # A chat has one lobby, so two stay where they are.
    lobbies = sum(table.status == "lobby" for table in tables)
    for table in tables:
        if table.status != "lobby" or lobbies == 1:
            with suppress(Refused):
                await context.services.tables.change_with_audience(
                    table.id, partial(sharing.share, chats=(host, guest))
                )


async def _settle(context: Context, *, agreed: bool) -> Answer:
    _ = context.words
    request, documents = context.request, context.services.store.documents
    offer = await documents.get(LinkOffer, request.text)
    host, guest, settled = offer.host, offer.guest, offer.settled_by not in ("", request.id)
    if host != request.chat or guest is None or settled or context.services.clock() > offer.expires:
        raise UserError(N_("That request is no longer open."))
    if agreed:
        await _join(context, request.text, request.chat, guest)
    await documents.change(LinkOffer, request.text, lambda stored: setattr(stored, "settled_by", request.id))
    if not agreed:
        await _tell(context, guest, N_("The other chat has said no to the link."))
        return Answer("public", message=Message(_("The chats stay apart.")), in_place=True)
    await _tell(
        context,
        guest,
        N_("This chat is linked with “{chat}” on {platform} now. /play opens a table for both."),
    )
    text = _(
        "{name} has linked the chats. /play opens a table for both, and /link off undoes it.",
        name=await shown_name(context),
    )
    return Answer("public", message=Message(text), in_place=True)


async def agree(context: Context) -> Answer:
    return await _settle(context, agreed=True)


async def decline(context: Context) -> Answer:
    return await _settle(context, agreed=False)


async def unlink(context: Context, link: Link) -> None:
    documents = context.services.store.documents

    def untie(room: Room) -> None:
        if room.link and room.link.id == link.id:
            room.link = None

    # This side goes last, so that the command can be repeated after a crash.
    await documents.change(Room, link.there.room, untie)
    for table in await _tables_in(context, link.here):
        with suppress(Refused):
            await context.services.tables.change_with_audience(table.id, sharing.unshare)
    for chat in (link.here, link.there):
        await context.services.tournaments.relink(chat)
    await context.services.store.ledgers.delete(link.owner)
    await context.services.daily.leagues.erase(link.owner)
    await documents.delete(LinkOffer, link.id)
    await _tell(
        context,
        link.there,
        N_("“{chat}” on {platform} has undone the link. Games with players from both chats are played out."),
    )
    await documents.change(Room, link.here.room, untie)


async def _link_off(context: Context) -> Answer:
    _ = context.words
    if context.room.link is None:
        raise UserError(N_("This chat is not linked. /link gives you a code for another chat."))
    await unlink(context, context.room.link)
    text = _(
        "{name} has undone the link. Games with players from both chats are played out.",
        name=await shown_name(context),
    )
    return Answer("public", text)


async def link(context: Context) -> Answer:
    text = context.request.text
    if text and (read_switch(text) is False or text.lower() in ("unlink", "undo", "trennen")):
        return await _link_off(context)
    if await _is_linked(context, context.request.chat):
        raise UserError(N_("This chat is linked already. /link off undoes that."))
    return (
        await _ask_to_join(context, re.sub(r"[^A-Z0-9]", "", text.upper()) or "-")
        if text
        else await _invite(context)
    )
