"""A time zone as it is stored: its name in the zone database, or `UTC+05:30` for an offset that has none."""

from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo


def fixed_zone(minutes: int) -> str:
    """The zone that is so far ahead of UTC all year."""
    if minutes % 60 == 0:
        # The database counts these the other way round.
        return f"Etc/GMT{-minutes // 60:+d}"
    return f"UTC{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"


def is_fixed(zone: str) -> bool:
    return zone.startswith(("Etc/GMT", "UTC+", "UTC-"))


def local_time(moment: float, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, time_zone(zone))


def time_zone(zone: str) -> tzinfo:
    if zone.startswith(("UTC+", "UTC-")):
        return timezone(timedelta(hours=int(zone[3:6]), minutes=int(zone[3] + zone[7:])))
    return ZoneInfo(zone)


def zone_name(zone: str) -> str:
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone[7:]):+d}"
    return zone.replace("_", " ").replace("+0", "+").replace("-0", "-")
