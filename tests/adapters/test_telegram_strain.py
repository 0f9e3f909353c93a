"""Telegram's updates under floods, crashes and outages."""

import asyncio

import pytest
from redis.exceptions import ConnectionError

from bot.adapters.telegram.contact import CONTESTED
from bot.chat import Chat
from bot.store.keys import key
from tests.support.fake_telegram import ApiError, text_of
from tests.support.platforms import GROUP, TelegramStage, eventually
from tests.support.redis_server import free_port

pytestmark = pytest.mark.usefixtures("hasty_telegram")

CHAT = Chat("telegram", str(GROUP), rationed=True)
INBOX, LEASE = key("inbox", "telegram:4242"), key("lease", "telegram-poller:4242")
BAD_GATEWAY = ApiError(502, "Bad Gateway")


def outage(telegram):
    return telegram.services.outages.ongoing().get("telegram")


async def test_a_hanging_chat_with_300_presses_holds_up_no_other(services):
    async with TelegramStage.running(services, user_burst=1000) as telegram:
        await telegram.start("kniffel")
        fake, board = telegram.fake, telegram.board()
        async with telegram.dispatcher.queue(CHAT):
            presses = [
                fake.press(f"Guest {at % 30}", board.source, board.payload("Roll")) for at in range(300)
            ]
            await fake.until_confirmed(fake.type("Cem", -1009, "/play kniffel"))
            await eventually(lambda: telegram.messages(-1009))
            assert await services.store.redis.hlen(INBOX) >= 300
        await asyncio.gather(*(fake.until_confirmed(update) for update, _ in presses))
        assert not await services.store.redis.hexists(INBOX, presses[-1][0]["update_id"])


@pytest.mark.parametrize(("down_for", "pressed"), [(0, True), (151, False)])
async def test_what_was_confirmed_outlasts_a_crash_in_its_order(telegram, services, down_for, pressed):
    await telegram.start("kniffel", ["Ann"])
    fake, board = telegram.fake, telegram.board()
    async with telegram.dispatcher.queue(CHAT):
        fake.type("Ann", GROUP, "/roll")
        fake.type("Ann", GROUP, "/move score ones")
        last, answer = fake.press("Ben", board.source, board.payload("More"))
        await eventually(lambda: fake.confirmed > last["update_id"])
        telegram.task.cancel()
        await telegram.platform.poller.backlog.stop(0)
        await asyncio.wait([telegram.task])
    assert await telegram.log() == []
    services.clock.now += down_for
    async with TelegramStage.running(services, fake) as second:
        await second.say("Ann", "/help")
        assert await second.log() == ["roll", "score ones"]
        # A press lapses as it would have at Telegram.
        await eventually(lambda: answer.done() == pressed)
        assert not await services.store.redis.hexists(INBOX, last["update_id"])


async def test_a_hanging_question_for_admins_is_given_up_and_not_asked_again_at_once(telegram, monkeypatch):
    monkeypatch.setattr("bot.adapters.telegram.admins._PATIENCE", 0.1)
    await telegram.start("kniffel")
    asked = []

    async def hang(method, fields):
        if method.startswith("getChat"):
            asked.append(method)
            await asyncio.Future()

    telegram.fake.fault = hang
    for _ in range(20):
        telegram.fake.type("Ivo", GROUP, "/stop")
    await telegram.say("Ann", "/roll")
    assert await telegram.log() == ["roll"] and len(asked) <= 2


class Unplugged:
    """Fails Redis calls while `away`. The first read of a command can be made to fail alone, and late."""

    def __init__(self, redis, monkeypatch):
        self.away, self.stall, execute = False, None, redis.execute_command

        async def failing(*arguments, **options):
            if self.stall and "update:" in str(arguments[1]):
                stall, self.stall = self.stall, None
                await stall.wait()
                raise ConnectionError
            if self.away:
                raise ConnectionError
            return await execute(*arguments, **options)

        monkeypatch.setattr(redis, "execute_command", failing)


async def test_typed_commands_wait_for_redis_unconfirmed_and_the_chat_is_told_once(telegram, monkeypatch):
    await telegram.start("kniffel")
    redis, fake, board = Unplugged(telegram.store.redis, monkeypatch), telegram.fake, telegram.board()
    redis.away, since = True, len(fake.calls)
    first = fake.type("Ann", GROUP, "/roll")
    await eventually(lambda: fake.calls[since:])
    telegram.clock.now += 11
    last = fake.type("Ann", GROUP, "/move score ones")
    assert "try again" in (await fake.press("Ben", board.source, board.payload("Roll"))[1])["text"]
    assert fake.confirmed <= first["update_id"]
    redis.away = False
    await telegram.deliver(last)
    assert await telegram.log() == ["roll", "score ones"]
    told = [text_of(message) for *_, message in fake.calls[since:] if "storage" in text_of(message)]
    assert len(told) == 1 and "Your command waits" in told[0]


