"""A message whose picture has not been drawn yet."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec

from bot.chat import Button, File, Keys, Message
from bot.payload import Payload
from bot.screens.easel import EASEL
from render.scene import Picture


def button(
    label: str,
    command: str,
    text: str = "",
    table: str = "",
    style: Literal["plain", "primary", "chosen", "danger"] = "plain",
) -> Button:
    return Button(label, str(Payload(command, text, table)), style)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


@dataclass(frozen=True)
class Screen:
    title: str
    text: str
    keys: Sequence[Keys] = ()
    picture: Picture | None = None

    def unpainted(self) -> Message:
        keys = tuple(group for group in self.keys if group.buttons)
        return Message(self.text, self.title, keys, twin=self.picture.twin if self.picture else "")

    async def painted(self) -> Message:
        picture = self.picture and File("board.png", await EASEL.draw(self.picture.draw))
        return msgspec.structs.replace(self.unpainted(), picture=picture)

    def digest(self, *circumstances: object) -> str:
        """Equal for screens that look the same, given that a twin says all that its picture shows."""
        return hashlib.blake2b(
            msgspec.json.encode((self.unpainted(), circumstances)), digest_size=8
        ).hexdigest()
