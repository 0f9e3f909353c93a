"""Sitting down, standing up, beginning and stopping."""

from typing import Literal

from bot.chat import Answer
from bot.chat.errors import UserError
from bot.delivery.platform import Blocked, Undelivered
from bot.handlers.context import Context
from bot.handlers.options import Terms, amend, quoted, read_pace
from bot.handlers.routing import in_lobby, mine, table_for, vacant
from bot.handlers.slow_play import ask_zone_if_unknown
from bot.screens.more import question_page
from bot.screens.scenes import title_of
from bot.screens.screen import button
from bot.services import sharing
from bot.services.tables import Repeat
from bot.store.audience import Audience
from bot.store.models import PersonIndex, Room
from bot.table import access, seating, timing
from bot.table.events import Changed
from bot.table.model import Table
from bot.table.transaction import Transaction
from engines.notation import Vocabulary
from render.scene import N_

_YES = "yes"
_LEVELS: Vocabulary[Literal["simple", "strong", "remove"]] = Vocabulary(
    {
        "simple": ("simple", "easy", "einfach", "leicht"),
        "strong": ("strong", "stark"),
        "remove": ("remove", "entfernen"),
    }
)


async def require_room_for_a_table(context: Context) -> None:
    most = context.services.limits.tables_a_person
    if len((await context.services.store.documents.get(PersonIndex, context.person)).playing) >= most:
        raise UserError(
            N_("You sit at {most} tables already. Finish or leave one first; /mygames lists them."), most=most
        )


async def join(context: Context) -> Answer:
    _ = context.words
    table = await table_for(context, in_lobby, vacant)
    await require_room_for_a_table(context)

    def step(tx: Transaction, audience: Audience) -> tuple[str, bool]:
        outcome = seating.join(tx, context.new_seat())
        if context.request.chat in audience.chats:
            audience.contacts[context.person] = context.contact()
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


async def admit(context: Context) -> Answer:
    _ = context.words
    request = context.request
    name = await context.change(
        request.table, lambda tx: seating.admit(tx, context.person, request.text, yes=True)
    )
    return Answer("done", _("{name} has the seat now.", name=name))


async def decline(context: Context) -> Answer:
    _ = context.words
    request = context.request
    await context.change(request.table, lambda tx: seating.admit(tx, context.person, request.text, yes=False))
    return Answer("done", _("The seat stays as it is."))


def _needs_asking(context: Context, table: Table) -> bool:
    """A slip of the finger must not end a running game. Whoever types the command means it."""
    return bool(context.request.press) and context.request.text != _YES and table.status == "playing"


async def _ask(context: Context, table: Table, question: str, yes: str) -> Answer:
    key = button(yes, context.request.command, _YES, table.id, "danger")
    return await context.page(question_page(table, question, key, context.words), in_place=True)


async def leave(context: Context) -> Answer:
    _ = context.words
    table = (await context.look(await table_for(context, mine))).table
    if _needs_asking(context, table):
        access.own_seat(table, context.person)
        if sum(seat.present for seat in table.seats) > 1:
            question = _("Leave this game to a stand-in? You can take your seat again with /join.")
        else:
            question = _("You are the last person at this table, so leaving ends the game for good. Leave?")
        return await _ask(context, table, question, _("Yes, leave"))
    await context.change(table.id, lambda tx: seating.leave(tx, context.person))
    return Answer("done", _("You have left the table."), dismiss=context.request.text == _YES)


