"""The settings page: the chat's, and the sender's own."""

from babel.dates import format_datetime

from bot.chat import Button, Keys, Message
from bot.host.clock import HOUR
from bot.host.zones import is_fixed, local_time, zone_name
from bot.screens.menu import language_buttons
from bot.screens.screen import button, lines, paragraphs
from bot.screens.spans import span
from bot.store.models import Habits, Profile, Room
from bot.texts import LANGUAGES, SOURCE, words
from render.scene import Words

REMINDERS = (2, 12, 24)


def reminders(habits: Habits, _: Words) -> str:
    if not habits.remind_after:
        return _("Reminders are off.")
    return _(
        "The first reminder comes after {time}, and the gaps then double.", time=span(habits.remind_after, _)
    )


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


def _with_its_time(zone: str, now: float, _: Words) -> str:
    facts = {"zone": zone_name(zone), "time": f"{local_time(now, zone):%H:%M}"}
    if is_fixed(zone):
        return _("{zone} (now {time}, no summer time)", **facts)
    return _("{zone} (now {time})", **facts)


def own_zone(habits: Habits, now: float, _: Words) -> str:
    if not habits.zone:
        return _("You have no time zone of your own.")
    return _("Your time zone is {zone}.", zone=_with_its_time(habits.zone, now, _))


def room_zone(room: Room, now: float, _: Words) -> str:
    if not room.zone:
        return _("This chat has no time zone.")
    return _("This chat's time zone is {zone}.", zone=_with_its_time(room.zone, now, _))


def quiet_hours(habits: Habits, chat_zone: str, _: Words) -> str:
    begin, end = map(time_of_day, habits.quiet)
    if begin == end:
        return _("Quiet hours are off.")
    if zone := habits.zone or chat_zone:
        return _(
            "Quiet hours are {begin} to {end}, time zone {zone}.", begin=begin, end=end, zone=zone_name(zone)
        )
    return _("Quiet hours will be {begin} to {end}, once I know a time zone.", begin=begin, end=end)


def away(habits: Habits, chat_zone: str, now: float, _: Words) -> str:
    if habits.away_until <= now:
        return _("You are not marked as away.")
    zone = habits.zone or chat_zone or "UTC"
    until = format_datetime(local_time(habits.away_until, zone), "EEE d MMM y, HH:mm", locale=_.language)
    return _("You are away, and not pinged, until {until} ({zone}).", until=until, zone=zone_name(zone))


def _switch(label: str, setting: str, state: bool) -> Button:
    if state:
        return button(f"✓ {label}", "set", f"{setting}=off", style="chosen")
    return button(label, "set", f"{setting}=on")


def settings_page(
    room: Room,
    profile: Profile,
    name: str,
    now: float,
    *,
    group_panels: bool,
    admin: bool,
    managed: bool,
    said: str = "",
) -> Message:
    _ = words(profile.language or room.language or SOURCE)
    habits = profile.habits
    text = paragraphs(
        said and f"✓ {said}",
        _(
            "The first two rows are for the whole chat, and need an admin. The others act for whoever presses them."
        )
        if managed
        else _("The first two rows are for the whole chat. The others act for whoever presses them."),
        lines(
            _("For {name}:", name=name),
            own_zone(habits, now, _),
            room_zone(room, now, _) if room.zone else "",
            reminders(habits, _),
            quiet_hours(habits, room.zone, _),
            away(habits, room.zone, now, _) if habits.away_until > now else "",
        ),
        lines(
            _("You can also type:"),
            _(
                "/settings zone Berlin\n/settings quiet 22-7\n/settings remind 6h\n"
                "/settings away 3 days\n/settings chat zone Berlin"
            ),
        ),
    )
    own = [
        _switch(_("Notices in private"), "notices", profile.notice_chat is not None),
        _switch(_("Text only for me"), "text", profile.text_only),
        *(
            [_switch(_("Panels in the group"), "grouppanels", profile.panels_in_group)]
            if group_panels
            else []
        ),
    ]
    intervals = (
        _switch(_("⏰ {hours} h", hours=hours), "remind", True)
        if habits.remind_after == hours * HOUR
        else button(_("⏰ {hours} h", hours=hours), "set", f"remind={hours}")
        for hours in REMINDERS
    )
    own_languages = (
        _switch(_("For me: {language}", language=language), "my-language", True)
        if profile.language == code
        else button(_("For me: {language}", language=language), "set", f"my-language={code}")
        for code, language in LANGUAGES.items()
    )
    pages = [button(_("Daily game…"), "dailymenu"), *([button(_("Admin…"), "admin")] if admin else [])]
    keys = (
        Keys((*language_buttons(room.language, "set", "language="), *pages), 4),
        Keys(
            (
                _switch(_("Animations"), "animations", room.animations),
                _switch(_("Text only"), "chat-text", room.text_only),
                _switch(_("Keep throws"), "throws", room.throws),
            ),
            3,
        ),
        Keys(tuple(own), 2),
        Keys(tuple(intervals), 3),
        Keys(tuple(own_languages), 2),
    )
    return Message(text, _("Settings"), keys)
