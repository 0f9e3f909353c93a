"""What a table is for, if it is no ordinary game. The tags and field names are stored."""

from datetime import date
from typing import ClassVar, Literal

from msgspec import Raw, Struct

from bot.host.days import LAST_ZONE, end_of

_NO_STATE = Raw(b"null")


class Traits(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    """How a table behaves. These values are an ordinary game's, and each occasion changes some."""

    # Nobody can join, take over a seat, be invited or be kicked, and it takes up no room in a chat.
    fixed_seats: ClassVar[bool] = False
    # It is one person's own: it stands in no chat, calls nobody, and counts in no leaderboard.
    solitary: ClassVar[bool] = False
    # Others play the same dice, so nothing about it is public, and nothing plays for its player.
    shared_luck: ClassVar[bool] = False
    # Its result is needed: its players cannot stop it, and stand-ins play it to the end.
    played_out: ClassVar[bool] = False
    # An organiser sets its pace, and it begins without its players.
    organised: ClassVar[bool] = False


ORDINARY = Traits()


class Lesson(Traits, frozen=True, tag="lesson"):
    fixed_seats = solitary = True

    # The table from which the learner came.
    origin: str = ""
    step: int = 0
    # The step's move is made, and the lesson waits to be told to go on.
    pause: Literal["", "done", "missed"] = ""
    # The state in which the learner's turn began, and their moves since.
    start: Raw = _NO_STATE
    made: tuple[str, ...] = ()
    # How many of the step's dice were used by then, and by now.
    thrown_before: int = 0
    thrown: int = 0


class Daily(Traits, frozen=True, tag="daily"):
    fixed_seats = solitary = shared_luck = True

    # As YYYY-MM-DD.
    date: str

    @property
    def over_at(self) -> float:
        """When its date has ended in every time zone."""
        return end_of(date.fromisoformat(self.date), LAST_ZONE)


class Round(Traits, frozen=True, tag="round"):
    """One of the tables of a tournament's round."""

    fixed_seats = played_out = organised = True

    tournament: str
    number: int
    # The room whose leaderboard and rights are the table's, wherever it stands.
    room: str


Occasion = Lesson | Daily | Round
