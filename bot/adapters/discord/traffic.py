"""Every HTTP call to Discord passes here, before the library reads its answer.

The library sleeps through a 429 of any length, and a call that is cancelled during a global one blocks all later
calls for good. So it gets to see only short 429s of a single route. The others leave the call as exceptions.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord
import msgspec

from bot.host import metrics
from bot.host.clock import HOUR

TOO_MANY_EDITS = 30046
# The longest wait inside a call, which covers a channel's edit bucket. A longer one is the caller's to plan.
_SHORT_WAIT = 6
_UNSTATED_WAIT, _OVERDUE_AFTER = 5, 5


class _TooMany(msgspec.Struct):
    retry_after: float
    code: int = 0
    everywhere: bool = msgspec.field(default=False, name="global")


def _seconds(text: str | float | None, default: float) -> float:
    """No answer silences the bot for more than an hour."""
    with suppress(ValueError):
        if text is not None and float(text) >= 0:
            return min(float(text), HOUR)
    return default


async def _wait_until(moment: float) -> None:
    if (wait := moment - time.monotonic()) > _SHORT_WAIT:
        raise discord.RateLimited(wait)
    if wait > 0:
        await asyncio.sleep(wait)


class Bucket:
    """One route's limit. Only a call that finds it empty waits."""

    def __init__(self) -> None:
        self.remaining, self._refills_at = 0, 0.0

    def in_force(self) -> bool:
        return self._refills_at > time.monotonic()

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        self.remaining = int(_seconds(response.headers.get("X-RateLimit-Remaining"), 0))
        self._refills_at = time.monotonic() + _seconds(response.headers.get("X-RateLimit-Reset-After"), 0)

    async def __aenter__(self) -> None:
        while self.remaining <= 0 and self.in_force():
            await _wait_until(self._refills_at)
        self.remaining -= 1

    async def __aexit__(self, *_: object) -> None:
        pass


class Traffic:
    def __init__(self, on_trouble: Callable[[str], None] = lambda cause: None) -> None:
        """`on_trouble` hears of whatever may mean that Discord is out of reach."""
        self._on_trouble, self._barred_until = on_trouble, 0.0
        # How far Discord's clock is ahead of the monotonic one, at least, by its last answers.
        self._leads: deque[float] = deque(maxlen=3)
        self._heard_at = 0.0
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.append(self._after)
        self.trace.on_request_exception.append(self._failed)

    def age(self, snowflake: int) -> float:
        """How old an id is at least, by Discord's own clock. That of this machine may be wrong."""
        if not self._leads or time.monotonic() - self._heard_at > 6 * HOUR:
            return 0
        return time.monotonic() + min(self._leads) - discord.utils.snowflake_time(snowflake).timestamp()

    async def _before(
        self, _: aiohttp.ClientSession, call: SimpleNamespace, start: aiohttp.TraceRequestStartParams
    ) -> None:
        # Interactions and their webhooks are outside the global limit.
        if "api" in start.url.parts and not {"interactions", "webhooks"} & set(start.url.parts):
            await _wait_until(self._barred_until)
        call.overdue = asyncio.get_running_loop().call_later(
            _OVERDUE_AFTER, self._on_trouble, f"no answer within {_OVERDUE_AFTER} s"
        )

    async def _failed(
        self, _: aiohttp.ClientSession, call: SimpleNamespace, end: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if overdue := getattr(call, "overdue", None):
            overdue.cancel()
        if isinstance(end.exception, aiohttp.ClientError | OSError):
            self._on_trouble(type(end.exception).__name__)

    async def _after(
        self, _: aiohttp.ClientSession, call: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        call.overdue.cancel()
        response, status = end.response, end.response.status
        if status == 429:
            await self._limited(response)
        elif status == 401 or status >= 500:
            self._on_trouble(f"status {status}")
        elif response.content_type == "application/json":
            with suppress(ValueError):
                sent = parsedate_to_datetime(response.headers.get("Date", "")).timestamp()
                self._heard_at = time.monotonic()
                self._leads.append(sent - self._heard_at)
        elif status not in (101, 204):
            self._on_trouble(f"status {status} with {response.content_type}")

    async def _limited(self, response: aiohttp.ClientResponse) -> None:
        try:
            # Without `Via` the answer is Cloudflare's, which bars this machine from every route.
            limit = msgspec.json.decode(await response.read(), type=_TooMany)
            limit.everywhere |= "Via" not in response.headers
        except msgspec.DecodeError:
            limit = _TooMany(_seconds(response.headers.get("Retry-After"), _UNSTATED_WAIT), everywhere=True)
        if limit.code == TOO_MANY_EDITS:
            raise discord.HTTPException(response, {"code": limit.code, "message": "too many edits"})
        wait = _seconds(limit.retry_after, _UNSTATED_WAIT)
        if limit.everywhere:
            self._barred_until = max(self._barred_until, time.monotonic() + wait)
        if limit.everywhere or limit.retry_after > _SHORT_WAIT:
            self._on_trouble(
                f"status 429 for {'all calls' if limit.everywhere else 'one route'}, for {wait:.0f} s"
            )
            raise discord.RateLimited(wait)
        # The courier counts the waits that reach it.
        metrics.RATE_LIMITED.labels("discord").inc()
