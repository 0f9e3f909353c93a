"""A message whose picture has not been drawn yet."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from bot.chat import Button, File, Keys, Message, Style
from bot.chat.payload import Payload
from bot.screens.render_pool import RENDER_POOL
from render.scene import Picture


def button(
    label: str,
    command: str,
    text: str = "",
    table: str = "",
    style: Style = "plain",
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
    # Stands above the text, but is no reason to redraw the message.
    aside: str = ""

    def unpainted(self) -> Message:
        keys = tuple(group for group in self.keys if group.buttons)
        twin = self.picture.twin if self.picture else ""
        return Message(lines(self.aside, self.text), self.title, keys, twin=twin)

    async def painted(self) -> Message:
        picture = self.picture and File("board.png", await RENDER_POOL.draw(self.picture.draw))
        return msgspec.structs.replace(self.unpainted(), picture=picture)

    def digest(self, *circumstances: object) -> str:
        """Equal for screens that differ only in their asides. A twin says all that its picture shows."""
        gist = msgspec.structs.replace(self.unpainted(), text=self.text)
        return hashlib.blake2b(msgspec.json.encode((gist, circumstances)), digest_size=8).hexdigest()
