"""A message whose picture has not been drawn yet."""

import asyncio
import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal, TypeVar

import msgspec

from bot.chat import Button, File, Keys, Message
from bot.payload import Payload
from render.scene import Picture

Result = TypeVar("Result")

# A second thread would draw no more, since they share the interpreter, and would take 17 MB.
_DRAWING = ThreadPoolExecutor(1, "drawing")


async def drawn(work: Callable[[], Result]) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_DRAWING, work)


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
        picture = self.picture and File("board.png", await drawn(self.picture.draw))
        return msgspec.structs.replace(self.unpainted(), picture=picture)

    def digest(self, *circumstances: object) -> str:
        """Equal for screens that look the same, given that a twin says all that its picture shows."""
        return hashlib.blake2b(
            msgspec.json.encode((self.unpainted(), circumstances)), digest_size=8
        ).hexdigest()
