"""Sitting down, standing up, beginning and stopping."""

from typing import Literal

from bot.chat import Answer
from bot.desk.options import Terms, amend, quoted, read_pace
from bot.desk.routing import lobby, mine, table_for, vacant
from bot.desk.visit import Visit
from bot.payload import Payload
from bot.platform import Blocked, Undelivered
from bot.refused import Refused
from bot.store.records import Holdings, Room
from bot.table import playing, seating, timing
from bot.table.chores import Relist, ShowBoard
from bot.table.model import Table
from bot.table.sitting import Sitting
from bot.tables import Repeat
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


async def require_room_for_a_table(visit: Visit) -> None:
    most = visit.services.limits.tables_a_person
    if len((await visit.services.store.documents.get(Holdings, visit.person)).playing) >= most:
        raise Refused(
            N_("You sit at {most} tables already. Finish or leave one first; /mygames lists them."), most=most
        )


async def join(visit: Visit) -> Answer:
    _, table = visit.words, await table_for(visit, lobby, vacant)
    await require_room_for_a_table(visit)
    match await visit.change(table, lambda sitting: seating.join(sitting, visit.new_seat())):
        case "seated":
            return Answer("done", _("You have a seat."))
        case "back":
            return Answer("done", _("Welcome back."))
        case "applied":
            return Answer("done", _("I have asked the host whether you may take over the abandoned seat."))


async def admit(visit: Visit) -> Answer:
    _, request = visit.words, visit.request
    yes = request.command == "admit"
    name = await visit.change(
        request.table, lambda sitting: seating.admit(sitting, visit.person, request.text, yes=yes)
    )
    return Answer("done", _("{name} has the seat now.", name=name) if yes else _("The seat stays as it is."))


def _unconfirmed(visit: Visit, sitting: Sitting) -> bool:
    """A slip of the finger must not end a running game. Whoever types the command means it."""
    request, seat = visit.request, sitting.table.seat_of(visit.person)
    if not request.pressed or request.text == YES or sitting.table.status != "playing" or seat is None:
        return False
    return not playing.confirmed(sitting, seat, f"/{request.command}")


async def leave(visit: Visit) -> Answer:
    _, table = visit.words, await table_for(visit, mine)

    def step(sitting: Sitting) -> Answer:
        if _unconfirmed(visit, sitting):
            return visit.question(_("Leave this game to a stand-in?"), Payload("leave", YES, table))
        seating.leave(sitting, visit.person)
        return Answer("done", _("You have left the table."))

    return await visit.change(table, step)


async def begin(visit: Visit) -> Answer:
    _, table = visit.words, await table_for(visit, lobby, mine)
    await visit.change(table, lambda sitting: seating.begin(sitting, visit.person, visit.request.id))
    return Answer("done", _("The game begins."))


async def stop(visit: Visit) -> Answer:
    # It cannot be taken back, and an admin may mean any table, so with several the bot always asks.
    _, table = visit.words, await table_for(visit)
    seen = (await visit.look(table)).table
    # Everyone is the admin of their own private chat.
    admin = seen.host != visit.person and not visit.request.chat.private and await visit.request.is_admin()

    def step(sitting: Sitting) -> Answer:
        if sitting.table.ended:
            playing.require_running(sitting)
        if _unconfirmed(visit, sitting):
            return visit.question(_("End this game for everyone?"), Payload("stop", YES, table))
        if admin or sitting.table.host == visit.person:
            sitting.end("stopped")
        elif missing := seating.vote_to_stop(sitting, visit.person):
            text = _.plural(
                "Only the host, an admin or most players can end the game: {count} more has to send /stop.",
                "Only the host, an admin or most players can end the game: {count} more have to send /stop.",
                missing,
            )
            return Answer("public", text)
        return Answer("done", _("The table is closed."))

    return await visit.change(table, step)


async def computer(visit: Visit) -> Answer:
    _, text = visit.words, visit.request.text
    if (level := _LEVELS.read(text or "simple")) is None:
        raise Refused(
            N_("There is no computer player “{text}”. Send /bot simple or /bot strong."), text=quoted(text)
        )
    table = await table_for(visit, lobby, mine)
    if level == "remove":
        await visit.change(table, lambda sitting: seating.remove_computer(sitting, visit.person))
        return Answer("done", _("The computer player has left."))
    name = await visit.change(table, lambda sitting: seating.add_computer(sitting, visit.person, level))
    return Answer("done", _("{name} has a seat.", name=name))


async def option(visit: Visit) -> Answer:
    _ = visit.words

    def change(table: Table) -> None:
        amend(Terms.of(table), visit.request.text).apply_to(table)

    await visit.change(
        visit.request.table, lambda sitting: seating.change_terms(sitting, visit.person, change)
    )
    return Answer("done", _("The option is set."))


async def pace(visit: Visit) -> Answer:
    _, slow = visit.words, read_pace(visit.request.text)

    def step(sitting: Sitting) -> None:
        if sitting.table.ended:
            playing.require_running(sitting)
        playing.own_seat(sitting, visit.person)
        timing.set_pace(sitting, slow=slow)

    await visit.change(visit.request.table, step)
    if slow:
        return Answer("done", _("This is a slow table now: a stand-in can be called after a day."))
    return Answer("done", _("This is a live table now: a stand-in can be called after three minutes."))


async def thread(visit: Visit) -> Answer:
    _, request = visit.words, visit.request

    def check(sitting: Sitting) -> None:
        seating.require_lobby(sitting)
        playing.own_seat(sitting, visit.person)
        if not sitting.table.branchable or len(sitting.table.chats) > 1:
            raise Refused(N_("This table cannot move to a thread. Send /play in a thread instead."))

    seen = await visit.look(request.table)
    check(seen)
    if not await visit.services.store.marks.set("branch", request.id, "1", visit.once.seconds, if_new=True):
        raise Repeat
    try:
        chat = await visit.services.platforms[request.chat.platform].branch(request.chat, seen.game.title)
    except Blocked:
        raise Refused(
            N_("I could not open a thread; I need the permission “Create Public Threads”.")
        ) from None
    except Undelivered:
        raise Refused(
            N_("I could not open a thread just now. Play here, or try again in a few minutes.")
        ) from None

    def inherit(room: Room) -> None:
        room.language, room.zone, room.title = visit.room.language, visit.room.zone, seen.game.title
        room.text_only, room.animations, room.counts_in = (
            visit.room.text_only,
            visit.room.animations,
            request.chat.room,
        )

    def step(sitting: Sitting) -> None:
        check(sitting)
        table = sitting.table
        table.chats, table.branchable = [chat], False
        for seat in table.seats:
            seat.chat = seat.chat and chat
        sitting.leave_for_later(Relist(request.chat), Relist(chat), ShowBoard(request.chat), ShowBoard(chat))

    await visit.services.store.documents.change(Room, chat.room, inherit)
    await visit.change(request.table, step)
    return Answer("note", _("The table has moved to its own thread."))
