"""Who may use a command. A table's rights are those of the chats where it stands, wherever the request came from."""

from collections.abc import Sequence
from enum import Flag, auto

from bot.chat import Chat
from bot.chat.errors import UserError
from bot.delivery.platform import Undelivered
from bot.handlers.context import Context
from bot.handlers.routing import mine, readable
from bot.host.clock import MINUTE
from bot.services import communities
from bot.services.chats import address
from bot.store.community import MANAGED_ABOVE, Community
from bot.store.models import Room
from bot.store.tables import Stored
from bot.table.names import plain_name
from bot.table.refusals import OnlyHost, Refused
from render.scene import N_, Words

_RECOUNT_AFTER, _ASK_AGAIN_AFTER = 5 * MINUTE, 10

# None stands for the request's own chat.
Chats = Sequence[Chat] | None


class Right(Flag):
    ANYONE = 0
    # The sender's own seat. The table checks that within its write, where no other write can come between.
    SEAT = auto()
    # Whoever is not barred.
    PLAY = auto()
    # Whoever is not barred, where games may be opened.
    OPEN = auto()
    # In a managed chat the table's host, and elsewhere any of its players.
    LOBBY = auto()
    # The table's host, or an admin.
    HOST = auto()
    # In a managed chat an admin, and elsewhere anybody.
    MANAGE = auto()
    # The same, but onlookers change nothing under a running game.
    SETTINGS = auto()
    ADMIN = auto()
    # An admin of the whole server or group, and not just of one channel.
    SERVER = auto()


ADMINS_ONLY = Right.ADMIN | Right.SERVER
_OF_A_TABLE = Right.PLAY | Right.OPEN | Right.LOBBY | Right.HOST


def _groups(context: Context, chats: Chats) -> list[Chat]:
    """A private chat is never managed, and has no admin."""
    return [chat for chat in ([context.request.chat] if chats is None else chats) if not chat.private]


async def _room(context: Context, chat: Chat) -> Room:
    if chat.room == context.request.chat.room:
        return context.room
    return await context.services.store.documents.get(Room, chat.room)


async def _counted(context: Context, chat: Chat) -> Community:
    """The platform is asked only when a right depends on the number of members, and seldom."""
    documents, room, now = (
        context.services.store.documents,
        await _room(context, chat),
        context.services.clock(),
    )
    owner, platform = room.community(chat), context.shared.platforms.get(chat.platform)
    community = await documents.get(Community, owner)
    if community.managed is not None or platform is None or 0 < community.recount_at - now <= _RECOUNT_AFTER:
        return community
    try:
        members, again = await platform.members(address(room, chat), room.server), _RECOUNT_AFTER
    except Undelivered:
        members, again = None, _ASK_AGAIN_AFTER

    def note(community: Community) -> None:
        community.members = community.members if members is None else members
        community.recount_at = now + again

    return await documents.change(Community, owner, note)


async def is_managed(context: Context, chats: Chats = None) -> bool:
    """Whether any of the chats is. One whose members could never be counted is taken for large."""
    for chat in _groups(context, chats):
        community = await _counted(context, chat)
        large = community.members is None or community.members > MANAGED_ABOVE
        if large if community.managed is None else community.managed:
            return True
    return False


async def is_admin(context: Context, chats: Chats = None) -> bool:
    """Whether the sender is an admin of any of the chats."""
    request = context.request
    for chat in _groups(context, chats):
        if chat.room == request.chat.room and not context.on_page:
            if await request.sender.is_admin():
                return True
        elif context.person.startswith(f"{chat.platform}:") and not request.sender.anonymous:
            platform, room = context.shared.platforms.get(chat.platform), await _room(context, chat)
            if platform and await platform.is_admin(address(room, chat), room.server, context.person):
                return True
    return False


async def shown_name(context: Context, _: Words | None = None) -> str:
    """An admin who has chosen to be anonymous stays so, although a press tells who they are."""
    _, sender = _ or context.words, context.request.sender
    if sender.anonymous or await sender.is_hidden():
        return _("An admin")
    return plain_name(sender.name) or _("Somebody")


async def _require_admin(context: Context, *, of_server: bool) -> None:
    if context.request.chat.private:
        raise UserError(N_("That is for the admins of a group or server. Send it there."))
    if not await is_admin(context):
        raise UserError(N_("Only an admin of this chat can do that."))
    if of_server and context.request.sender.channel_only:
        raise UserError(N_("That is for the whole server, so only an admin of the whole server can do it."))


async def _require_no_onlooker(context: Context) -> None:
    """The topics of a room share its settings, so a game in any of them counts."""
    found, _unreadable = await readable(context, (entry.table for entry in context.room.tables))
    running = [stored.table for stored in found if stored.table.status == "playing"]
    if running and not any(mine(table, context.person) for table in running) and not await is_admin(context):
        raise UserError(N_("While a game is running, only its players or an admin can change that."))


async def _require_place_for_games(context: Context) -> None:
    if (place := await communities.games_elsewhere(context.services.store, context.request.chat)) is None:
        return
    if place.title:
        raise UserError(N_("Games are opened in {place} only. An admin can change that."), place=place.title)
    raise UserError(N_("Games are opened in another topic only. An admin can change that."))


async def require(context: Context, right: Right, chats: Chats = None) -> None:
    """The rights that need no table. Each refusal says who may do it."""
    if right & ADMINS_ONLY:
        await _require_admin(context, of_server=Right.SERVER in right)
    if right & (Right.PLAY | Right.OPEN):
        # A linked chat shares its tables, and so its bars.
        link = await context.link() if chats is None or Right.OPEN in right else None
        places = [*_groups(context, chats), *([link.there] if link else [])]
        if await communities.is_barred(context.services.store, context.person, places):
            raise UserError(N_("You are barred from playing here. Only an admin can let you back."))
    if not _groups(context, chats):
        return
    if Right.OPEN in right and not context.request.chat.private:
        await _require_place_for_games(context)
    if right & (Right.MANAGE | Right.SETTINGS) and await is_managed(context, chats):
        if not await is_admin(context, chats):
            raise UserError(N_("In this chat, only an admin can do that."))
    elif Right.SETTINGS in right:
        await _require_no_onlooker(context)


async def _require_host(context: Context, right: Right, stored: Stored, chats: Sequence[Chat]) -> None:
    """Only somebody who may see the table is told the host's name."""
    table = stored.table
    if table.ended or table.host == context.person:
        return
    host = next((seat for seat in table.seats if seat.person and seat.person == table.host), None)
    if Right.HOST in right and not await is_admin(context, chats):
        if host is None:
            raise UserError(N_("Only an admin of this chat can do that."))
        await context.require_view(stored)
        raise UserError(N_("Only the host, {name}, or an admin can do that."), name=host.name)
    if Right.LOBBY in right and host and not host.abandoned and await is_managed(context, chats):
        await context.require_view(stored)
        raise Refused(OnlyHost(host.name))


async def require_at(context: Context, right: Right, table: str) -> None:
    """All that a command needs. `table` is the one that it is meant for, if any."""
    stored = await context.services.tables.find(table) if table and right & _OF_A_TABLE else None
    if stored is None:
        return await require(context, right)
    chats = [*stored.audience.chats, *stored.audience.venues]
    if right & (Right.LOBBY | Right.HOST):
        await _require_host(context, right, stored, chats)
    await require(context, right & _OF_A_TABLE, list(dict.fromkeys([context.request.chat, *chats])))
    await require(context, right & ~_OF_A_TABLE)
