"""Spans of the day as people type them, in minutes after midnight."""

import re
from itertools import product
from typing import NamedTuple

from engines.notation import fold

Hours = tuple[int, int]
_DAY, _NOON, _EVENING = 24 * 60, 12 * 60, 18 * 60
_SPELLINGS = (
    (r"(?:12 ?)?(?:midnight|mitternacht)", "12am"),
    (r"(?:12 ?)?\b(?:noon|midday|mittag)\b", "12pm"),
    (r"a\. ?m\.?|in the morning|morgens|vormittags|frueh", "am"),
    (r"p\. ?m\.?|in the (?:evening|afternoon)|abends|(?:nach)?mittags", "pm"),
    (r"at night|nachts", "night"),
    (r" ?o['’ ]?clock", ""),
    (r"(?<=[0-9])(?:h| ?uhr )(?=[0-9]{2})", ":"),
)
_CLOCK = r"([0-9]{1,2}?)(?:[:.]?([0-9]{2}))?(?![0-9]) ?(uhr|h)? ?(am?|pm?|night)?"
_SPAN = re.compile(
    rf"(?:from|von|ab|between|zwischen)? ?{_CLOCK} ?(?:[-–—− ]|to|till?|until|bis|and|und) ?{_CLOCK}\.?"
)


class _Time(NamedTuple):
    minutes: int
    # It can mean no other time.
    sure: bool
    # It is written as only those write who count the hours up to 24.
    counts_to_24: bool = False

    def readings(self) -> list[int]:
        return [self.minutes] if self.sure else [self.minutes, (self.minutes + _NOON) % _DAY]


def _time(hours: str, minutes: str | None, _uhr: str | None, half: str | None) -> _Time | None:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour * 60 + minute > _DAY:
        return None
    if half and 1 <= hour <= 12:
        late = 6 <= hour < 12 if half == "night" else half[0] == "p"
        return _Time((hour % 12 + 12 * late) * 60 + minute, True)
    if half and half != "night" and (half[0] == "p") != (12 < hour < 24):
        return None
    plain = hour > 12 or hours[0] == "0"
    return _Time((hour * 60 + minute) % _DAY, plain, plain)


def length(hours: Hours) -> int:
    """From a time to the same time is a whole day."""
    return (hours[1] - hours[0]) % _DAY or _DAY


def _is_night(hours: Hours) -> bool:
    return hours[0] >= _EVENING and hours[1] < _NOON and length(hours) <= 14 * 60


def read_hours(text: str, longest: int) -> list[Hours]:
    """All that `22-7`, `11-7am` or `1-7` may mean. One over `longest` comes only where nothing else is meant."""
    text = " ".join(fold(text).split())
    for spelling, plain in _SPELLINGS:
        text = re.sub(spelling, plain, text)
    if not (match := _SPAN.fullmatch(text)):
        return []
    begin, end = _time(*match.group(1, 2, 3, 4)), _time(*match.group(5, 6, 7, 8))
    if begin is None or end is None:
        return []
    written = (begin.minutes, end.minutes)
    with_uhr = (match[3] or match[7]) and not (match[4] or match[8]) and length(written) <= longest
    if (begin.sure and end.sure) or begin.counts_to_24 or end.counts_to_24 or with_uhr or _is_night(written):
        return [written]
    readings = list(product(begin.readings(), end.readings()))
    shortest = min(map(length, readings))
    return sorted(hours for hours in readings if length(hours) == shortest or _is_night(hours))
