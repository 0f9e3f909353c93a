"""`/settings`: reading a setting as people type it, storing it, and saying back what was understood."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.chat import Answer, Chat
from bot.chat.errors import Refused
from bot.handlers.context import Context
from bot.handlers.options import quoted
from bot.host.clock import DAY, MINUTE
from bot.screens import settings as page
from bot.services.tables import NoSuchTable
from bot.store.models import PersonIndex, Profile, Room
from bot.table.seating import plain_name
from bot.table.transaction import Transaction, Unreadable
from bot.texts import LANGUAGES
from bot.texts.parsing import read_duration, read_hours, read_switch, read_until, read_zone, zone_name
from engines.notation import Vocabulary
from render.scene import N_

_LANGUAGES = Vocabulary({"en": ("en", "english", "englisch"), "de": ("de", "deutsch", "german")})
_PLACES = Vocabulary({True: ("private", "dm"), False: ("group", "gruppe", "chat")})
_SCOPES = {"chat": "chat", "group": "chat", "gruppe": "chat", "my": "my", "mein": "my", "meine": "my"}
_LONGEST_AWAY = 366 * DAY
_LONGEST_QUIET = 18


async def _change_tables(context: Context, ids: list[str], step: Callable[[Transaction], None]) -> None:
    for id in ids:
        with suppress(NoSuchTable, Unreadable):
            await context.services.tables.change(id, step)


async def _set_room(context: Context, **fields: Any) -> None:
    def edit(room: Room) -> None:
        for name, value in fields.items():
            setattr(room, name, value)

    def follow(sitting: Transaction) -> None:
        for seat in sitting.table.seats:
            if seat.chat and seat.chat.room == context.request.chat.room:
                seat.chat_zone = context.room.zone
        sitting.redraw()

    context.room = await context.services.store.documents.change(Room, context.request.chat.room, edit)
    await _change_tables(context, [listing.table for listing in context.room.tables], follow)


async def _set_own(context: Context, **fields: Any) -> None:
    def edit(profile: Profile) -> None:
        for name, value in fields.items():
            if hasattr(profile.habits, name):
                profile.habits = replace(profile.habits, **{name: value})
            else:
                setattr(profile, name, value)

    def follow(sitting: Transaction) -> None:
        if (index := sitting.table.seat_of(context.person)) is not None:
            seat = sitting.table.seats[index]
            seat.habits, seat.hushed_until = context.profile.habits, 0
            sitting.redraw()

    documents = context.services.store.documents
    context.profile = await documents.change(Profile, context.person, edit)
    await _change_tables(context, (await documents.get(PersonIndex, context.person)).playing, follow)


def _on_or_off(text: str) -> bool:
    if (state := read_switch(text or "on")) is None:
        raise Refused(N_("That setting is on or off, not “{text}”."), text=quoted(text))
    return state


async def _language(context: Context, scope: str, text: str) -> str:
    code = "" if scope == "my" and read_switch(text) is False else _LANGUAGES.read(text)
    if code is None:
        raise Refused(N_("I do not speak “{text}”. Choose en or de."), text=quoted(text))
    if scope != "my":
        await _set_room(context, language=code)
    if scope == "my" or (context.request.chat.private and not scope):
        await _set_own(context, language=code)
    _ = context.words
    if not code:
        return _("I answer you in each chat's language.")
    if scope == "my":
        return _("Your own language is {language} now.", language=LANGUAGES[code])
    return _("This chat's language is {language} now.", language=LANGUAGES[code])


async def _zone(context: Context, scope: str, text: str) -> str:
    _ = context.words
    zone = "" if read_switch(text) is False else read_zone(text)
    if zone is None:
        raise Refused(
            N_("I know no time zone “{text}”. Name a large city, such as Berlin, or UTC+1."),
            text=quoted(text),
        )
    if scope != "chat":
        await _set_own(context, zone=zone)
        return page.quiet_hours(context.profile.habits, context.room.zone, _)
    await _set_room(context, zone=zone)
    return (
        _("This chat's time zone is {zone} now.", zone=zone_name(zone))
        if zone
        else _("This chat has no time zone now.")
    )


async def _remind(context: Context, scope: str, text: str) -> str:
    seconds = 0 if read_switch(text) is False else read_duration(text) or -1
    if seconds and not MINUTE <= seconds <= 30 * DAY:
        raise Refused(
            N_("“{text}” is no time for a reminder: give 1 minute to 30 days, such as 6h, or off."),
            text=quoted(text),
        )
    await _set_own(context, remind_after=seconds)
    return page.reminders(context.profile.habits, context.words)


async def _quiet(context: Context, scope: str, text: str) -> str:
    hours = (0, 0) if read_switch(text) is False else read_hours(text)
    if hours is None:
        raise Refused(
            N_("“{text}” are no quiet hours: write them as 22-7 or 10pm-7am, or off."), text=quoted(text)
        )
    # Deadlines pause in them, so quiet hours without end would stall everyone's game.
    if (hours[1] - hours[0]) % (24 * 60) > _LONGEST_QUIET * 60:
        raise Refused(
            N_("Quiet hours can last {most} hours at most. For longer, use: /settings away"),
            most=_LONGEST_QUIET,
        )
    await _set_own(context, quiet=hours)
    return page.quiet_hours(context.profile.habits, context.room.zone, context.words)


async def _away(context: Context, scope: str, text: str) -> str:
    now = context.services.clock()
    until = (
        0
        if read_switch(text) is False
        else read_until(text, now, context.profile.habits.zone or context.room.zone)
    )
    if until is None or (until and not now < until <= now + _LONGEST_AWAY):
        raise Refused(
            N_("“{text}” is no date within a year: write 3 days, 24.12. or 2030-12-24, or off."),
            text=quoted(text),
        )
    await _set_own(context, away_until=until)
    return page.away(context.profile.habits, context.room.zone, now, context.words)


def _in_private(text: str) -> bool:
    return _on_or_off(text) if (private := _PLACES.read(text)) is None else private


async def _notices(context: Context, scope: str, text: str) -> str:
    _ = context.words
    direct = context.direct_chat()
    if not _in_private(text):
        await _set_own(context, notices_to=None)
        return _("Turn notices come in the game's chat.")
    if direct is None:
        raise Refused(N_("I may not write to you first: open our private chat, press Start, and try again."))
    await _try_again(context, direct)
    await _set_own(context, notices_to=direct)
    return _("Turn notices come in our private chat.")


async def _try_again(context: Context, chat: Chat) -> None:
    await context.services.store.documents.change(Room, chat.room, lambda room: room.gone.clear())


async def _panels(context: Context, scope: str, text: str) -> str:
    _ = context.words
    in_group = _on_or_off(text)
    await _set_own(context, panels_in_group=in_group)
    return (
        _("Your panels stay in the group.")
        if in_group
        else _("Your panels open in our private chat, if we have one.")
    )


async def _text_only(context: Context, scope: str, text: str) -> str:
    _ = context.words
    state = _on_or_off(text)
    await (_set_room if scope == "chat" else _set_own)(context, text_only=state)
    if not state:
        return _("Pictures are on.")
    if scope == "chat":
        return _("This chat gets text in place of pictures.")
    return _("Your panels and our private chat show text in place of pictures. More… opens your panel.")


async def _animations(context: Context, scope: str, text: str) -> str:
    _ = context.words
    state = _on_or_off(text)
    await _set_room(context, animations=state)
    return _("Animations are on.") if state else _("Animations are off.")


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
    raise Refused(
        N_(
            "There is no setting “{text}”. There are: language, zone, quiet, remind, away, notices, text, animations."
        ),
        text=quoted(value),
    )


async def settings(context: Context) -> Answer:
    request, said = context.request, ""
    if request.text:
        setter, scope, value = _read(request.text)
        said = await setter(context, scope, value)
        if not request.pressed:
            return Answer("note", said)
    now, group_panels = context.services.clock(), not request.reach and request.direct is None
    message = page.settings_page(
        context.room, context.profile, plain_name(request.name), now, group_panels=group_panels, said=said
    )
    return context.page(message, in_place=bool(said))
