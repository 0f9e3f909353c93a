"""What can wait in an outbox. Only `Letter` and `Reply` carry their message; all else is drawn when it is sent.

The tags and field names are stored.
"""

import hashlib
import secrets

from msgspec import Struct, field

from bot.chat import Chat, Message
from bot.table.news import SeatNews


def digest(text: str) -> str:
    """Stands for a person or a room in a name that outlives their data."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def board_place(table: str, chat: Chat) -> str:
    return f"{table}:{chat.topic}"


def panel_place(table: str, seat: int) -> str:
    return f"{table}:panel{seat}"


class _Outgoing(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    chat: Chat
    at: float
    nonce: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def name(self) -> str:
        """In an outbox, an item replaces any other of the same name."""
        return f"{self.kind}:{self.chat.topic}:{self.nonce}"


class _OnBoard(_Outgoing, frozen=True):
    table: str

    @property
    def place(self) -> str:
        """Names the message that shows the table."""
        return board_place(self.table, self.chat)

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.place}"


class Board(_OnBoard, frozen=True, tag="board"):
    anew: bool = False

    @property
    def name(self) -> str:
        return f"anew:{self.place}" if self.anew else self.place


class Result(_OnBoard, frozen=True, tag="result"): ...


class StrayBoard(_OnBoard, frozen=True, tag="stray"):
    """Somebody pressed on a copy of the board that we had lost track of."""

    handle: str


class KeptThrow(_Outgoing, frozen=True, tag="kept"):
    """An old board that stays for its picture, and is to lose its buttons."""

    handle: str


class Panel(_Outgoing, frozen=True, tag="panel"):
    table: str
    seat: int
    ephemeral: bool = False

    @property
    def place(self) -> str:
        return panel_place(self.table, self.seat)

    @property
    def name(self) -> str:
        return self.place


class Notice(_Outgoing, frozen=True, tag="notice"):
    table: str
    seats: tuple[int, ...]


class Reminder(Notice, frozen=True, tag="reminder"): ...


class ResultNotice(_Outgoing, frozen=True, tag="result-notice"):
    """The result, for a player who was not there to see it. It waits for the end of their quiet hours."""

    table: str
    seat: int


class ExpiryWarning(_Outgoing, frozen=True, tag="warning"):
    table: str


class Paused(_Outgoing, frozen=True, tag="paused"):
    table: str


class Applicant(_Outgoing, frozen=True, tag="applicant"):
    table: str


class Seating(_Outgoing, frozen=True, tag="seating"):
    table: str
    news: SeatNews


class Bulletin(_Outgoing, frozen=True, tag="bulletin"):
    """A message that is kept up to date, such as a day's scores or a tournament's standings."""

    source: str
    id: str
    anew: bool = False
    # The message stays as it is drawn now, and is forgotten.
    last: bool = False

    @property
    def place(self) -> str:
        return f"{self.source}:{self.id}:{self.chat.topic}"

    @property
    def name(self) -> str:
        return f"anew:{self.place}" if self.anew else self.place


class Summons(_Outgoing, frozen=True, tag="summons"):
    """Calls these seats' players to their table of a tournament."""

    table: str
    called: tuple[int, ...]
    # It goes on to a new thread off the chat.
    branch: bool = False


class Podium(_Outgoing, frozen=True, tag="podium"):
    tournament: str


class FinalStandings(_Outgoing, frozen=True, tag="final-standings"):
    tournament: str


class Letter(_Outgoing, frozen=True, tag="letter"):
    """A message that must arrive."""

    message: Message


class Reply(_Outgoing, frozen=True, tag="reply"):
    """The answer to a request. It is dropped if too many wait, or after an hour."""

    message: Message
    # The message that it takes the place of.
    handle: str = ""
    # The digest of whoever asked.
    asker: str = ""

    @property
    def name(self) -> str:
        return f"reply:{self.chat.topic}:{self.asker}:{self.nonce}"


News = ExpiryWarning | Paused | Applicant | Seating
Outgoing = (
    Board
    | Result
    | ResultNotice
    | Notice
    | Reminder
    | StrayBoard
    | KeptThrow
    | Panel
    | News
    | Bulletin
    | Summons
    | Podium
    | FinalStandings
    | Letter
    | Reply
)
