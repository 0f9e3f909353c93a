"""What a table is for, if it is no ordinary game. Its seats are then fixed. The tags and field names are stored."""

from datetime import date
from typing import Literal

from msgspec import Raw, Struct

from bot.host.days import LAST_ZONE, end_of

_NO_STATE = Raw(b"null")


class _Occasion(Struct, frozen=True, omit_defaults=True, tag_field="kind"): ...


class Lesson(_Occasion, frozen=True, tag="lesson"):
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


class Daily(_Occasion, frozen=True, tag="daily"):
    # As YYYY-MM-DD.
    date: str

    @property
    def over_at(self) -> float:
        """When its date has ended in every time zone."""
        return end_of(date.fromisoformat(self.date), LAST_ZONE)


class Round(_Occasion, frozen=True, tag="round"):
    """One of the tables of a tournament's round."""

    tournament: str
    number: int
    # The room whose leaderboard and rights are the table's, wherever it stands.
    room: str


Occasion = Lesson | Daily | Round
