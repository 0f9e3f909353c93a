"""The daily game's documents. The scores are in `daily_scores`."""

from datetime import date

from msgspec import Struct

from bot.chat import Chat
from bot.host.clock import DAY
from bot.store.daily_scores import MONTH_KEPT
from bot.store.documents import Document, Timed


class DailySeed(Document):
    """Owned by `GAME:DATE`. Whoever asks first writes it, and nothing changes it."""

    kind = "daily-seed"
    # A date lasts 50 hours, from the first time zone to the last.
    life = 4 * DAY
    seed: str = ""
    # Turns a person into the id of their table. Unlike the seed, it is never shown.
    key: str = ""


class Shown(Struct, omit_defaults=True):
    """A chat that has the day's message, and when that was last posted."""

    chat: Chat
    at: float
    # When somebody last asked for it there who could not be answered in private.
    asked_at: float = 0


class Day(Struct, omit_defaults=True):
    date: date
    game: str
    ends_at: float
    shown: list[Shown] = []
    # Its places have got their points, and its messages their last edit.
    closed: bool = False

    def over(self, now: float) -> bool:
        return self.closed or now >= self.ends_at


class League(Timed):
    """Those who compare their scores. It is owned by a room, or by the link between two. Its timer closes a day."""

    kind = "daily-league"
    # The game, or nothing for all in turn. None until somebody chooses.
    pick: str | None = None
    # The last two, oldest first.
    days: list[Day] = []
    played_on: date | None = None

    def day(self, wanted: date) -> Day | None:
        return next((day for day in self.days if day.date == wanted), None)


class Morning(Timed):
    """A room's wish to get the day's message each morning."""

    kind = "daily-morning"
    chat: Chat | None = None
    # Whose private chat it is.
    person: str = ""
    asked_on: date | None = None


class Try(Struct, frozen=True, omit_defaults=True):
    table: str
    game: str
    date: date
    # The end of that date where it was asked for.
    ends_at: float
    # Where it counts, and under which name. A try has one of these for each league.
    league: str = ""
    name: str = ""


class DailyPlayer(Document):
    kind = "daily-player"
    life = MONTH_KEPT + 2 * DAY
    # Those of the last week, oldest first.
    tries: list[Try] = []
    # The leagues that may name them, with the last date on which they played there.
    leagues: dict[str, date] = {}
