"""`/link`: two chats share their tables and a leaderboard."""

import re
import secrets
from contextlib import suppress
from functools import partial

from bot.chat import Answer, Chat, Keys, Message
from bot.chat.errors import Refused
from bot.handlers.context import Context
from bot.handlers.routing import readable
from bot.host.clock import DAY, MINUTE
from bot.screens.screen import button
from bot.services.ratings import Ledger
from bot.services.tables import NoSuchTable
from bot.store.documents import Document
from bot.store.models import Link, Room
from bot.store.outbox import Errand
from bot.table import sharing
from bot.table.model import Table
from bot.table.seating import plain_name
from bot.texts import SOURCE, words
from bot.texts.parsing import read_switch
from render.scene import N_

# Without 0, O, 1 and I, which are read wrong. Ten of them are 50 bits.
_ALPHABET, _CODE_LENGTH = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ", 10
CODE_LASTS = 10 * MINUTE


class Invitation(Document):
    kind = "invitation"
    # Long enough to tell an expired code from a wrong one.
    life = DAY
    host: Chat | None = None
    expires: float = 0
    guest: Chat | None = None
    # The updates that used it and answered for it, which may come again after a crash.
    used_by: str = ""
    settled_by: str = ""


def _linked_already() -> Refused:
    return Refused(N_("One of the two chats is linked already. /link off there undoes that first."))


async def _is_linked(context: Context, room: Room) -> bool:
    other = room.link and (await context.services.store.documents.get(Room, room.link.there.room)).link
    return bool(other and room.link and other.id == room.link.id)


async def _tell(
    context: Context, chat: Chat, message: str, keys: dict[str, str] | None = None, code: str = ""
) -> None:
    """Writes to the other chat in its language. `message` and the keys' labels are marked with `N_`."""
    translate = words((await context.services.store.documents.get(Room, chat.room)).language or SOURCE)
    title = context.room.title or plain_name(context.request.name)
    text = translate(message, chat=title, platform=context.request.chat.platform.capitalize())
    buttons = tuple(button(translate(label), command, code) for label, command in (keys or {}).items())
    letter = Message(text, keys=(Keys(buttons, 2),) if buttons else (), loud=True)
    await context.services.chores.post(
        Errand("letter", chat, context.services.clock(), message=letter), f"link-{context.request.id}"
    )


async def _invite(context: Context) -> Answer:
    _ = context.words
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))

    def issue(invitation: Invitation) -> None:
        invitation.host, invitation.expires = context.request.chat, context.services.clock() + CODE_LASTS

    await context.services.store.documents.change(Invitation, code, issue)
    text = _(
        "Send this in the other chat within 10 minutes, on Discord or Telegram:\n/link {code}\n"
        "I will then ask here before I join the two. Only the games cross over, never your messages.",
        code=f"{code[:5]}-{code[5:]}",
    )
    return Answer("public", text)


async def _ask_to_join(context: Context, code: str) -> Answer:
    _ = context.words
    chat, documents, now = context.request.chat, context.services.store.documents, context.services.clock()
    seen = await documents.get(Invitation, code)
    if seen.host is None:
        raise Refused(N_("That is no code of mine. Check it, or get a new one with /link in the other chat."))
    if seen.host.room == chat.room:
        raise Refused(N_("That code is from this chat. Send it in the other one."))

    def claim(invitation: Invitation) -> None:
        if invitation.used_by not in ("", context.request.id):
            raise Refused(N_("That code has been used. Get a new one with /link in the other chat."))
        if now > invitation.expires:
            raise Refused(N_("That code has expired. Get a new one with /link in the other chat."))
        invitation.guest, invitation.used_by, invitation.expires = chat, context.request.id, now + CODE_LASTS

    claim(seen)
    if await _is_linked(context, await documents.get(Room, seen.host.room)):
        raise _linked_already()
    await documents.change(Invitation, code, claim)
    question = N_("“{chat}” on {platform} has sent this chat's code. Share tables and a leaderboard with it?")
    await _tell(context, seen.host, question, {N_("Link the chats"): "linkyes", N_("No"): "linkno"}, code)
    return Answer("public", _("The code is right. Somebody in the other chat has to confirm now."))


