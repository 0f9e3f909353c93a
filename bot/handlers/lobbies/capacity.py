"""Whether there is room for another table. Lessons, daily games and tournaments take none."""

from collections.abc import Sequence

from bot.chat.errors import UserError
from bot.handlers import rights
from bot.handlers.context import Context
from bot.handlers.routing import readable
from bot.host.clock import HOUR, MINUTE
from bot.host.limits import HOSTED_IF_MANAGED, HOSTED_IF_OPEN, MOST_UNSENT, TABLES_A_CHAT
from bot.screens.spans import span
from bot.store.audience import Audience
from bot.store.models import Listing, PersonIndex, Room
from bot.store.tables import Stored
from bot.table import stopping
from bot.table.model import Table
from bot.table.transaction import Transaction
from render.scene import N_

# A table is listed just before it is written. For this long, a listing without one is taken for a lobby.
_BEING_OPENED = 10


class LobbyOpen(UserError):
    """`table` is None while it is still being opened."""

    def __init__(self, context: Context, table: Table | None = None, gives_way_at: float = 0) -> None:
        self.table, self.advice, _ = table, "", context.words
        if table and table.host == context.person:
            super().__init__(N_("Your lobby is open here already: /begin it, or close it with /stop."))
            return
        if table:
            wait = gives_way_at - context.services.clock()
            unit = HOUR if wait > HOUR else MINUTE
            time = span(max(1, -int(-wait // unit)) * unit, _)
            self.advice = _("If it stays idle for {time} more, a new one can take its place.", time=time)
        super().__init__(N_("A lobby is open here already: /join it. {advice}"), advice=self.advice)


async def require_room_for_a_table(context: Context) -> None:
    most = context.services.limits.tables_a_person
    playing = (await context.services.store.documents.get(PersonIndex, context.person)).playing
    if len(playing) < most:
        return
    tables, _unreadable = await readable(context, playing)
    if len(playing) - sum(stored.table.traits.fixed_seats for stored in tables) >= most:
        raise UserError(
            N_("You sit at {most} tables already. Finish or leave one first; /mygames lists them."), most=most
        )


async def _require_a_share(context: Context, tables: Sequence[Table]) -> None:
    hosted = sum(table.host == context.person for table in tables)
    if hosted >= HOSTED_IF_MANAGED and not context.request.chat.private:
        most = HOSTED_IF_MANAGED if await rights.is_managed(context) else HOSTED_IF_OPEN
        if hosted >= most:
            message = N_(
                "You host {count} tables here already, and the others need room too. "
                "Finish or /stop one first, or play in our private chat."
            )
            raise UserError(message, count=hosted)
    if len(tables) >= TABLES_A_CHAT:
        raise UserError(
            N_("This chat has {most} tables already. Finish or /stop one first."), most=TABLES_A_CHAT
        )


def _gives_way_at(table: Table, audience: Audience) -> float:
    return stopping.gives_way_at(table, invitation_out=bool(audience.invitation))


async def _make_room(context: Context, here: Sequence[Stored], *, as_lobby: bool) -> list[Table]:
    """Closes a lobby that has stood idle, if nothing else is in the way. Returns the tables that stay."""
    chat, services = context.request.chat, context.services
    # A friend's lobby that only shows in a guest's chat leaves them free to open their own.
    lobbies = [
        stored
        for stored in here
        if as_lobby
        and not (stored.table.begun or stored.table.traits.fixed_seats)
        and (stored.table.host == context.person or chat not in stored.audience.guest_chats())
    ]
    for stored in lobbies:
        if services.clock() < (at := _gives_way_at(stored.table, stored.audience)):
            raise LobbyOpen(context, stored.table, at)
    staying = [stored.table for stored in here if stored not in lobbies]
    await _require_a_share(context, [table for table in staying if not table.traits.fixed_seats])
    if await services.store.outbox.waiting(chat.room) > MOST_UNSENT:
        raise UserError(N_("I still have many messages to send here. Try again when they have come."))

    def give_way(tx: Transaction, audience: Audience) -> None:
        if tx.table.status == "lobby":
            if tx.now < (at := _gives_way_at(tx.table, audience)):
                raise LobbyOpen(context, tx.table, at)
            stopping.give_way(tx, context.person)

    for stored in lobbies:
        await services.tables.change_with_audience(stored.table.id, give_way)
    return staying


async def list_table(context: Context, id: str, *, as_lobby: bool) -> list[Table]:
    """Claims a place on the chat's list, which has one lobby at most. Returns the other open tables."""
    chat, now = context.request.chat, context.services.clock()
    known = {entry.table for entry in context.room.tables if entry.topic == chat.topic} - {id}
    found, unreadable = await readable(context, known)
    here = [stored for stored in found if not stored.table.ended and chat in stored.audience.chats]
    tables = await _make_room(context, here, as_lobby=as_lobby)
    missing = set() if unreadable else known - {stored.table.id for stored in found}

    def claim(room: Room) -> None:
        for entry in room.tables:
            unknown = entry.table in missing or entry.table not in known
            if (
                entry.topic == chat.topic
                and entry.table != id
                and unknown
                and abs(now - entry.opened_at) < _BEING_OPENED
            ):
                raise LobbyOpen(context)
        room.tables = [entry for entry in room.tables if entry.table not in {*missing, id}]
        room.tables.append(Listing(id, now, chat.topic))

    await context.services.store.documents.change(Room, chat.room, claim)
    return tables
