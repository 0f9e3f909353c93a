"""Dates in a time zone. With daylight saving, a day can have 23 or 25 hours."""

from datetime import date, datetime, time, timedelta

from bot.host.zones import local_time, time_zone

# No zone is further behind.
LAST_ZONE = "Etc/GMT+12"


def date_at(moment: float, zone: str) -> date:
    """In UTC, if no zone is known."""
    return local_time(moment, zone or "UTC").date()


def hour_of(day: date, hour: int, zone: str) -> float:
    return datetime.combine(day, time(hour), time_zone(zone)).timestamp()


def end_of(day: date, zone: str) -> float:
    return hour_of(day + timedelta(days=1), 0, zone)
