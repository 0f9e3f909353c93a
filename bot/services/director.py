"""Runs tournaments: seats rounds, opens and finishes tables, and has the standings shown.

It works from what is stored, and every step is safe to repeat, also in two processes at once.
"""

import asyncio
from contextlib import suppress
from functools import partial

import structlog
from msgspec.structs import replace

from bot.chat import Chat
from bot.host.clock import Clock
from bot.host.errors import Unreadable
from bot.services import communities, leaderboards
from bot.services.chats import link_of
from bot.services.mailer import Mailer
from bot.services.outages import Outages
from bot.services.tables import Tables
from bot.services.timed import TimedDocuments
from bot.services.tournaments import Tournaments
from bot.store import Store, outgoing
from bot.store.audience import Audience, Contact
from bot.store.models import Profile, Room
from bot.store.tables import Stored
from bot.store.tournaments import Hosted
from bot.table import occasion
from bot.table.model import Seat
from bot.table.snapshot import Snapshot
from bot.table.spec import TableSpec
from bot.tournament import entries, lifecycle, seating, tables
from bot.tournament.model import Entrant, Match, Result
from bot.tournament.refusals import Declined
from bot.tournament.standings import winners
from engines.registry import ENGINES

log = structlog.get_logger()


def _follow_link(hosted: Hosted, linked: Chat | None) -> None:
    """Once it runs, a chat that has players keeps it, whatever becomes of the link."""
    tournament, guest = hosted.tournament, next(iter(hosted.chats[1:]), None)
    guests = [person for person, route in hosted.routes.items() if route.home == guest]
    if tournament.ended or guest == linked or (guests and tournament.status == "running"):
        return
    tournament.entrants = [each for each in tournament.entrants if each.person not in guests]
    hosted.chats[1:] = [linked] if linked else []


