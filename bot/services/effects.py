"""Doing what a table's write left to be done outside its bucket."""

from collections.abc import Callable

from bot.chat import Chat
from bot.host.clock import Clock
from bot.services.ratings import count_result
from bot.store import Store
from bot.store.models import Listing, PersonIndex, Room
from bot.store.outbox import Errand
from bot.table.events import Announce, Chore, Count, Enlist, Relist, ShowBoard, ShowPanel
from bot.table.model import Table
from bot.table.timing import KEPT_AFTER_END


class Chores:
    def __init__(self, store: Store, clock: Clock, on_mail: Callable[[Chat], None]) -> None:
        self._store, self._clock, self._on_mail = store, clock, on_mail

    async def post(self, errand: Errand, once: str = "", unless_waiting: int = 0) -> None:
        await self._store.outbox.post(errand, once, unless_waiting)
        self._on_mail(errand.chat)

    async def do(self, id: str) -> None:
        table, batches = await self._store.tables.load_with_chores(id)
        chores = {
            chore: f"{batch.id}-{at}" for batch in batches.values() for at, chore in enumerate(batch.chores)
        }
        mail = []
        # Lists first: whoever sees the board may send a command that needs them.
        for chore, once in chores.items() if table else ():
            if table and (errand := await self._do(table, chore)):
                mail.append((errand, once if errand.anew or isinstance(chore, Announce) else ""))
        for errand, once in sorted(mail, key=lambda posting: not posting[1]):
            await self._store.outbox.post(errand, once)
        for chat in {errand.chat for errand, _ in mail}:
            self._on_mail(chat)
        await self._store.tables.chores_done(id, list(batches))

    async def _do(self, table: Table, chore: Chore) -> Errand | None:
        now, documents = self._clock(), self._store.documents
        match chore:
            case ShowBoard(chat, anew):
                return Errand("board", chat, now, table.id, anew=anew)
            case ShowPanel(seat, chat):
                return Errand("panel", chat, now, table.id, (seat,))
            case Announce(chat, news, seats):
                return Errand(news, chat, now, table.id, seats)
            case Enlist(person):
                await documents.change(PersonIndex, person, lambda held: _enlist(held, table, person, now))
            case Relist(chat):
                await documents.change(Room, chat.room, lambda room: _relist(room, table, chat, now))
            case Count():
                await count_result(self._store, table)
        return None


def _enlist(held: PersonIndex, table: Table, person: str, now: float) -> None:
    seat = table.seat_of(person)
    held.playing = [id for id in held.playing if id != table.id]
    held.past = {id: end for id, end in held.past.items() if id != table.id and not 0 < end < now}
    if seat is not None and not table.ended and not table.seats[seat].left:
        held.playing.append(table.id)
    elif seat is not None or (table.applicant and table.applicant.person == person):
        held.past[table.id] = table.active_at + KEPT_AFTER_END if table.ended else 0


def _relist(room: Room, table: Table, chat: Chat, now: float) -> None:
    listed = [entry for entry in room.tables if (entry.table, entry.topic) == (table.id, chat.topic)]
    if table.ended or chat not in table.chats:
        room.tables = [entry for entry in room.tables if entry not in listed]
    elif not listed:
        room.tables.append(Listing(table.id, now, chat.topic))
    if table.ended and table.salt and chat in table.chats:
        room.last[chat.topic] = table.id
