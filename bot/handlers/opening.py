"""`/play` and the rematch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.chat import Answer
from bot.chat.errors import Refused
from bot.handlers import lobby
from bot.handlers.context import Context
from bot.handlers.options import Terms, read_terms
from bot.handlers.routing import readable
from bot.host.limits import TABLES_A_CHAT
from bot.screens import pages
from bot.store.models import Listing, Room
from bot.table import seating
from bot.table.events import Relist
from bot.table.model import Table
from bot.table.transaction import Transaction
from render.scene import N_

# A table is listed just before it is written. For this long, a listing without one is taken for a lobby.
_BEING_OPENED = 10


class LobbyOpen(Refused):
    def __init__(self, table: Table | None) -> None:
        super().__init__(N_("A lobby is open here already: /join it, or close it with /stop."))
        self.table = table


async def _list_table(context: Context, id: str) -> None:
    """Claims the chat's one lobby."""
    chat, now = context.request.chat, context.services.clock()
    known = {entry.table for entry in context.room.tables if entry.topic == chat.topic} - {id}
    found, unreadable = await readable(context, known)
    tables = [table for table in found if not table.ended and chat in table.chats]
    if waiting := next((table for table in tables if table.status == "lobby"), None):
        raise LobbyOpen(waiting)
    if len(tables) >= TABLES_A_CHAT:
        raise Refused(
            N_("This chat has {most} tables already. Finish or /stop one first."), most=TABLES_A_CHAT
        )
    missing = set() if unreadable else known - {table.id for table in found}

    def claim(room: Room) -> None:
        for entry in room.tables:
            unknown = entry.table in missing or entry.table not in known
            if (
                entry.topic == chat.topic
                and entry.table != id
                and unknown
                and now - entry.opened_at < _BEING_OPENED
            ):
                raise LobbyOpen(None)
        room.tables = [entry for entry in room.tables if entry.table not in {*missing, id}]
        room.tables.append(Listing(id, now, chat.topic))

    await context.services.store.documents.change(Room, chat.room, claim)


async def _open(
    context: Context, terms: Terms, computers: Sequence[Literal["simple", "strong"]] = ()
) -> Answer:
    _ = context.words
    request = context.request
    await lobby.require_room_for_a_table(context)
    id = await context.pin(seating.new_table_id())
    await _list_table(context, id)
    link = await context.link()
    chats = [request.chat, link.there] if link else [request.chat]

    def new() -> Table:
        table = seating.new_table(id, terms.game.engine.name, chats, context.services.clock())
        terms.apply_to(table)
        table.branchable = request.can_branch and not link
        return table

    def sit_down(sitting: Transaction) -> None:
        if not sitting.table.seats:
            seating.join(sitting, context.new_seat())
            for level in computers:
                seating.add_computer(sitting, context.person, level)
            sitting.leave_for_later(*map(Relist, chats[1:]))

    await context.change(id, sit_down, new)
    return Answer("done", _("The table for {game} is open.", game=terms.game.title))


async def play(context: Context) -> Answer:
    if not context.request.text:
        return context.page(pages.game_menu(context.language))
    return await _open(context, read_terms(context.request.text))


async def rematch(context: Context) -> Answer:
    old = (await context.look(context.request.table)).table
    try:
        return await _open(context, Terms.of(old), [seat.level for seat in old.seats if seat.level])
    except LobbyOpen as open_already:
        # Everyone presses Rematch: the first opens the table, the others sit down at it.
        if open_already.table is None or open_already.table.game != old.game:
            raise
        context.request = replace(context.request, table=open_already.table.id)
        return await lobby.join(context)
