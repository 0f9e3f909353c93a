"""Standings, one's own table and the others' tables. None of it changes the tournament."""

import asyncio
from dataclasses import replace

from bot.chat import Answer, Button, Keys
from bot.chat.errors import UserError
from bot.handlers import panels
from bot.handlers.context import Context
from bot.handlers.tournament import access
from bot.screens.screen import Screen, button
from bot.screens.tournament import pages
from bot.store.tables import Stored
from bot.table.occasion import Round
from bot.table.refusals import NoSuchTable, Refused
from bot.table.snapshot import Snapshot
from bot.tournament import lifecycle
from bot.tournament.refusals import Declined
from render.scene import N_


async def standings(context: Context) -> Answer:
    hosted = await access.find(context)
    screen = pages.standings_page(hosted.tournament, context.person, access.position(context), context.words)
    return await access.page(context, hosted, screen)


async def scoring(context: Context) -> Answer:
    hosted = await access.find(context)
    screen = pages.scoring_page(hosted.tournament, context.words, within=bool(access.argument(context)))
    return await access.page(context, hosted, screen)


async def _link_to_thread(context: Context, stored: Stored) -> str:
    """Of a thread that the sender can get to from where they are."""
    chat, store = context.request.chat, context.services.store
    own = stored.audience.contacts.get(context.person)
    for thread in stored.audience.chats:
        if thread.platform == chat.platform and (own is None or own.home == thread):
            handle = (await store.outbox.board(thread, stored.table.id)).handle
            return context.shared.platforms[chat.platform].link(thread, handle)
    return ""


async def my_table(context: Context) -> Answer:
    _ = context.words
    tournament = (await access.find(context)).tournament
    lifecycle.require_open(tournament)
    if (number := tournament.number_of(context.person)) is None:
        raise Declined("not-entered")
    if (index := tournament.match_of(context.person)) is None:
        if tournament.entrants[number].status != "in":
            raise Declined("not-entered")
        if len(tournament.rounds) == tournament.terms.rounds:
            return Answer("note", _("You have played your last game. You can watch the others."))
        return Answer(
            "note", _("You have no game right now. I call you for the next round; until then you can watch.")
        )
    stored = await context.services.tables.get(tournament.table_id(index))
    id = stored.table.id
    if context.on_page:
        return Answer("done", opened=id)
    if context.request.chat.rationed:
        return Answer("secret", jump=f"t_{id}")
    if url := await _link_to_thread(context, stored):
        keys = Keys((Button(_("To the game"), url=url),))
        return await context.page(Screen("", _("You play at table {number}.", number=index + 1), [keys]))
    context.request = replace(context.request, table=id)
    return await panels.panel(context)


async def watch(context: Context) -> Answer:
    hosted = await access.find(context)
    lifecycle.require_open(hosted.tournament)
    if not hosted.tournament.unfinished():
        raise UserError(N_("No table is playing right now."))
    screen = pages.tables_page(hosted.tournament, access.position(context), context.words)
    return await access.page(context, hosted, screen)


async def spectate(context: Context) -> Answer:
    _ = context.words
    hosted, services = await access.find(context), context.services
    stored = await services.tables.get(access.argument(context))
    table, round = stored.table, stored.table.occasion
    if not (isinstance(round, Round) and round.tournament == hosted.tournament.id):
        raise Refused(NoSuchTable())
    await services.presence.let_watch(context.person, table.id)
    platform, live = context.shared.platforms[context.request.chat.platform], []
    if url := await _link_to_thread(context, stored):
        live.append(Button(_("To the game"), url=url))
    # One table's thread opens no other's page.
    reached = context.request.chat.private or context.request.chat in stored.audience.venues
    if platform.table_address and reached and not table.ended:
        live.append(button(_("Watch live"), "table", table=table.id))
    screen = await asyncio.to_thread(
        pages.watched_page, hosted.tournament, Snapshot(table), round.number, live, context.language
    )
    return await access.page(context, hosted, screen)
