"""Whatever goes wrong in a call to Discord, in our terms."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from bot.adapters.discord.traffic import TOO_MANY_EDITS
from bot.delivery.platform import Blocked, ChatGone, MessageGone, Rejected, Undelivered, Unsure, Wait
from bot.host.logs import without_tokens

# Unknown message, webhook and interaction; a token that has run out; an archived thread.
_POST_ANEW = (10008, 10015, 10062, 50027, 50083, TOO_MANY_EDITS)
# Unknown channel, guild and user; closed DMs; no guild in common.
_GONE = (10003, 10004, 10013, 50007, 50278)
# A missing permission; a server whose uploads Discord has limited.
TEXT_ONLY = (50013, 400001)
MISSING_ACCESS, _THREAD_LOCKED, _ANSWERED, _DMS_TOO_FAST = 50001, 160005, 40060, 40003


class AnsweredAlready(Rejected):
    """By another process with the same shard."""


def cause_of(error: BaseException) -> str:
    """A few words that are safe to log."""
    if isinstance(error, discord.RateLimited):
        return f"status 429, too many requests: wait {error.retry_after:.0f} s"
    if isinstance(error, discord.HTTPException):
        # Without a code, the text may be a whole web page.
        text = f"status {error.status}" + (f", code {error.code}: {error.text}" if error.code else "")
    elif isinstance(error, discord.ConnectionClosed):
        text = f"the gateway closed with code {error.code}"
    elif isinstance(error, TimeoutError):
        text = "no answer in time"
    elif isinstance(error, aiohttp.ClientError | OSError):
        text = f"{type(error).__name__}: {error}"
    else:
        text = f"an answer that cannot be read, {type(error).__name__}: {error}"
    return without_tokens(text)[:200]


def _undelivered(error: Exception) -> Undelivered:
    if isinstance(error, discord.RateLimited):
        return Wait(error.retry_after)
    cause = cause_of(error)
    if not isinstance(error, discord.HTTPException):
        return Unsure(cause)
    if error.code in _POST_ANEW:
        return MessageGone(cause)
    if error.code == _ANSWERED:
        return AnsweredAlready(cause)
    if error.code in _GONE:
        return ChatGone(cause)
    if error.status == 429 or error.code == _DMS_TOO_FAST:
        return Wait(60)
    if error.code == _THREAD_LOCKED or (error.status == 403 and error.code):
        return Blocked(cause)
    # Such a refusal without one of Discord's codes says nothing about the message, and may be a proxy's.
    aimless = error.status in (401, 403, 404, 408) and not error.code
    return Unsure(cause) if aimless or not 400 <= error.status < 500 else Rejected(cause)


@asynccontextmanager
async def calling(seconds: float) -> AsyncIterator[None]:
    """Gives a call a deadline, since the library has none, and lets only `Undelivered` out."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except Undelivered:
        raise
    except Exception as error:
        # The library reads answers unchecked, so one of the wrong shape can raise anything.
        raise _undelivered(error) from None
