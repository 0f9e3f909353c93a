"""Time, in seconds since 1970. The clock is passed in, so that tests can set it."""

import time
from collections.abc import Callable

MINUTE, HOUR, DAY = 60, 3600, 86400

Clock = Callable[[], float]


def system_clock() -> float:
    # Milliseconds are enough, and keep stored tables short.
    return round(time.time(), 3)
