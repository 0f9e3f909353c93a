"""Time zones as people name them: by a city, a country, an offset or the zone's own name."""

import asyncio
import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from zoneinfo import available_timezones

from bot.host.clock import DAY
from bot.host.zones import fixed_zone, local_time
from bot.texts.gazetteer import Place, gazetteer, plain
from engines.notation import fold

_OFFSET = re.compile(r"(?:utc|gmt)?([-+−–])([0-9]{1,2}?)(?:([:.,]?)([0-9]{2})|[.,]([05]))?(?:h|std)?")
_SHORT_NAMES = {
    "Europe/Berlin": "MEZ, MESZ, CEST, Central European, Mitteleuropäische, Deutsche, German",
    "Europe/London": "BST, British, WEZ",
    "Europe/Athens": "EEST, OEZ, Eastern European",
    "Europe/Moscow": "MSK",
    "America/New_York": "EST, EDT, ET, Eastern, East Coast, NYC, NY",
    "America/Chicago": "CST, CDT, CT, Central",
    "America/Denver": "MST, MDT, MT, Mountain",
    "America/Phoenix": "MST",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, West Coast, LA, SF, San Francisco",
    "Asia/Kolkata": "IST, Indian",
    "Europe/Dublin": "IST",
    "Asia/Jerusalem": "IST",
    "Asia/Shanghai": "CST",
    "Asia/Makassar": "Bali",
    "Asia/Tokyo": "JST",
    "Asia/Seoul": "KST",
    "Asia/Singapore": "SGT",
    "Australia/Sydney": "AEST, AEDT",
    "Australia/Brisbane": "AEST",
    "Pacific/Auckland": "NZST, NZDT",
}
# Files beside the zones, and ends of zones' names that say nothing alone.
_NO_ZONES = {"factory", "localtime", "posixrules", "north", "south", "east", "west", "center", "general"}
_FILLERS = (
    r"^(?:(?:in|the|der|die|den)\s+)+|(?:\s+(?:standard|daylight|summer))?(?:\s+time(?: ?zone)?|\s+zeit)$"
)
# One thread, so that the gazetteer is made once and nothing else waits for it.
_LOOKUPS = ThreadPoolExecutor(1, "places")


def _offset(text: str) -> int | None:
    """Minutes, from `UTC+2`, `GMT-3:30`, `+0545` or `UTC+5,5`."""
    if not (match := _OFFSET.fullmatch("".join(fold(text).split()))):
        return None
    sign, hours, mark, minutes, tenths = match.groups()
    part = int(minutes) if minutes else int(tenths or 0) * 6
    if mark in (".", ",") and minutes in ("25", "50", "75"):
        part = part * 60 // 100
    offset = (int(hours) * 60 + part) * (1 if sign == "+" else -1)
    return offset if part < 60 and -12 * 60 <= offset <= 14 * 60 else None


@cache
def _zone_names() -> dict[str, list[str]]:
    # Sorted backwards, so that of two zones with one city's name the regular one wins over `US/…`.
    zones = sorted((zone for zone in available_timezones() if not zone.startswith("Etc/")), reverse=True)
    names = {plain(name): [zone] for zone in zones for name in (zone.rpartition("/")[2], zone)}
    short: dict[str, list[str]] = {}
    for zone, spelled in _SHORT_NAMES.items():
        for name in spelled.split(", "):
            short.setdefault(plain(name), []).append(zone)
    return names | short


def _clock(zone: str, now: float) -> tuple[object, ...]:
    """Equal for zones that show the same time in the year to come."""
    return tuple(local_time(now + week * 7 * DAY, zone).utcoffset() for week in range(53))


def _one_a_clock(places: Iterable[Place], now: float) -> list[Place]:
    clocks: dict[object, Place] = {}
    for place in places:
        clocks.setdefault(_clock(place.zone, now), place)
    return list(clocks.values())


def _by_size(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda place: -place.people)


def _likely(cities: list[tuple[Place, bool]]) -> list[Place]:
    """Without those that are too small beside the largest. A second name, often an old one, counts for less."""
    weights = {place: place.people / (1 if own else 5) for place, own in cities}
    most = max(weights.values(), default=0)
    return _by_size(
        place for place, weight in weights.items() if weight * (20 if weight >= 50_000 else 10) >= most
    )


def _named(name: str, now: float) -> list[Place]:
    if name in _NO_ZONES:
        return []
    book = gazetteer()
    cities = list(book.cities(name))
    if zones := _zone_names().get(name):
        # A zone's name stands, unless a city elsewhere bears it and is of a size with the zone's own.
        clock = _clock(zones[0], now)
        size = max((place.people for place, _own in cities if _clock(place.zone, now) == clock), default=0)
        rivals = (place for place, own in cities if own and place.people > max(size / 2, 250_000))
        return [*(Place("", zone) for zone in zones), *_by_size(rivals)]
    if regions := book.regions(name):
        # Beside a country only a large city counts, and beside a state also one that is just known by the name.
        states = all(region.state for region in regions)
        large = (place for place, own in cities if (own or states) and place.people > 500_000)
        return _by_size([*(place for region in regions for place in book.zones_of(region)), *large])
    return _likely(cities)


def _in_region(words: list[str]) -> list[Place]:
    """`Portland, Maine`, `Portland OR`, `Córdoba Spanien`."""
    book = gazetteer()
    for cut in range(1, min(len(words), 5)):
        # `Portland, Maine, USA` names a second region.
        for end in range(len(words), cut, -1)[:4]:
            regions = book.regions(plain(" ".join(words[cut:end])), or_code=True)
            if regions and (end == len(words) or book.regions(plain(" ".join(words[end:])))):
                cities = book.cities(plain(" ".join(words[:cut])))
                if found := [city for city in cities if any(region.holds(city[0]) for region in regions)]:
                    return _likely(found)
    return []


def read_zone(text: str, now: float) -> list[Place]:
    """Each place that may be meant, one for each time that they keep. The first call takes a second."""
    if (offset := _offset(text)) is not None:
        return [Place("", fixed_zone(offset))]
    text = text.replace("|", " ").strip()
    if "/" in text and (zones := _zone_names().get(plain(text))):
        return [Place("", zone) for zone in zones]
    bare = re.sub(_FILLERS, "", text, flags=re.IGNORECASE)
    found = _named(plain(text), now) or _named(plain(bare), now) or _in_region(bare.replace(",", " ").split())
    return _one_a_clock(found, now)


async def find_zone(text: str, now: float) -> list[Place]:
    return await asyncio.get_running_loop().run_in_executor(_LOOKUPS, read_zone, text, now)
