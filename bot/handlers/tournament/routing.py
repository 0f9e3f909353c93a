"""Typed commands that mean the chat's tournament, where no table has a better claim to them."""

from dataclasses import replace

from bot.chat import Keys
from bot.handlers.context import Context
from bot.handlers.routing import WhichTable, mine, open_tables
from bot.handlers.tournament import access
from bot.screens.screen import Screen, button
from bot.screens.tournament.wording import key

_INSTEAD = {"begin": "kickoff", "stop": "abort", "join": "enter", "leave": "withdraw", "board": "tournament"}
_MOVES = ("roll", "move", "hint", "undo", "table")


async def _to_own_table(context: Context) -> None:
    """A move in a group that cannot carry the table leads to where it stands."""
    hosted = await context.services.tournaments.open_in(context.request.chat)
    if hosted is None or hosted.tournament.match_of(context.person) is None:
        return
    if not any(mine(stored.table, context.person) for stored in await open_tables(context)):
        context.request = replace(context.request, command="mytable", text=hosted.tournament.id)


async def _to_tournament(context: Context) -> None:
    _ = context.words
    request = context.request
    if (hosted := await context.services.tournaments.open_in(request.chat)) is None:
        return
    tables = [stored.table for stored in await open_tables(context)]
    if request.command in ("begin", "join"):
        tables = [table for table in tables if not table.begun]
    if request.command in ("begin", "leave"):
        tables = [table for table in tables if mine(table, context.person)]
    if not tables:
        text = "" if request.command == "board" else hosted.tournament.id
        context.request = replace(request, command=_INSTEAD[request.command], text=text)
    elif request.command == "stop" and await access.may_organise(context, hosted):
        keys = key(_("The tournament"), "abort", hosted.tournament, "ask"), button(_("A table"), "stop")
        raise WhichTable(await context.page(Screen("", _("What do you want to end?"), [Keys(keys, 2)])))


async def reroute(context: Context) -> None:
    request = context.request
    if request.press or request.table or context.pinned:
        return
    if request.chat.rationed and request.command in _MOVES:
        await _to_own_table(context)
    elif request.command in _INSTEAD and not (request.text or request.chat.private):
        await _to_tournament(context)
