"""Rate limits, odd answers and outages."""

import asyncio
import logging
import time
from contextlib import suppress

import pytest

from bot.adapters.discord import Discord, check_token
from bot.chat import Chat, Message
from bot.delivery.platform import MessageGone, Undelivered, Wait
from bot.handlers import Dispatcher
from bot.host.errors import HostError
from bot.host.logs import set_up_logs
from bot.host.settings import Settings
from tests.support.discord_limits import ApiError, Delay, Raw, html, too_many
from tests.support.discord_server import CHANNEL
from tests.support.fake_discord import TOKEN, FakeDiscord, text_of
from tests.support.platforms import DiscordStage, ask_for_a_thread, eventually

CHAT = Chat("discord", str(CHANNEL))
# Each with what the log has to say of it.
ODD = {
    "401": (ApiError(401), "401"),
    "403": (html(403), "403"),
    "404": (html(404), "404"),
    "400": (ApiError(400, 50035), "50035"),
    "503": (ApiError(503), "503"),
    "global 429": (too_many(0.01, everywhere=True), "429|retry after"),
    "Cloudflare's 429": (html(429, **{"Retry-After": "0.01"}), "429|retry after"),
    "page": (html(200), "cannot be read"),
    "cut off": (Raw(200, b'{"id": "1'), "cannot be read"),
    "no UTF-8": (Raw(200, b"\xff\xfe"), "cannot be read"),
    "null": (Raw(200, b"null"), "cannot be read"),
    "empty object": (Raw(200, b"{}"), "cannot be read|lists none"),
    "list for a code": (Raw(400, b'{"code": [1], "message": 2}'), "cannot be read|400"),
    "dropped": ("dropped", "ServerDisconnectedError"),
    "late": (Delay(60), "no answer in time"),
}


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("bot.adapters.discord.connection._AGAIN_AFTER", 0.005)
    monkeypatch.setattr("bot.adapters.discord.client._SYNC_AGAIN_AFTER", 0.005)


def fail(fake, method, ending, *faults):
    """Returns the faults that are still to come."""
    left = list(faults)
    fake.fault = lambda verb, path: left.pop(0) if left and verb == method and ending in path else None
    return left


def named(logs, words):
    said = str(logs)
    logs[:] = [entry for entry in logs if "exception" in entry]
    return any(word in said for word in words.split("|"))


def outage(services):
    found = services.outages.ongoing().get("discord")
    return found.cause if found else ""


def settings_for(fake, token=TOKEN):
    return Settings(discord_token=token, discord_api_url=fake.url)


@pytest.fixture
async def fake():
    fake = await FakeDiscord(period=0.1).start()
    yield fake
    await fake.stop()


@pytest.mark.parametrize("path", ["/users/@me", "/applications/@me", "/commands", "/gateway/bot"])
async def test_no_odd_answer_at_the_login_keeps_the_bot_out(services, logs, monkeypatch, path):
    for name, (fault, cause) in ODD.items():
        fake = await FakeDiscord(check=False).start()
        # aiohttp itself repeats a GET or PUT once if the connection drops.
        left = fail(fake, "put" if path == "/commands" else "get", path, *[fault] * (1 + (name == "dropped")))
        with monkeypatch.context() as patch:
            if name == "late":
                limit = "client._SYNC_WITHIN" if path == "/commands" else "connection._LOG_IN_WITHIN"
                patch.setattr(f"bot.adapters.discord.{limit}", 0.5)
            async with DiscordStage.running(services, fake):
                await eventually(lambda fake=fake: fake.commands and not outage(services))
                await eventually(lambda cause=cause: any(word in str(logs) for word in cause.split("|")), 5)
                assert not left and named(logs, cause), name


async def test_no_odd_answer_to_a_call_escapes_or_spoils_the_next(discord, logs, monkeypatch):
    platform, fake, hello = discord.platform, discord.fake, Message("Hello")
    typed = await fake.type("Ann", CHANNEL, "/help")
    await discord.answered(typed)
    reach = f"{discord.clock():.0f}:{typed['event']['token']}"
    handle = await platform.send(CHAT, hello, "first")
    calls = [
        ("post", "/messages", lambda name: platform.send(CHAT, hello, name)),
        ("patch", "/messages", lambda name: platform.edit(CHAT, handle, hello)),
        ("patch", "@original", lambda name: platform.edit(CHAT, "", Message(name, only=reach))),
        ("post", "/threads", lambda name: platform.branch(CHAT, name)),
        ("post", "@me/channels", lambda name: send_to_a_stranger(name)),
        ("delete", "/messages", lambda name: post_and_delete()),
    ]

    async def send_to_a_stranger(name):
        await platform.send(Chat("discord", f"@{fake.user(name)['id']}", private=True), hello, name)

    async def post_and_delete():
        await platform.delete(CHAT, await platform.send(CHAT, hello, str(len(fake.calls))))

    for method, path, call in calls:
        for name, (fault, cause) in ODD.items():
            if method == "delete" and getattr(fault, "status", 0) == 200:
                continue  # The answer to a deletion has no content that could be wrong.
            fail(fake, method, path, *[fault] * (1 + (name == "dropped" and method == "delete")))
            with monkeypatch.context() as patch, pytest.raises(Undelivered, match=cause):
                for limit in ("_CALL_WITHIN", "_THREAD_WITHIN") if name == "late" else ():
                    patch.setattr(f"bot.adapters.discord.adapter.{limit}", 0.2)
                await call(name)
            fake.fault = lambda method, path: None
            await call(name)
    await eventually(lambda: not outage(discord.services))


