"""Sitting down, standing up, beginning and stopping."""

from typing import Literal

from bot.chat import Answer, Button
from bot.chat.errors import UserError
from bot.delivery.platform import Blocked, Undelivered
from bot.handlers import invitations, rights
from bot.handlers.announcing import announce
from bot.handlers.context import Context
from bot.handlers.crowding import require_room_for_a_table
from bot.handlers.options import Terms, amend, quoted, read_pace
from bot.handlers.routing import in_lobby, mine, readable, table_for, vacant, which_of
from bot.handlers.slow_play import ask_zone_if_unknown
from bot.screens.more import question_page
from bot.screens.scenes import game_of, title_of
from bot.screens.screen import button
from bot.services import sharing
from bot.services.guests import note_home
from bot.services.tables import Repeat
from bot.store.audience import Audience
from bot.store.models import PersonIndex, Room
from bot.store.tables import Stored
from bot.table import access, seating, stakes, stopping, timing
from bot.table.events import Changed
from bot.table.model import Table
from bot.table.occasion import Round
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
    return await context.page(question_page(table, question, (key, *others), context.words), in_place=True)


async def leave(context: Context) -> Answer:
    _ = context.words
    stored = await context.look(await table_for(context, mine))
    table = stored.table
    if _needs_asking(context, table):
        access.own_seat(table, context.person)
        if sum(seat.present for seat in table.seats) > 1 or isinstance(table.occasion, Round):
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


async def stop(context: Context) -> Answer:
    _ = context.words
    request, person = context.request, context.person
    # It cannot be taken back, and an admin may mean any table, so with several the bot always asks.
    stored = await context.look(await table_for(context))
    table, agrees = stored.table, bool(request.press) and request.text == _AGREE
    admin = table.host != person and await rights.is_admin(context, stored.audience.chats)
    if _needs_asking(context, table):
        stopping.require_say(table, person, admin=admin)
        question = _("End this game for everyone? It cannot be taken up again.")
        if not stakes.gives_up(Snapshot(table), person):
            return await _ask(context, table, question, _("Yes, end it"))
        question += " " + _("That counts as giving up, unless all the others agree first.")
        asking = button(_("Ask the others"), "stop", _AGREE, table.id)
        return await _ask(context, table, question, _("Yes, end it"), asking)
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

    def inherit(room: Room) -> None:
        parent = context.room
        room.language, room.zone, room.title, room.counts_in = (
            parent.language,
            parent.zone,
            title,
            request.chat.room,
        )
        room.server, room.parent = parent.server, request.chat.room
        room.text_only, room.animations, room.throws = parent.text_only, parent.animations, parent.throws

    def step(tx: Transaction, audience: Audience) -> None:
        check(tx.table, audience)
        sharing.move_to(audience, chat)

    await store.documents.change(Room, chat.room, inherit)
    await context.change_with_audience(request.table, step)
    return Answer("note", _("The table has moved to its own thread."))
