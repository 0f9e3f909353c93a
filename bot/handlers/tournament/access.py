"""Which tournament a request means, and who may see and run it."""

from dataclasses import replace

from bot.chat import Answer, Chat
from bot.chat.errors import UserError
from bot.handlers import rights
from bot.handlers.context import Context
from bot.host.clock import DAY
from bot.screens.screen import Screen
from bot.store.outgoing import digest
from bot.store.tournaments import Hosted
from render.scene import N_

# Notes from which of its chats somebody was sent on to their private chat.
_SENT_ON = "watcher"


def argument(context: Context) -> str:
    """What a button carries after the tournament's id. Only those on pages carry anything."""
    return context.request.text.partition(" ")[2]


def position(context: Context) -> int:
    first = argument(context).partition(" ")[0]
    return int(first) if first.isascii() and first.isdigit() else 0


async def home_of(context: Context, hosted: Hosted) -> Chat | None:
    """The tournament's chat through which the sender has come."""
    chat, tournament = context.request.chat, hosted.tournament
    if not chat.private:
        rooms = chat.room, context.room.parent
        return next((each for each in hosted.chats if each.room in rooms), None)
    if route := hosted.routes.get(context.person):
        return route.home
    room = await context.services.store.markers.get(_SENT_ON, digest(f"{context.person}:{tournament.id}"))
    organisers = hosted.chats[0] if context.person == tournament.organiser else None
    return next((each for each in hosted.chats if each.room == room), organisers)


async def find(context: Context) -> Hosted:
    """A link names it in place of a table, a button in its text."""
    request = context.request
    hosted = await context.services.tournaments.get(request.text.partition(" ")[0] or request.table)
    if await home_of(context, hosted) is None:
        raise UserError(N_("That tournament belongs to another chat. Use the buttons on its message there."))
    return hosted


async def may_organise(context: Context, hosted: Hosted) -> bool:
    return context.person == hosted.tournament.organiser or await rights.is_admin(context, hosted.chats[:1])


async def find_to_organise(context: Context) -> Hosted:
    hosted = await find(context)
    if await may_organise(context, hosted):
        return hosted
    if name := hosted.tournament.organiser_name:
        raise UserError(N_("Only the organiser, {name}, or an admin can do that."), name=name)
    raise UserError(N_("This tournament has no organiser any more, so only an admin can do that."))


async def send_on(context: Context, hosted: Hosted) -> Answer:
    """Takes the same request up again in the sender's private chat."""
    request, id = context.request, hosted.tournament.id
    await context.services.store.markers.set(
        _SENT_ON, digest(f"{context.person}:{id}"), request.chat.room, DAY
    )
    return Answer("secret", jump=f"{request.command}_{id}")


async def page(context: Context, hosted: Hosted, screen: Screen) -> Answer:
    """Where everyone would see it, it opens in private."""
    if context.on_page:
        # The touch table presses only buttons that name its table.
        return await context.page(replace(screen, keys=()))
    if context.request.chat.rationed:
        return await send_on(context, hosted)
    return await context.page(screen, in_place=bool(argument(context)))
