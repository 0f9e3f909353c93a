"""`/join`, `/bot` and `/begin`."""

from typing import Literal

from bot.chat import Answer
from bot.chat.errors import UserError
from bot.handlers import panels
from bot.handlers.context import Context
from bot.handlers.lobbies import invitations
from bot.handlers.lobbies.capacity import require_room_for_a_table
from bot.handlers.options import quoted
from bot.handlers.routing import in_lobby, mine, readable, table_for, vacant, which_of
from bot.handlers.slow_play import ask_zone_if_unknown
from bot.services.guests import note_home
from bot.store.audience import Audience
from bot.store.models import PersonIndex
from bot.table import seating
from bot.table.model import Table
from bot.table.transaction import Transaction
from engines.notation import Vocabulary
from render.scene import N_

_LEVELS: Vocabulary[Literal["simple", "strong", "remove"]] = Vocabulary(
    {
        "simple": ("simple", "easy", "einfach", "leicht"),
        "strong": ("strong", "stark"),
        "remove": ("remove", "entfernen"),
    }
)


async def _left_in_private(context: Context) -> list[Table]:
    """As a guest or in a tournament. Their boards have gone from this chat, but the seats can be taken again."""
    index = await context.services.store.documents.get(PersonIndex, context.person)
    tables, _unreadable = await readable(context, index.past)
    return [
        stored.table
        for stored in tables
        if stored.table.status == "playing"
        and stored.table.seat_of(context.person) is not None
        and (context.request.chat in stored.audience.guest_chats() or stored.audience.venues)
    ]


async def table_to_join(context: Context) -> str:
    """Empty with a code, which is checked before its table is."""
    request = context.request
    if not request.press and invitations.code_in(request.text):
        return ""
    if (
        request.chat.private
        and not (request.table or context.pinned)
        and (left := await _left_in_private(context))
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
    if outcome == "back" and context.from_afar and not context.request.press:
        return await panels.after_typed_move(context, table, answer)
    return await ask_zone_if_unknown(context, table, answer) if slow and outcome == "seated" else answer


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
