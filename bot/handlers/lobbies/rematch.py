"""Playing again: the first press opens the lobby and tells the others, and theirs seat them in it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from msgspec import structs

from bot.chat import Answer, Chat
from bot.handlers import rights
from bot.handlers.context import Context
from bot.handlers.lobbies import invitations, joining, opening
from bot.handlers.lobbies.capacity import LobbyOpen
from bot.handlers.options import Terms
from bot.services.rematches import tell_the_others
from bot.store.models import Room
from bot.store.tables import Stored
from bot.table import seating
from bot.table.events import Rematch
from bot.table.model import Seat, Table
from bot.table.refusals import Refused
from bot.table.seat_rules import mark


def _played(table: Table, person: str) -> bool:
    return table.seat_of(person) is not None and mark(person) not in table.kept_out


async def _home_at(context: Context, new: Stored) -> Chat | None:
    """Where the sender would sit: here, or in the thread that the lobby has moved to."""
    chat = context.request.chat
    if chat.private or chat in new.audience.chats:
        return chat
    for each in new.audience.chats:
        if (await context.services.store.documents.get(Room, each.room)).parent == chat.room:
            return each
    return None


async def _sit_down(context: Context, old: Table, id: str) -> Answer | None:
    """None if that is no lobby which the sender can reach."""
    _ = context.words
    new = await context.services.tables.find(id) if id else None
    if new is None or new.table.status != "lobby" or (home := await _home_at(context, new)) is None:
        return None
    context.request = replace(context.request, table=id)
    if new.table.seat_of(context.person) is None:
        if _played(old, context.person) and mark(context.person) in new.table.lineup:
            return await invitations.seat_invited(context, new, home)
        await rights.require(context, rights.Right.PLAY, new.audience.chats)
        await joining.join(context)
    return Answer("done", _("You have a seat."), opened=id)


def _belongs_to_a_group(context: Context, old: Stored) -> bool:
    """A guest's invitation was for one table, so they cannot open the next where the others sit."""
    groups = [chat for chat in old.audience.chats if not chat.private]
    there = [person for chat in groups for person in old.audience.people_in(chat)]
    waiting = any(seat.present and seat.person in there for seat in old.table.seats)
    return waiting and context.request.chat in old.audience.guest_chats()


async def _open(context: Context, stored: Stored) -> Answer:
    old, terms = stored.table, Terms.of(stored.table)
    if _played(old, context.person):
        # The order was drawn once, and from now on the start goes round.
        terms.seat_rules = structs.replace(terms.seat_rules, shuffled=False)
        terms.lineup, terms.kept_out = seating.next_lineup(old), old.kept_out
        terms.rematch = Rematch(old.id, context.person, stored.audience.rematch)
    computers = [Seat(seat.name, level=seat.level) for seat in old.seats if seat.level]
    try:
        return await opening.open_table(context, terms, computers)
    except LobbyOpen as in_the_way:
        waiting = in_the_way.table
    if waiting and waiting.game == old.game and (answer := await _sit_down(context, old, waiting.id)):
        return answer
    return await opening.open_by_button(context, terms, computers)


async def rematch(context: Context) -> Answer:
    _ = context.words
    stored, tables = await context.look(context.request.table), context.services.tables
    old, noted = stored.table, stored.audience.rematch
    seating.require_free_seating(old)
    if answer := await _sit_down(context, old, noted):
        return answer
    if _belongs_to_a_group(context, stored):
        await tables.change_with_audience(
            old.id, partial(tell_the_others, what="rematch-wanted", person=context.person)
        )
        return Answer("note", _("I have asked the others. You hear from me when they open the rematch."))
    answer = await _open(context, stored)
    # `_open` may have seated them in somebody else's lobby instead.
    if not answer.opened or context.request.table != old.id or not _played(old, context.person):
        return answer
    first = (await tables.get(old.id)).audience.rematch
    # Two have pressed at once in different chats, and the later one moves over.
    if first != answer.opened and (moved := await _sit_down(context, old, first)):
        with suppress(Refused):
            await tables.change(answer.opened, lambda tx: seating.leave(tx, context.person))
        return moved
    return answer
