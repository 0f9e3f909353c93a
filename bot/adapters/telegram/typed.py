"""Which messages hold a command that their sender has just typed."""

import re
from typing import Any

# A message with any of these is somebody else's words, a machine's, or from a chat in which we cannot answer.
_NOT_TYPED = (
    "forward_origin",
    "is_automatic_forward",
    "via_bot",
    # Scheduled messages, and a business account's greetings and away messages.
    "is_from_offline",
    "edit_date",
    "business_connection_id",
    "sender_business_bot",
    "guest_query_id",
    "guest_bot_caller_user",
    "guest_bot_caller_chat",
    "direct_messages_topic",
    "suggested_post_info",
    "is_paid_post",
)
# A command that is set like this is talked about, and not given.
_QUOTING = ("code", "pre", "blockquote", "expandable_blockquote", "strikethrough", "text_link")

COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)


def just_typed(message: dict[str, Any]) -> bool:
    # Until a scheduled message is really sent, its number is zero.
    return bool(message["message_id"]) and not any(message.get(field) for field in _NOT_TYPED)


def opens_with_a_quote(message: dict[str, Any]) -> bool:
    text = message.get("text") or ""
    start = len(text) - len(text.lstrip())
    return any(
        entity["type"] in _QUOTING and entity["offset"] <= start < entity["offset"] + entity["length"]
        for entity in message.get("entities", ())
    )
