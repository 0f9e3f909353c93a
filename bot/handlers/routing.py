"""Which table a typed command is meant for."""

import asyncio
from collections.abc import Callable, Iterable

from bot.chat import Answer, Keys, Message
from bot.chat.errors import Refused
from bot.games.registry import GAMES
from bot.handlers.context import Context
from bot.host.clock import HOUR
from bot.screens.screen import button
from bot.store.models import PersonIndex
from bot.table.model import Table
from bot.table.seating import new_table_id
from bot.table.transaction import Unreadable
from render.scene import N_

ASKED = "asked"
Preference = Callable[[Table, str], bool]


class WhichTable(Exception):
    def __init__(self, answer: Answer) -> None:
        self.answer = answer


def mine(table: Table, person: str) -> bool:
    return any(seat.person == person and not seat.left for seat in table.seats)


def playing_in(table: Table, person: str) -> bool:
    return table.status == "playing" and mine(table, person)


def lobby(table: Table, person: str) -> bool:
    return table.status == "lobby"


def vacant(table: Table, person: str) -> bool:
    return any(seat.abandoned for seat in table.seats)


async def readable(context: Context, ids: Iterable[str]) -> tuple[list[Table], list[Unreadable]]:
    """Those of the tables that exist. One that cannot be read is set aside, and harms no other."""
    loaded = await asyncio.gather(*map(context.services.tables.get, ids), return_exceptions=True)
    for error in loaded:
        if isinstance(error, BaseException) and not isinstance(error, Unreadable):
            raise error
    tables = [table for table in loaded if isinstance(table, Table)]
    return tables, [error for error in loaded if isinstance(error, Unreadable)]


async def open_tables(context: Context) -> list[Table]:
    chat = context.request.chat
    tables, unreadable = await readable(
        context, (entry.table for entry in context.room.tables if entry.topic == chat.topic)
    )
    tables = [table for table in tables if not table.ended and chat in table.chats]
    if chat.private:
        held = await context.services.store.documents.get(PersonIndex, context.person)
        elsewhere = set(held.playing) - {table.id for table in tables}
        tables += [
            table
            for table in (await readable(context, sorted(elsewhere)))[0]
            if playing_in(table, context.person)
        ]
    if not tables and unreadable:
        raise unreadable[0]
    return tables


def _preferred(tables: list[Table], person: str, preferences: Iterable[Preference]) -> list[Table]:
    for wanted in preferences:
        if found := [table for table in tables if wanted(table, person)]:
            return found
    return tables


def _label(number: int, table: Table, person: str) -> str:
    due = "▶ " * (table.seat_of(person) in table.awaited())
    return f"{number}. {due}{GAMES[table.game].title}: {', '.join(seat.name for seat in table.seats)}"[:60]


async def table_for(context: Context, *preferences: Preference) -> str:
    """The table that a button or reply names, else the only one that meets the first preference met at all."""
    if named := context.request.table or context.pinned:
        return named
    tables = _preferred(await open_tables(context), context.person, preferences)
    if not tables:
        raise Refused(N_("No game is running here. Start one with /play."))
    if len(tables) == 1:
        return tables[0].id
    _ = context.words
    request, question = context.request, new_table_id()
    await context.services.store.markers.set(
        ASKED, question, f"{context.person}\n{request.command}\n{request.text}", HOUR
    )
    keys = Keys(
        tuple(
            button(_label(at, table, context.person), "pick", question, table.id)
            for at, table in enumerate(tables[:20], 1)
        ),
        1,
    )
    raise WhichTable(context.page(Message(_("Which table do you mean?"), keys=(keys,))))
