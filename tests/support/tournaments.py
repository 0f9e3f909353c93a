"""A tournament as its players go through it, on any stage. The game is the loaded Pig of `short_game`."""

import itertools

from bot.screens.scenes import GameControls
from bot.services.play import Intent, PlayService
from bot.services.tables import Caller
from bot.store.tables import Once
from bot.table.snapshot import Snapshot

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal")
PIG = "pig target=25"
_REQUESTS = itertools.count()


class Night:
    """Olga organises it, and does not play."""

    def __init__(self, stage):
        self.stage, self.id = stage, ""

    async def open(self, options="", names=NAMES[:4], game=PIG):
        await self.stage.say("Olga", f"/tournament {game} {options}")
        await self.stage.wait(4)
        self.id = self.bulletin().payload("Organise…").rpartition(":")[2]
        for name in names:
            await self.press(name, "Join")
        return self

    async def begin(self, options="", names=NAMES[:4], game=PIG):
        await self.open(options, names, game)
        await self.press("Olga", "Begin")
        return self

    def bulletin(self):
        return self.stage.find("Nobody", "Organise…")

    async def press(self, name, label):
        """A button under the sign-up or the standings."""
        reply = await self.stage.tap(name, self.bulletin(), self.bulletin().payload(label))
        await self.stage.settle()
        return reply

    async def organise(self, *labels, name="Olga"):
        await self.press(name, "Organise…")
        for label in labels:
            reply = await self.stage.press(name, label)
        await self.stage.settle()
        return reply

    async def tournament(self):
        return (await self.stage.services.tournaments.get(self.id)).tournament

    async def tables(self):
        """Those of the newest round, as they are stored."""
        tournament = await self.tournament()
        ids = map(tournament.table_id, range(len(tournament.rounds[-1].matches)))
        return [await self.stage.services.tables.get(id) for id in ids]

    async def seated(self):
        return sorted(seat.name for stored in await self.tables() for seat in stored.table.seats)

    async def table_of(self, name):
        tables = [stored.table for stored in await self.tables()]
        return next(table for table in tables if name in (seat.name for seat in table.seats))

    async def finish(self, id):
        """Whoever comes first in the alphabet wins, in their first turn."""
        services = self.stage.services
        play = PlayService(services.tables, GameControls())
        while due := (now := Snapshot((await services.tables.get(id)).table)).due():
            seat = now.table.seats[due[0]]
            enough = now.state.target if seat.name == min(each.name for each in now.table.seats) else 1
            intent = Intent(id, Caller(seat.person, Once(f"night-{next(_REQUESTS)}", 60)))
            await play.move(intent, "hold" if now.state.stake >= enough else "roll")
        await self.stage.settle()

    async def finish_round(self):
        for stored in await self.tables():
            await self.finish(stored.table.id)
