"""`/settings` as people type it, and the buttons of its page."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat import Answer
from bot.chat.errors import UserError
from bot.handlers import settings as change
from bot.handlers.context import Context
from bot.handlers.options import quoted
from bot.host.clock import DAY, HOUR, MINUTE
from bot.screens import settings as page
from bot.table.names import plain_name
from bot.texts import LANGUAGES
from bot.texts.parsing import read_duration, read_hours, read_switch, read_until, read_zone
from engines.notation import Vocabulary
from render.scene import N_

_LANGUAGES = Vocabulary({"en": ("en", "english", "englisch"), "de": ("de", "deutsch", "german")})
_PLACES = Vocabulary({True: ("private", "dm"), False: ("group", "gruppe", "chat")})
_SCOPES = {"chat": "chat", "group": "chat", "gruppe": "chat", "my": "my", "mein": "my", "meine": "my"}
_LONGEST_AWAY = 366 * DAY
_LONGEST_QUIET = 18


def _on_or_off(text: str) -> bool:
    if (state := read_switch(text or "on")) is None:
        raise UserError(N_("That setting is on or off, not “{text}”."), text=quoted(text))
    return state


async def _language(context: Context, scope: str, text: str) -> str:
    code = "" if scope == "my" and read_switch(text) is False else _LANGUAGES.read(text)
    if code is None:
        raise UserError(N_("I do not speak “{text}”. Choose en or de."), text=quoted(text))
    if scope == "my":
        return await change.own_language(context, code)
    if context.request.chat.private and not scope:
        await change.own_language(context, code)
    return await change.chat_language(context, code)


async def _zone(context: Context, scope: str, text: str) -> str:
    _ = context.words
    zone = "" if read_switch(text) is False else read_zone(text)
    if zone is None:
        raise UserError(
            N_("I know no time zone “{text}”. Name a large city, such as Berlin, or UTC+1."),
            text=quoted(text),
        )
    if scope != "chat":
        await change.set_own(context, zone=zone)
        return page.quiet_hours(context.profile.habits, context.room.zone, _)
    return await change.chat_zone(context, zone)


async def _remind(context: Context, scope: str, text: str) -> str:
    seconds = 0 if read_switch(text) is False else read_duration(text) or -1
    if seconds and not MINUTE <= seconds <= 30 * DAY:
        raise UserError(
            N_("“{text}” is no time for a reminder: give 1 minute to 30 days, such as 6h, or off."),
            text=quoted(text),
        )
    return await change.reminders(context, seconds)


async def _quiet(context: Context, scope: str, text: str) -> str:
    hours = (0, 0) if read_switch(text) is False else read_hours(text)
    if hours is None:
        raise UserError(
            N_("“{text}” are no quiet hours: write them as 22-7 or 10pm-7am, or off."), text=quoted(text)
        )
    # Deadlines pause in them, so quiet hours without end would stall everyone's game.
    if (hours[1] - hours[0]) % (24 * 60) > _LONGEST_QUIET * 60:
        raise UserError(
            N_("Quiet hours can last {most} hours at most. For longer, use: /settings away"),
            most=_LONGEST_QUIET,
        )
    await change.set_own(context, quiet=hours)
    return page.quiet_hours(context.profile.habits, context.room.zone, context.words)


async def _away(context: Context, scope: str, text: str) -> str:
    now = context.services.clock()
    until = (
        0
        if read_switch(text) is False
        else read_until(text, now, context.profile.habits.zone or context.room.zone)
    )
    if until is None or (until and not now < until <= now + _LONGEST_AWAY):
        raise UserError(
            N_("“{text}” is no date within a year: write 3 days, 24.12. or 2030-12-24, or off."),
            text=quoted(text),
        )
    await change.set_own(context, away_until=until)
    return page.away(context.profile.habits, context.room.zone, now, context.words)


async def _notices(context: Context, scope: str, text: str) -> str:
    private = _PLACES.read(text)
    return await change.private_notices(context, _on_or_off(text) if private is None else private)


async def _panels(context: Context, scope: str, text: str) -> str:
    return await change.group_panels(context, _on_or_off(text))


async def _text_only(context: Context, scope: str, text: str) -> str:
    return await (change.chat_text if scope == "chat" else change.own_text)(context, _on_or_off(text))


async def _animations(context: Context, scope: str, text: str) -> str:
    return await change.animations(context, _on_or_off(text))


async def _throws(context: Context, scope: str, text: str) -> str:
    return await change.throws(context, _on_or_off(text))


Setter = Callable[[Context, str, str], Awaitable[str]]
_SETTINGS: Vocabulary[Setter] = Vocabulary(
    {
        _language: ("language", "sprache"),
        _zone: ("zone", "timezone", "tz", "zeitzone"),
        _remind: ("remind", "reminders", "erinnerungen", "erinnern", "erinnere", "interval"),
        _quiet: ("quiet", "ruhezeit", "nachtruhe"),
        _away: ("away", "weg", "abwesend", "urlaub"),
        _notices: ("notices", "private", "hinweise"),
        _panels: ("grouppanels",),
        _text_only: ("text", "textonly", "nurtext"),
        _animations: ("animations", "animationen"),
        _throws: ("throws", "würfe"),
    }
)


def _read(text: str) -> tuple[Setter, str, str]:
    first, _space, rest = " ".join(text.replace("=", " ").split()).partition(" ")
    if scope := _SCOPES.get(first.lower(), ""):
        first, _space, rest = rest.partition(" ")
    if (len(first) > 2 or rest) and (setter := _SETTINGS.read(first)):
        return setter, scope, re.sub(r"^(hours|only)\b\s*", "", rest, flags=re.IGNORECASE)
    # A value that can belong to only one setting needs no name.
    value = f"{first} {rest}".strip()
    readers: dict[Setter, Callable[[str], object]] = {
        _language: _LANGUAGES.read,
        _quiet: read_hours,
        _remind: read_duration,
        _zone: read_zone,
    }
    for setter, reader in readers.items():
        if reader(value):
            return setter, scope, value
    raise UserError(
        N_(
            "There is no setting “{text}”. There are: "
            "language, zone, quiet, remind, away, notices, text, animations, throws."
        ),
        text=quoted(value),
    )


def _page(context: Context, said: str = "") -> Answer:
    request, now = context.request, context.services.clock()
    group_panels = not request.ephemeral_token and request.sender.direct is None
    name = plain_name(request.sender.name)
    message = page.settings_page(
        context.room, context.profile, name, now, group_panels=group_panels, said=said
    )
    return Answer("note", message=message, in_place=bool(said))


async def settings(context: Context) -> Answer:
    """Buttons in old messages carry a typed setting too."""
    if not context.request.text:
        return _page(context)
    setter, scope, value = _read(context.request.text)
    said = await setter(context, scope, value)
    return _page(context, said) if context.request.press else Answer("note", said)


_SWITCHES = {
    "animations": change.animations,
    "chat-text": change.chat_text,
    "throws": change.throws,
    "notices": change.private_notices,
    "text": change.own_text,
    "grouppanels": change.group_panels,
}
_BUTTONS: dict[str, Callable[[Context], Awaitable[str]]] = {
    **{f"{name}=on": partial(switch, on=True) for name, switch in _SWITCHES.items()},
    **{f"{name}=off": partial(switch, on=False) for name, switch in _SWITCHES.items()},
    **{f"language={code}": partial(change.chat_language, code=code) for code in LANGUAGES},
    **{f"my-language={code}": partial(change.own_language, code=code) for code in LANGUAGES},
    "my-language=off": partial(change.own_language, code=""),
    **{f"remind={hours}": partial(change.reminders, seconds=hours * HOUR) for hours in page.REMINDERS},
    "remind=off": partial(change.reminders, seconds=0),
}


async def pressed(context: Context) -> Answer:
    if (setter := _BUTTONS.get(context.request.text)) is None:
        raise UserError(N_("I do not know that button or command. /help lists what I can do."))
    return _page(context, await setter(context))
