"""Sitting down, standing up, beginning and stopping."""

from typing import Literal

from bot.chat import Answer, Button
from bot.chat.errors import UserError
from bot.handlers import rights
from bot.handlers.context import Context
from bot.handlers.lobbies import invitations
from bot.handlers.lobbies.capacity import require_room_for_a_table
from bot.handlers.options import quoted
from bot.handlers.routing import in_lobby, mine, readable, table_for, vacant, which_of
from bot.handlers.slow_play import ask_zone_if_unknown
from bot.screens.more import question_page
from bot.screens.screen import button
from bot.services.guests import note_home
from bot.store.audience import Audience
from bot.store.models import PersonIndex
from bot.table import access, seating, stakes, stopping
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.table.transaction import Transaction
from engines.notation import Vocabulary
from render.scene import N_

_YES, _AGREE = "yes", "agree"
_LEVELS: Vocabulary[Literal["simple", "strong", "remove"]] = Vocabulary(
    {
        "simple": ("simple", "easy", "einfach", "leicht"),
        "strong": ("strong", "stark"),
        "remove": ("remove", "entfernen"),
    }
)


async def _left_as_a_guest(context: Context) -> list[Table]:
    """Their boards have gone from the guest's chat, but the seats can be taken again."""
    index = await context.services.store.documents.get(PersonIndex, context.person)
    tables, _unreadable = await readable(context, index.past)
    return [
        stored.table
        for stored in tables
        if stored.table.status == "playing"
        and stored.table.seat_of(context.person) is not None
        and context.request.chat in stored.audience.guest_chats()
    ]


async def table_to_join(context: Context) -> str:
    """Empty with a code, which is checked before its table is."""
    request = context.request
    if not request.press and invitations.code_in(request.text):
        return ""
    if (
        request.chat.private
        and not (request.table or context.pinned)
        and (left := await _left_as_a_guest(context))
    ):
        return await which_of(context, left)
    return await table_for(context, vacant, in_lobby)


async def join(context: Context) -> Answer:
    _ = context.words
    if not (table := await table_to_join(context)):
        return await invitations.follow(context, invitations.code_in(context.request.text))
    await require_room_for_a_table(context)

    def step(tx: Transaction, audience: Audience) -> tuple[str, bool]:
        outcome = seating.join(tx, context.new_seat())
        if context.request.chat in audience.chats:
            note_home(audience, context.person, context.request.chat)
            if (index := tx.table.seat_of(context.person)) is not None:
                tx.table.seats[index].chat_zone = context.room.zone
        return outcome, tx.table.slow

    texts = {
        "seated": _("You have a seat."),
        "back": _("Welcome back."),
        "applied": _("I have asked the host whether you may take over the abandoned seat."),
    }
    outcome, slow = await context.change_with_audience(table, step)
    answer = Answer("done", texts[outcome])
    return await ask_zone_if_unknown(context, table, answer) if slow and outcome == "seated" else answer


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


async def _ask_before_stopping(context: Context, table: Table, *, gives_up: bool) -> Answer:
    _ = context.words
    if table.is_daily:
        question = _("Give up? This try will not count, and you have no other at this game today.")
        return await _ask(context, table, question, _("Yes, give up"))
    question = _("End this game for everyone? It cannot be taken up again.")
    if not gives_up:
        return await _ask(context, table, question, _("Yes, end it"))
    question += " " + _("That counts as giving up, unless all the others agree first.")
    asking = button(_("Ask the others"), "stop", _AGREE, table.id)
    return await _ask(context, table, question, _("Yes, end it"), asking)


async def stop(context: Context) -> Answer:
    _ = context.words
    request, person = context.request, context.person
    # It cannot be taken back, and an admin may mean any table, so with several the bot always asks.
    stored = await context.look(await table_for(context))
    table, agrees = stored.table, bool(request.press) and request.text == _AGREE
    admin = table.host != person and await rights.is_admin(context, stored.audience.chats)
    gives_up = stakes.gives_up(Snapshot(table), person)
    # Whoever types it may not know that it costs them the game.
    if _needs_asking(context, table) or (gives_up and not request.press):
        stopping.require_say(table, person, admin=admin)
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


async def begin(context: Context) -> Answer:
    _ = context.words
    request = context.request

    def step(tx: Transaction) -> None:
        while request.press and request.text == "fill" and len(tx.table.seats) < max(2, tx.engine.seats[0]):
            seating.add_computer(tx, context.person, "simple")
        seating.begin_by(tx, context.person, request.id)

    await context.change(await table_for(context, in_lobby, mine), step)
    return Answer("done", _("The game begins."))


async def computer(context: Context) -> Answer:
    _ = context.words
    text = context.request.text
    if (level := _LEVELS.read(text or "simple")) is None:
        raise UserError(
            N_("There is no computer player “{text}”. Send /bot simple or /bot strong."), text=quoted(text)
        )
    table = await table_for(context, in_lobby, mine)
    if level == "remove":
        await context.change(table, lambda tx: seating.remove_computer(tx, context.person))
        return Answer("done", _("The computer player has left."))
    name = await context.change(table, lambda tx: seating.add_computer(tx, context.person, level))
    return Answer("done", _("{name} has a seat.", name=name))
