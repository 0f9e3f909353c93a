"""What admins decide for a whole Discord server or Telegram group."""

from msgspec import Struct

from bot.chat import Chat
from bot.store.documents import Document

MANAGED_ABOVE = 25


class GamesPlace(Struct, frozen=True):
    """A topic, or a channel with its threads."""

    room: str
    topic: str
    title: str

    def includes(self, chat: Chat, parent: str) -> bool:
        return self.room in (chat.room, parent) and self.topic == chat.topic


class Community(Document):
    """It is owned by a server, or by a room that is in none."""

    kind = "community"
    # None until an admin has said so. The number of members decides meanwhile.
    managed: bool | None = None
    # None until the platform has told.
    members: int | None = None
    recount_at: float = 0
    # The only place where games may be opened, if there is one.
    games_in: GamesPlace | None = None
    # Names by the person's digest. A bar outlasts /forget, but the name does not.
    barred: dict[str, str] = {}
