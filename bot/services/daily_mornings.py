"""The daily game's message each morning, for a chat that has asked for it."""

from datetime import timedelta

from bot.chat import Chat, Message
from bot.host.clock import Clock
from bot.host.days import date_at, hour_of
from bot.services.communities import games_elsewhere
from bot.services.daily_leagues import Leagues
from bot.services.mailer import Mailer
from bot.services.timed import TimedDocuments
from bot.store import Store
from bot.store.daily import League, Morning
from bot.store.models import Room
from bot.texts import SOURCE, words

HOUR_OF_POST = 8
_UNPLAYED_FOR = timedelta(days=7)


def _next_morning(now: float, zone: str) -> float:
    today = date_at(now, zone)
    return hour_of(today + timedelta(days=now >= hour_of(today, HOUR_OF_POST, zone)), HOUR_OF_POST, zone)


class Mornings:
    def __init__(
        self, store: Store, clock: Clock, timed: TimedDocuments, mailer: Mailer, leagues: Leagues
    ) -> None:
        self._documents, self._clock, self._timed = store.documents, clock, timed
        self._store, self._mailer, self._leagues = store, mailer, leagues
        timed.handle(Morning, self._post)

    async def wanted(self, chat: Chat) -> bool:
        return (await self._documents.get(Morning, chat.room)).chat is not None

    async def person(self, chat: Chat) -> str:
        """Who has asked for it in their private chat."""
        return (await self._documents.get(Morning, chat.room)).person

    async def switch_on(self, chat: Chat, person: str) -> None:
        now, zone = self._clock(), (await self._leagues.venue(chat, person)).zone

        def ask(morning: Morning) -> None:
            morning.chat, morning.person = chat, person if chat.private else ""
            morning.asked_on, morning.due_at = date_at(now, zone), _next_morning(now, zone)

        await self._timed.change(Morning, chat.room, ask)

    async def switch_off(self, room: str) -> None:
        await self._documents.delete(Morning, room)
        await self._documents.drop_timer(Morning, room)

    async def _post(self, room: str) -> None:
        now, morning = self._clock(), await self._documents.get(Morning, room)
        if (chat := morning.chat) is None or now < morning.due_at:
            return
        venue = await self._leagues.venue(chat, morning.person)
        today, league = date_at(now, venue.zone), await self._documents.get(League, venue.league)
        if all(day is None or today - day > _UNPLAYED_FOR for day in (morning.asked_on, league.played_on)):
            _ = words((await self._documents.get(Room, room)).language or SOURCE)
            text = _("Nobody has played the daily game for a week, so I stop posting it. /daily still works.")
            await self._mailer.letter(chat, Message(text), f"daily-morning-{morning.asked_on}")
            await self.switch_off(room)
            return
        # After an outage or a change of zone, it may be night there.
        by_day = now >= hour_of(today, HOUR_OF_POST, venue.zone)
        if by_day and not await games_elsewhere(self._store, chat):
            await self._leagues.open(venue, [chat], played=False)

        def wait(morning: Morning) -> None:
            morning.due_at = _next_morning(now, venue.zone) if morning.chat else 0

        await self._timed.change(Morning, room, wait)
