"""What Telegram, Discord and Redis may answer in place of what was expected.

Each kind comes with a pattern for its cause in the log. One without is no fault, or is mended by a library's
own second try.
"""

import asyncio

from aiohttp import web

from tests.support import fake_telegram
from tests.support.discord_limits import ApiError, Delay, Raw, html, too_many


def _refusal(status, text, **parameters):
    return lambda: fake_telegram.ApiError(status, text, **parameters)


def _body(status, text):
    return lambda: web.Response(status=status, text=text)


TELEGRAM = {
    "400 image": (_refusal(400, "Bad Request: IMAGE_PROCESS_FAILED"), "image_process_failed"),
    "400 unknown": (_refusal(400, "Bad Request: NEVER_HEARD_OF"), "never_heard_of"),
    "400 no chat": (_refusal(400, "Bad Request: chat not found"), "chat not found"),
    "400 no message": (_refusal(400, "Bad Request: message to edit not found"), "to edit not found"),
    "400 no rights": (_refusal(400, "Bad Request: not enough rights"), "not enough rights"),
    "400 migrated": (_refusal(400, "Bad Request: upgraded", migrate_to_chat_id=-1009), "new id"),
    "401": (_refusal(401, "Unauthorized"), "unauthorized|token was rejected"),
    "403": (_refusal(403, "Forbidden: bot was kicked from the supergroup chat"), "kicked"),
    "404": (_refusal(404, "Not Found"), "not found|does not exist"),
    "409": (_refusal(409, "Conflict: terminated by other getUpdates request"), "terminated"),
    "429 short": (_refusal(429, "Too Many Requests", retry_after=2), "retry after 2"),
    "429 huge": (_refusal(429, "Too Many Requests", retry_after=10**9), "retry after"),
    "500": (_refusal(500, "Internal Server Error"), "internal server error"),
    "502 page": (_body(502, "<html>Bad Gateway</html>"), "status 502"),
    "truncated": (_body(200, '{"ok": true, "resu'), "not the bot api's"),
    "wrong shape": (_body(200, '{"ok": true, "result": [5]}'), "wrong shape"),
    "delay": (lambda: asyncio.sleep(3), None),
    "hang": (lambda: asyncio.sleep(60), "timed out"),
    "dropped before": (lambda: "dropped", "disconnected|clientoserror"),
    "dropped after": (lambda: "lost", "disconnected|clientoserror"),
}

DISCORD = {
    "400 form": (lambda: ApiError(400, 50035), "code 50035"),
    "400 unknown": (lambda: ApiError(400, 999_999), "code 999999"),
    "401": (lambda: ApiError(401), "status 401"),
    "403 no access": (lambda: ApiError(403, 50001), "code 50001"),
    "403 no rights": (lambda: ApiError(403, 50013), "code 50013"),
    "404 no channel": (lambda: ApiError(404, 10003), "code 10003"),
    "404 no message": (lambda: ApiError(404, 10008), "code 10008"),
    "409": (lambda: ApiError(409), "status 409"),
    "429 short": (lambda: too_many(2), "rate limited"),
    "429 global": (lambda: too_many(12, everywhere=True), "429|retry after 12"),
    "429 huge": (lambda: too_many(10**9), "429"),
    "500": (lambda: ApiError(500), "status 500"),
    "502 page": (lambda: html(502), "status 502"),
    "truncated": (lambda: Raw(200, b'{"id": "1", "chan'), "cannot be read"),
    "wrong shape": (lambda: Raw(200, b"[5]"), "cannot be read"),
    "delay": (lambda: Delay(3), None),
    "hang": (lambda: Delay(60), "no answer"),
    "dropped before": (lambda: "dropped", "disconnected|clientoserror"),
    "dropped after": (lambda: "lost", "disconnected|clientoserror"),
}

# Nothing reads the result of these calls, and aiohttp repeats a DELETE whose connection is dropped.
UNNOTICED = {
    "wrong shape": ("answerCallbackQuery", "deleteMessage", "delete channels"),
    "dropped before": ("delete channels",),
    "dropped after": ("delete channels",),
}


def _error(text):
    return lambda run: f"-{text}\r\n".encode()


def _after(answer):
    return lambda run: answer(run())


REDIS = {
    "OOM": (_error("OOM command not allowed when used memory > 'maxmemory'."), "is full|maxmemory"),
    "READONLY": (_error("READONLY You can't write against a read only replica."), "read.only"),
    "LOADING": (_error("LOADING Redis is loading the dataset in memory"), None),
    "NOSCRIPT": (_error("NOSCRIPT No matching script. Please use EVAL."), None),
    "BUSY": (_error("BUSY Redis is busy running a script."), "busy running"),
    "hang before": (lambda run: b"", "no answer in time"),
    "hang after": (_after(lambda answer: b""), "no answer in time"),
    "dropped before": (lambda run: None, None),
    "dropped after": (_after(lambda answer: None), None),
    "truncated": (_after(lambda answer: answer[:-2]), "no answer in time"),
    "garbage": (_after(lambda answer: b"<html>Bad Gateway</html>\r\n"), "protocol error"),
}
