"""The daily game of a chat, or of two linked ones: which day and game it is, and the day's message."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from bot.chat import Chat
from bot.host.clock import HOUR, MINUTE, Clock
from bot.host.days import date_at, end_of
from bot.services.chats import link_of
from bot.services.communities import is_barred
from bot.services.mailer import Mailer
from bot.services.timed import TimedDocuments
from bot.store import Store, outgoing
from bot.store.daily import Day, League, Shown
from bot.store.daily_scores import Row, Standings
from bot.store.models import Profile, Room
from bot.table.daily import daily_games, in_rotation

BULLETIN = "daily"
# The day's message moves to the end of its chat if nobody has asked for it for a while, or after an hour.
_LULL, _MOVES_AFTER = 5 * MINUTE, HOUR


@dataclass(frozen=True)
class Venue:
    """A league as things stand."""

    league: str
    chats: tuple[Chat, ...]
    zone: str
    # The game, or nothing for all in turn.
    pick: str


@dataclass(frozen=True)
class DayReport:
    day: Day
    over: bool
    standings: Standings
    # While the day is open: the game and the standings of the day before, if it had any.
    before: tuple[str, Standings] | None = None


def read_bulletin(id: str) -> tuple[str, date]:
    league, _space, day = id.rpartition(" ")
    return league, date.fromisoformat(day)


def _today(league: League, venue: Venue, now: float) -> Day:
    """Brings the league up to date. After a change of zone, too, no date comes a second time."""
    today, last = date_at(now, venue.zone), league.days[-1] if league.days else None
    if last and not last.over(now) and today <= last.date:
        last.ends_at = end_of(last.date, venue.zone)
    else:
        if last:
            today, last.ends_at = max(today, last.date + timedelta(days=1)), min(last.ends_at, now)
        league.days = [day for day in league.days if day is last or not day.closed]
        league.days.append(Day(today, venue.pick or in_rotation(today), end_of(today, venue.zone)))
    _set_timer(league)
    return league.days[-1]


def _set_timer(league: League) -> None:
    league.due_at = min((day.ends_at for day in league.days if not day.closed), default=0)


class Leagues:
    def __init__(self, store: Store, clock: Clock, timed: TimedDocuments, mailer: Mailer) -> None:
        self._store, self._documents, self._scores = store, store.documents, store.daily_scores
        self._clock, self._timed, self._mailer = clock, timed, mailer
        timed.handle(League, self._close_days)

    async def venue(self, chat: Chat, person: str) -> Venue:
        """In a private chat the day is that of `person`, whose chat it is."""
        documents = self._documents
        room = await documents.get(Room, chat.room)
        name, rooms = chat.room, {chat: room}
        if link := await link_of(self._store, chat, room):
            name, rooms[link.there] = link.owner, await documents.get(Room, link.there.room)
        # Both sides of a link have to come to the same zone and game.
        chats = tuple(sorted(rooms, key=lambda each: each.room))
        zones = [rooms[each].zone for each in chats]
        if chat.private and len(chats) == 1:
            zones.insert(0, (await documents.get(Profile, person)).habits.zone)
        owners = dict.fromkeys((name, *(each.room for each in chats)))
        picks = [(await documents.get(League, owner)).pick for owner in owners]
        pick = next((each for each in picks if each is not None), "")
        return Venue(name, chats, next(filter(None, zones), "UTC"), pick if pick in daily_games() else "")

    async def today(self, venue: Venue) -> Day:
        """It stores nothing, so the day's game can still be chosen."""
        return _today(await self._documents.get(League, venue.league), venue, self._clock())

    async def open(self, venue: Venue, chats: Sequence[Chat], *, played: bool) -> Day:
        """Fixes today's game, and has its message stand in these chats."""
        now = self._clock()

        def edit(league: League) -> None:
            day = _today(league, venue, now)
            day.shown += [Shown(chat, now) for chat in chats if all(chat != each.chat for each in day.shown)]
            league.played_on = day.date if played else league.played_on

        day = (await self._timed.change(League, venue.league, edit)).days[-1]
        for chat in chats:
            await self._mailer.post(self._bulletin(venue.league, day, chat))
        return day

    async def move_down(self, venue: Venue, day: Day, chat: Chat) -> None:
        """Posts the day's message anew in place of the old one, for somebody who asks where it is.

        While many ask, it stays where it is for longer, so that they do not flood the chat.
        """
        now = self._clock()
        shown = next((each for each in day.shown if each.chat == chat), None)
        if shown is None:
            return
        moves = now - shown.at >= _MOVES_AFTER or now - max(shown.at, shown.asked_at) >= _LULL

        def note(league: League) -> None:
            for each in (league.day(day.date) or day).shown:
                if each.chat == chat:
                    each.at, each.asked_at = now if moves else each.at, now

        if moves:
            item = self._bulletin(venue.league, day, chat, anew=True)
            await self._mailer.post(item, f"{item.place}:{shown.at}")
        await self._timed.change(League, venue.league, note)

    async def choose(self, venue: Venue, pick: str) -> None:
        await self._timed.change(League, venue.league, lambda league: setattr(league, "pick", pick))

    async def add_score(self, name: str, played: date, game: str, row: Row, finished_at: float) -> None:
        """It is safe to repeat. A game that was finished after the league's midnight, or after a bar, does not count."""
        league = await self._documents.get(League, name)
        if (day := league.day(played)) is None or day.game != game or finished_at >= day.ends_at:
            return
        if not await is_barred(self._store, row.person, (shown.chat for shown in day.shown)):
            await self._scores.add(name, played, row, self._clock())
            await self._redraw(name, league)

    async def report(self, name: str, played: date, most: int, person: str = "") -> DayReport | None:
        """With the first `most` of each ranking, and the person's own places. None for a day that is not kept."""
        league = await self._documents.get(League, name)
        if (day := league.day(played)) is None:
            return None
        over, standings = day.over(self._clock()), await self._scores.standings(name, played, most, person)
        if over or (before := league.day(played - timedelta(days=1))) is None:
            return DayReport(day, over, standings)
        earlier = await self._scores.standings(name, before.date, most, person)
        return DayReport(day, over, standings, (before.game, earlier))

    def _bulletin(
        self, name: str, day: Day, chat: Chat, *, anew: bool = False, last: bool = False
    ) -> outgoing.Bulletin:
        return outgoing.Bulletin(BULLETIN, f"{name} {day.date}", anew, last, chat=chat, at=self._clock())

    async def _redraw(self, name: str, league: League, closing: Collection[date] = ()) -> None:
        """A day's last edit has to wait until its points are given, even if it is long over."""
        for day in league.days:
            for shown in () if day.closed else day.shown:
                await self._mailer.post(self._bulletin(name, day, shown.chat, last=day.date in closing))

    async def _close_days(self, name: str) -> None:
        now, before = self._clock(), await self._documents.get(League, name)
        over = {day.date for day in before.days if day.over(now) and not day.closed}
        for day in sorted(over):
            await self._scores.close(name, day, now)
        if over:
            await self._redraw(name, before, over)

        def close(league: League) -> None:
            for day in league.days:
                day.closed = day.closed or day.date in over
            _set_timer(league)

        await self._timed.change(League, name, close)

    async def erase_person(self, name: str, person: str) -> None:
        await self._scores.erase(name, date_at(self._clock(), "UTC"), person)
        await self._redraw(name, await self._documents.get(League, name))

    async def erase(self, name: str) -> None:
        """Today's message goes with it."""
        league = await self._documents.get(League, name)
        await self._scores.erase(name, date_at(self._clock(), "UTC"))
        await self._documents.delete(League, name)
        await self._documents.drop_timer(League, name)
        await self._redraw(name, league)
