"""Asking for a time zone by the time that it is there."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.chat import Keys
from bot.screens.screen import Screen, button
from render.scene import Words

# Of those that show the same time, the first stands for all.
ZONES = (
    "Europe/Berlin",
    "Europe/London",
    "Europe/Athens",
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "America/Anchorage",
    "Pacific/Honolulu",
    "America/Halifax",
    "America/Sao_Paulo",
    "Europe/Moscow",
    "Asia/Dubai",
    "Asia/Karachi",
    "Asia/Kolkata",
    "Asia/Dhaka",
    "Asia/Bangkok",
    "Asia/Shanghai",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Australia/Brisbane",
    "Pacific/Auckland",
    "Africa/Abidjan",
)
# Discord's five rows, less the one with the way back.
_MOST = 20


def zone_question(now: float, _: Words) -> Screen:
    times: dict[str, str] = {}
    for zone in ZONES:
        times.setdefault(f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}", zone)
    keys = tuple(button(time, "zone", zone) for time, zone in sorted(list(times.items())[:_MOST]))
    text = _("Then I never call you at night. If your time is not here, send: /settings zone CITY")
    return Screen(_("What time is it for you?"), text, [Keys(keys, 5)])
