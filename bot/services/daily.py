"""A person's one try at a daily game, and the leagues in which it counts."""

import base64
import hmac
import secrets
from datetime import date, timedelta

from bot.chat import Chat
from bot.host.clock import Clock
from bot.services.daily_leagues import Leagues
from bot.services.daily_mornings import Mornings
from bot.services.mailer import Mailer
from bot.services.tables import Tables
from bot.services.timed import TimedDocuments
from bot.store import Store
from bot.store.daily import DailyPlayer, DailySeed, Try
from bot.store.daily_scores import MONTH_KEPT, Row
from bot.store.tables import Stored
from bot.table import spec
from bot.table.daily import salt_of, spec_of
from bot.table.model import Seat, Table
from bot.table.occasion import Daily

_TRIES_KEPT = timedelta(days=7)


class DailyGames:
    def __init__(
        self, store: Store, clock: Clock, tables: Tables, timed: TimedDocuments, mailer: Mailer
    ) -> None:
        self._documents, self._tables = store.documents, tables
        self.leagues = Leagues(store, clock, timed, mailer)
        self.mornings = Mornings(store, clock, timed, mailer, self.leagues)

    async def _seed(self, game: str, day: date) -> DailySeed:
        def draw(luck: DailySeed) -> None:
            if not luck.seed:
                luck.seed, luck.key = spec.new_seed(), secrets.token_hex(32)

        return await self._documents.change(DailySeed, f"{game}:{day}", draw)

    async def table_id(self, person: str, game: str, day: date) -> str:
        """There is one try because there is one id, from whichever chat and process it is asked for."""
        digest = hmac.digest((await self._seed(game, day)).key.encode(), person.encode(), "sha256")
        return base64.b32encode(digest).decode().lower()[:12]

    async def take_up(self, attempt: Try, seat: Seat) -> Table:
        """Begins the try unless it has been begun. If it is finished, its score goes to the league at once."""

        def note(player: DailyPlayer) -> None:
            others = (
                each for each in player.tries if (each.table, each.league) != (attempt.table, attempt.league)
            )
            player.tries = [*(each for each in others if attempt.date - each.date < _TRIES_KEPT), attempt]
            player.leagues = {
                league: last
                for league, last in player.leagues.items()
                if (attempt.date - last).total_seconds() <= MONTH_KEPT
            }
            if attempt.league:
                player.leagues[attempt.league] = attempt.date

        game, day = attempt.game, attempt.date
        table_spec = spec_of(game, day, (await self._seed(game, day)).seed, seat)
        # First, so that a last move made meanwhile finds this league, or else is found below.
        await self._documents.change(DailyPlayer, seat.person, note)
        await self._tables.create(table_spec, id=attempt.table, salt=salt_of(game, day))
        stored = await self._tables.get(attempt.table)
        await self.count(stored)
        return stored.table

    async def tries(self, person: str) -> list[Try]:
        """Those of the last week, the newest first."""
        return (await self._documents.get(DailyPlayer, person)).tries[::-1]

    async def count(self, stored: Stored) -> None:
        table = stored.table
        if not isinstance(table.occasion, Daily) or table.status != "finished":
            return
        person = table.seats[0].person
        for each in await self.tries(person):
            if each.table == table.id and each.league:
                row = Row(person, each.name, table.scores[0])
                await self.leagues.add_score(each.league, each.date, each.game, row, table.active_at)

    async def erase_person(self, person: str, direct: Chat | None) -> None:
        for league in (await self._documents.get(DailyPlayer, person)).leagues:
            await self.leagues.erase_person(league, person)
        if direct:
            await self.mornings.switch_off(direct.room)
            await self.leagues.erase(direct.room)
        await self._documents.delete(DailyPlayer, person)
