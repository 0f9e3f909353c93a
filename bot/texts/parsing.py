"""Durations, hours, dates and places as people type them. Each reader returns None for anything else."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.host.clock import DAY, HOUR, MINUTE
from engines.notation import Vocabulary, fold, squeeze

_UNITS = Vocabulary(
    {
        1: ("s", "secs", "seconds", "sek", "sekunden"),
        MINUTE: ("m", "mins", "minutes", "minuten"),
        HOUR: ("h", "hrs", "hours", "std", "stunden"),
        DAY: ("d", "days", "t", "tagen"),
        7 * DAY: ("w", "weeks", "wochen"),
    }
)
_SWITCH = Vocabulary(
    {
        True: ("on", "yes", "true", "an", "ein", "ja", "1"),
        False: ("off", "no", "none", "never", "false", "aus", "nein", "nie", "keine", "0"),
    }
)
_AMOUNT = r"\s*([0-9]{1,7}(?:[.,][0-9]{1,2})?)\s*([a-z]+)\.?,?"
_CLOCK = r"([0-9]{1,2})(?:[:.]([0-9]{2}))?\s*(am|pm|uhr|h)?"
# The zone database names one city a zone, and that in English.
_PLACES = {
    "Europe/Berlin": (
        "Deutschland",
        "Germany",
        "Hamburg",
        "München",
        "Munich",
        "Köln",
        "Frankfurt",
        "MEZ",
        "MESZ",
        "CEST",
    ),
    "Europe/Vienna": ("Wien", "Österreich", "Austria"),
    "Europe/Zurich": ("Zürich", "Bern", "Schweiz", "Switzerland"),
    "Europe/London": ("UK", "England"),
    "America/New_York": ("EST", "EDT", "Eastern"),
    "America/Los_Angeles": ("PST", "PDT", "Pacific", "San Francisco"),
}


def read_switch(text: str) -> bool | None:
    return _SWITCH.read(text)


def read_duration(text: str) -> int | None:
    """`90s`, `2 h`, `1,5 Tage`, `1h 30m`."""
    text = fold(text).strip()
    if not re.fullmatch(f"(?:{_AMOUNT})+", text):
        return None
    seconds = 0.0
    for amount, name in re.findall(_AMOUNT, text):
        if (unit := _UNITS.read(name)) is None:
            return None
        seconds += float(amount.replace(",", ".")) * unit
    return round(seconds)


def _minutes(hours: str, minutes: str | None, half: str | None) -> int | None:
    hour, minute = int(hours), int(minutes or 0)
    if half in ("am", "pm"):
        return (hour % 12 + 12 * (half == "pm")) * 60 + minute if 1 <= hour <= 12 and minute < 60 else None
    return (hour * 60 + minute) % (24 * 60) if minute < 60 and hour * 60 + minute <= 24 * 60 else None


def read_hours(text: str) -> tuple[int, int] | None:
    """`22-7`, `10pm-7am`, `22:30 bis 6 Uhr`, as minutes after midnight."""
    if not (
        match := re.fullmatch(rf"(?:from|von)?\s*{_CLOCK}\s*(?:[-–—]|to|bis)\s*{_CLOCK}", fold(text).strip())
    ):
        return None
    begin, end = _minutes(*match.group(1, 2, 3)), _minutes(*match.group(4, 5, 6))
    return None if begin is None or end is None else (begin, end)


@cache
def _zones() -> dict[str, str]:
    # Sorted backwards, so that of two zones with one city's name the regular one wins over `US/…`.
    names = sorted((name for name in available_timezones() if not name.startswith("Etc/")), reverse=True)
    zones = {squeeze(spelling): name for name in names for spelling in (name.rpartition("/")[2], name)}
    return zones | {squeeze(place): zone for zone, places in _PLACES.items() for place in places}


def read_zone(text: str) -> str | None:
    """`Berlin`, `America/New_York`, `UTC+2`."""
    if match := re.fullmatch(r"(?:utc|gmt)?\s*([+-])\s*([0-9]{1,2})(?::00)?", fold(text).strip()):
        # The database counts these the other way round.
        offset = -int(match[1] + match[2])
        return f"Etc/GMT{offset:+d}" if -14 <= offset <= 12 else None
    return _zones().get(squeeze(text))


def zone_name(zone: str) -> str:
    return f"UTC{-int(zone[7:]):+d}" if zone.startswith("Etc/GMT") else zone.replace("_", " ")


def _day(text: str, today: date) -> date | None:
    if text in ("tomorrow", "morgen"):
        return today + timedelta(days=1)
    if match := re.fullmatch(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})", text):
        return date(int(match[1]), int(match[2]), int(match[3]))
    # With slashes, day and month could be either way round, so those are not guessed at.
    if match := re.fullmatch(r"([0-9]{1,2})\.\s*([0-9]{1,2})(?:\.\s*([0-9]{4}|[0-9]{2})?)?", text):
        day, month = int(match[1]), int(match[2])
        year = (
            2000 + int(match[3]) % 2000
            if match[3]
            else today.year + ((month, day) <= (today.month, today.day))
        )
        return date(year, month, day)
    return None


def read_until(text: str, now: float, zone: str) -> float | None:
    """`3 days`, `tomorrow`, `6.1.`, `2027-01-06`: the moment at which that day begins."""
    text = re.sub(r"^(until|till|bis|for|fuer)\s+", "", fold(text).strip())
    if (seconds := read_duration(text)) is not None:
        return now + seconds
    local = ZoneInfo(zone or "UTC")
    try:
        day = _day(text, datetime.fromtimestamp(now, local).date())
        return datetime.combine(day, time(), local).timestamp() if day else None
    except (ValueError, OverflowError):
        return None
