"""Days as people type them."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from babel.dates import get_day_names, get_month_names

from bot.texts.catalogues import LANGUAGES
from engines.notation import Vocabulary, fold

_FILLERS = r"^(?:(?:back|zurueck|until|till?|to|on|the|bis|zum|zur|am)\s+)+"
_AHEAD = {"today": 1, "heute": 1, "tomorrow": 1, "morgen": 1, "day after tomorrow": 2, "uebermorgen": 2}
_NEAR = {"yesterday": -1, "gestern": -1, "today": 0, "heute": 0, "tomorrow": 1, "morgen": 1}
_NEXT = r"(?:next|naechste[nmr]?|kommende[nmr]?) "
_DAY, _MONTH = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", r"(?P<month>[0-9]{1,2})"
_NAME, _YEAR = r"(?P<month>[a-z]{3,})\.?", r"(?P<year>[0-9]{4}|[0-9]{2})"
# With slashes, day and month can be either way round.
_FORMS = (
    rf"(?P<year>[0-9]{{4}})[-/]{_MONTH}[-/]{_DAY}",
    rf"{_DAY}\. ?{_MONTH}(?:\. ?{_YEAR}?)?",
    rf"{_DAY}/{_MONTH}(?:/{_YEAR})?",
    rf"{_MONTH}/{_DAY}(?:/{_YEAR})?",
    rf"{_DAY}\.? ?(?:of )?{_NAME}(?:,? {_YEAR})?",
    rf"{_NAME} ?{_DAY}(?:,? {_YEAR})?",
)
# A day that has only just passed is more likely a slip than a plan for next year.
_JUST_PASSED = timedelta(days=14)


@cache
def _months() -> Vocabulary[int]:
    names = [get_month_names(locale=language) for language in (*LANGUAGES, "de_AT")]
    return Vocabulary({month: tuple(each[month] for each in names) for month in range(1, 13)})


@cache
def _weekdays() -> Vocabulary[int]:
    names = [get_day_names(locale=language) for language in LANGUAGES]
    return Vocabulary({day: tuple(each[day] for each in names) for day in range(7)})


def _dates(match: re.Match[str], today: date) -> list[date]:
    month = int(match["month"]) if match["month"].isdigit() else _months().read(match["month"]) or 0
    day = int(match["day"])
    if year := match["year"]:
        return [date(int(year) + 2000 * (len(year) == 2), month, day)]
    coming = date(today.year + ((month, day) <= (today.month, today.day)), month, day)
    if coming - today > timedelta(days=365) - _JUST_PASSED:
        return [today + timedelta(days=1), coming]
    return [coming]


def read_day(text: str, today: date) -> list[date]:
    """Each day of return that `tomorrow`, `bis Montag`, `6.1.`, `Jan 6` or `3/4` may mean."""
    text = re.sub(_FILLERS, "", " ".join(fold(text).split()))
    if text in _AHEAD:
        return [today + timedelta(days=_AHEAD[text])]
    name = re.sub(rf"^{_NEXT}(?:week|woche)$", "next monday", text)
    name, coming = re.subn(f"^{_NEXT}", "", name)
    if len(name) > 1 and (weekday := _weekdays().read(name)) is not None:
        ahead = (weekday - today.weekday()) % 7
        return [today + timedelta(days=days) for days in ([ahead or 7] if ahead or coming else [1, 7])]
    days: set[date] = set()
    for form in _FORMS:
        if match := re.fullmatch(form, text):
            with suppress(ValueError):
                days.update(_dates(match, today))
    return sorted(days)


def read_date(text: str, today: date) -> list[date]:
    """Each date, past or to come, that the text may mean. Without a year, it is the nearest."""
    text = " ".join(fold(text).split())
    if text in _NEAR:
        return [today + timedelta(days=_NEAR[text])]
    return read_day(text, today - timedelta(days=183)) if re.search("[0-9]", text) else []
