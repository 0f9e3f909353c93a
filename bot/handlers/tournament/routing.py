"""Typed commands that mean the chat's tournament, where no table has a better claim to them."""

from dataclasses import replace

from bot.chat import Keys
from bot.handlers.context import Context
from bot.handlers.routing import WhichTable, mine, open_tables
from bot.handlers.tournament import access
from bot.screens.screen import Screen, button
from bot.screens.tournament.wording import key

_INSTEAD = {"begin": "kickoff", "stop": "abort", "join": "enter", "leave": "withdraw", "board": "tournament"}


async def reroute(context: Context) -> None:
    _ = context.words
    request = context.request
    plain = not (request.press or request.table or request.text or request.chat.private or context.pinned)
    if not (plain and request.command in _INSTEAD):
        return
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
