"""Lengths of time in words."""

from bot.host.clock import DAY, HOUR, MINUTE
from render.scene import Words


def span(seconds: int, _: Words) -> str:
    """In the largest unit that says it exactly."""
    if seconds % DAY == 0:
        return _.plural("{count} day", "{count} days", seconds // DAY)
    if seconds % HOUR == 0:
        return _.plural("{count} hour", "{count} hours", seconds // HOUR)
    if seconds % MINUTE == 0:
        return _.plural("{count} minute", "{count} minutes", seconds // MINUTE)
    return _.plural("{count} second", "{count} seconds", seconds)
