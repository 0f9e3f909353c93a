"""Which table a typed command is meant for."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.chat import Answer, Keys
from bot.chat.errors import UserError
from bot.handlers.context import UPDATE, Context
from bot.host.clock import HOUR
from bot.host.errors import Unreadable
from bot.screens.scenes import title_of
from bot.screens.screen import Screen, button
from bot.services.tables import Repeat
from bot.store.models import PersonIndex
from bot.store.tables import Stored
from bot.table.model import Table
from bot.table.spec import new_table_id
from render.scene import N_

# Markers for a command that waits to be told its table, and for when it was sent.
_ASKED, _ASKED_AT = "asked", "asked-at"
Preference = Callable[[Table, str], bool]


class WhichTable(Exception):
    def __init__(self, answer: Answer) -> None:
        self.answer = answer


def mine(table: Table, person: str) -> bool:
    return any(seat.person == person and not seat.left for seat in table.seats)


def playing_in(table: Table, person: str) -> bool:
    return table.status == "playing" and mine(table, person)


def in_lobby(table: Table, person: str) -> bool:
    return table.status == "lobby"


def vacant(table: Table, person: str) -> bool:
    """It has a seat for this person: in its lobby, or one that is abandoned."""
    if (index := table.seat_of(person)) is not None:
        return table.seats[index].abandoned
    return not table.traits.fixed_seats and any(
        [table.status == "lobby", *(seat.abandoned for seat in table.seats)]
    )


async def readable(context: Context, ids: Iterable[str]) -> tuple[list[Stored], list[Unreadable]]:
    """Those of the tables that exist. One that cannot be read is set aside, and harms no other."""
    loaded = await asyncio.gather(*map(context.services.tables.find, ids), return_exceptions=True)
    for error in loaded:
        if isinstance(error, BaseException) and not isinstance(error, Unreadable):
            raise error
    tables = [stored for stored in loaded if isinstance(stored, Stored)]
    return tables, [error for error in loaded if isinstance(error, Unreadable)]


async def listed_tables(context: Context) -> list[Stored]:
    """Those on this chat's list. One that has just ended may still be among them."""
    chat = context.request.chat
    ids = (entry.table for entry in context.room.tables if entry.topic == chat.topic)
    tables, unreadable = await readable(context, ids)
    if unreadable and not tables and not (chat.private and await running_elsewhere(context)):
        raise unreadable[0]
    return [stored for stored in tables if chat in stored.audience.chats]


async def own_tables(context: Context) -> list[Stored]:
    """Those on the sender's list, wherever they stand. One that has just ended may still be among them."""
    index = await context.services.store.documents.get(PersonIndex, context.person)
    tables, _unreadable = await readable(context, sorted(index.playing))
    return tables


async def running_elsewhere(context: Context) -> list[Stored]:
    tables, chat = await own_tables(context), context.request.chat
    return [
        each for each in tables if playing_in(each.table, context.person) and chat not in each.audience.chats
    ]


async def open_tables(context: Context) -> list[Stored]:
    """From a private chat, a player reaches all their games."""
    here = [stored for stored in await listed_tables(context) if not stored.table.ended]
    return [*here, *await running_elsewhere(context)] if context.request.chat.private else here


async def panels_here(context: Context) -> list[Table]:
    """The daily games and tournament tables that the sender is playing from this channel."""
    chat, person = context.request.chat, context.person
    return [
        stored.table
        for stored in (await running_elsewhere(context) if context.request.ephemeral_token else ())
        if chat in stored.audience.venues
        or (stored.table.is_daily and (panel := stored.audience.panels.get(person)) and panel.chat == chat)
    ]


def _preferred(tables: list[Table], person: str, preferences: Iterable[Preference]) -> list[Table]:
    for wanted in preferences:
        if found := [table for table in tables if wanted(table, person)]:
            return found
    return tables


def _label(table: Table, person: str) -> str:
    due = "▶ " * (table.seat_of(person) in table.awaited())
    return f"{due}{title_of(table)}: {', '.join(seat.name for seat in table.seats)}"[:60]


async def table_for(context: Context, *preferences: Preference) -> str:
    """The table that a button or reply names, else the only one that meets the first preference met at all."""
    if named := context.request.table or context.pinned:
        return named
    tables = [stored.table for stored in await open_tables(context)]
    if playing_in in preferences and not any(mine(table, context.person) for table in tables):
        tables = await panels_here(context) or tables
    tables = _preferred(tables, context.person, preferences)
    if not tables:
        raise UserError(N_("No game is running here. Start one with /play."))
    return await which_of(context, tables)


async def which_of(context: Context, tables: list[Table]) -> str:
    _ = context.words
    request, markers = context.request, context.services.store.markers
    if len(tables) == 1:
        return tables[0].id
    question = new_table_id()
    await markers.set(_ASKED, question, f"{context.person}\n{request.command}\n{request.text}", HOUR)
    await markers.set(_ASKED_AT, question, str(request.sent_at), HOUR)
    keys = Keys(
        tuple(button(_label(table, context.person), "pick", question, table.id) for table in tables[:20]), 1
    )
    raise WhichTable(await context.page(Screen("", _("Which table do you mean?"), [keys])))


async def lobby_for(context: Context) -> str:
    return await table_for(context, in_lobby, mine)


async def resume_picked(context: Context) -> None:
    """Turns the answer to "Which table?" back into the command that was waiting, as of when that was sent."""
    request, markers = context.request, context.services.store.markers
    asked, id = await markers.get(_ASKED, request.text), f"pick-{request.text}"
    # An anonymous admin has typed in the chat's name, but presses in their own.
    for_admins = asked.startswith(f"{request.chat.room}\n") and await request.sender.is_admin()
    if not (for_admins or asked.startswith(f"{context.person}\n")):
        raise UserError(N_("That question was not for you, or is too old. Send your command again."))
    if await markers.get(UPDATE, id) not in ("", request.table):
        raise Repeat
    _person, command, text = asked.split("\n", 2)
    sent_at = float(await markers.get(_ASKED_AT, request.text) or request.sent_at)
    context.request = replace(request, id=id, command=command, text=text, press=None, sent_at=sent_at)
    await context.pin(request.table)
