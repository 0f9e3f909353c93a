"""What the bot and its adapters say to each other, in no platform's terms."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct


class Chat(Struct, frozen=True, omit_defaults=True):
    """Where tables stand. The topics of one room share its settings and its rate limit."""

    platform: str
    id: str
    topic: str = ""
    private: bool = False
    # Messages are scarce here, so that a half-made choice is not worth one.
    rationed: bool = False

    @property
    def room(self) -> str:
        return f"{self.platform}:{self.id}"


class Button(Struct, frozen=True, omit_defaults=True):
    label: str
    action: str = ""
    style: Literal["plain", "primary", "chosen", "danger"] = "plain"
    url: str = ""
    # It only keeps its place in the layout. Where it can be pressed all the same, the press says why not.
    disabled: bool = False


class Keys(Struct, frozen=True, omit_defaults=True):
    """Buttons that belong together. With a prompt, a platform that is short of rows may fold them into a list."""

    buttons: tuple[Button, ...]
    per_row: int = 3
    prompt: str = ""


class File(Struct, frozen=True):
    name: str
    data: bytes


class Mention(Struct, frozen=True):
    person: str
    name: str


class Message(Struct, frozen=True, omit_defaults=True):
    """All of its texts are plain: an adapter escapes them, and pings only `mentions`."""

    text: str = ""
    title: str = ""
    keys: tuple[Keys, ...] = ()
    picture: File | None = None
    twin: str = ""
    file: File | None = None
    # Said in place of the file, where files may not be attached.
    unattached: str = ""
    mentions: tuple[Mention, ...] = ()
    loud: bool = False
    # The typed message that this one answers.
    reply_to: str = ""
    # A request's `reach`, for a message that only its sender is to see.
    only: str = ""


async def _no_admin() -> bool:
    return False


@dataclass(frozen=True)
class Request:
    """A typed command or a press."""

    id: str
    chat: Chat
    person: str
    name: str
    command: str
    text: str = ""
    # The table that a button names, or whose board a command replies to.
    table: str = ""
    decision: int = 0
    pressed: bool = False
    # When it was sent, on our clock. Zero means just now.
    sent_at: float = 0
    # The message whose button was pressed.
    handle: str = ""
    # The seat whose panel holds the pressed button.
    panel_of: int | None = None
    locale: str = ""
    chat_title: str = ""
    # A chat whose settings a new one starts with, such as a thread's channel.
    parent: Chat | None = None
    # The sender's private chat, if the bot may write there first.
    direct: Chat | None = None
    # Set where the platform can show a message in this chat to the sender alone.
    reach: str = ""
    can_branch: bool = False
    # The ids by which a host may have allowed this chat, beside its own.
    within: tuple[str, ...] = ()
    is_admin: Callable[[], Awaitable[bool]] = _no_admin


@dataclass(frozen=True)
class Answer:
    """The short answer to a request.

    `done` repeats what the board will show anyway; `note` and `refused` are for the sender; so is
    `secret`, which nobody else may see; `public` is for the whole chat.
    """

    tone: Literal["done", "note", "refused", "secret", "public"]
    text: str = ""
    # More than a sentence: a menu, a page, a file.
    message: Message | None = None
    # The message takes the place of the one whose button was pressed.
    in_place: bool = False
    # The text is a question, and this button says yes.
    confirm: Button | None = None
    decline: Button | None = None
    # The chat in which the sender's panel opens, and the table that it is for.
    panel: Chat | None = None
    table: str = ""
    # The update had been counted before.
    repeat: bool = False
    # Set by the dispatcher: the sender's language, and the chat under the id that it is stored by.
    language: str = "en"
    chat: Chat | None = None
