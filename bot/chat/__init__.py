"""What adapters and the bot say to each other."""

from bot.chat.messages import (
    Answer,
    Button,
    Chat,
    File,
    Keys,
    Mention,
    Message,
    Place,
    Press,
    Request,
    Sender,
    Style,
)

__all__ = [
    "Answer",
    "Button",
    "Chat",
    "File",
    "Keys",
    "Mention",
    "Message",
    "Place",
    "Press",
    "Request",
    "Sender",
    "Style",
]
