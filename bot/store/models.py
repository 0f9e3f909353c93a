"""What is stored about rooms and people."""

from msgspec import Struct, field

from bot.chat import Chat
from bot.store.documents import Document
from bot.table.availability import Habits

WHOLE_ROOM = "*"


class Listing(Struct, omit_defaults=True):
    table: str
    opened_at: float
    topic: str = ""


class Link(Struct, frozen=True):
    """Both rooms hold one. It counts only while they agree."""

    id: str
    here: Chat
    there: Chat


class Room(Document):
    kind = "room"
    language: str = ""
    zone: str = ""
    title: str = ""
    text_only: bool = False
    animations: bool = True
    tables: list[Listing] = []
    # The last table to end, by topic.
    last: dict[str, str] = {}
    # Topics that the bot cannot reach, or WHOLE_ROOM.
    gone: list[str] = []
    # A room keeps its first id for good. If the platform gave it another, the old and the new point at each other.
    moved_to: str = ""
    moved_from: str = ""
    link: Link | None = None
    # For a thread that a lobby moved to: the room whose leaderboard it shares.
    counts_in: str = ""

    def topic_of(self, table: str) -> str:
        places = [*((entry.topic, entry.table) for entry in self.tables), *self.last.items()]
        return min((topic for topic, id in places if id == table), default="")

    def unreachable(self, chat: Chat) -> bool:
        return WHOLE_ROOM in self.gone or chat.topic in self.gone


class Profile(Document):
    kind = "profile"
    language: str = ""
    text_only: bool = False
    habits: Habits = field(default_factory=Habits)
    # Their private chat, once they have opened it.
    direct: Chat | None = None
    panels_in_group: bool = False


class PersonIndex(Document):
    """Everywhere that a person's name is stored, so that it can be listed and erased without a scan."""

    kind = "holdings"
    playing: list[str] = []
    # Tables left or ended, with the time at which they are deleted, or zero while they run.
    past: dict[str, float] = {}
    ledgers: list[str] = []
