"""What people are told about the seats of a table. It waits in outboxes, so the field names are stored."""

from typing import Literal

from msgspec import Struct

What = Literal[
    "kicked",
    "handed-over",
    "declined",
    "seat-gone",
    "new-host",
    "guest-came",
    "gave-way",
    "stop-wanted",
    "rematch",
    "rematch-wanted",
]


class Addressee(Struct, frozen=True, array_like=True):
    person: str
    name: str
    # It is outside their quiet hours.
    awake: bool


class SeatNews(Struct, frozen=True, omit_defaults=True):
    what: What
    # Each hears it in the chat where they sat down.
    to: tuple[Addressee, ...]
    # Whom it is about, and who else has a part in it.
    name: str = ""
    other: str = ""
    # Every other chat of the table hears it too.
    public: bool = False
