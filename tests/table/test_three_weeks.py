"""Each game between Berlin and New York, from 1 March on, so that New York's clocks change on the way."""

from datetime import datetime, timedelta
from itertools import cycle
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.games.registry import GAMES
from bot.host.clock import DAY, HOUR, MINUTE
from tests.support.by_buttons import SHORT
from tests.support.stage import START

pytestmark = pytest.mark.usefixtures("one_thread")

ZONES = {"Ann": "Europe/Berlin", "Ben": "America/New_York"}
HOURS_BETWEEN_VISITS = (3, 61, 20, 75, 9)


def when_awake(name, moment):
    local = datetime.fromtimestamp(moment, ZoneInfo(ZONES[name]))
    if 8 <= local.hour < 22:
        return moment
    return (
        (local + timedelta(days=local.hour >= 22))
        .replace(hour=8, minute=0, second=0, microsecond=0)
        .timestamp()
    )


def notices_owed(name, last_active, since, until):
    """One notice, then reminders after 12, 24, 48 … hours, none at night."""
    moment = when_awake(name, since + 60 if since - last_active < 15 * MINUTE else since)
    for gap in (12, 24, 48, 96, 168, None):
        if moment < until:
            yield moment, name, gap != 12
        moment = when_awake(name, moment + (gap or 0) * HOUR)


class Friends:
    """Plays, and notes for whom the game waits from when to when."""

    def __init__(self, parlour, id):
        self.parlour, self.id, self.rng = parlour, id, Random(1)
        self.active, self.waiting, self.owed = dict.fromkeys(ZONES, parlour.clock.now), {}, []

    async def look(self):
        sitting, now = await self.parlour.sitting(self.id), self.parlour.clock.now
        awaited = {sitting.table.seats[seat].name for seat in sitting.table.awaited()}
        for name in awaited - self.waiting.keys():
            self.waiting[name] = self.active[name], now
        for name in self.waiting.keys() - awaited:
            self.owed += notices_owed(name, *self.waiting.pop(name), now)
        await self.parlour.settle()
        return sitting

    async def visit(self, name):
        """Makes every move that the game has for this player."""
        seat = list(ZONES).index(name)
        while name in self.waiting or (await self.look()).table.auto_at:
            if name not in self.waiting:
                await self.parlour.wait((await self.look()).table.auto_at - self.parlour.clock.now)
                await self.look()
                continue
            sitting = await self.look()
            move = sitting.engine.simple(sitting.engine.view(sitting.state, seat), seat, self.rng)
            answer = await self.parlour.say(name, f"/move {move}")
            if answer.confirm:
                await self.parlour.say(name, f"/move {move}")
            self.active[name] = self.parlour.clock.now
            await self.look()


@pytest.mark.parametrize("game", GAMES)
async def test_every_notice_that_is_owed_is_sent_and_no_other(parlour, game):
    await parlour.set_room(parlour.chat.room, text_only=True)
    for name, zone in ZONES.items():
        await parlour.say(name, f"/settings zone {zone}")
    friends = Friends(parlour, await parlour.start(f"{SHORT.get(game, game)} pace=slow"))
    visits = zip(cycle(ZONES), cycle(HOURS_BETWEEN_VISITS))
    while not (await friends.look()).table.ended:
        name, hours = next(visits)
        await friends.visit(name)
        # After three weeks they sit down together and finish it.
        if parlour.clock.now < START + 21 * DAY:
            friends.parlour = parlour = parlour.restarted()
            await parlour.wait(hours * HOUR + 7 * MINUTE)
    sent = [
        (at, mention.name, "⏰" in message.text)
        for at, _, _, message in parlour.platform.sent
        for mention in message.mentions
        if "Rematch" not in str(message.keys)
    ]
    assert sorted(each[:2] for each in sent) == sorted(each[:2] for each in friends.owed)
    assert set() < {each for each in friends.owed if each[2]} <= set(sent)
