"""A time to start at, as people type it."""

import re
from datetime import date, datetime, time, timedelta

from bot.texts.dates import read_day
from engines.notation import fold

_CLOCK = re.compile(
    r"(?:^|[ ,]+|(?<=[0-9])t)(?:(?:at|um) )?(?P<hour>[0-9]{1,2})"
    r"(?:[:.](?P<minute>[0-9]{2}) ?(?P<after>am|pm|uhr)?| ?(?P<half>am|pm|uhr))$"
)
_AHEAD = {"": 0, "today": 0, "tonight": 0, "heute": 0, "yesterday": -1, "gestern": -1}
# So that a date which has just passed reads as that, and not as next year's.
_LOOKING_BACK = timedelta(days=30)


def _time(match: re.Match[str]) -> time | None:
    hour, minute, half = int(match["hour"]), int(match["minute"] or 0), match["after"] or match["half"]
    if half in ("am", "pm"):
        hour = hour % 12 + 12 * (half == "pm") if 1 <= hour <= 12 else 24
    return time(hour, minute) if hour < 24 and minute < 60 else None


def _days(text: str, clock: time, now: datetime) -> list[date]:
    today = now.date()
    if text in _AHEAD:
        return [today + timedelta(days=_AHEAD[text])]
    if re.search("[0-9]", text):
        since = today - _LOOKING_BACK
        # For a date just before that, `read_day` also offers the next day.
        return [day for day in read_day(text, since) if day != since + timedelta(days=1)]
    days = read_day(text, today)
    # Only today's own weekday has two readings.
    return [today] if len(days) > 1 and clock > now.time() else days[-1:]


def read_moment(text: str, now: datetime) -> list[datetime]:
    """Each time that `20:00`, `Friday 8pm`, `24.12. 19 Uhr` or `3/4 20:00` may mean. It may have passed."""
    text = " ".join(fold(text).split())
    match = _CLOCK.search(text)
    if match is None or (clock := _time(match)) is None:
        return []
    return [datetime.combine(day, clock, now.tzinfo) for day in _days(text[: match.start()], clock, now)]
