"""What a write to a table leaves to be done elsewhere. Each chore is safe to repeat."""

from typing import Literal

from msgspec import Struct

from bot.chat import Chat
from bot.table.model import Panel


class _Chore(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class ShowBoard(_Chore, frozen=True):
    chat: Chat
    anew: bool = False


class ShowPanel(_Chore, frozen=True):
    seat: int
    chat: Chat


class Announce(_Chore, frozen=True):
    """A message about the table that must arrive. It is worded when it is sent."""

    chat: Chat
    news: Literal["notice", "reminder", "result", "warning", "paused", "applicant"]
    seats: tuple[int, ...] = ()


class Enlist(_Chore, frozen=True):
    """Brings a person's list of tables in line with this table."""

    person: str


class Relist(_Chore, frozen=True):
    """Brings a chat's list of tables in line with this table."""

    chat: Chat


class Count(_Chore, frozen=True):
    """Adds the result to the statistics."""


Chore = ShowBoard | ShowPanel | Announce | Enlist | Relist | Count


def show_panel(seat: int, panel: Panel | None) -> list[Chore]:
    return [ShowPanel(seat, panel.chat)] if panel else []