async def _tables_in(context: Context, chat: Chat) -> list[Table]:
    room = await context.services.store.documents.get(Room, chat.room)
    tables, _unreadable = await readable(
        context, (entry.table for entry in room.tables if entry.topic == chat.topic)
    )
    return [table for table in tables if not table.ended]


async def _join(context: Context, id: str, host: Chat, guest: Chat) -> None:
    documents = context.services.store.documents
    rooms = {chat: await documents.get(Room, chat.room) for chat in (host, guest)}
    for room in rooms.values():
        if room.link and room.link.id != id and await _is_linked(context, room):
            raise _linked_already()

    def tie(here: Chat, there: Chat, room: Room) -> None:
        if room.link != rooms[here].link:
            raise _linked_already()
        room.link = Link(id, here, there)

    await documents.change(Room, guest.room, partial(tie, guest, host))
    await documents.change(Room, host.room, partial(tie, host, guest))
    tables = [*await _tables_in(context, host), *await _tables_in(context, guest)]
    # A chat has one lobby, so two stay where they are.
    lobbies = sum(table.status == "lobby" for table in tables)
    for table in tables:
        if table.status != "lobby" or lobbies == 1:
            with suppress(NoSuchTable):
                await context.services.tables.change(table.id, partial(sharing.share, chats=(host, guest)))


async def confirm(context: Context) -> Answer:
    _ = context.words
    request, documents = context.request, context.services.store.documents
    invitation = await documents.get(Invitation, request.text)
    host, guest, settled = invitation.host, invitation.guest, invitation.settled_by not in ("", request.id)
    if host != request.chat or guest is None or settled or context.services.clock() > invitation.expires:
        raise Refused(N_("That request is no longer open."))
    if agreed := request.command == "linkyes":
        await _join(context, request.text, request.chat, guest)
    await documents.change(Invitation, request.text, lambda stored: setattr(stored, "settled_by", request.id))
    if not agreed:
        await _tell(context, guest, N_("The other chat has said no to the link."))
        return Answer("public", message=Message(_("The chats stay apart.")), in_place=True)
    await _tell(
        context,
        guest,
        N_("This chat is linked with “{chat}” on {platform} now. /play opens a table for both."),
    )
    text = _("The chats are linked. /play opens a table for both, and /link off undoes it.")
    return Answer("public", message=Message(text), in_place=True)


async def _unlink(context: Context) -> Answer:
    _ = context.words
    documents, link = context.services.store.documents, context.room.link
    if link is None:
        raise Refused(N_("This chat is not linked. /link gives you a code for another chat."))

    def untie(room: Room) -> None:
        if room.link and room.link.id == link.id:
            room.link = None

    # This side goes last, so that the command can be repeated after a crash.
    await documents.change(Room, link.there.room, untie)
    for table in await _tables_in(context, link.here):
        with suppress(NoSuchTable):
            await context.services.tables.change(table.id, sharing.unshare)
    await documents.delete(Ledger, f"link:{link.id}")
    await _tell(
        context,
        link.there,
        N_("“{chat}” on {platform} has undone the link. Games with players from both chats are played out."),
    )
    await documents.change(Room, link.here.room, untie)
    return Answer("public", _("The link is undone. Games with players from both chats are played out."))


async def link(context: Context) -> Answer:
    text = context.request.text
    if text and (read_switch(text) is False or text.lower() in ("unlink", "undo", "trennen")):
        return await _unlink(context)
    if await _is_linked(context, context.room):
        raise Refused(N_("This chat is linked already. /link off undoes that."))
    return (
        await _ask_to_join(context, re.sub(r"[^A-Z0-9]", "", text.upper()) or "-")
        if text
        else await _invite(context)
    )
