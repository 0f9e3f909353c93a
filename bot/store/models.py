"""What is stored about rooms and people."""

from msgspec import Struct, field

from bot.chat import Chat
from bot.host.clock import DAY
from bot.store.documents import Document
from bot.table.availability import Availability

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

    @property
    def owner(self) -> str:
        """The name under which the two chats' leaderboard and daily game are stored."""
        return f"link:{self.id}"


class Room(Document):
    kind = "room"
    language: str = ""
    zone: str = ""
    title: str = ""
    text_only: bool = False
    animations: bool = True
    # Each throw's picture stays as a post of its own.
    throws: bool = False
    tables: list[Listing] = []
    # The last table to end, by topic.
    last: dict[str, str] = {}
    # Topics that the bot cannot reach, or WHOLE_ROOM.
    gone: list[str] = []
    # A room keeps its first id for good. If the platform gave it another, the old and the new point at each other.
    moved_to: str = ""
    moved_from: str = ""
    link: Link | None = None
    # The last codes for a link that were issued or tried here.
    link_codes: list[str] = []
    # On Discord: the server that it is part of, and a thread's channel, whose leaderboard it shares.
    server: str = ""
    parent: str = field(default="", name="counts_in")
    # How many lobbies have moved from here to a thread.
    threads: int = 0

    def community(self, chat: Chat) -> str:
        """The owner of what admins decide for this room's chat: its server, or else the room itself."""
        return self.server or chat.room

    def topic_of(self, table: str) -> str:
        places = [*((entry.topic, entry.table) for entry in self.tables), *self.last.items()]
        return min((topic for topic, id in places if id == table), default="")

    def unreachable(self, chat: Chat) -> bool:
        return WHOLE_ROOM in self.gone or chat.topic in self.gone


class Habits(Availability, frozen=True):
    # The private chat that they have chosen for their notices.
    notices_to: Chat | None = None

    @property
    def availability(self) -> Availability:
        return Availability(self.remind_after, self.quiet, self.zone, self.away_until)


class Profile(Document):
    kind = "profile"
    language: str = ""
    text_only: bool = False
    habits: Habits = field(default_factory=Habits)
    # Their private chat, once they have opened it.
    direct: Chat | None = None
    panels_in_group: bool = False
    notices_in_group: bool = False
    # The table of their newest lesson.
    lesson: str = ""
    # By game: the table at which they met it, which is the only one to offer them its lesson.
    firsts: dict[str, str] = {}

    @property
    def notice_chat(self) -> Chat | None:
        """Their private chat, where that is open and they have not chosen the group."""
        return None if self.notices_in_group else self.habits.notices_to or self.direct


class PersonIndex(Document):
    """Everywhere that a person's name is stored, so that it can be listed and erased without a scan."""

    kind = "holdings"
    playing: list[str] = []
    # Running tables that they have left or applied for, with zero. Ended ones are in the history, but those
    # that format 1 noted here stay until the time at which they are deleted.
    past: dict[str, float] = {}
    ledgers: list[str] = []
    # The servers and groups that have barred them.
    barred_in: list[str] = []


class LinkOffer(Document):
    """Stored under the code that /link gave."""

    kind = "invitation"
    # Long enough to tell an expired code from a wrong one.
    life = DAY
    host: Chat | None = None
    expires: float = 0
    guest: Chat | None = None
    # The updates that used it and answered for it, which may come again after a crash.
    used_by: str = ""
    settled_by: str = ""


class Outage(Struct, array_like=True, frozen=True):
    part: str
    since: float
    until: float


class OutageLog(Document):
    kind = "outages"
    outages: list[Outage] = []
