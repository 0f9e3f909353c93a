"""What a write to a table leaves to be done outside its bucket. Each effect is safe to repeat.

The tags and field names are stored.
"""

from typing import Literal

from msgspec import Struct

from bot.chat import Chat
from bot.table.news import SeatNews


class _Effect(Struct, frozen=True, omit_defaults=True, tag=True): ...


class ShowBoard(_Effect, frozen=True, tag="ShowBoard"):
    chat: Chat
    anew: bool = False


class ShowPanel(_Effect, frozen=True, tag="ShowPanel"):
    seat: int
    chat: Chat
    ephemeral: bool = False


class Announce(_Effect, frozen=True, tag="Announce"):
    """A message about the table that must arrive. It is worded when it is sent."""

    chat: Chat
    news: Literal["notice", "reminder", "result", "warning", "paused", "applicant"]
    # Only format 1 announced turns, for these seats.
    seats: tuple[int, ...] = ()


class TellSeatNews(_Effect, frozen=True, tag="TellSeatNews"):
    chat: Chat
    news: SeatNews


class TellRematch(_Effect, frozen=True, tag="TellRematch"):
    """Notes this table as the rematch of an earlier one, and tells that one's other players."""

    earlier: str
    person: str
    replaces: str


class CallPlayers(_Effect, frozen=True, tag="CallPlayers"):
    """Tells them that the game waits, each where they want to be told."""

    seats: tuple[int, ...]


class TellResult(_Effect, frozen=True, tag="TellResult"):
    """Sends the result to the private chat of a player who has been away, if their notices go there."""

    seat: int


class UpdatePersonList(_Effect, frozen=True, tag="Enlist"):
    """Brings a person's list of tables in line with this table."""

    person: str


class UpdateChatList(_Effect, frozen=True, tag="Relist"):
    """Brings a chat's list of tables in line with this table."""

    chat: Chat


class TellFinished(_Effect, frozen=True, tag="Count"):
    """Tells one listener that the game has been played to its end."""

    listener: str = "ratings"


Effect = (
    ShowBoard
    | ShowPanel
    | Announce
    | TellSeatNews
    | TellRematch
    | CallPlayers
    | TellResult
    | UpdatePersonList
    | UpdateChatList
    | TellFinished
)


class Batch(Struct, array_like=True, frozen=True):
    """The effects of one write."""

    id: str
    effects: list[Effect]
    # If some have failed: the positions of the others, and how often the batch was tried.
    done: frozenset[int] = frozenset()
    tries: int = 0