async def test_after_an_odd_answer_to_a_response_the_move_shows_and_the_log_has_the_cause(
    discord, logs, monkeypatch
):
    await discord.set_room(discord.room, text_only=True)
    await discord.start("kniffel", ["Ann"])
    for made, (name, (fault, cause)) in enumerate(ODD.items(), 1):
        line = f"/move {await next_move(discord)}"
        left = fail(discord.fake, "post", "/callback", fault)
        monkeypatch.setattr("bot.adapters.discord.inbound._RESPOND_WITHIN", 0.5 if name == "late" else 30)
        await discord.fake.type("Ann", CHANNEL, line)
        await eventually(lambda left=left: not left and not discord.platform.client.inbound.unanswered)
        await discord.wait(3)
        assert len(await discord.log()) == made, name
        assert named(logs, cause), name
    assert "Ann threw" in discord.board().text


async def next_move(discord):
    suggested = await discord.fake.slash("Ann", CHANNEL, "move", "move", move="")
    moves = [choice["value"] for choice in (await suggested["answer"])[1]["choices"]]
    return next((move for move in moves if move.startswith("score")), "roll")


@pytest.mark.parametrize(
    "fault", [4004, 4011, 4013, "<html>", '{"op": 0, "t": "READY", "s": 1, "d": []}', '{"op": 11}']
)
async def test_no_odd_answer_of_the_gateway_keeps_the_bot_out(services, fake, logs, monkeypatch, fault):
    for name, seconds in (("_FIRST_CONNECTION_WITHIN", 0.1), ("_GATEWAY_WITHIN", 1), ("_PER_SHARD", 0)):
        monkeypatch.setattr(f"bot.adapters.discord.connection.{name}", seconds)
    fake.gateway_faults = [fault]
    async with DiscordStage.running(services, fake) as discord:
        assert "is open" in (await discord.say("Ann", "/play kniffel")).text
        assert not outage(services) and len(discord.announced) == 1
        assert named(logs, str(fault) if isinstance(fault, int) else "cannot be read|gateway")


async def test_a_lost_gateway_is_an_outage_until_its_shard_is_back(discord, monkeypatch):
    let_in = asyncio.Event()
    monkeypatch.setattr(discord.platform.client, "before_identify_hook", lambda *_, **__: let_in.wait())
    await discord.fake.hang_up(4000)
    assert "gateway is lost (shard 0)" in await eventually(lambda: outage(discord.services))
    let_in.set()
    await eventually(lambda: not outage(discord.services))
    assert "is open" in (await discord.say("Ann", "/play kniffel")).text


async def test_it_is_an_outage_when_every_call_fails_but_not_when_one_channels_do(discord):
    asked = []
    discord.fake.fault = lambda method, path: ApiError(503) if "channels" in path else asked.append(path)
    with pytest.raises(Undelivered):
        await discord.platform.send(CHAT, Message("Hello"), "1")
    await eventually(lambda: asked)
    assert not outage(discord.services)
    discord.fake.fault = lambda method, path: html(503)
    with pytest.raises(Undelivered):
        await discord.platform.send(CHAT, Message("Hello"), "1")
    assert "status 503" in await eventually(lambda: outage(discord.services))
    discord.fake.fault = lambda method, path: None
    await eventually(lambda: not outage(discord.services))


@pytest.mark.parametrize("at", ["login", "gateway"])
async def test_a_token_that_stays_wrong_ends_the_run_after_three_tries(services, fake, at):
    left = fail(fake, "get", "/users/@me", *[ApiError(401)] * 5 * (at == "login"))
    fake.gateway_faults = [4004] * 5
    platform = Discord(Dispatcher(services), settings_for(fake), lambda line: None)
    with pytest.raises(HostError, match="does not accept DISCORD_TOKEN"):
        await platform.run()
    assert len(left if at == "login" else fake.gateway_faults) == 2


@pytest.mark.parametrize("refusal", [html(429, **{"Retry-After": "3000"}), too_many(3000)])
async def test_a_login_that_is_told_to_wait_waits_and_says_why(services, fake, logs, refusal):
    left = fail(fake, "get", "/users/@me", *[refusal] * 3)
    with pytest.raises(HostError, match=r"too many requests.*429.*3000 s"):
        await check_token(settings_for(fake))
    task = asyncio.create_task(Discord(Dispatcher(services), settings_for(fake), lambda line: None).run())
    assert "3000 s" in await eventually(lambda: outage(services)) and named(logs, "429")
    await asyncio.sleep(0.2)
    assert len(left) == 1 and not task.done()
    task.cancel()


