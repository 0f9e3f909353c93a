"""`/settings` as people type it, and the buttons of its page."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat import Answer
from bot.chat.errors import UnknownButton, UserError
from bot.handlers import admin, rights
from bot.handlers import settings as change
from bot.handlers import typed_times as times
from bot.handlers.context import Context
from bot.handlers.options import quoted
from bot.host.clock import HOUR
from bot.screens import settings as page
from bot.texts import LANGUAGES
from bot.texts.durations import read_duration
from bot.texts.hours import read_hours
from bot.texts.places import find_zone
from bot.texts.switches import read_switch
from engines.notation import Vocabulary
from render.scene import N_

_LANGUAGES = Vocabulary({"en": ("en", "english", "englisch"), "de": ("de", "deutsch", "german")})
_PLACES = Vocabulary(
    {True: ("private", "privately", "private chat", "dm", "pm"), False: ("group", "gruppe", "chat")}
)
_WHERE = Vocabulary({True: ("here", "hier"), False: ("anywhere", "everywhere", "überall")})
_SCOPES = {
    **dict.fromkeys(("chat", "chat's", "group", "gruppe", "gruppen", "our", "unsere"), "chat"),
    **dict.fromkeys(("my", "mein", "meine"), "my"),
}
# Words around a setting's name that add nothing, as in `set my quiet hours to 22-7`.
_BEFORE = re.compile(r"^(?:set|setze|change|turn) (?:the |die )?", re.IGNORECASE)
_AFTER = re.compile(r"^(?:(?:hours?|times?|only|me|mich|is|are|ist|sind|to|auf)(?: |$))+", re.I)
# A smaller town's name may well be a mistyped setting.
_WELL_KNOWN = 300_000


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


async def _private(context: Context, scope: str, text: str) -> str:
    private = _PLACES.read(text)
    return await change.private_notices(context, _on_or_off(text) if private is None else private)


async def _notices(context: Context, scope: str, text: str) -> str:
    _ = context.words
    text = re.sub(r"(?i)^(?:(?:in|im|the|der|per|via) )+", "", text)
    # In old messages, the switch for private notices says `notices off`.
    if read_switch(text) is False and not context.request.press:
        await change.private_notices(context, False)
        return _(
            "Turn notices cannot be off, or a game would wait for you unnoticed. Instead they come in the "
            "game's chat, silently and with a mention. To hear less: /settings remind off. "
            "To hear nothing for a while: /settings away 7 days."
        )
    if text and _PLACES.read(text) is None and read_switch(text) is None:
        raise UserError(N_("Notices come in private or in the group, not “{text}”."), text=quoted(text))
    return await _private(context, scope, text)


async def _panels(context: Context, scope: str, text: str) -> str:
    return await change.group_panels(context, _on_or_off(text))


async def _text_only(context: Context, scope: str, text: str) -> str:
    return await (change.chat_text if scope == "chat" else change.own_text)(context, _on_or_off(text))


async def _animations(context: Context, scope: str, text: str) -> str:
    return await change.animations(context, _on_or_off(text))


async def _throws(context: Context, scope: str, text: str) -> str:
    return await change.throws(context, _on_or_off(text))


async def _managed(context: Context, scope: str, text: str) -> str:
    await rights.require(context, rights.Right.SERVER)
    return await admin.set_managed(context, _on_or_off(text))


async def _games(context: Context, scope: str, text: str) -> str:
    await rights.require(context, rights.Right.SERVER)
    if (only_here := _WHERE.read(text.lower().removeprefix("nur "))) is None:
        raise UserError(N_("Send /settings games here, or /settings games anywhere."))
    return await admin.set_games(context, only_here)


Setter = Callable[[Context, str, str], Awaitable[str]]
_SETTINGS: Vocabulary[Setter] = Vocabulary(
    {
        _language: ("language", "sprache"),
        times.zone: ("zone", "timezone", "tz", "zeitzone"),
        times.remind: ("remind", "reminders", "erinnerungen", "erinnern", "erinnere", "interval"),
        times.quiet: ("quiet", "quiethours", "quiettime", "ruhezeiten", "nachtruhe"),
        times.away: ("away", "weg", "abwesend", "abwesenheit", "urlaub", "vacation", "holidays"),
        _notices: ("notices", "notifications", "hinweise", "benachrichtigungen"),
        _private: ("private",),
        _panels: ("grouppanels",),
        _text_only: ("text", "textonly", "nurtext"),
        _animations: ("animations", "animationen"),
        _throws: ("throws", "würfe"),
        _managed: ("managed", "verwaltet"),
        _games: ("games", "spiele"),
    }
)


async def _read(context: Context) -> tuple[Setter, str, str]:
    text = " ".join(re.sub(r"=|(?<![0-9]):", " ", context.request.text).split())
    text = re.sub(r"\btime[ -]zone\b", "timezone", _BEFORE.sub("", text), count=1, flags=re.IGNORECASE)
    first, _space, rest = text.partition(" ")
    if scope := _SCOPES.get(first.lower(), ""):
        first, _space, rest = rest.partition(" ")
    if (len(first) > 2 or rest) and (setter := _SETTINGS.read(first)):
        return setter, scope, _AFTER.sub("", rest)
    # A value that can belong to only one setting needs no name.
    value = f"{first} {rest}".strip()
    readers: dict[Setter, Callable[[str], object]] = {
        _language: _LANGUAGES.read,
        times.quiet: partial(read_hours, longest=times.LONGEST_QUIET),
        times.remind: read_duration,
    }
    for setter, reader in readers.items():
        if reader(value):
            return setter, scope, value
    if places := await find_zone(value, context.services.clock()):
        if 0 < places[0].people < _WELL_KNOWN:
            raise times.which_place(context, scope, value, places)
        return times.zone, scope, value
    raise UserError(
        N_(
            "There is no setting “{text}”. There are: "
            "language, zone, quiet, remind, away, notices, text, animations, throws."
        ),
        text=quoted(value),
    )


async def _page(context: Context, said: str = "") -> Answer:
    request, now = context.request, context.services.clock()
    group_panels = not request.ephemeral_token and request.sender.direct is None
    name = await rights.shown_name(context)
    admin, managed = await rights.is_admin(context), await rights.is_managed(context)
    message = page.settings_page(
        context.room,
        context.profile,
        name,
        now,
        group_panels=group_panels,
        admin=admin,
        managed=managed,
        said=said,
    )
    return Answer("note", message=message, in_place=bool(said))


async def settings(context: Context) -> Answer:
    """The buttons under a question carry a typed setting too, as do those in old messages."""
    if not context.request.text:
        return await _page(context)
    try:
        setter, scope, value = await _read(context)
        said = await setter(context, scope, value)
    except times.Unclear as unclear:
        return await context.page(unclear.question)
    return await _page(context, said) if context.request.press else Answer("note", said)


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
        raise UnknownButton
    return await _page(context, await setter(context))
