"""When a player wants to be left alone."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta

from msgspec import Struct

from bot.host.clock import HOUR
from bot.host.zones import time_zone


class Availability(Struct, frozen=True, omit_defaults=True):
    """A seat keeps a copy of its player's, so that a table's timers need nothing but the table."""

    # Zero turns reminders off.
    remind_after: int = 12 * HOUR
    # Minutes after midnight. Equal ones turn quiet hours off.
    quiet: tuple[int, int] = (22 * 60, 8 * 60)
    zone: str = ""
    away_until: float = 0


def _quiet_spans(availability: Availability, chat_zone: str, start: float) -> Iterator[tuple[float, float]]:
    """The quiet hours that end after `start`, in order. Endless, unless there are none."""
    begin, end = availability.quiet
    if not (name := availability.zone or chat_zone) or begin == end:
        return
    zone = time_zone(name)
    day = datetime.fromtimestamp(start, zone).date() - timedelta(days=1)
    while True:
        last_day = day + timedelta(days=end < begin)
        until = datetime.combine(last_day, time(*divmod(end, 60)), zone).timestamp()
        if until > start:
            yield datetime.combine(day, time(*divmod(begin, 60)), zone).timestamp(), until
        day += timedelta(days=1)


def after_waking(availability: Availability, chat_zone: str, start: float, seconds: float) -> float:
    """The moment by which that many seconds have passed outside quiet hours."""
    for begin, end in _quiet_spans(availability, chat_zone, start):
        if start + seconds < begin:
            break
        seconds -= max(0, begin - start)
        start = end
    return start + seconds


def first_reachable(availability: Availability, chat_zone: str, moment: float) -> float:
    return after_waking(availability, chat_zone, max(moment, availability.away_until), 0)
