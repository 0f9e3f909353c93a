"""`/admin`: managing a chat, where games may be opened, closing tables, and resetting the leaderboard."""

import asyncio
from contextlib import suppress

from bot.chat import Answer
from bot.chat.errors import UnknownButton
from bot.handlers import rights
from bot.handlers.announcing import announce, announce_setting
from bot.handlers.context import Context
from bot.handlers.routing import readable
from bot.screens import admin as pages
from bot.screens.scenes import title_of
from bot.screens.screen import Screen
from bot.services import leaderboards
from bot.store.community import Community, GamesPlace
from bot.store.models import Room
from bot.table import access, stakes
from bot.table.model import Table
from bot.table.refusals import Refused
from bot.table.transaction import Transaction
from render.scene import N_


def owner(context: Context) -> str:
    return context.room.community(context.request.chat)


async def community(context: Context) -> Community:
    return await context.services.store.documents.get(Community, owner(context))


def pressed(context: Context) -> tuple[str, bool]:
    """What a button is about, and whether it is the yes to a question."""
    request = context.request
    context.refuse_double_tap()
    return request.text.removesuffix(pages.YES), request.text.endswith(pages.YES)


def page_number(subject: str) -> int:
    number = subject.removeprefix("page ")
    return int(number) if number != subject and number.isdecimal() else 0


async def turn_to(context: Context, screen: Screen) -> Answer:
    return await context.page(screen, in_place=True)


async def _here(context: Context) -> GamesPlace:
    """A thread stands for its channel."""
    chat, room = context.request.chat, context.room
    if room.parent:
        room = await context.services.store.documents.get(Room, room.parent)
        return GamesPlace(context.room.parent, "", room.title)
    # Telegram tells the group's title, and not the topic's.
    return GamesPlace(chat.room, chat.topic, room.title if room.server else "")


async def front_page(context: Context, said: str = "") -> Answer:
    managed, known = await rights.is_managed(context), await community(context)
    here = None
    if known.games_in or context.request.place.one_of_several:
        here = known.games_in is not None and known.games_in.includes(
            context.request.chat, context.room.parent
        )
    screen = pages.admin_page(known, said, context.words, managed=managed, here=here)
    return await context.page(screen, in_place=bool(context.request.text))


async def set_managed(context: Context, on: bool) -> str:
    _ = context.words
    before = await rights.is_managed(context)
    await context.services.store.documents.change(
        Community, owner(context), lambda known: setattr(known, "managed", on)
    )
    if on and not before:
        await announce_setting(
            context, N_("{name} has made this a managed chat: its settings need an admin.")
        )
    elif before and not on:
        await announce_setting(context, N_("{name} has opened this chat's settings to everybody."))
    return _("This chat is managed.") if on else _("This chat is not managed.")


async def set_games(context: Context, only_here: bool) -> str:
    place, before = await _here(context) if only_here else None, (await community(context)).games_in
    known = await context.services.store.documents.change(
        Community, owner(context), lambda known: setattr(known, "games_in", place)
    )
    if place and place != before:
        await announce_setting(context, N_("{name} has made this the only place where games are opened."))
    elif place != before:
        await announce_setting(context, N_("{name} has allowed games to be opened anywhere."))
    return pages.place_for_games(known, context.words)


def _either(context: Context, yes: str, no: str) -> bool:
    if context.request.text not in (yes, no):
        raise UnknownButton
    return context.request.text == yes


async def managed(context: Context) -> Answer:
    await set_managed(context, _either(context, "on", "off"))
    return await front_page(context)


async def games(context: Context) -> Answer:
    await set_games(context, _either(context, "here", "anywhere"))
    return await front_page(context)


async def rooms_here(context: Context) -> list[Room]:
    """A group with all its topics, or a channel with its threads."""
    chat, documents = context.request.chat, context.services.store.documents
    platform = context.shared.platforms.get(chat.platform)
    threads = platform.threads(chat) if platform else []
    return [context.room, *await asyncio.gather(*(documents.get(Room, each.room) for each in threads))]


async def _open_tables(context: Context) -> list[Table]:
    """A tournament's tables end with the tournament."""
    ids = dict.fromkeys(entry.table for room in await rooms_here(context) for entry in room.tables)
    found, _unreadable = await readable(context, ids)
    return [stored.table for stored in found if not (stored.table.ended or stored.table.traits.fixed_seats)]


async def _close(context: Context, tables: list[Table]) -> str:
    _ = context.words

    def step(tx: Transaction) -> None:
        access.require_open(tx.table)
        stakes.stop(tx, context.person)

    for table in tables:
        with suppress(Refused):
            await context.services.tables.change(table.id, step)
    if len(tables) == 1:
        await announce(context, N_("{name} has closed the {game} table."), game=title_of(tables[0]))
        return _("The table is closed.")
    await announce(context, N_("{name} has closed all tables."))
    return _("All tables are closed.")


async def close_tables(context: Context) -> Answer:
    _ = context.words
    (subject, confirmed), tables = pressed(context), await _open_tables(context)
    chosen = [table for table in tables if subject in ("all", table.id)]
    if not chosen:
        tournament = await context.services.tournaments.open_in(context.request.chat) is not None
        return await turn_to(
            context, pages.tables_page(tables, page_number(subject), _, tournament=tournament)
        )
    if confirmed:
        return await front_page(context, await _close(context, chosen))
    text = (
        _("Close all {count} tables? Their games cannot be taken up again.", count=len(chosen))
        if len(chosen) > 1
        else _("Close this table? It cannot be taken up again.\n{table}", table=pages.described(chosen[0]))
    )
    return await turn_to(context, pages.question(text, "shut", {subject: _("Yes, close")}, _))


async def reset(context: Context) -> Answer:
    _ = context.words
    (subject, confirmed), request = pressed(context), context.request
    answers = {"chat": _("Yes, reset it")}
    if context.room.server:
        answers = {"chat": _("Yes, this channel's"), "server": _("Yes, the whole server's")}
    if not confirmed or subject not in answers:
        text = _(
            "Reset the leaderboard? Its results and ratings are gone for good, in every game. "
            "Everyone keeps their own totals."
        )
        linked = f"\n{_('The linked chat shares it, and loses it too.')}" if await context.link() else ""
        return await turn_to(context, pages.question(text + linked, "reset", answers, _))
    if subject == "server":
        await rights.require(context, rights.Right.SERVER)
    await leaderboards.reset(context.services.store, request.chat.room, server=subject == "server")
    if subject == "server":
        await announce(context, N_("{name} has reset the server's leaderboard."))
    else:
        link = await context.link()
        await announce(
            context, N_("{name} has reset the leaderboard."), [request.chat, *([link.there] if link else [])]
        )
    return await front_page(context, _("The leaderboard is empty."))
