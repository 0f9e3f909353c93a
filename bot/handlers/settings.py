"""Storing a setting, letting the open tables follow it, and saying what it is now."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.chat.errors import UserError
from bot.handlers.announcing import announce_setting
from bot.handlers.context import Context
from bot.handlers.rights import Right, require
from bot.host.errors import Unreadable
from bot.host.zones import zone_name
from bot.screens import settings as page
from bot.screens.screen import lines
from bot.store.audience import Audience
from bot.store.models import PersonIndex, Profile, Room
from bot.table.events import Changed
from bot.table.refusals import Refused
from bot.table.transaction import Transaction
from bot.texts import LANGUAGES
from render.scene import N_


async def _change_tables(
    context: Context, ids: list[str], step: Callable[[Transaction, Audience], None]
) -> None:
    for id in ids:
        with suppress(Refused, Unreadable):
            await context.services.tables.change_with_audience(id, step)


async def set_room(context: Context, **fields: Any) -> bool:
    """Whether that has changed anything."""
    await require(context, Right.SETTINGS)
    name = context.request.chat.room
    changed = any(getattr(context.room, field) != value for field, value in fields.items())

    def edit(room: Room) -> None:
        for field, value in fields.items():
            setattr(room, field, value)

    def follow(tx: Transaction, audience: Audience) -> None:
        for seat in tx.table.seats:
            if (contact := audience.contacts.get(seat.person)) and contact.home.room == name:
                seat.chat_zone = context.room.zone
        tx.emit(Changed())

    context.room = await context.services.store.documents.change(Room, name, edit)
    await _change_tables(context, [listing.table for listing in context.room.tables], follow)
    return changed


async def set_own(context: Context, **fields: Any) -> None:
    documents, person = context.services.store.documents, context.person
    if context.request.sender.anonymous:
        raise UserError(N_("I cannot tell who sent that. Set your own settings in our private chat."))

    def edit(profile: Profile) -> None:
        for field, value in fields.items():
            if hasattr(profile.habits, field):
                profile.habits = replace(profile.habits, **{field: value})
            else:
                setattr(profile, field, value)

    def follow(tx: Transaction, _audience: Audience) -> None:
        habits = context.profile.habits
        if (index := tx.table.seat_of(person)) is not None:
            tx.table.seats[index].availability, tx.table.seats[index].hushed_until = habits.availability, 0
            tx.emit(Changed())

    context.profile = await documents.change(Profile, person, edit)
    await _change_tables(context, (await documents.get(PersonIndex, person)).playing, follow)


async def chat_language(context: Context, code: str) -> str:
    if await set_room(context, language=code):
        await announce_setting(
            context, N_("{name} has set this chat's language to {language}."), language=LANGUAGES[code]
        )
    _ = context.words
    return _("This chat's language is {language} now.", language=LANGUAGES[code])


async def greeting_language(context: Context, code: str) -> None:
    """Before the first game it is nobody's concern, and the greeting shows it."""
    if context.room.tables or context.room.last:
        await chat_language(context, code)
    else:
        await set_room(context, language=code)


async def own_language(context: Context, code: str) -> str:
    """No code stands for each chat's language."""
    await set_own(context, language=code)
    _ = context.words
    if code:
        return _("Your own language is {language} now.", language=LANGUAGES[code])
    return _("I answer you in each chat's language.")


async def chat_zone(context: Context, zone: str) -> str:
    changed = await set_room(context, zone=zone)
    if changed and zone:
        await announce_setting(
            context, N_("{name} has set this chat's time zone to {zone}."), zone=zone_name(zone)
        )
    elif changed:
        await announce_setting(context, N_("{name} has removed this chat's time zone."))
    return page.room_zone(context.room, context.services.clock(), context.words)


async def own_zone(context: Context, zone: str) -> str:
    await set_own(context, zone=zone)
    habits, _ = context.profile.habits, context.words
    now = context.services.clock()
    return lines(page.own_zone(habits, now, _), page.quiet_hours(habits, context.room.zone, _))


async def reminders(context: Context, seconds: int) -> str:
    await set_own(context, remind_after=seconds)
    return page.reminders(context.profile.habits, context.words)


async def private_notices(context: Context, on: bool) -> str:
    _ = context.words
    if not on:
        await set_own(context, notices_to=None, notices_in_group=True)
        return _("Turn notices come in the game's chat.")
    if (direct := context.direct_chat()) is None:
        raise UserError(
            N_("I may not write to you first: open our private chat, press Start, and try again.")
        )
    # A private chat that was closed to us gets another try.
    await context.services.store.documents.change(Room, direct.room, lambda room: room.gone.clear())
    await set_own(context, notices_to=direct, notices_in_group=False)
    return _("Turn notices come in our private chat.")


async def group_panels(context: Context, on: bool) -> str:
    _ = context.words
    await set_own(context, panels_in_group=on)
    return (
        _("Your panels stay in the group.")
        if on
        else _("Your panels open in our private chat, if we have one.")
    )


async def chat_text(context: Context, on: bool) -> str:
    _ = context.words
    if await set_room(context, text_only=on):
        await announce_setting(
            context,
            N_("{name} has switched this chat to text in place of pictures.")
            if on
            else N_("{name} has switched pictures on."),
        )
    return _("This chat gets text in place of pictures.") if on else _("Pictures are on.")


async def own_text(context: Context, on: bool) -> str:
    _ = context.words
    await set_own(context, text_only=on)
    if on:
        return _("Your panels and our private chat show text in place of pictures. More… opens your panel.")
    return _("Pictures are on.")


async def animations(context: Context, on: bool) -> str:
    _ = context.words
    if await set_room(context, animations=on):
        await announce_setting(
            context,
            N_("{name} has switched animations on.") if on else N_("{name} has switched animations off."),
        )
    return _("Animations are on.") if on else _("Animations are off.")


async def throws(context: Context, on: bool) -> str:
    _ = context.words
    if await set_room(context, throws=on):
        await announce_setting(
            context,
            N_("{name} has chosen to keep each throw's picture in this chat.")
            if on
            else N_("{name} has chosen one board that shows each throw in turn."),
        )
    if on:
        return _("Each throw's picture stays in this chat, as far as its rate limit allows.")
    return _("One board shows each throw in turn.")
