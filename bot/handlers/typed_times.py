"""The typed settings that have to do with time. Each sets what is clear, and asks about what is not."""

import re
from collections.abc import Iterable
from datetime import datetime, time

from babel import Locale
from babel.dates import format_date

from bot.chat import Keys
from bot.chat.errors import UserError
from bot.handlers import settings as change
from bot.handlers.context import Context
from bot.handlers.options import quoted
from bot.host.clock import DAY, HOUR, MINUTE
from bot.host.zones import local_time, time_zone, zone_name
from bot.screens import settings as page
from bot.screens.screen import Screen, button, lines
from bot.screens.spans import span
from bot.store.models import Habits
from bot.texts.dates import read_day
from bot.texts.durations import read_duration
from bot.texts.gazetteer import Place
from bot.texts.hours import length, read_hours
from bot.texts.places import find_zone
from bot.texts.switches import read_switch
from render.scene import N_

# In minutes. Deadlines pause in quiet hours, so endless ones would stall everyone's game.
LONGEST_QUIET = 18 * 60
_LONGEST_AWAY = 367 * DAY
_LONGEST_REMINDER = 30 * DAY
_MOST_PLACES = 12
_USUAL = Habits()


class Unclear(Exception):
    """Nothing has been set. Each choice is a label, and the setting as it would be typed without doubt."""

    def __init__(self, text: str, choices: Iterable[tuple[str, str]]) -> None:
        super().__init__(text)
        keys = tuple(button(label, "settings", typed) for label, typed in choices)
        self.question = Screen("", text, [Keys(keys, 2 if len(keys) <= 10 else 3)])


def _which(context: Context, text: str) -> str:
    _ = context.words
    return _("What do you mean by “{text}”?", text=quoted(text))


def _bare_number(text: str) -> int:
    """Zero unless it is a number that lacks its unit."""
    match = re.fullmatch(r"(?:(?:after|every|for|nach|alle|für) )?([0-9]{1,3})", text.lower())
    return int(match[1]) if match else 0


def which_place(context: Context, scope: str, text: str, places: list[Place]) -> Unclear:
    _, now = context.words, context.services.clock()

    def label(place: Place) -> str:
        name = place.name or zone_name(place.zone).rpartition("/")[2]
        where = ", ".join(filter(None, (name, place.state or place.country)))
        return f"{local_time(now, place.zone):%H:%M} {where}"

    return Unclear(
        lines(
            _("Which time zone do you mean by “{text}”?", text=quoted(text)),
            _("If yours is not here, send: /settings zone CITY, COUNTRY"),
        ),
        ((label(place), f"{scope} zone {place.zone}".strip()) for place in places[:_MOST_PLACES]),
    )


async def zone(context: Context, scope: str, text: str) -> str:
    _, now = context.words, context.services.clock()
    store = change.chat_zone if scope == "chat" else change.own_zone
    if not text:
        if scope == "chat":
            return page.room_zone(context.room, now, _)
        return lines(
            page.own_zone(context.profile.habits, now, _),
            _("To name your own city, send: /settings zone CITY"),
        )
    if read_switch(text) is False and text[0] not in "+-":
        return await store(context, "")
    places = await find_zone(text, now)
    if not places:
        raise UserError(
            N_(
                "I know no time zone “{text}”. Name a larger city nearby, your country, or an offset such as UTC+1."
            ),
            text=quoted(text),
        )
    if len(places) > 1:
        raise which_place(context, scope, text, places)
    (place,) = places
    said = await store(context, place.zone)
    if not place.name:
        return said
    country = Locale(_.language).territories.get(place.country, place.country)
    return lines(_("I go by the time in {city} ({country}).", city=place.name, country=country), said)


async def remind(context: Context, scope: str, text: str) -> str:
    _, before = context.words, context.profile.habits.remind_after
    if not text:
        return page.reminders(context.profile.habits, _)
    if count := _bare_number(text):
        spans = (count * unit for unit in (MINUTE, HOUR, DAY) if count * unit <= _LONGEST_REMINDER)
        raise Unclear(_which(context, text), ((span(each, _), f"remind {each}s") for each in spans))
    if (on := read_switch(text)) is not None:
        return await change.reminders(context, (before or _USUAL.remind_after) if on else 0)
    if not MINUTE <= (seconds := read_duration(text) or 0) <= _LONGEST_REMINDER:
        raise UserError(
            N_("“{text}” is no time for a reminder: give 1 minute to 30 days, such as 6h, or off."),
            text=quoted(text),
        )
    return await change.reminders(context, seconds)


def _quiet_hours(context: Context, text: str) -> tuple[int, int]:
    _, before = context.words, context.profile.habits.quiet
    readings = read_hours(text, LONGEST_QUIET)
    if read_switch(text) is False or re.fullmatch(r"[0:]+ ?- ?[0:]+", text):
        return 0, 0
    if not readings and read_switch(text):
        return _USUAL.quiet if before[0] == before[1] else before
    if not readings:
        raise UserError(
            N_("“{text}” are no quiet hours: write them as 22-7 or 10pm-7am, or off."), text=quoted(text)
        )
    if len(readings) > 1:
        choices = ([page.time_of_day(minutes) for minutes in hours] for hours in readings)
        raise Unclear(
            _which(context, text),
            ((f"{begin}–{end}", f"quiet {begin:0>5}-{end:0>5}") for begin, end in choices),
        )
    if length(readings[0]) > LONGEST_QUIET:
        raise UserError(
            N_("Quiet hours can last {most} hours at most. For longer, use: /settings away"),
            most=LONGEST_QUIET // 60,
        )
    return readings[0]


async def quiet(context: Context, scope: str, text: str) -> str:
    if text:
        await change.set_own(context, quiet=_quiet_hours(context, text))
    return page.quiet_hours(context.profile.habits, context.room.zone, context.words)


def _back_at(context: Context, text: str, now: float) -> float:
    _ = context.words
    zone = context.profile.habits.zone or context.room.zone or "UTC"
    if (count := _bare_number(text)) or not text or read_switch(text):
        spans = (count * HOUR, count * DAY, count * 7 * DAY) if count else (DAY, 3 * DAY, 7 * DAY, 14 * DAY)
        raise Unclear(
            _("How long will you be away?"),
            ((span(each, _), f"away {each // HOUR}h") for each in spans if each <= _LONGEST_AWAY),
        )
    if re.match(r"(?i)(?:in|on|am|from|ab|von|vom|after|nach) ", text):
        raise UserError(
            N_("Being away begins at once. Say until when, or for how long: /settings away 3 days")
        )
    days = read_day(text, local_time(now, zone).date())
    if len(days) > 1:
        labels = (_("Back on {day}", day=format_date(day, "d MMM y", locale=_.language)) for day in days)
        raise Unclear(_which(context, text), zip(labels, (f"away {day}" for day in days), strict=True))
    if days:
        until = datetime.combine(days[0], time(), time_zone(zone)).timestamp()
    else:
        until = now + (read_duration(re.sub(r"(?i)^(?:until|till|bis) ", "", text)) or 0)
    if not now < until <= now + _LONGEST_AWAY:
        raise UserError(
            N_("“{text}” is no date within a year: write 3 days, 24.12. or 2030-12-24, or off."),
            text=quoted(text),
        )
    return until


async def away(context: Context, scope: str, text: str) -> str:
    now = context.services.clock()
    await change.set_own(
        context, away_until=0 if read_switch(text) is False else _back_at(context, text, now)
    )
    return page.away(context.profile.habits, context.room.zone, now, context.words)