async def test_no_command_overtakes_one_that_met_the_end_of_a_stall(telegram, monkeypatch):
    await telegram.start("kniffel")
    redis, fake = Unplugged(telegram.store.redis, monkeypatch), telegram.fake
    redis.stall = stall = asyncio.Event()
    for name, line in (("Ann", "/roll"), ("Ann", "/move score ones"), ("Ben", "/roll")):
        last = fake.type(name, GROUP, line)
    await eventually(lambda: fake.confirmed > last["update_id"])
    stall.set()
    await telegram.deliver(last)
    assert await telegram.log() == ["roll", "score ones", "roll"]


async def test_contact_is_regained_only_after_all_held_updates_are_dealt_with(telegram, services):
    await telegram.start("kniffel")
    fake, began = telegram.fake, services.clock()
    fake.fault = lambda method, fields: BAD_GATEWAY
    telegram.end_the_poll()
    assert "Bad Gateway" in (await eventually(lambda: outage(telegram))).cause
    assert outage(telegram).since <= began
    for _ in range(150):
        fake.type("Ben", GROUP, "chatter")
    held = fake.type("Ann", GROUP, "/roll")
    async with telegram.dispatcher.queue(CHAT):
        fake.fault = lambda method, fields: None
        await eventually(lambda: fake.confirmed > held["update_id"])
        assert outage(telegram)
    await eventually(lambda: not outage(telegram))
    assert await telegram.log() == ["roll"]


async def test_a_poll_that_hangs_counts_as_lost_from_its_start(telegram, services, monkeypatch):
    monkeypatch.setattr("bot.adapters.telegram.polling._LONG_POLL", 0)
    monkeypatch.setattr("bot.adapters.telegram.polling._GRACE", 0.3)
    began = services.clock()

    async def hang(method, fields):
        services.clock.now += 9
        await asyncio.Future()

    telegram.fake.fault = hang
    telegram.end_the_poll()
    assert (await eventually(lambda: outage(telegram))).since == began


async def test_a_rival_is_an_outage_although_some_polls_get_through(telegram, services):
    fake, turns = telegram.fake, []

    def every_other(method, fields):
        if method == "getUpdates":
            turns.append(bool(outage(telegram)))
            fake.type("Ben", GROUP, "chatter")
            return (
                ApiError(409, "Conflict: terminated by other getUpdates request") if len(turns) % 2 else None
            )

    fake.fault = every_other
    telegram.end_the_poll()
    await eventually(lambda: len(turns) > 8)
    assert turns[:8] == [False] * 3 + [True] * 5 and outage(telegram).cause == CONTESTED
    fake.fault = lambda method, fields: None
    services.clock.now += 16
    telegram.end_the_poll()
    await eventually(lambda: not outage(telegram))


async def test_a_webhook_that_somebody_sets_is_removed(telegram):
    telegram.fake.webhook = {"url": "https://other.example"}
    telegram.end_the_poll()
    assert "/play" in (await telegram.say("Ann", "/help")).text and telegram.fake.webhook is None


async def test_a_webhook_is_out_of_reach_while_telegram_holds_updates_after_an_error(services, logs):
    settings = {"telegram_webhook_url": "https://bot.example/hook", "telegram_webhook_secret": "s"}
    async with TelegramStage.running(services, http_port=free_port(), **settings) as telegram:
        fake = telegram.fake
        error = {"last_error_date": fake.date(), "last_error_message": "Connection refused"}
        fake.webhook_state = error | {"pending_update_count": 2}
        assert "Connection refused" in (await eventually(lambda: outage(telegram))).cause
        fake.webhook_state["pending_update_count"] = 0
        await eventually(lambda: not outage(telegram))
        # An update on its way is no outage, and a webhook that somebody deletes is set again.
        fake.webhook_state["pending_update_count"], fake.webhook = 1, None
        await eventually(lambda: any(entry.get("cause") == CONTESTED for entry in logs))
        await eventually(lambda: fake.webhook and not outage(telegram))
        fake.fault = lambda method, fields: BAD_GATEWAY
        assert "Bad Gateway" in (await eventually(lambda: outage(telegram))).cause


async def test_holding_or_awaiting_the_lease_is_one_command_each_time(services, redis_server):
    leases = services.store.leases
    assert await leases.claim("poller", "one", 7.5) == 0
    redis_server.client.config_resetstat()
    assert await leases.keep("poller", "one", 7.5)
    assert 0 < await leases.claim("poller", "other", 7.5) <= 7.501
    counts = redis_server.client.info("commandstats")
    assert sum(each["calls"] for name, each in counts.items() if "config" not in name) == 2
    assert not await leases.keep("poller", "other", 7.5)


async def test_a_standby_takes_over_after_a_clean_stop(telegram, services):
    async with TelegramStage.running(services, telegram.fake) as standby:
        await telegram.say("Ann", "/help")
        telegram.task.cancel()
        assert "Press Join" in (await standby.say("Ann", "/play kniffel")).text


async def test_a_dead_pollers_lease_blocks_nobody_even_if_the_clock_was_set_back(services, monkeypatch):
    monkeypatch.setattr("bot.adapters.telegram.polling._LEASE", 0.3)
    await services.store.redis.set(LEASE, "dead", ex=3600)
    async with TelegramStage.running(services) as telegram:
        assert "/play" in (await telegram.say("Ann", "/help")).text
        await eventually(lambda: not outage(telegram))
