"""Doing what a table's write has left to be done. An effect that fails is tried again, and holds up no other."""

from collections.abc import Awaitable, Callable

import structlog
from msgspec.structs import replace

from bot.chat import Chat
from bot.host.clock import Clock
from bot.host.errors import Unreadable
from bot.services import rematches
from bot.services.mailer import Mailer
from bot.services.tables import Tables
from bot.store import AWAY, Store, outgoing
from bot.store.effects import (
    Announce,
    CallPlayers,
    Effect,
    ShowBoard,
    ShowPanel,
    TellFinished,
    TellRematch,
    TellResult,
    TellSeatNews,
    UpdateChatList,
    UpdatePersonList,
)
from bot.store.models import Listing, PersonIndex, Profile, Room
from bot.store.tables import Stored
from bot.table.model import Table
from bot.table.timing import KEPT_AFTER_END, kept_until

# It is called at least once for each game that is played to its end, so it has to be safe to repeat.
Listener = Callable[[Stored], Awaitable[None]]

_LONGEST_RETRY = 600

log = structlog.get_logger()


def _order(effect: Effect) -> int:
    """Lists first, since whoever sees a board may send a command that needs them. A new board covers an edit."""
    if isinstance(effect, TellRematch):
        # It points at the lobby above it.
        return 4
    if isinstance(effect, ShowBoard | ShowPanel):
        return 2 if isinstance(effect, ShowBoard) and effect.anew else 3
    return 1 if isinstance(effect, Announce | CallPlayers | TellResult | TellSeatNews) else 0


def _news(effect: Announce, table: str, now: float) -> outgoing.Outgoing:
    chat = effect.chat
    match effect.news:
        case "notice":
            return outgoing.Notice(table, effect.seats, chat=chat, at=now)
        case "reminder":
            return outgoing.Reminder(table, effect.seats, chat=chat, at=now)
        case "result":
            return outgoing.Result(table, chat=chat, at=now)
        case "warning":
            return outgoing.ExpiryWarning(table, chat=chat, at=now)
        case "paused":
            return outgoing.Paused(table, chat=chat, at=now)
        case "applicant":
            return outgoing.Applicant(table, chat=chat, at=now)


class Effects:
    def __init__(
        self, store: Store, clock: Clock, mailer: Mailer, tables: Tables, listeners: dict[str, Listener]
    ) -> None:
        self._store, self._clock, self._mailer, self._tables = store, clock, mailer, tables
        # By a name that is stored with the effect.
        self.listeners = listeners

    async def run(self, id: str) -> None:
        stored, batches = await self._store.tables.load_with_effects(id)
        # Several writes often leave the same effect, and once is enough.
        todo = {
            effect: f"{batch.id}-{at}"
            for batch in batches.values()
            for at, effect in enumerate(batch.effects)
            if at not in batch.done
        }
        failed = set()
        for effect in sorted(todo, key=_order):
            if stored and not await self._try(stored, effect, todo[effect]):
                failed.add(effect)
        left = {}
        for entry, batch in batches.items():
            done = batch.done | {at for at, effect in enumerate(batch.effects) if effect not in failed}
            left[entry] = (
                replace(batch, done=done, tries=batch.tries + 1) if len(done) < len(batch.effects) else None
            )
        tries = min((batch.tries for batch in left.values() if batch), default=0)
        await self._store.tables.effects_done(
            id, left, self._clock() + min(2 ** min(tries, 10), _LONGEST_RETRY)
        )

    async def _try(self, stored: Stored, effect: Effect, once: str) -> bool:
        facts = {"effect": type(effect).__name__, "table": stored.table.id}
        try:
            await self._do(stored, effect, once)
        except (Unreadable, *AWAY) as error:
            log.warning("effect failed", cause=f"{type(error).__name__}: {error}", **facts)
        except Exception:
            log.exception("effect failed", **facts)
        else:
            return True
        return False

    async def _do(self, stored: Stored, effect: Effect, once: str) -> None:
        id, now = stored.table.id, self._clock()
        match effect:
            case ShowBoard(chat, anew):
                await self._mailer.post(outgoing.Board(id, anew, chat=chat, at=now), once if anew else "")
            case ShowPanel(seat, chat, ephemeral):
                await self._mailer.post(outgoing.Panel(id, seat, ephemeral, chat=chat, at=now))
            case Announce():
                await self._mailer.post(_news(effect, id, now), once)
            case TellSeatNews(chat, news):
                await self._mailer.post(outgoing.Seating(id, news, chat=chat, at=now), once)
            case TellRematch():
                await rematches.announce(self._tables, id, effect)
            case CallPlayers(seats):
                await self._call(stored, seats, once)
            case TellResult(seat):
                if (
                    chat_of_own := await self._notice_chat(stored, seat)
                ) and chat_of_own not in stored.audience.chats:
                    await self._mailer.post(outgoing.ResultNotice(id, seat, chat=chat_of_own, at=now), once)
            case UpdatePersonList(person):
                await self._update_person(stored.table, person)
            case UpdateChatList(chat):
                await self._update_chat(stored, chat)
            case TellFinished(listener):
                await self.listeners[listener](stored)

    async def _notice_chat(self, stored: Stored, seat: int) -> Chat | None:
        person, audience = stored.table.seats[seat].person, stored.audience
        # A tournament's table may stand in no group that could take the notice.
        home = audience.home_of(person) if audience.venues else None
        own = home if home and home.private else None
        return own or (await self._store.documents.get(Profile, person)).notice_chat

    async def _call(self, stored: Stored, seats: tuple[int, ...], once: str) -> None:
        places: dict[Chat, tuple[int, ...]] = {}
        for seat in seats:
            home = stored.audience.home_of(stored.table.seats[seat].person)
            if chat := await self._notice_chat(stored, seat) or home:
                places[chat] = (*places.get(chat, ()), seat)
        for chat, due in places.items():
            await self._mailer.post(outgoing.Notice(stored.table.id, due, chat=chat, at=self._clock()), once)

    async def _remember(self, owner: str, table: Table) -> None:
        await self._store.history.add(owner, table.id, kept_until(table), self._clock(), KEPT_AFTER_END)

    async def _update_person(self, table: Table, person: str) -> None:
        now, seat, named = self._clock(), table.seat_of(person), person in table.people()

        def update(index: PersonIndex) -> None:
            index.playing = [id for id in index.playing if id != table.id]
            index.past = {id: end for id, end in index.past.items() if id != table.id and not 0 < end < now}
            if named and not table.ended:
                # A lesson is on no list of games. It is only noted so that its name can be erased.
                if seat is None or table.seats[seat].left or table.is_lesson:
                    index.past[table.id] = 0
                else:
                    index.playing.append(table.id)

        if named and table.ended:
            await self._remember(person, table)
        await self._store.documents.change(PersonIndex, person, update)

    async def _update_chat(self, stored: Stored, chat: Chat) -> None:
        table, stands_here = stored.table, chat in stored.audience.chats

        def update(room: Room) -> None:
            listed = [entry for entry in room.tables if (entry.table, entry.topic) == (table.id, chat.topic)]
            if table.ended or not stands_here:
                room.tables = [entry for entry in room.tables if entry not in listed]
            elif not listed:
                room.tables.append(Listing(table.id, self._clock(), chat.topic))
            if table.ended and table.begun and stands_here:
                room.last[chat.topic] = table.id

        # A private chat's id is its person's, also where they only watched.
        if table.ended and table.begun and stands_here and chat.private:
            await self._remember(chat.room, table)
        await self._store.documents.change(Room, chat.room, update)
