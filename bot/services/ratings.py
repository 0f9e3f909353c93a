"""Counting a game's result in every ledger that it belongs to."""

import asyncio
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import combinations

from openskill.models import PlackettLuce

from bot.host.days import date_at
from bot.host.errors import Unreadable
from bot.services.chats import standing_link
from bot.services.leaderboards import Home, home_of, open_home, opened, own_ledger
from bot.services.periods import add_result
from bot.store import Store
from bot.store.models import PersonIndex, Room
from bot.store.standings import Entries, Figures, Standing, meetings_of, standing_of
from bot.store.tables import Stored
from bot.table import stakes
from bot.table.model import Table
from bot.table.occasion import Round
from bot.table.snapshot import Snapshot
from bot.table.timing import KEPT_AFTER_END

_MODEL = PlackettLuce()
Skill = tuple[float, float]


def _skill(standing: Standing) -> Skill:
    return standing.mu, standing.sigma


class _Result:
    def __init__(self, store: Store, table: Table) -> None:
        self._store, self._table, self._places = store, table, stakes.placings(Snapshot(table))
        self.people = {index: seat.person for index, seat in enumerate(table.seats) if seat.person}
        self._fields = {index: standing_of(table.game, person) for index, person in self.people.items()}
        self._pairs = list(combinations(sorted(self.people, key=self.people.__getitem__), 2))
        self.replaced = stakes.replaced(table) if stakes.is_rated(table) else {}
        self._once = table.id, KEPT_AFTER_END

    def _add_score(self, standing: Standing, index: int, day: date, gain: int | None = None) -> None:
        table, score, best = self._table, self._table.scores[index], standing.total.best
        result = Figures(played=1, rated=int(gain is not None), gain=gain or 0)
        if table.given_up:
            result.stopped, result.won = 1, int(self._places[index] == 1)
        else:
            result.won = int(index in table.winners and len(table.seats) > 1)
            result.points = result.best = score
            if best is not None and score > best:
                standing.best_at = table.id
        standing.name = table.seats[index].name
        add_result(standing, result, day)

    def _rate(self, standing: Standing, index: int, skills: list[Skill], *, forfeits: bool) -> int:
        """Rates a player on a seat against the other seats, and returns what they have gained."""
        teams = [
            [_MODEL.rating(*skill)] for skill in (*skills[:index], _skill(standing), *skills[index + 1 :])
        ]
        (rating,) = _MODEL.rate(teams, list(map(float, self._places)))[index]
        after, before = Standing(mu=rating.mu, sigma=rating.sigma), standing.rating
        if not forfeits or (after.mu <= standing.mu and after.rating <= before):
            standing.mu, standing.sigma = _skill(after)
        return standing.rating - before

    def _add_game(self, entries: Entries, day: date) -> None:
        table, people, places = self._table, self.people, self._places
        standings = {index: entries[field] for index, field in self._fields.items()}
        # A seat whose player had their data erased is rated like a newcomer.
        skills = [_skill(standings.get(index, Standing())) for index in range(len(table.seats))]
        for index, standing in standings.items():
            forfeits = stakes.forfeits(table, index)
            gain = self._rate(standing, index, skills, forfeits=forfeits) if stakes.is_rated(table) else None
            self._add_score(standing, index, day, gain)
        for person, (index, name) in self.replaced.items():
            standing = entries[standing_of(table.game, person)]
            standing.name, gain = name, self._rate(standing, index, skills, forfeits=True)
            add_result(standing, Figures(played=1, stopped=1, rated=1, gain=gain), day)
        for one, other in self._pairs:
            meetings = entries[meetings_of(self._table.game, people[one], people[other])]
            meetings.ahead += places[one] < places[other]
            meetings.level += places[one] == places[other]
            meetings.behind += places[one] > places[other]
            standings[one].note_rivals({people[other]: meetings.games})
            standings[other].note_rivals({people[one]: meetings.games})

    async def _count_in(self, owner: str, zone: str) -> None:
        table, people = self._table, self.people
        meetings = (meetings_of(table.game, people[one], people[other]) for one, other in self._pairs)
        standings = (standing_of(table.game, person) for person in (*people.values(), *self.replaced))
        add_game = partial(self._add_game, day=date_at(table.active_at, zone))
        await self._store.ledgers.change(owner, [*standings, *meetings], add_game, self._once)

    async def _is_new_to(self, owner: str) -> bool:
        return not await self._store.old_ledgers.has_counted(owner, self._table.id)

    async def count_for_room(self, name: str) -> None:
        home = await open_home(self._store, name)
        if await self._is_new_to(home.channel) and await self._is_new_to(name):
            for owner in home.ledgers:
                await self._count_in(owner, home.zone)

    async def count_for_link(self, owner: str, home: Home) -> None:
        if await self._is_new_to(await opened(self._store, owner)):
            await self._count_in(owner, home.zone)

    async def count_for_seat(self, index: int) -> None:
        field, day = self._fields[index], date_at(self._table.active_at, self._table.seats[index].zone)
        if await self._is_new_to(owner := await opened(self._store, own_ledger(self.people[index]))):
            await self._store.ledgers.change(
                owner, [field], lambda entries: self._add_score(entries[field], index, day), self._once
            )


async def _rooms_and_links(store: Store, stored: Stored) -> tuple[list[str], list[str]]:
    """Those that the game counts for."""
    chats, occasion = stored.audience.chats, stored.table.occasion
    if isinstance(occasion, Round):
        link = await standing_link(store, await store.documents.get(Room, occasion.room))
        return ([occasion.room, link.there.room], [link.owner]) if link else ([occasion.room], [])
    rooms = {chat.room: await store.documents.get(Room, chat.room) for chat in chats}
    return list(rooms), list(
        {room.link.owner for room in rooms.values() if room.link and room.link.there in chats}
    )


async def count_result(store: Store, stored: Stored) -> None:
    """Each ledger notes the table with its figures, so a second try adds nothing."""
    if not stakes.has_result(stored.table):
        return
    result, (rooms, links) = _Result(store, stored.table), await _rooms_and_links(store, stored)
    homes = [await home_of(store, room) for room in rooms]
    owners = {*(owner for home in homes for owner in home.ledgers), *links}

    def remember(index: PersonIndex) -> None:
        index.ledgers += sorted(owners.difference(index.ledgers))

    # First, so that no ledger names somebody who could not find it again to erase their name.
    for person in (*result.people.values(), *result.replaced):
        await store.documents.change(PersonIndex, person, remember)
    counts = [
        *map(result.count_for_room, rooms),
        *(result.count_for_link(owner, homes[0]) for owner in links),
        *map(result.count_for_seat, result.people),
    ]
    # One ledger that cannot be read does not keep the result out of the others.
    for outcome in await asyncio.gather(*counts, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


async def personal_bests(store: Store, table: Table) -> list[int]:
    """The seats whose players have beaten their own best score at this table."""
    seats = []
    for index, seat in enumerate(table.seats):
        with suppress(Unreadable):
            owner = await opened(store, own_ledger(seat.person))
            if (await store.ledgers.get(owner, standing_of(table.game, seat.person))).best_at == table.id:
                seats.append(index)
    return seats
