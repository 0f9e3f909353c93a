"""What the courier needs of a platform, and the ways in which a platform says no."""

from abc import ABC, abstractmethod
from typing import ClassVar

from aiohttp.web import RouteDef

from bot.chat import Chat, Message, Sender


class Undelivered(Exception):
    """The text is safe to log."""


class Wait(Undelivered):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"retry after {seconds} s")
        self.seconds = seconds


class Unsure(Undelivered):
    """A time-out or a server error: the message may have arrived."""


class Blocked(Undelivered):
    """A missing permission or a locked thread, which somebody may mend."""


class Rejected(Undelivered):
    """The platform does not take this message as it is."""


class MessageGone(Undelivered):
    """The message cannot be edited, so a new one has to take its place."""


class ChatGone(Undelivered):
    def __init__(self, cause: str, *, only_topic: bool = False) -> None:
        super().__init__(cause)
        self.only_topic = only_topic


class Moved(Undelivered):
    def __init__(self, new_id: str) -> None:
        super().__init__("the chat has a new id")
        self.new_id = new_id


def number_in(name: str) -> int:
    """The platform's own id in a person's or a server's name, such as `discord:42`."""
    return int(name.partition(":")[2])


class Platform(ABC):
    name: ClassVar[str]
    # Messages a second, over all chats and processes.
    rate: float | None = None
    # Whether a second send with the same nonce leaves one message.
    resends_safely: ClassVar[bool] = False

    # The age in seconds up to which a message can be deleted.
    deletes_within: ClassVar[float] = float("inf")
    # Where its players reach the touch table, ending in a slash. Empty if they cannot.
    table_address = ""

    def app_address(self, table: str) -> str:
        """For a platform that opens the touch table in its own app, and says there who the player is."""
        return ""

    def launched_by(self, launch_data: str) -> Sender | None:
        """Who it is, if this platform's app has opened the page."""
        return None

    def spacing(self, chat: Chat) -> float:
        """The seconds between two sends or edits in the chat's room."""
        return 0

    @abstractmethod
    async def send(self, chat: Chat, message: Message, nonce: str) -> str:
        """Returns the message's handle. A second try has the same nonce."""

    @abstractmethod
    async def edit(self, chat: Chat, handle: str, message: Message) -> None: ...

    @abstractmethod
    async def delete(self, chat: Chat, handle: str) -> None: ...

    @abstractmethod
    async def remove_buttons(self, chat: Chat, handle: str) -> None: ...

    def start_link(self, start: str) -> str:
        """An address that opens the bot's private chat and asks for something there, if there is one."""
        return ""

    def link(self, chat: Chat, handle: str) -> str:
        """An address that opens the chat at this message, if there is one."""
        return ""

    async def branch(self, chat: Chat, name: str) -> Chat:
        """Opens a thread off the chat. Only called after a request with `can_branch`."""
        raise Rejected("no threads here")

    def threads(self, chat: Chat) -> list[Chat]:
        """The threads off the chat that are in use."""
        return []

    def rooms_of_server(self, chat: Chat) -> dict[str, str]:
        """The channels of the chat's server, each with "", and its threads in use, each with its channel."""
        return {}

    async def members(self, chat: Chat, server: str) -> int:
        """How many the chat has, or the server that it is part of."""
        return 0

    async def is_admin(self, chat: Chat, server: str, person: str) -> bool:
        """For a request that did not come through the chat. False if the platform does not tell."""
        return False

    def routes(self) -> list[RouteDef]:
        """What the platform calls on our HTTP port."""
        return []

    @abstractmethod
    async def run(self) -> None:
        """Takes updates until cancelled, and then finishes those under way."""

    async def close(self) -> None:  # noqa: B027
        """Called last, when nothing more will be sent."""
