"""No single odd answer from Telegram ends the bot, or escapes as anything but an `Undelivered`."""

import asyncio
import json

import pytest
from aiohttp import web

from bot.chat import Chat, File, Message
from bot.delivery.platform import ChatGone, Undelivered, Unsure, Wait
from bot.host.errors import HostError
from tests.support.fake_telegram import BOT, TOKEN, ApiError, FakeTelegram
from tests.support.platforms import GROUP, TelegramStage, eventually
from tests.support.redis_server import free_port

pytestmark = pytest.mark.usefixtures("hasty_telegram")

CHAT = Chat("telegram", str(GROUP), rationed=True)
STATUSES = {400: "Bad Request: ODD", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found", 409: "Conflict"}
STATUSES |= {429: "Too Many Requests", 500: f"no route to /bot{TOKEN}/"}
BODIES = [(status, f"<html>/bot{TOKEN}</html>") for status in (200, 301, 400, 401, 403, 404, 502)]
BODIES += [(200, text) for text in ("", '{"ok": true, "resu', "[]", '{"ok": true}', '{"ok": false}')]
BODIES += [(400, '{"ok": false, "description": 5}'), (400, '{"ok": false, "parameters": [1]}')]
BODIES += [(400, '{"ok": false, "parameters": {"migrate_to_chat_id": "x"}}')]
SHAPES = [None, 5, "x", {}, [5], [{}], [{"update_id": "x"}], BOT | {"username": None}]
SHAPES += [{"message_id": "x", "date": 1, "chat": {"id": 1, "type": "group"}}]


def odd_answers():
    yield from (ApiError(status, text) for status, text in STATUSES.items())
    yield from (ApiError(429, "Too Many Requests", retry_after=wait) for wait in (10**9, 10**30, -5, "soon"))
    yield from (web.Response(status=status, text=text) for status, text in BODIES)
    yield from (web.json_response({"ok": True, "result": shape}) for shape in SHAPES)
    yield "dropped"


def causes(logs):
    assert "not-for-the-log" not in json.dumps(logs, default=str)
    return " ".join(entry.get("cause", "") for entry in logs)


async def test_sending_editing_and_deleting_fail_only_as_undelivered(telegram):
    platform, fake = telegram.platform, telegram.fake
    fake.limits, fake.check, _chat = False, False, fake.chat(GROUP)
    text, picture = Message("a"), Message("b", picture=File("b.png", b"png"))
    handle = await platform.send(CHAT, text, "")
    sends = [lambda: platform.send(CHAT, text, ""), lambda: platform.send(CHAT, picture, "")]
    others = [lambda: platform.edit(CHAT, handle, text), lambda: platform.edit(CHAT, handle, picture)]
    for call in (*sends, *others, lambda: platform.delete(CHAT, handle)):
        for odd in odd_answers():
            fake.fault = lambda method, fields, odd=odd: odd if method[:3] != "get" else None
            try:
                await call()
            except Undelivered as failure:
                assert str(failure) and "not-for-the-log" not in str(failure)
                assert isinstance(failure, Unsure) or isinstance(odd, ApiError)
                assert not isinstance(failure, ChatGone) or odd.status == 403
                assert not isinstance(failure, Wait) or 1 <= failure.seconds <= 300
            else:
                assert call not in sends and json.loads(odd.text)["ok"]


async def test_the_poller_and_the_answers_to_presses_outlive_each_odd_answer(telegram, logs):
    await telegram.start("kniffel")
    fake, board = telegram.fake, telegram.board()
    for method in ("getUpdates", "answerCallbackQuery", "getChatMember"):
        for odd in odd_answers():
            faults, logged = [odd], len(logs)
            fake.fault = lambda name, _, faults=faults, method=method: (
                faults.pop() if name == method and faults else None
            )
            telegram.clock.now += 20
            if method == "answerCallbackQuery":
                fake.press("Ivo", board.source, board.payload("Roll"))
            else:
                fake.type("Ivo", GROUP, "/stop" if method == "getChatMember" else "chatter")
            await eventually(lambda faults=faults: not faults)
            await fake.until_confirmed(fake.type("Ivo", GROUP, "chatter"))
            # Nothing reads the result of an answer to a press.
            if method != "answerCallbackQuery" or isinstance(odd, ApiError):
                await eventually(lambda logged=logged: causes(logs[logged:]).strip())
    await telegram.say("Ann", "/roll")
    assert await telegram.log() == ["roll"] and not telegram.task.done()
    assert "Unauthorized" in causes(logs) and "status 403" in causes(logs)


@pytest.mark.parametrize(
    "method", ["getMe", "deleteWebhook", "setMyCommands", "setWebhook", "getWebhookInfo"]
)
async def test_the_start_outlives_odd_answers(services, logs, method):
    """They come one after another, and those that seem to succeed come last."""
    fake = await FakeTelegram(services.clock).start()
    faults = list(odd_answers())
    if method in ("setMyCommands", "setWebhook"):
        del faults[-1 - len(SHAPES) : -1]

    def fault(name, fields):
        if name == "getUpdates" and faults and method == "deleteWebhook":
            return ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        return faults.pop(0) if name == method and faults else None

    fake.fault, settings = fault, {}
    if method in ("setWebhook", "getWebhookInfo"):
        settings = {"telegram_webhook_url": "https://bot.example/hook", "telegram_webhook_secret": "s"}
    async with TelegramStage.running(services, fake, http_port=free_port(), **settings) as telegram:
        await eventually(lambda: not faults)
        services.clock.now += 20
        telegram.end_the_poll()
        await eventually(lambda: not services.outages.ongoing() and bool(fake.webhook) == bool(settings))
        assert not telegram.task.done() and "Unauthorized" in causes(logs)
    await fake.stop()


async def test_only_a_token_that_stays_wrong_ends_the_bot(telegram):
    refusals = []
    telegram.fake.fault = lambda method, fields: refusals.append(method) or ApiError(401, "Unauthorized")
    telegram.end_the_poll()
    with pytest.raises(HostError, match="does not accept TELEGRAM_TOKEN"):
        await asyncio.wait_for(telegram.task, 20)
    assert len(refusals) == 4


async def test_a_delayed_answer_is_unsure(telegram, monkeypatch):
    monkeypatch.setattr("bot.adapters.telegram.adapter._SEND_WITHIN", 0.05)
    telegram.fake.fault = lambda method, fields: asyncio.Future() if method == "sendMessage" else None
    with pytest.raises(Unsure, match="Timed out"):
        await telegram.platform.send(CHAT, Message("a"), "")