async def stop(context: Context) -> Answer:
    _ = context.words
    request = context.request
    # It cannot be taken back, and an admin may mean any table, so with several the bot always asks.
    table = (await context.look(await table_for(context))).table
    # Everyone is the admin of their own private chat.
    admin = table.host != context.person and not request.chat.private and await request.sender.is_admin()
    if _needs_asking(context, table):
        return await _ask(
            context, table, _("End this game for everyone? It cannot be taken up again."), _("Yes, end it")
        )

    def step(tx: Transaction) -> int:
        access.require_open(tx.table)
        if not admin and tx.table.host != context.person:
            return seating.vote_to_stop(tx, context.person)
        tx.end("stopped")
        return 0

    if missing := await context.change(table.id, step):
        text = _.plural(
            "Only the host, an admin or most players can end the game: {count} more has to send /stop.",
            "Only the host, an admin or most players can end the game: {count} more have to send /stop.",
            missing,
        )
        return Answer("public", text)
    return Answer("done", _("The table is closed."), dismiss=bool(request.press) and request.text == _YES)


async def begin(context: Context) -> Answer:
    _ = context.words
    request = context.request

    def step(tx: Transaction) -> None:
        while request.press and request.text == "fill" and len(tx.table.seats) < tx.engine.seats[0]:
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


async def fold_options(context: Context) -> Answer:
    _ = context.words
    shown = context.request.text == "open"

    def step(tx: Transaction, audience: Audience) -> None:
        seating.require_lobby_seat(tx.table, context.person)
        audience.options_open = shown
        tx.emit(Changed())

    await context.change_with_audience(context.request.table, step)
    return Answer("done", _("The options are above.") if shown else _("The options are folded away."))


async def option(context: Context) -> Answer:
    _ = context.words
    table = context.request.table

    def step(tx: Transaction) -> bool:
        seating.require_lobby_seat(tx.table, context.person)
        was_slow = tx.table.slow
        amend(Terms.of(tx.table), context.request.text).apply_to(tx.table)
        seating.lobby_changed(tx)
        return tx.table.slow and not was_slow

    now_slow, answer = await context.change(table, step), Answer("done", _("The option is set."))
    return await ask_zone_if_unknown(context, table, answer) if now_slow else answer


async def pace(context: Context) -> Answer:
    _ = context.words
    table, slow = context.request.table, read_pace(context.request.text)

    def step(tx: Transaction, audience: Audience) -> None:
        access.own_seat(tx.table, context.person)
        timing.set_pace(tx, slow=slow)
        # What a slow lobby suggests stands in the options' place.
        audience.options_open = audience.options_open and not slow

    await context.change_with_audience(table, step)
    if not slow:
        return Answer("done", _("This is a live table now: a stand-in can be called after three minutes."))
    answer = Answer("done", _("This is a slow table now: a stand-in can be called after a day."))
    return await ask_zone_if_unknown(context, table, answer)


async def thread(context: Context) -> Answer:
    _ = context.words
    request, store = context.request, context.services.store

    def check(table: Table, audience: Audience) -> None:
        seating.require_lobby_seat(table, context.person)
        if not audience.can_branch:
            raise UserError(N_("This table cannot move to a thread. Send /play in a thread instead."))

    stored = await context.look(request.table)
    check(stored.table, stored.audience)
    if not await store.markers.set("branch", request.id, "1", context.caller.once.seconds, if_new=True):
        raise Repeat
    title = title_of(stored.table)
    try:
        chat = await context.shared.platforms[request.chat.platform].branch(request.chat, title)
    except Blocked:
        raise UserError(
            N_("I could not open a thread; I need the permission “Create Public Threads”.")
        ) from None
    except Undelivered:
        raise UserError(
            N_("I could not open a thread just now. Play here, or try again in a few minutes.")
        ) from None

    def inherit(room: Room) -> None:
        parent = context.room
        room.language, room.zone, room.title, room.counts_in = (
            parent.language,
            parent.zone,
            title,
            request.chat.room,
        )
        room.text_only, room.animations, room.throws = parent.text_only, parent.animations, parent.throws

    def step(tx: Transaction, audience: Audience) -> None:
        check(tx.table, audience)
        sharing.move_to(audience, chat)

    await store.documents.change(Room, chat.room, inherit)
    await context.change_with_audience(request.table, step)
    return Answer("note", _("The table has moved to its own thread."))
