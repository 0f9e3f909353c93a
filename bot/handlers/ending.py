"""`/leave` and `/stop`."""

from typing import Literal

from bot.chat import Answer, Button
from bot.handlers import rights
from bot.handlers.context import Context
from bot.handlers.routing import mine, open_tables, panels_here, table_for, which_of
from bot.host.clock import MINUTE
from bot.screens.more import question_page
from bot.screens.screen import button
from bot.table import access, seating, stakes, stopping
from bot.table.model import Table
from bot.table.snapshot import Snapshot

_YES, _AGREE = "yes", "agree"
_WARNED, _WARNING_LASTS = "warned", 5 * MINUTE


def _needs_asking(context: Context, table: Table) -> bool:
    """A slip of the finger must not end a running game. Whoever types the command means it."""
    return (
        bool(context.request.press)
        and context.request.text not in (_YES, _AGREE)
        and table.status == "playing"
    )


async def _ask(context: Context, table: Table, question: str, yes: str, *others: Button) -> Answer:
    key = button(yes, context.request.command, _YES, table.id, "danger")
    page = question_page(table, question, (key, *others), context.words, typed=not context.request.press)
    return await context.page(page, in_place=True)


async def leave(context: Context) -> Answer:
    _ = context.words
    stored = await context.look(await table_for(context, mine))
    table = stored.table
    if _needs_asking(context, table):
        access.own_seat(table, context.person)
        if sum(seat.present for seat in table.seats) > 1 or table.traits.played_out:
            question = _("Leave this game to a stand-in? You can take your seat again with /join.")
        else:
            question = _("You are the last person at this table, so leaving ends the game for good. Leave?")
        return await _ask(context, table, question, _("Yes, leave"))
    await context.change(table.id, lambda tx: seating.leave(tx, context.person))
    # A guest's board goes with their seat, so nothing else would show it.
    tone: Literal["note", "done"] = (
        "note" if context.request.chat in stored.audience.guest_chats() else "done"
    )
    return Answer(tone, _("You have left the table."), dismiss=context.request.text == _YES)


async def _typed_again(context: Context, table: Table) -> bool:
    """Whoever types /stop may not know that it costs them the game, so the first one only warns."""
    markers, seat, id = context.services.store.markers, table.seat_of(context.person), context.request.id
    await markers.set(_WARNED, f"{table.id}-{seat}", id, _WARNING_LASTS, if_new=True)
    # An update that is delivered twice is no second /stop.
    return await markers.get(_WARNED, f"{table.id}-{seat}") not in ("", id)


async def _ask_before_stopping(context: Context, table: Table, *, gives_up: bool) -> Answer:
    _ = context.words
    if table.is_daily:
        question = _("Give up? This try will not count, and you have no other at this game today.")
        return await _ask(context, table, question, _("Yes, give up"))
    question = _("End this game for everyone? It cannot be taken up again.")
    if not gives_up:
        return await _ask(context, table, question, _("Yes, end it"))
    question += " " + _("That counts as giving up, unless all the others agree first.")
    if not context.request.press:
        question += " " + _("Sending /stop again means yes.")
    asking = button(_("Ask the others"), "stop", _AGREE, table.id)
    return await _ask(context, table, question, _("Yes, end it"), asking)


async def _table_to_stop(context: Context) -> str:
    """It cannot be taken back, and an admin may mean any table, so with several the bot always asks."""
    if not (context.request.table or context.pinned) and (own := await panels_here(context)):
        return await which_of(context, [*own, *(stored.table for stored in await open_tables(context))])
    return await table_for(context)


async def stop(context: Context) -> Answer:
    _ = context.words
    request, person = context.request, context.person
    stored = await context.look(await _table_to_stop(context))
    table, agrees = stored.table, bool(request.press) and request.text == _AGREE
    admin = table.host != person and await rights.is_admin(context, stored.audience.chats)
    gives_up = stakes.gives_up(Snapshot(table), person)
    if _needs_asking(context, table) or (gives_up and not request.press):
        stopping.require_say(table, person, admin=admin)
        if request.press or not await _typed_again(context, table):
            return await _ask_before_stopping(context, table, gives_up=gives_up)
    missing = await context.change(
        table.id, lambda tx: stopping.stop(tx, person, admin=admin, only_vote=agrees)
    )
    confirmed = bool(request.press) and request.text == _YES
    if not missing:
        return Answer("done", _("The table is closed."), dismiss=confirmed)
    if agrees:
        text = _.plural("Noted: {count} more has to agree.", "Noted: {count} more have to agree.", missing)
        return Answer("note", text)
    text = _.plural(
        "Only the host, an admin or most players can end the game: {count} more has to send /stop.",
        "Only the host, an admin or most players can end the game: {count} more have to send /stop.",
        missing,
    )
    return Answer("note", text)
