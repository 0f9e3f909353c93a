"""A process dies in place of each of its writes in turn, and another carries on."""

import asyncio
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from itertools import count

import pytest

from bot.host.clock import DAY, HOUR, MINUTE
from bot.services import Services
from bot.store import Store
from tests.support.daily import finish_with, own_table
from tests.support.stage import GROUP, START, MemoryPlatform, Parlour, direct
from tests.table.test_invitations import played_out, seated, texts

ANN, BEN = "memory:Ann", "memory:Ben"


@dataclass
class WithNonces(MemoryPlatform):
    """As on Discord, a send that is repeated gives the first message."""

    nonces: dict = field(default_factory=dict)

    async def send(self, chat, message, nonce):
        if not nonce or self.nonces.get((chat, nonce)) not in self.posts:
            self.nonces[chat, nonce] = await super().send(chat, message, nonce)
        return self.nonces[chat, nonce]


class Mortal(Parlour):
    """Redis hears nothing of it from the write with that number on. Any script counts as a write."""

    def __init__(self, parlour, writes):
        redis, self.dead, left = copy(parlour.store.redis), False, iter(range(writes))
        execute = parlour.store.redis.execute_command

        async def execute_command(name, *arguments, **options):
            self.dead = self.dead or (name in ("EVALSHA", "SET", "DEL") and next(left, None) is None)
            if self.dead:
                raise asyncio.CancelledError
            return await execute(name, *arguments, **options)

        redis.execute_command = execute_command
        super().__init__(Services(Store(redis), parlour.clock), parlour.platform)


async def after_each_crash(services, prepare, act):
    """Yields a surviving process once for each write that `act` makes, and once for no crash."""
    redis = services.store.redis
    first = Parlour(services, WithNonces(clock=services.clock))
    await prepare(first)
    await first.settle()
    began = services.clock.now
    stored = [(key, await redis.pttl(key), await redis.dump(key)) for key in await redis.keys()]
    for writes in count():
        await redis.flushall()
        async with redis.pipeline() as pipeline:
            for key, life, value in stored:
                pipeline.restore(key, max(0, life), value)
            await pipeline.execute()
        services.clock.now = began
        platform = WithNonces(dict(first.platform.posts), clock=services.clock, handles=count(1000))
        platform.admins = first.admins
        survivor = Parlour(Services(services.store, services.clock), platform)
        mortal = Mortal(survivor, writes)
        with suppress(asyncio.CancelledError):
            await act(mortal)
        await mortal.services.worker.idle()
        # Its leases would run out by the real clock.
        for key in await redis.keys("*:lease:*"):
            await redis.delete(key)
        await survivor.wait(10)
        yield survivor
        await survivor.services.worker.idle()
        if not mortal.dead:
            assert writes > 3
            return


def days_messages(parlour):
    return [
        seen.source.message.twin for seen in parlour.visible("Nobody", GROUP) if "Daily game:" in seen.text
    ]


async def kniffel_daily(parlour):
    await parlour.set_room(GROUP.room, text_only=True)
    await parlour.say("Ann", "/dailyset game kniffel")


async def rankings(parlour, day=date(2027, 3, 1)):
    standings = await parlour.store.daily_scores.standings(GROUP.room, day, 9)
    return [{row.name: row.value for row in ranking.top} for ranking in standings]


async def test_a_daily_game_is_dealt_posted_and_counted_once(services):
    async def prepare(parlour):
        await kniffel_daily(parlour)
        # One seed for all rounds, so that the computer's game is played only once.
        await parlour.services.daily.table_id(BEN, "kniffel", date(2027, 3, 1))

    async def play(parlour):
        await parlour.say("Ann", "/daily")
        await finish_with(parlour, ANN, 200)

    async for parlour in after_each_crash(services, prepare, play):
        before = await parlour.services.daily.tries(ANN)
        if before and (stored := await services.tables.find(before[0].table)) and stored.table.ended:
            assert "one try" in (await parlour.restarted().say("Ann", "/daily kniffel")).text
        else:
            await play(parlour)
        await parlour.say("Ben", "/daily")
        ann, ben = [(await parlour.sitting(await own_table(parlour, each))).table for each in (ANN, BEN)]
        assert ann.seed == ben.seed and all(each.table == ann.id for each in before)
        assert await rankings(parlour) == [{"Ann": 200}, {"Ann": 1}, {"Ann": 1}]
        (message,) = days_messages(parlour)
        assert "1. Ann: 200" in message


async def test_a_day_is_closed_and_the_next_is_posted_once(services):
    async def prepare(parlour):
        await kniffel_daily(parlour)
        await parlour.say("Ann", "/dailyset morning on")
        for name, score in (("Ann", 200), ("Ben", 100)):
            await parlour.say(name, "/daily")
            await finish_with(parlour, f"memory:{name}", score)
        # An outage from noon until after the morning's post was due.
        parlour.clock.now = START + 21 * HOUR - MINUTE
        parlour.settle = parlour.services.worker.idle

    async for parlour in after_each_crash(services, prepare, lambda parlour: parlour.settle()):
        assert (await rankings(parlour))[2] == {"Ann": 5, "Ben": 3}
        yesterday, today = days_messages(parlour)
        assert all("Ann: 5" in message and "Ben: 3" in message for message in (yesterday, today))


async def test_a_score_that_comes_before_yesterday_is_closed_leaves_it_its_points(parlour):
    await kniffel_daily(parlour)
    await parlour.say("Ann", "/daily")
    await finish_with(parlour, ANN, 200)
    # The timers have not run yet, as just after an outage.
    parlour.clock.now += DAY - HOUR
    await parlour.say("Ben", "/daily")
    await parlour.services.tables.change(await own_table(parlour, BEN), lambda tx: tx.end("finished"))
    await parlour.services.worker.idle()
    await parlour.settle()
    assert all("Ann: 5" in message for message in days_messages(parlour))


@pytest.mark.parametrize("presses_again", [False, True])
async def test_a_rematch_that_is_open_has_been_announced_once(services, presses_again):
    async def prepare(parlour):
        await parlour.set_room(direct("Ann").room, text_only=True)
        await parlour.set_room(direct("Ben").room, text_only=True)
        await played_out(parlour, direct("Ann"))

    async for parlour in after_each_crash(services, prepare, lambda parlour: parlour.press("Ann", "Rematch")):
        if presses_again:
            await parlour.press("Ann", "Rematch")
        opened = "A rematch" in texts(parlour, direct("Ann"))
        assert texts(parlour, direct("Ben")).count("Ann has opened a rematch") == opened
        assert opened or not presses_again
        if opened:
            await parlour.press("Ben", "Play again")
            assert await seated(parlour, parlour.table_id("Ann")) == ["Ben", "Ann"]


async def test_a_bar_can_be_sent_again_until_the_seat_is_free(services):
    async def prepare(parlour):
        parlour.admins.add("Ivo")
        await parlour.set_room(GROUP.room, text_only=True)
        await parlour.start("kniffel")

    async for parlour in after_each_crash(services, prepare, lambda parlour: parlour.say("Ivo", "/bar Ben")):
        await parlour.say("Ivo", "/bar Ben")
        assert (await parlour.sitting()).table.seats[1].left
        assert "barred" in (await parlour.say("Ben", "/join")).text
