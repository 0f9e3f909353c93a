"""Finding and changing tournaments. Each change sets the timer, so that the director follows it up."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bot.chat import Chat
from bot.host.clock import Clock
from bot.host.errors import Unreadable
from bot.services.communities import owner_of
from bot.services.timed import TimedDocuments
from bot.services.worker import Worker
from bot.store import Store
from bot.store.codec import encode
from bot.store.schedule import timers_of
from bot.store.tournaments import ChatTournaments, Hosted, PersonTournaments
from bot.tournament import entries
from bot.tournament.model import Tournament
from bot.tournament.refusals import Declined

Result = TypeVar("Result")


class Tournaments:
    def __init__(self, store: Store, clock: Clock, timed: TimedDocuments, worker: Worker) -> None:
        self._store = store
        self._documents, self._clock, self._timed, self._worker = store.documents, clock, timed, worker

    async def find(self, id: str) -> Hosted | None:
        hosted = await self._documents.get(Hosted, id)
        return hosted if hosted.revision else None

    async def get(self, id: str) -> Hosted:
        if (hosted := await self.find(id)) is None:
            raise Declined("gone")
        return hosted

    async def _open_one(self, id: str) -> Hosted | None:
        """One that cannot be read does not block its chat."""
        with suppress(Unreadable):
            if id and (hosted := await self.find(id)) and not hosted.tournament.ended:
                return hosted
        return None

    async def _newest(self, chat: Chat) -> str:
        return (await self._documents.get(ChatTournaments, chat.room)).newest.get(chat.topic, "")

    async def open_in(self, chat: Chat) -> Hosted | None:
        hosted = await self._open_one(await self._newest(chat))
        return hosted if hosted and chat in hosted.chats else None

    async def _open_with(self, person: str) -> list[Hosted]:
        """Those that the person has entered."""
        found = [
            await self._open_one(id) for id in (await self._documents.get(PersonTournaments, person)).ids
        ]
        return [hosted for hosted in found if hosted and person in hosted.routes]

    async def claim(self, chat: Chat, id: str) -> bool:
        """Makes it the tournament that the chat's commands mean, unless another is open there."""
        if (known := await self._newest(chat)) == id or await self.open_in(chat):
            return known == id

        def note(listed: ChatTournaments) -> None:
            if listed.newest.get(chat.topic, "") == known:
                listed.newest[chat.topic] = id

        return (await self._documents.change(ChatTournaments, chat.room, note)).newest[chat.topic] == id

    async def remember(self, person: str, id: str) -> None:
        """Call it before the tournament names the person. Each call clears away up to two that are gone."""
        gone = []
        for old in (await self._documents.get(PersonTournaments, person)).ids[:2]:
            with suppress(Unreadable):
                gone += [] if await self.find(old) else [old]

        def note(index: PersonTournaments) -> None:
            index.ids = [*(each for each in index.ids if each not in (*gone, id)), id]

        await self._documents.change(PersonTournaments, person, note)

    async def _write(self, id: str, edit: Callable[[Hosted], bool]) -> None:
        changed = False

        def noting(hosted: Hosted) -> None:
            nonlocal changed
            if changed := edit(hosted):
                hosted.revision, hosted.due_at = hosted.revision + 1, self._clock()

        await self._timed.change(Hosted, id, noting)
        if changed:
            self._worker.start(timers_of(Hosted.kind), id)

    async def create(self, tournament: Tournament, chat: Chat) -> None:
        def edit(hosted: Hosted) -> bool:
            # After a crash it may be there already.
            if new := not hosted.revision:
                hosted.tournament, hosted.chats = tournament, [chat]
            return new

        if tournament.organiser:
            await self.remember(tournament.organiser, tournament.id)
        await self._write(tournament.id, edit)

    async def change(self, id: str, step: Callable[[Hosted], Result]) -> Result:
        """The step may run more than once. If it raises, nothing has changed."""
        results = []

        def edit(hosted: Hosted) -> bool:
            if not hosted.revision:
                raise Declined("gone")
            before = encode(hosted)
            results.append(step(hosted))
            named = {entrant.person for entrant in hosted.tournament.entrants}
            hosted.routes = {person: route for person, route in hosted.routes.items() if person in named}
            return encode(hosted) != before

        await self._write(id, edit)
        return results[-1]

    async def relink(self, chat: Chat) -> None:
        """Has the chat's tournament follow a link that has been made or undone."""
        if hosted := await self.open_in(chat):
            await self._write(hosted.tournament.id, lambda stored: bool(stored.revision))

    async def depart(self, community: str, person: str) -> None:
        """Takes a person out of what they have entered in a server or group that they have left."""
        for hosted in await self._open_with(person):
            if await owner_of(self._store, hosted.routes[person].home) == community:
                await self.change(
                    hosted.tournament.id, lambda newest: entries.depart(newest.tournament, person)
                )

    async def erase(self, person: str) -> bool:
        """False if a tournament that names them cannot be read."""
        unreadable = []
        for id in (await self._documents.get(PersonTournaments, person)).ids:
            try:
                with suppress(Declined):
                    await self.change(id, lambda hosted: entries.erase(hosted.tournament, person))
            except Unreadable:
                unreadable.append(id)
        if not unreadable:
            await self._documents.delete(PersonTournaments, person)
        return not unreadable
