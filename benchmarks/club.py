"""A tournament's simulated players in the chaos run, and what must hold of it whatever was killed."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from benchmarks.crowd import Action, Party
from benchmarks.rig import Rig
from bot.services.leaderboards import own_ledger
from bot.store import AWAY
from bot.store.standings import standing_of, titles_of
from bot.store.tournaments import ChatTournaments, Hosted
from bot.table.occasion import Round
from bot.tournament import tables
from bot.tournament.model import Tournament, derived_id
from bot.tournament.standings import winners
from tests.support import fake_discord, fake_telegram

_PATIENCE = 120

Found = TypeVar("Found")


class TournamentFault(Exception):
    pass


async def _once_redis_is_back(read: Callable[[], Awaitable[Found]]) -> Found:
    while True:
        with suppress(*AWAY):
            return await read()
        await asyncio.sleep(0.2)


async def _eventually(fault: Callable[[], Awaitable[str]]) -> None:
    give_up = time.monotonic() + _PATIENCE
    while found := await _once_redis_is_back(fault):
        if time.monotonic() > give_up:
            raise TournamentFault(found)
        await asyncio.sleep(0.5)


class Seated(Party):
    """The players of one of its tables. They type their moves: on Telegram in private, on Discord in the main chat."""

    def __init__(self, club: "Club", table: str, names: list[str]) -> None:
        super().__init__(club.rig, 0, club.platform, 0)
        self.id, self.chat, self.table, self.names = club.id, club.chat, table, names

    def boards(self) -> list[tuple[dict[str, Any], str]]:
        return []

    async def do(self, action: Action, *, twice: bool = False) -> bool:
        if self.platform == "telegram":
            self.id = self.rig.telegram.user(action.name)["id"]
        return await super().do(action, twice=twice)


class Club(Party):
    """A chat that holds one tournament after another. Its first player organises them."""

    def __init__(self, rig: Rig, number: int, platform: str, players: int) -> None:
        super().__init__(rig, number, platform, players)
        self._reader = fake_telegram if platform == "telegram" else fake_discord
        # Discord's channel has to be there when the bots connect, or they would open no threads in it.
        self.messages()
        self._newest, self._seen = "", Tournament()
        # By game and person, over all of its tournaments.
        self._games, self._titles = Counter[tuple[str, str]](), Counter[tuple[str, str]]()

    async def _hosted(self) -> Hosted:
        return await _once_redis_is_back(lambda: self.rig.store.documents.get(Hosted, self._newest))

    async def _listed(self) -> str:
        listed = await _once_redis_is_back(
            lambda: self.rig.store.documents.get(ChatTournaments, self.chat.room)
        )
        return listed.newest.get("", "")

    async def _insist(self, name: str, line: str, done: Callable[[Tournament], object]) -> None:
        """Repeats a command that a kill has swallowed."""

        async def fault() -> str:
            self._newest = await self._listed()
            if not done((await self._hosted()).tournament):
                await self.do(Action(name, line=line))
                self._newest = await self._listed()
            return "" if done((await self._hosted()).tournament) else f"{line} of {name} does nothing"

        await _eventually(fault)

    async def sign_up(self, terms: str) -> None:
        self._seen = Tournament()
        await self._insist(self.names[0], f"/tournament {terms}", lambda new: new.id and not new.ended)
        for count, name in enumerate(self.names, 1):
            if self.platform == "telegram":
                fake = self.rig.telegram
                await fake.until_confirmed(fake.type(name, fake.user(name)["id"], "/start"), None)
            await self._insist(name, "/join", lambda open, count=count: len(open.entrants) == count)  # type: ignore[misc]

    async def call_time(self, number: int) -> None:
        """Has stand-ins finish that round. Its own clock would wait for the kills to end, as for any outage."""

        def edit(hosted: Hosted) -> None:
            if len(hosted.tournament.rounds) == number and hosted.tournament.unfinished():
                hosted.tournament.rounds[-1].overdue = True
                hosted.revision, hosted.due_at = hosted.revision + 1, time.time()

        await _once_redis_is_back(lambda: self.rig.store.documents.change(Hosted, self._newest, edit))
        await _once_redis_is_back(self.rig.store.schedule.ring)

    async def begin(self) -> None:
        await self._insist(self.names[0], "/begin", lambda open: open.status != "sign-up")

    async def tournament(self) -> Tournament:
        """No round that was seen before may have been seated anew, and no result changed."""
        now, before = (await self._hosted()).tournament, self._seen
        if len(now.rounds) < len(before.rounds):
            raise TournamentFault("a round is gone")
        for old, new in zip(before.rounds, now.rounds, strict=False):
            if (old.began_at, [each.players for each in old.matches]) != (
                new.began_at,
                [each.players for each in new.matches],
            ):
                raise TournamentFault("a round has started twice")
            if any(
                a.results and a.results != b.results for a, b in zip(old.matches, new.matches, strict=True)
            ):
                raise TournamentFault("a result has changed")
        self._seen = now
        return now

    def _tables(self, number: int) -> list[Seated]:
        tournament = self._seen
        return [
            Seated(
                self,
                derived_id(tournament.secret, number, index),
                [tournament.entrants[player].name for player in match.players],
            )
            for index, match in enumerate(tournament.rounds[number - 1].matches)
        ]

    async def round(self, number: int) -> list[Seated]:
        """Its tables, once they are open. None if the tournament has ended before."""

        async def fault() -> str:
            if len((tournament := await self.tournament()).rounds) < number:
                return "" if tournament.ended else f"round {number} does not start"
            found = [await self.rig.store.tables.load(each.table) for each in self._tables(number)]
            return "" if all(found) else f"a table of round {number} does not open"

        await _eventually(fault)
        return self._tables(number) if len(self._seen.rounds) >= number else []

    def _shown_to(self, name: str) -> list[dict[str, Any]]:
        """The messages in their private chat, and in each thread in which they were mentioned."""
        if self.platform == "telegram":
            return list(self.rig.telegram.chat(self.rig.telegram.user(name)["id"]).messages.values())
        fake = self.rig.discord
        user, shown = fake.user(name), []
        for id, channel in list(fake.channels.items()):
            messages = fake.messages[id].values()
            thread = channel.get("parent_id") == str(self.id)
            if user in channel.get("recipients", ()) or (
                thread and any(user["id"] in each["_pings"] for each in messages)
            ):
                shown += messages
        return shown

    async def until_led_to(self, table: Seated) -> None:
        """Returns once each of its players has its board, unless the game is over."""

        async def fault() -> str:
            lost = [
                name
                for name in table.names
                if not any(
                    each.table == table.table and each.command != "rules"
                    for message in self._shown_to(name)
                    for each in self.payloads(message)
                )
            ]
            stored = await self.rig.store.tables.load(table.table)
            running = stored and not stored.table.ended
            return f"{lost} have no board: {stored and stored.audience}" if lost and running else ""

        await _eventually(fault)

    async def _check_tables(self, tournament: Tournament) -> None:
        for number, round in enumerate(tournament.rounds, 1):
            for match, table in zip(round.matches, self._tables(number), strict=True):
                snapshot, _log = await table.look()
                if (
                    snapshot.table.occasion != Round(tournament.id, number, self.chat.room)
                    or [seat.name for seat in snapshot.table.seats] != table.names
                    or match.results != tables.results(snapshot)
                ):
                    raise TournamentFault(f"{table.table} is not what round {number} has counted")
                self._games.update((tournament.terms.game, self.person(name)) for name in table.names)

    async def check(self) -> None:
        tournament, ledgers = await self.tournament(), self.rig.store.ledgers
        game = tournament.terms.game
        complete = len(tournament.rounds) == tournament.terms.rounds or len(tournament.active()) < 2
        if tournament.status != "finished" or not complete:
            raise TournamentFault(f"it is {tournament.status} after {len(tournament.rounds)} rounds")
        await self._check_tables(tournament)
        self._titles.update((game, tournament.entrants[player].person) for player in winners(tournament))

        async def fault() -> str:
            if not (await self._hosted()).concluded:
                return "its end is not told"
            for person in map(self.person, self.names):
                titles = (await ledgers.get(own_ledger(person), titles_of(game))).count
                figures = (await ledgers.get(self.chat.room, standing_of(game, person))).total
                if (titles, figures.played) != (self._titles[game, person], self._games[game, person]):
                    return f"{person} has {titles} titles and {figures.played} games"
            own = [
                each for each in self.messages() if any(tournament.id in p.text for p in self.payloads(each))
            ]
            return (
                ""
                if any("title" in (text := self._reader.text_of(each)) or "🏆" in text for each in own)
                else "no podium"
            )

        await _eventually(fault)
