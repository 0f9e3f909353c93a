"""What the bot and its adapters say to each other, in no platform's terms."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

Style = Literal["plain", "primary", "chosen", "danger"]


class Chat(Struct, frozen=True, omit_defaults=True):
    """Where tables stand. The topics of one room share its settings and its rate limit."""

    platform: str
    id: str
    topic: str = ""
    private: bool = False
    # Messages are scarce here and everyone sees them, as in a Telegram group.
    rationed: bool = False

    @property
    def room(self) -> str:
        return f"{self.platform}:{self.id}"


class Button(Struct, frozen=True, omit_defaults=True):
    label: str
    action: str = ""
    style: Style = "plain"
    url: str = ""
    # It only keeps its place in the layout. Where it can be pressed all the same, the press says why not.
    disabled: bool = False
    # The address opens inside the platform's app, which tells the page who is there.
    app: bool = False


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
    # A request's `ephemeral_token`, for a message that only its sender is to see.
    only: str = ""


async def _no() -> bool:
    return False


@dataclass(frozen=True)
class Sender:
    person: str
    name: str
    locale: str = ""
    # Their private chat, if the bot may write there first.
    direct: Chat | None = None
    is_admin: Callable[[], Awaitable[bool]] = _no
    # As an admin, they have rights in this channel, but not in the whole server.
    channel_only: bool = False
    # An admin who writes in the chat's name. `person` then stands for the chat.
    anonymous: bool = False
    # Whether they are an admin whom the chat does not know as one.
    is_hidden: Callable[[], Awaitable[bool]] = _no


@dataclass(frozen=True)
class Place:
    """What the platform tells about a request's chat."""

    title: str = ""
    # A chat whose settings a new one starts with, such as a thread's channel.
    parent: Chat | None = None
    can_branch: bool = False
    # The ids by which a host may have allowed this chat, beside its own.
    within: tuple[str, ...] = ()
    # The server that the chat is a channel or thread of, as `PLATFORM:ID`.
    server: str = ""
    # Games could also be opened in other channels or topics.
    one_of_several: bool = False


@dataclass(frozen=True)
class Press:
    # The message whose button was pressed.
    handle: str = ""
    decision: int = 0
    # The seat whose panel holds the button.
    panel_of: int | None = None
    # Its short answer is a pop-up, which can have no buttons.
    popup: bool = False
    # It was made on the touch table, where there are no messages and no panels.
    on_page: bool = False


@dataclass(frozen=True)
class Request:
    """A typed command, or with `press`, a button's."""

    id: str
    chat: Chat
    sender: Sender
    command: str
    text: str = ""
    # The table that a button names, or whose board a command replies to.
    table: str = ""
    press: Press | None = None
    # When it was sent, on our clock. Zero means just now.
    sent_at: float = 0
    place: Place = field(default_factory=Place)
    # Lets the bot write a message in this chat that only the sender sees, where the platform has such.
    ephemeral_token: str = ""
    # The person whom a typed command points at: picked on Discord, or replied to or mentioned on Telegram.
    about: Mention | None = None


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
    # The message whose button was pressed is replaced by `message`, or goes.
    in_place: bool = False
    dismiss: bool = False
    # The text is a question, and these buttons say yes and no.
    confirm: Button | None = None
    decline: Button | None = None
    # The chat in which the sender's panel opens.
    panel: Chat | None = None
    # Sends the sender to their private chat, by a link that starts with this.
    jump: str = ""
    # The table that the sender has sat down at, if the request named another.
    opened: str = ""
    # The update had been counted before.
    repeat: bool = False
    # Set by the dispatcher.
    language: str = "en"