async def test_delivery_resumes_after_a_global_429_that_outlasts_a_calls_deadline(discord, monkeypatch):
    monkeypatch.setattr("bot.adapters.discord.adapter._THREAD_WITHIN", 0.3)
    await discord.say("Ann", "/play kniffel")
    fail(discord.fake, "post", "/threads", too_many(1, everywhere=True))
    assert "could not open a thread" in (await ask_for_a_thread(discord)).text
    # This one runs into its deadline while it waits for the limit to end.
    with suppress(Undelivered):
        await discord.platform.branch(CHAT, "Kniffel")
    await discord.press("Ann", "Begin")
    await discord.say("Ann", "/roll")
    assert "Ann threw" in discord.board().text


async def test_during_a_global_429_nothing_is_sent_but_presses_are_answered(discord):
    discord.fake.limits.bar(600)
    for _ in range(3):
        with pytest.raises(Wait) as wait:
            await discord.platform.send(CHAT, Message("Hello"), "1")
        assert 500 < wait.value.seconds <= 600
    assert "429" in await eventually(lambda: outage(discord.services))
    assert (await discord.say("Ann", "/help")).text and discord.fake.limits.floods == 1


async def test_a_long_429_of_one_route_is_logged_and_holds_up_no_other(discord, logs):
    fail(discord.fake, "post", "/threads", too_many(900))
    with pytest.raises(Wait, match="900"):
        await discord.platform.branch(CHAT, "Kniffel")
    await discord.platform.send(CHAT, Message("Hello"), "1")
    assert named(logs, "429 for one route") and not outage(discord.services)


async def test_a_board_that_has_had_all_its_edits_is_posted_anew_at_the_first_refusal(discord):
    await discord.start("kniffel")
    old, edits = discord.board().handle, []
    discord.fake.worn.add(old)
    discord.fake.fault = lambda method, path: edits.append(path) if method == "patch" else None
    await discord.say("Ann", "/roll")
    assert len(edits) == 1 and discord.board().handle != old and "Ann threw" in discord.board().text
    with pytest.raises(MessageGone, match="30046"):
        await discord.platform.edit(CHAT, old, Message("Hello"))


async def test_only_a_call_to_an_empty_bucket_waits_for_it(discord):
    platform, limits = discord.platform, discord.fake.limits
    typed = await discord.fake.type("Ann", CHANNEL, "/help")
    await discord.answered(typed)
    handle = await platform.send(CHAT, Message("Hello"), "1")
    limits.period = 600
    for number in range(5):
        await platform.edit(CHAT, handle, Message(f"Edit {number}"))
    with pytest.raises(Wait):
        await platform.edit(CHAT, handle, Message("One too many"))
    await platform.edit(CHAT, "", Message("Mine", only=f"{discord.clock():.0f}:{typed['event']['token']}"))
    await platform.send(CHAT, Message("New"), "2")
    assert [text_of(each) for each in discord.messages()] == ["Mine", "Edit 4", "New"]
    assert limits.floods == 0


async def test_edits_keep_within_the_channels_bucket(discord):
    handle = await discord.platform.send(CHAT, Message("Hello"), "1")
    discord.fake.limits.period, started = 0.5, time.monotonic()
    for number in range(11):
        await discord.platform.edit(CHAT, handle, Message(f"Edit {number}"))
    assert time.monotonic() - started >= 1 and discord.fake.limits.floods == 0


async def test_no_token_reaches_the_log(discord, capsys, monkeypatch):
    typed = await discord.fake.type("Ann", CHANNEL, "/help")
    await discord.answered(typed)
    token = typed["event"]["token"]
    monkeypatch.setattr(logging.root, "handlers", [])
    set_up_logs([TOKEN])
    fail(discord.fake, "patch", "@original", too_many(0.01))
    await discord.platform.edit(CHAT, "", Message("Mine", only=f"{discord.clock():.0f}:{token}"))
    logging.getLogger("discord").error("%s", TOKEN, exc_info=ValueError(f"1803902400:{token}"))
    logging.getLogger("discord").error("POST /interactions/1/of-another.form/callback redis://:hunter2@host")
    log = capsys.readouterr().err
    assert "/webhooks/900/***/messages/@original responded with 429" in log and log.count("***") == 5
    assert not any(secret in log for secret in (token[16:], TOKEN, "another", "hunter2"))


async def test_a_panel_does_not_wait_for_the_channels_spent_bucket(discord):
    await discord.start("kniffel")
    await discord.press("Ann", "More")
    await discord.press("Ann", "My own panel")
    panel = discord.visible("Ann")[-1].source
    discord.fake.fault = lambda method, path: (
        too_many(600) if method == "patch" and "/channels/" in path else None
    )
    await discord.say("Ann", "/roll")
    assert "Ann threw" in text_of(panel)
    await discord.say("Ann", "/move score ones")
    assert "Ben, it is your move" in text_of(panel)
