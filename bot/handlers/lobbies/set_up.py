"""Setting a table up by its buttons: options, pace, and a thread of its own."""

from bot.chat import Answer
from bot.chat.errors import UserError
from bot.delivery.platform import Blocked, Undelivered
from bot.handlers.announcing import announce
from bot.handlers.context import Context
from bot.handlers.options import Terms, amend, read_pace
from bot.handlers.slow_play import ask_zone_if_unknown
from bot.screens.scenes import game_of, title_of
from bot.services import sharing
from bot.services.chats import adopt_thread
from bot.services.tables import Repeat
from bot.store.audience import Audience
from bot.store.models import Room
from bot.store.tables import Stored
from bot.table import access, seating, timing
from bot.table.events import Changed
from bot.table.model import Table
from bot.table.transaction import Transaction
from render.scene import N_


async def fold_options(context: Context) -> Answer:
    _ = context.words
    fold = context.request.text

    def step(tx: Transaction, audience: Audience) -> None:
        seating.require_lobby_seat(tx.table, context.person)
        audience.options_open, audience.seats_open = fold == "open", fold == "seats"
        tx.emit(Changed())

    await context.change_with_audience(context.request.table, step)
    shown = fold in ("open", "seats")
    return Answer("done", _("The options are above.") if shown else _("The options are folded away."))


async def option(context: Context) -> Answer:
    _ = context.words
    table = context.request.table

    def step(tx: Transaction) -> bool:
        seating.require_lobby_seat(tx.table, context.person)
        was_slow, terms = tx.table.slow, amend(Terms.of(tx.table), context.request.text)
        if terms.seat_rules != tx.table.seat_rules:
            seating.require_host(tx.table, context.person)
        terms.apply_to(tx.table)
        seating.lobby_changed(tx)
        return tx.table.slow and not was_slow

    now_slow, answer = await context.change(table, step), Answer("done", _("The option is set."))
    return await ask_zone_if_unknown(context, table, answer) if now_slow else answer


async def pace(context: Context) -> Answer:
    _ = context.words
    table, slow = context.request.table, read_pace(context.request.text)

    def step(tx: Transaction, audience: Audience) -> Stored | None:
        """Returns a running game whose pace has changed."""
        access.own_seat(tx.table, context.person)
        changed = tx.table.begun and tx.table.slow != slow
        timing.set_pace(tx, slow=slow)
        # What a slow lobby suggests stands in the options' place.
        audience.options_open = audience.options_open and not slow
        return Stored(tx.table, audience) if changed else None

    if running := await context.change_with_audience(table, step):
        news = (
            N_("{name} has made {game} a slow table.") if slow else N_("{name} has made {game} a live table.")
        )
        await announce(context, news, running.audience.chats, game=title_of(running.table))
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

    def count(room: Room) -> None:
        room.threads += 1

    # A thread's name outlives /forget, so it has a number and no player's name.
    number = (await store.documents.change(Room, request.chat.room, count)).threads
    title = f"{game_of(stored.table).title} #{number}"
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

    def step(tx: Transaction, audience: Audience) -> None:
        check(tx.table, audience)
        sharing.move_to(audience, chat)

    await adopt_thread(store, request.chat, chat, title)
    await context.change_with_audience(request.table, step)
    return Answer("note", _("The table has moved to its own thread."))
