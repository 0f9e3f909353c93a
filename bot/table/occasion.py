"""What a table is for, if it is no ordinary game. Its seats are then fixed. The tags and field names are stored."""

from msgspec import Struct


class _Occasion(Struct, frozen=True, omit_defaults=True, tag_field="kind"): ...


class Lesson(_Occasion, frozen=True, tag="lesson"):
    step: int = 0


class Daily(_Occasion, frozen=True, tag="daily"):
    # As YYYY-MM-DD.
    date: str


class Round(_Occasion, frozen=True, tag="round"):
    """One of the tables of a tournament's round."""

    tournament: str
    number: int
    # The room whose leaderboard and rights are the table's, wherever it stands.
    room: str


Occasion = Lesson | Daily | Round
