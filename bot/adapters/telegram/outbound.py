"""Our messages in Telegram's terms, and its errors in ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from telegram import MessageEntity, User, error
from telegram.constants import InlineKeyboardMarkupLimit, MessageLimit

from bot.adapters.text import clip, length
from bot.chat import Button, Message
from bot.delivery.platform import Blocked, ChatGone, MessageGone, Moved, Rejected, Unsure, Wait

_STYLES = {
    "plain": {},
    "primary": {"style": "primary"},
    "chosen": {"style": "success"},
    "danger": {"style": "danger"},
}
_CANNOT_EDIT = (
    "message to edit not found",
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


def _inert(text: str) -> str:
    """Telegram finds @names in plain text and pings them. A word joiner stops that, and does not show."""
    return text.replace("@", "@\u2060")


def body(message: Message, *, caption: bool) -> tuple[str, list[MessageEntity]]:
    """Text and entities. There is no parse mode, so nothing that a user wrote can become markup."""
    room = MessageLimit.CAPTION_LENGTH if caption else MessageLimit.MAX_TEXT_LENGTH
    text, entities = "", []

    def add(part: str, before: str, kind: str | None = None, user: User | None = None) -> None:
        nonlocal text
        before = before if text else ""
        if part and (left := room - length(text + before)) > 1:
            part = clip(_inert(part), left)
            if kind:
                entities.append(MessageEntity(kind, length(text + before), length(part), user=user))
            text += before + part

    for mention in message.mentions:
        user = User(int(mention.person.partition(":")[2]), mention.name, is_bot=False)
        add(mention.name, ", ", MessageEntity.TEXT_MENTION, user)
    add(message.title, "\n", MessageEntity.BOLD)
    if not caption:
        add(clip(message.twin, room - 1200), "\n", MessageEntity.PRE)
    add(message.text, "\n")
    return text, entities


def _key(button: Button) -> dict[str, str]:
    if button.url:
        return {"text": button.label, "url": button.url}
    return {"text": button.label, "callback_data": button.action, **_STYLES[button.style]}


def keyboard(message: Message) -> dict[str, Any]:
    """For `api_kwargs`. The library's own classes would take a millisecond to arrive at the same JSON."""
    rows = []
    for group in message.keys:
        width = min(group.per_row, InlineKeyboardMarkupLimit.BUTTONS_PER_ROW)
        rows += [
            list(map(_key, group.buttons[at : at + width])) for at in range(0, len(group.buttons), width)
        ]
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}


def seconds_to_wait(failure: error.TelegramError, unless_told: float = 0) -> float:
    wait = failure.retry_after if isinstance(failure, error.RetryAfter) else unless_told
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except error.RetryAfter as flood:
        raise Wait(seconds_to_wait(flood)) from None
    except error.ChatMigrated as migrated:
        raise Moved(str(migrated.new_chat_id)) from None
    except error.Forbidden as forbidden:
        raise (Blocked if "rights" in forbidden.message else ChatGone)(forbidden.message) from None
    except error.BadRequest as bad:
        cause = bad.message.lower()
        if "message is not modified" in cause:
            return
        if any(words in cause for words in _NO_TOPIC + _NO_CHAT):
            raise ChatGone(cause, only_topic=any(words in cause for words in _NO_TOPIC)) from None
        if any(words in cause for words in _NO_RIGHT):
            raise Blocked(cause) from None
        raise (MessageGone if any(words in cause for words in _CANNOT_EDIT) else Rejected)(cause) from None
    except error.TelegramError as other:
        # Its text may hold the address, and with it the token.
        raise Unsure(type(other).__name__) from None
