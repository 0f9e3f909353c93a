"""Our messages in Telegram's terms."""

import re

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity, User, WebAppInfo
from telegram.constants import InlineKeyboardMarkupLimit, MessageLimit

from bot.adapters.text import clip, length
from bot.chat import Button, Message
from bot.delivery.platform import number_in

_STYLES = {"plain": None, "primary": "primary", "chosen": "success", "danger": "danger"}
# The signs by which Telegram finds something to tap in plain text. Commands are left out, for our own sentences.
_TAPPABLE = re.compile(
    r"""
      @                                          # a mention
    | \#(?=[\d_·\u200c\u0d80-\u0dff]*[^\W\d_])   # a hashtag
    | \$(?=1?[A-Z])                              # a cashtag
    | :(?=/\u2060?/)                             # an address with its scheme
    | (?<=\S)\.(?=[^\W\d]|\d+\.\d+\.\d)          # a host's name or number
    | \+(?=\d[\d ()-]{6})                        # a phone number
    """,
    re.VERBOSE,
)


def _inert(text: str) -> str:
    """A word joiner after the sign stops that, and does not show."""
    return _TAPPABLE.sub("\\g<0>\u2060", text)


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
        user = User(number_in(mention.person), mention.name, is_bot=False)
        add(mention.name, ", ", MessageEntity.TEXT_MENTION, user)
    add(message.title, "\n", MessageEntity.BOLD)
    if not caption:
        add(clip(message.twin, room - 1200), "\n", MessageEntity.PRE)
    add(message.text, "\n")
    return text, entities


def _key(button: Button) -> InlineKeyboardButton:
    """Telegram has no disabled buttons. A press on one is answered with the reason."""
    if button.app:
        return InlineKeyboardButton(button.label, web_app=WebAppInfo(button.url))
    if button.url:
        return InlineKeyboardButton(button.label, url=button.url)
    return InlineKeyboardButton(button.label, callback_data=button.action, style=_STYLES[button.style])


def keyboard(message: Message) -> InlineKeyboardMarkup | None:
    rows = []
    for group in message.keys:
        width = min(group.per_row, InlineKeyboardMarkupLimit.BUTTONS_PER_ROW)
        rows += [
            list(map(_key, group.buttons[at : at + width])) for at in range(0, len(group.buttons), width)
        ]
    return InlineKeyboardMarkup(rows) if rows else None
