"""Transaction down, standing up, beginning and stopping."""

from typing import Literal

from bot.chat import Answer
from bot.chat.errors import Refused
from bot.chat.payload import Payload
from bot.delivery.platform import Blocked, Undelivered
from bot.handlers.context import Context
from bot.handlers.options import Terms, amend, quoted, read_pace
from bot.handlers.routing import lobby, mine, table_for, vacant
from bot.services.tables import Repeat
from bot.store.models import PersonIndex, Room
from bot.table import playing, seating, timing
from bot.table.events import Relist, ShowBoard
from bot.table.model import Table
from bot.table.transaction import Transaction
from engines.notation import Vocabulary
from render.scene import N_

YES = "yes"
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
        raise Refused(
            N_("You sit at {most} tables already. Finish or leave one first; /mygames lists them."), most=most
        )


async def join(context: Context) -> Answer:
    _ = context.words
    table = await table_for(context, lobby, vacant)
    await require_room_for_a_table(context)
    match await context.change(table, lambda sitting: seating.join(sitting, context.new_seat())):
        case "seated":
            return Answer("done", _("You have a seat."))
        case "back":
            return Answer("done", _("Welcome back."))
        case "applied":
            return Answer("done", _("I have asked the host whether you may take over the abandoned seat."))


async def admit(context: Context) -> Answer:
    _ = context.words
    request = context.request
    yes = request.command == "admit"
    name = await context.change(
        request.table, lambda sitting: seating.admit(sitting, context.person, request.text, yes=yes)
    )
    return Answer("done", _("{name} has the seat now.", name=name) if yes else _("The seat stays as it is."))


def _unconfirmed(context: Context, sitting: Transaction) -> bool:
    """A slip of the finger must not end a running game. Whoever types the command means it."""
    request, seat = context.request, sitting.table.seat_of(context.person)
    if not request.pressed or request.text == YES or sitting.table.status != "playing" or seat is None:
        return False
    return not playing.confirmed(sitting, seat, f"/{request.command}")


async def leave(context: Context) -> Answer:
    _ = context.words
    table = await table_for(context, mine)

    def step(sitting: Transaction) -> Answer:
        if _unconfirmed(context, sitting):
            return context.question(_("Leave this game to a stand-in?"), Payload("leave", YES, table))
        seating.leave(sitting, context.person)
        return Answer("done", _("You have left the table."))

    return await context.change(table, step)


async def begin(context: Context) -> Answer:
    _ = context.words
    table = await table_for(context, lobby, mine)
    await context.change(table, lambda sitting: seating.begin(sitting, context.person, context.request.id))
    return Answer("done", _("The game begins."))


async def stop(context: Context) -> Answer:
    # It cannot be taken back, and an admin may mean any table, so with several the bot always asks.
    _ = context.words
    table = await table_for(context)
    seen = (await context.look(table)).table
    # Everyone is the admin of their own private chat.
    admin = (
        seen.host != context.person and not context.request.chat.private and await context.request.is_admin()
    )

    def step(sitting: Transaction) -> Answer:
        if sitting.table.ended:
            playing.require_running(sitting)
        if _unconfirmed(context, sitting):
            return context.question(_("End this game for everyone?"), Payload("stop", YES, table))
        if admin or sitting.table.host == context.person:
            sitting.end("stopped")
        elif missing := seating.vote_to_stop(sitting, context.person):
            text = _.plural(
                "Only the host, an admin or most players can end the game: {count} more has to send /stop.",
                "Only the host, an admin or most players can end the game: {count} more have to send /stop.",
                missing,
            )
            return Answer("public", text)
        return Answer("done", _("The table is closed."))

    return await context.change(table, step)


async def computer(context: Context) -> Answer:
    _ = context.words
    text = context.request.text
    if (level := _LEVELS.read(text or "simple")) is None:
        raise Refused(
            N_("There is no computer player “{text}”. Send /bot simple or /bot strong."), text=quoted(text)
        )
    table = await table_for(context, lobby, mine)
    if level == "remove":
        await context.change(table, lambda sitting: seating.remove_computer(sitting, context.person))
        return Answer("done", _("The computer player has left."))
    name = await context.change(table, lambda sitting: seating.add_computer(sitting, context.person, level))
    return Answer("done", _("{name} has a seat.", name=name))


async def option(context: Context) -> Answer:
    _ = context.words

    def change(table: Table) -> None:
        amend(Terms.of(table), context.request.text).apply_to(table)

    await context.change(
        context.request.table, lambda sitting: seating.change_terms(sitting, context.person, change)
    )
    return Answer("done", _("The option is set."))


async def pace(context: Context) -> Answer:
    _ = context.words
    slow = read_pace(context.request.text)

    def step(sitting: Transaction) -> None:
        if sitting.table.ended:
            playing.require_running(sitting)
        playing.own_seat(sitting, context.person)
        timing.set_pace(sitting, slow=slow)

    await context.change(context.request.table, step)
    if slow:
        return Answer("done", _("This is a slow table now: a stand-in can be called after a day."))
    return Answer("done", _("This is a live table now: a stand-in can be called after three minutes."))


async def thread(context: Context) -> Answer:
    _ = context.words
    request = context.request

    def check(sitting: Transaction) -> None:
        seating.require_lobby(sitting)
        playing.own_seat(sitting, context.person)
        if not sitting.table.branchable or len(sitting.table.chats) > 1:
            raise Refused(N_("This table cannot move to a thread. Send /play in a thread instead."))

    seen = await context.look(request.table)
    check(seen)
    if not await context.services.store.markers.set(
        "branch", request.id, "1", context.once.seconds, if_new=True
    ):
        raise Repeat
    try:
        chat = await context.platforms[request.chat.platform].branch(request.chat, seen.game.title)
    except Blocked:
        raise Refused(
            N_("I could not open a thread; I need the permission “Create Public Threads”.")
        ) from None
    except Undelivered:
        raise Refused(
            N_("I could not open a thread just now. Play here, or try again in a few minutes.")
        ) from None

    def inherit(room: Room) -> None:
        room.language, room.zone, room.title = context.room.language, context.room.zone, seen.game.title
        room.text_only, room.animations, room.counts_in = (
            context.room.text_only,
            context.room.animations,
            request.chat.room,
        )

    def step(sitting: Transaction) -> None:
        check(sitting)
        table = sitting.table
        table.chats, table.branchable = [chat], False
        for seat in table.seats:
            seat.chat = seat.chat and chat
        sitting.leave_for_later(Relist(request.chat), Relist(chat), ShowBoard(request.chat), ShowBoard(chat))

    await context.services.store.documents.change(Room, chat.room, inherit)
    await context.change(request.table, step)
    return Answer("note", _("The table has moved to its own thread."))
