"""An outage costs nobody a turn, and a deadline still runs out when nothing is away. Whole bots, in quick time."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from aiohttp import web

from bot.chat.payload import Payload
from bot.host.clock import HOUR
from bot.store.schedule import TIMERS
from bot.table.model import By
from tests.support.discord_limits import html
from tests.support.world import PLATFORMS, World, within

DEADLINE = 15
TURN = ("/roll", "/move score small-chance")
only_telegram = pytest.mark.parametrize("world", ["telegram"], indirect=True)
only_discord = pytest.mark.parametrize("world", ["discord"], indirect=True)


@pytest.fixture(params=PLATFORMS)
async def world(request, redis_server, monkeypatch, logs, same_luck):
    async with World.running(redis_server, request.param, monkeypatch) as world:
        yield world


def _fail_calls(world, fails):
    if world.platform == "telegram":
        world.fake.fault = lambda method, _: web.Response(status=502) if fails(method) else None
    else:
        world.fake.fault = lambda _, path: html(502) if fails(path) else None


@asynccontextmanager
async def platform_away(world):
    _fail_calls(world, lambda call: True)
    if world.platform == "telegram":
        # The poll that is under way ends now, with nothing of ours in it.
        world.fake.type("Somebody", 1, "chatter", kind="edited_message")
    yield
    _fail_calls(world, lambda call: False)


@asynccontextmanager
async def sends_fail(world):
    _fail_calls(world, lambda call: call.startswith(("send", "edit")) or "/channels/" in call)
    yield
    _fail_calls(world, lambda call: False)


@asynccontextmanager
async def gateway_away(world):
    world.fake.gateway_faults = [4000] * 100
    await world.fake.hang_up(4000)
    yield
    world.fake.gateway_faults = []


@asynccontextmanager
async def redis_away(world):
    usual, world.bot.redis.fault = world.bot.redis.fault, lambda command, run: b""
    yield
    world.bot.redis.fault = usual


@asynccontextmanager
async def bot_stopped(world):
    await world.bot.stop()
    yield
    world.bot = await world.start_bot()


@asynccontextmanager
async def bot_killed(world):
    await world.bot.kill()
    yield
    world.bot = await world.start_bot()


async def moves(chat, id):
    """Each as its seat, its first word, and whether a person made it."""
    log = (await chat.store.tables.load_with_log(id))[1]
    return [(each.seat, each.move.split()[0], each.by is By.PERSON) for each in log]


async def stood_in(chat, id):
    return [move for move in await moves(chat, id) if not move[2]]


async def assert_stand_in_after(seconds, chat, id):
    await asyncio.sleep(seconds - 0.3)
    assert not any(seat.missed for seat in (await chat.sitting(id)).table.seats)
    await asyncio.sleep(0.5)
    assert any(seat.missed for seat in (await chat.sitting(id)).table.seats)


async def reachable(world):
    await asyncio.sleep(6)
    assert await within(200, lambda: not world.bot.services.outages.ongoing())


@only_telegram
@pytest.mark.parametrize("outage", [platform_away, redis_away, bot_stopped, bot_killed])
@pytest.mark.parametrize("seconds", [DEADLINE + 1, 30])
async def test_what_was_sent_into_an_outage_counts_for_that_turn_and_no_later_one(world, outage, seconds):
    chat, id = await world.begin(f"kniffel deadline={DEADLINE}s")
    async with outage(world):
        await asyncio.sleep(2)
        for text in TURN:
            await chat.send("Ann", text)
        await asyncio.sleep(seconds - 2)
        assert await moves(chat, id) == []
    await asyncio.sleep(14)
    assert await moves(chat, id) == [(0, "roll", True), (0, "score", True)]
    assert "Ben, it is your move" in chat.board().text
    # Ben never comes, so his time runs out after all. Nothing of Ann's is left for her next turn.
    assert await within(120, lambda: "Ann, it is your move" in chat.board().text)
    assert {(seat, own) for seat, _, own in (await moves(chat, id))[2:]} == {(1, False)}


@pytest.mark.parametrize("outage", [platform_away, redis_away, bot_stopped, bot_killed])
@pytest.mark.parametrize("seconds", [DEADLINE + 1, 45])
async def test_whoever_could_not_play_has_a_whole_deadline_afterwards(world, outage, seconds):
    chat, id = await world.begin(f"kniffel deadline={DEADLINE}s")
    async with outage(world):
        await asyncio.sleep(2)
        if world.platform == "discord" and outage is platform_away:
            # The gateway is there, so only a call shows that the rest is not.
            await chat.send("Ann", "/help")
        await asyncio.sleep(seconds - 2)
    await asyncio.sleep(DEADLINE - 1)
    assert await moves(chat, id) == []
    await chat.send("Ann", "/roll")
    await asyncio.sleep(1)
    assert await moves(chat, id) == [(0, "roll", True)]


@only_discord
async def test_no_deadline_runs_out_while_discords_gateway_is_away(world):
    chat, id = await world.begin(f"kniffel deadline={DEADLINE}s")
    async with gateway_away(world):
        await asyncio.sleep(2)
        assert not (await world.fake.type("Ann", chat.channel, "/roll"))["reached"]
        await asyncio.sleep(28)
    await reachable(world)
    await asyncio.sleep(5)
    for text in TURN:
        await chat.send("Ann", text)
    await asyncio.sleep(1)
    assert await moves(chat, id) == [(0, "roll", True), (0, "score", True)]


@pytest.mark.parametrize("seconds", [30, 100])
async def test_no_deadline_runs_out_for_a_player_whose_board_cannot_be_sent(world, seconds):
    chat, id = await world.begin(f"kniffel deadline={DEADLINE}s")
    async with sends_fail(world):
        for text in TURN:
            await chat.send("Ann", text)
        await asyncio.sleep(seconds)
    assert await within(310, lambda: "Ben, it is your move" in chat.board().text)
    await asyncio.sleep(DEADLINE - 3)
    assert await moves(chat, id) == [(0, "roll", True), (0, "score", True)]
    assert await within(400, lambda: "Ann, it is your move" in chat.board().text)


@pytest.mark.parametrize("outage", [redis_away, bot_killed])
async def test_the_stand_in_cannot_be_called_for_time_that_an_outage_took(world, outage):
    chat, id = await world.begin("kniffel")
    async with outage(world):
        await asyncio.sleep(200)
    await asyncio.sleep(20)

    async def call_stand_in():
        await chat.push_payload("Ben", chat.board(), stand_in(id))
        await asyncio.sleep(10)
        return await stood_in(chat, id)

    assert not await call_stand_in()
    await asyncio.sleep(200)
    assert await call_stand_in()


def stand_in(id):
    return str(Payload("standin", table=id))


async def test_a_second_process_lets_no_deadline_run_out_while_the_first_has_lost_the_platform(world):
    chat, id = await world.begin(f"kniffel deadline={DEADLINE}s")
    other = await world.start_bot(world.other_fake)
    # Only the other one gets to run the timers.
    world.bot.services.worker.handle({TIMERS: other_turn})
    async with (platform_away if world.platform == "telegram" else gateway_away)(world):
        await asyncio.sleep(100)
    await reachable(world)
    assert await moves(chat, id) == [] and other.alive
    assert await within(60, lambda: "Ben, it is your move" in chat.board().text)


async def other_turn(_table):
    await asyncio.sleep(1)


@pytest.mark.parametrize("outage", [None, redis_away, bot_killed])
async def test_a_deadline_runs_out_on_time_when_nothing_is_away(world, outage):
    if outage:
        async with outage(world):
            await asyncio.sleep(60)
        await asyncio.sleep(60)
    chat, id = await world.begin(f"kniffel deadline={DEADLINE}s")
    await assert_stand_in_after(chat.awaited_since + DEADLINE - world.clock(), chat, id)


@only_telegram
async def test_a_standby_process_lets_deadlines_run_out(world):
    await world.start_bot()
    world.bot.services.worker.handle({TIMERS: other_turn})
    await asyncio.sleep(60)
    chat, id = await world.begin(f"kniffel deadline={DEADLINE}s")
    await assert_stand_in_after(chat.awaited_since + DEADLINE - world.clock(), chat, id)


@pytest.mark.parametrize("rung", [True, False])
async def test_the_timer_of_a_process_that_dies_is_taken_over(world, rung):
    """If it dies before it can ring the bell, it is missed within two pulses."""
    await world.start_bot(world.other_fake)
    await asyncio.sleep(120)
    if not rung:
        world.bot.redis.fault = lambda command, run: b":0\r\n" if command[0] == b"INCRBY" else run()
    # The other process cannot reach this chat, and no deadline runs while a message to it is held up.
    chat, id = await world.begin("kniffel deadline=60s", settle=4)
    await world.bot.kill()
    await assert_stand_in_after(chat.awaited_since + 60 - world.clock(), chat, id)


@pytest.mark.parametrize("restart", [False, True])
async def test_play_goes_on_when_the_clock_is_set_back_an_hour(world, restart):
    chat, id = await world.begin("kniffel")
    computers, against = await world.begin("kniffel", others=("/bot simple",))
    for each, texts in ((chat, TURN[:1]), (computers, TURN)):
        for text in texts:
            await each.send("Ann", text)
    await asyncio.sleep(0.3)
    assert len(await moves(computers, against)) == 2
    if restart:
        await world.bot.stop()
    world.set_back = HOUR
    if restart:
        world.bot = await world.start_bot()
    await asyncio.sleep(10)
    await chat.send("Ann", TURN[1])
    assert await within(10, lambda: "Ben, it is your move" in chat.board().text)
    await chat.push("Ben", "Roll")
    await asyncio.sleep(20)
    assert await moves(chat, id) == [(0, "roll", True), (0, "score", True), (1, "roll", True)]
    assert (await moves(computers, against))[-1] == (1, "score", False)
    assert "Ann, it is your move" in computers.board().text


async def test_an_idle_worker_makes_at_most_a_third_of_a_redis_call_a_second(world):
    """Telegram's lease and /healthz take up to two thirds more."""
    await world.begin("kniffel deadline=2d")
    await asyncio.sleep(100)

    def count():
        calls = {name: each["calls"] for name, each in world.redis.info("commandstats").items()}
        return sum(calls.values()) - calls.get("cmdstat_info", 0)

    world.bot.tasks[0].cancel()
    await asyncio.sleep(5)
    before = count()
    await asyncio.sleep(HOUR / 4)
    assert 0 < count() - before <= HOUR / 4 / 3