class Director:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        tournaments: Tournaments,
        timed: TimedDocuments,
        table_service: Tables,
        mailer: Mailer,
        outages: Outages,
    ) -> None:
        self._store, self._clock, self._tournaments, self._timed = store, clock, tournaments, timed
        self._tables, self._mailer, self._outages = table_service, mailer, outages

    async def count(self, stored: Stored) -> None:
        """Takes the result of a round's table that has ended."""
        table = stored.table
        if isinstance(round := table.occasion, occasion.Round):
            await self._record(
                round.tournament, round.number, table.number - 1, tables.results(Snapshot(table))
            )

    async def _record(self, id: str, round: int, index: int, results: list[Result]) -> None:
        with suppress(Declined):
            await self._tournaments.change(
                id, lambda hosted: lifecycle.record(hosted.tournament, round, index, results)
            )

    async def run(self, id: str) -> None:
        """Does what the tournament's timer is set for."""
        await self._keep_time(await self._tournaments.get(id))
        hosted = await self._tournaments.get(id)
        if lifecycle.round_is_due(hosted.tournament):
            await self._seat_round(hosted)
            hosted = await self._tournaments.get(id)
        await self._announce(hosted)
        await self._open_tables(hosted)
        for index, match in hosted.tournament.unfinished().items():
            await self._keep_table(hosted, index, match)

        def settle(newest: Hosted) -> None:
            # A slower process notes its older revision too, since its work may have undone the newer one's.
            newest.settled = hosted.revision
            newest.announced = max(newest.announced, len(hosted.tournament.rounds))
            newest.concluded |= hosted.tournament.ended
            caught_up = newest.settled == newest.revision
            newest.due_at = (lifecycle.next_wake(newest.tournament) or 0) if caught_up else self._clock()

        await self._timed.change(Hosted, id, settle)

    async def _linked(self, chat: Chat) -> Chat | None:
        link = await link_of(self._store, chat)
        return link.there if link and not link.there.private else None

    async def _keep_time(self, hosted: Hosted) -> None:
        id, linked = hosted.tournament.id, await self._linked(hosted.chats[0])
        outages = await self._outages.of(Audience(venues=hosted.chats))

        def step(newest: Hosted) -> list[Chat]:
            _follow_link(newest, linked)
            lifecycle.tick(newest.tournament, self._clock(), outages)
            return newest.chats

        for chat in set(hosted.chats) - set(await self._tournaments.change(id, step)):
            await self._mailer.post(outgoing.Bulletin("tournament", id, chat=chat, at=self._clock()))

    async def _seat_round(self, hosted: Hosted) -> None:
        tournament = hosted.tournament
        before = replace(tournament, entrants=list(map(replace, tournament.entrants)))
        for number in tournament.active():
            person = tournament.entrants[number].person
            if await communities.is_barred(self._store, person, hosted.chats):
                entries.remove(tournament, number)
        seated = await asyncio.to_thread(seating.next_round, tournament, ENGINES[tournament.terms.game].seats)

        def step(newest: Hosted) -> None:
            # Otherwise another process has been quicker, or the timer is due again for the change.
            if newest.tournament == before:
                newest.tournament.entrants = tournament.entrants
                lifecycle.start_round(newest.tournament, seated, self._clock())

        await self._tournaments.change(tournament.id, step)

    async def _seat(self, hosted: Hosted, entrant: Entrant) -> Seat:
        if (route := hosted.routes.get(entrant.person)) is None:
            return Seat(entrant.name, left=True)
        documents, seat = self._store.documents, Seat(entrant.name, entrant.person)
        with suppress(Unreadable):
            seat.chat_zone = (await documents.get(Room, route.home.room)).zone
            seat.availability = (await documents.get(Profile, entrant.person)).habits.availability
        # A live evening cannot wait for anybody's morning.
        if not hosted.tournament.terms.slow:
            seat.availability = replace(seat.availability, quiet=(0, 0), away_until=0)
        return seat

    async def _open_table(self, hosted: Hosted, index: int, match: Match) -> None:
        tournament, terms = hosted.tournament, hosted.tournament.terms
        id, number = tournament.table_id(index), len(tournament.rounds)
        seats = [await self._seat(hosted, tournament.entrants[player]) for player in match.players]
        routes = {at: hosted.routes[seat.person] for at, seat in enumerate(seats) if seat.person}
        spec = TableSpec(
            terms.game,
            terms.options,
            seats,
            deadline=terms.deadline,
            slow=terms.slow,
            hints=terms.hints,
            number=index + 1,
            occasion=occasion.Round(tournament.id, number, hosted.chats[0].room),
        )
        contacts = {seats[at].person: Contact(route.direct) for at, route in routes.items()}
        with suppress(Unreadable):
            await self._tables.create(spec, Audience(contacts=contacts, venues=hosted.chats), id=id, salt=id)
        places: dict[Chat, tuple[int, ...]] = {}
        for at, route in routes.items():
            chat = route.home if route.threads else route.direct
            places[chat] = (*places.get(chat, ()), at)
        for chat, called in places.items():
            summons = outgoing.Summons(id, called, branch=not chat.private, chat=chat, at=self._clock())
            await self._mailer.post(summons, f"summons-{id}")

    async def _open_tables(self, hosted: Hosted) -> None:
        tournament = hosted.tournament
        if hosted.announced < len(tournament.rounds) and not tournament.ended:
            for index, match in tournament.unfinished().items():
                await self._open_table(hosted, index, match)

    async def _keep_table(self, hosted: Hosted, index: int, match: Match) -> None:
        """Brings a table that has no result yet in line with the tournament."""
        tournament = hosted.tournament
        id, overdue = tournament.table_id(index), tournament.rounds[-1].overdue
        try:
            stored = await self._tables.find(id)
            if stored and not stored.table.ended:
                await self._tables.change(id, partial(tables.follow, tournament=tournament, match=match))
                while overdue and not tournament.ended and not await self._tables.think(id, tables.play_out):
                    pass
                stored = await self._tables.find(id)
        except Unreadable as error:
            log.warning("unreadable", table=id, cause=str(error))
            stored = None
        if stored and stored.table.ended:
            await self.count(stored)
        elif overdue:
            # Its game is lost, which must not hold up the others. It counts as a draw.
            await self._record(
                tournament.id, len(tournament.rounds), index, [Result(1, 0)] * len(match.players)
            )

    async def _announce(self, hosted: Hosted) -> None:
        tournament, now = hosted.tournament, self._clock()
        id, rounds = tournament.id, len(tournament.rounds)
        new_round = hosted.announced < rounds and not tournament.ended
        for chat in hosted.chats:
            if not tournament.ended:
                await self._tournaments.claim(chat, id)
            if new_round or (tournament.status == "sign-up" and tournament.last_call):
                item = outgoing.Bulletin("tournament", id, anew=True, chat=chat, at=now)
                await self._mailer.post(item, f"anew-{id}-{tournament.terms.start_at}-{rounds}")
            await self._mailer.post(outgoing.Bulletin("tournament", id, chat=chat, at=now))
        if new_round and rounds > 1:
            await self._tell_absent(hosted)
        if tournament.ended and not hosted.concluded:
            await self._conclude(hosted)

    async def _tell_absent(self, hosted: Hosted) -> None:
        """Those who have just lost their seat."""
        tournament = hosted.tournament
        for player in (player for match in tournament.rounds[-2].matches for player in match.players):
            if (entrant := tournament.entrants[player]).status == "absent":
                chat = hosted.routes[entrant.person].direct
                item = outgoing.Bulletin(
                    "withdrawn", tournament.id, anew=True, last=True, chat=chat, at=self._clock()
                )
                await self._mailer.post(item, f"withdrawn-{tournament.id}-{len(tournament.rounds)}")

    async def _conclude(self, hosted: Hosted) -> None:
        tournament, now = hosted.tournament, self._clock()
        id = tournament.id
        for player in winners(tournament):
            if person := tournament.entrants[player].person:
                try:
                    await leaderboards.award_title(self._store, person, tournament.terms.game, id, now)
                except Unreadable as error:
                    log.warning("unreadable", tournament=id, cause=str(error))
        for chat in hosted.chats:
            await self._mailer.post(outgoing.Podium(id, chat=chat, at=now), f"podium-{id}")
            # A moment later, since an outbox goes by these times.
            await self._mailer.post(outgoing.FinalStandings(id, chat=chat, at=now + 0.001), f"standings-{id}")
        if successor := lifecycle.successor(tournament, now):
            await self._tournaments.create(successor, hosted.chats[0])
