"""When the people of a slow game look at their phones."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from heapq import merge
from itertools import count
from random import Random
from zoneinfo import ZoneInfo

from bot.host.clock import HOUR
from tests.support.stage import START

ZONES = (ZoneInfo("Europe/Berlin"), ZoneInfo("America/New_York"))
# Games begin at 17:00 in Berlin, which is 11:00 in New York.
BEGIN = START + 4 * HOUR
# The hours between the default quiet hours.
UP_FROM, UP_UNTIL = 8, 22


def zone_of(seat: int) -> ZoneInfo:
    return ZONES[seat % len(ZONES)]


def asleep(seat: int, moment: float) -> bool:
    return not UP_FROM <= datetime.fromtimestamp(moment, zone_of(seat)).hour < UP_UNTIL


def _looks(seat: int, start: float, rng: Random) -> Iterator[tuple[float, int]]:
    """Two to five a day, each at a random moment of its share of the waking hours. A ring hurries nobody."""
    first = datetime.fromtimestamp(start, zone_of(seat)).date()
    for day in count():
        morning = datetime.combine(first + timedelta(days=day), time(UP_FROM), zone_of(seat)).timestamp()
        times = rng.randint(2, 5)
        for at in range(times):
            if (moment := morning + (at + rng.random()) * (UP_UNTIL - UP_FROM) * HOUR / times) > start:
                yield moment, seat


def looks(players: int, start: float, rng: Random) -> Iterator[tuple[float, int]]:
    """Everyone's, in order and without end, as moment and seat."""
    return merge(*(_looks(seat, start, Random(rng.random())) for seat in range(players)))
