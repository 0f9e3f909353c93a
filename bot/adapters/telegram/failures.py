"""Whatever goes wrong in a call to Telegram, as an `Undelivered`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from telegram import error

from bot.adapters.text import clip
from bot.delivery.platform import Blocked, ChatGone, MessageGone, Moved, Rejected, Undelivered, Unsure, Wait

# Asking too early only earns another 429, while one wild figure could silence a chat for good.
_LONGEST_WAIT = 300
_TOKEN = re.compile(r"\d+(:|%3A)[\w-]{8,}", re.IGNORECASE)
_CANNOT_EDIT = (
    "message to edit not found",
    "message to delete not found",
    "message can't be edited",
    "message media can't be edited",
    "message not found",
    "there is no",
    "message_id_invalid",
)
_NO_TOPIC = ("thread not found", "topic_deleted")
_NO_CHAT = ("chat not found", "peer_id_invalid", "channel_private", "chat was deactivated")
_NO_RIGHT = (
    "not enough rights",
    "no rights",
    "no write access",
    "need administrator rights",
    "topic_closed",
    "chat_write_forbidden",
    "chat_restricted",
    "_forbidden",
)


class TokenRefused(Unsure):
    pass


class Contested(Unsure):
    """Somebody else polls, or has set a webhook."""


class NoAnswer(Unsure):
    pass


class Unchanged(Rejected):
    """The message already is what an edit would make it."""


def _safe(text: str) -> str:
    return clip(_TOKEN.sub("***", text), 200)


def _refusal(cause: str) -> Undelivered:
    if "message is not modified" in cause:
        return Unchanged(cause)
    if any(words in cause for words in _NO_TOPIC + _NO_CHAT):
        return ChatGone(cause, only_topic=any(words in cause for words in _NO_TOPIC))
    if any(words in cause for words in _NO_RIGHT):
        return Blocked(cause)
    return (MessageGone if any(words in cause for words in _CANNOT_EDIT) else Rejected)(cause)


def _translated(failure: error.TelegramError) -> Undelivered:
    cause = _safe(failure.message)
    match failure:
        case error.RetryAfter(retry_after=wait):
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            return Wait(min(max(seconds, 1), _LONGEST_WAIT))
        case error.ChatMigrated():
            return Moved(str(failure.new_chat_id))
        case error.Forbidden():
            return (Blocked if "rights" in cause else ChatGone)(cause)
        case error.BadRequest():
            return _refusal(cause.lower())
        case error.InvalidToken():
            return TokenRefused(cause)
        case error.Conflict():
            return Contested(cause)
        case error.TimedOut():
            return NoAnswer(cause)
    return Unsure(cause)


@contextmanager
def translated_errors() -> Iterator[None]:
    """Around a call, and around reading its result."""
    try:
        yield
    except error.TelegramError as failure:
        raise _translated(failure) from None
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as odd:
        # The library builds its objects without checking what it was given.
        raise Unsure(_safe(f"an answer of the wrong shape: {odd!r}")) from None
