"""The daily game's pages, and a chat's settings for it."""

import asyncio
from dataclasses import replace

from bot.chat import Answer
from bot.chat.errors import UnknownButton, UserError
from bot.games.registry import GAMES
from bot.handlers import rights
from bot.handlers.announcing import announce
from bot.handlers.context import Context
from bot.handlers.daily import daily_game
from bot.handlers.table_pages import table_page
from bot.screens import daily as pages
from bot.screens.daily_result import computers_page, daily_result
from bot.services.daily_mornings import HOUR_OF_POST
from bot.store.tables import Stored
from bot.table.snapshot import Snapshot
from render.daily import MOST_SCORES
from render.scene import N_


async def games(context: Context) -> Answer:
    daily = context.services.daily
    today = await daily.leagues.today(await daily.leagues.venue(context.request.chat, context.person))
    return await context.page(pages.games_page(today, await daily.tries(context.person), context.words))


async def settings(context: Context, said: str = "") -> Answer:
    daily, chat = context.services.daily, context.request.chat
    venue, morning = await daily.leagues.venue(chat, context.person), await daily.mornings.wanted(chat)
    today = await daily.leagues.today(venue)
    screen = pages.settings_page(today, venue.pick, venue.zone, context.words, morning=morning, said=said)
    return await context.page(screen, in_place=bool(said))


async def _choose_game(context: Context, name: str) -> str:
    _ = context.words
    leagues, pick = context.services.daily.leagues, "" if name == pages.ROTATE else daily_game(name)
    venue = await leagues.venue(context.request.chat, context.person)
    # Linked chats share their game, so the rights of both count.
    await rights.require(context, rights.Right.MANAGE, venue.chats)
    await leagues.choose(venue, pick)
    if not pick:
        await announce(context, N_("{name} lets the daily games take turns."), venue.chats)
        return _("The games take turns.")
    await announce(context, N_("{name} has made {game} the daily game."), venue.chats, game=GAMES[pick].title)
    if (await leagues.today(replace(venue, pick=pick))).game == pick:
        return _("{game} is the daily game now.", game=GAMES[pick].title)
    return _("From tomorrow, {game} is the daily game.", game=GAMES[pick].title)


async def _switch_morning(context: Context, *, on: bool) -> str:
    _ = context.words
    mornings, chat = context.services.daily.mornings, context.request.chat
    if not on:
        await mornings.switch_off(chat.room)
        await announce(context, N_("{name} has stopped the daily game's morning post."))
        return _("I post the daily game only when somebody asks for it.")
    await rights.require(context, rights.Right.OPEN)
    await mornings.switch_on(chat, context.person)
    await announce(context, N_("{name} has the daily game posted each morning."))
    return _("I post it at {hour}:00 each day, until a week passes with no player.", hour=HOUR_OF_POST)


async def change_setting(context: Context) -> Answer:
    match context.request.text.split():
        case ["game", name]:
            said = await _choose_game(context, name)
        case ["morning", "on" | "off" as state]:
            said = await _switch_morning(context, on=state == "on")
        case _:
            raise UnknownButton
    return await settings(context, said)


async def _ended_try(context: Context, id: str) -> Stored:
    stored = await context.look(id)
    if not stored.table.is_daily:
        raise UnknownButton
    if not stored.table.ended:
        raise UserError(N_("You have not finished that game. /daily takes it up again."))
    return stored


async def _try_on(context: Context, date: str) -> str:
    """The sender's table for this chat's game of that date."""
    daily = context.services.daily
    venue = await daily.leagues.venue(context.request.chat, context.person)
    for each in await daily.tries(context.person):
        if (each.league, str(each.date)) == (venue.league, date):
            return each.table
    raise UserError(N_("You did not play this one, or it is more than a week old."))


async def result(context: Context) -> Answer:
    """Under a day's message, the button's text is the date."""
    id = context.request.table or await _try_on(context, context.request.text)
    if context.request.chat.rationed:
        return Answer("done", jump=f"dailyresult_{id}")
    snapshot = Snapshot((await _ended_try(context, id)).table)
    return await context.page(await asyncio.to_thread(daily_result, snapshot, context.language))


async def computers_game(context: Context) -> Answer:
    stored = await _ended_try(context, context.request.table)
    return await table_page(
        context,
        stored,
        await asyncio.to_thread(computers_page, stored.table, context.request.text, context.language),
    )


async def _standings_of_try(context: Context) -> Answer:
    daily, stored = context.services.daily, await context.look(context.request.table)
    reports = [
        await daily.leagues.report(each.league, each.date, MOST_SCORES, context.person)
        for each in await daily.tries(context.person)
        if each.table == stored.table.id and each.league
    ]
    # Of several chats, the one in which most have played.
    if report := max(filter(None, reports), key=lambda each: each.standings.scores.size, default=None):
        return await table_page(context, stored, pages.standings_page(report, context.words))
    raise UserError(N_("This game is in no chat's standings now. Send /daily in a chat that plays it today."))


async def standings(context: Context) -> Answer:
    """Under the day's message it is a line for the sender. Under a result it is a page."""
    _ = context.words
    if context.request.table:
        return await _standings_of_try(context)
    leagues = context.services.daily.leagues
    venue = await leagues.venue(context.request.chat, context.person)
    report = await leagues.report(venue.league, (await leagues.today(venue)).date, 1, context.person)
    return Answer("note", pages.own_places(report, _) if report else _("Nobody has played here today."))
