"""A table's result. Everyone hears it, and nobody in their quiet hours."""

import asyncio

from bot.delivery.boards import adopt_owners_settings, keeps_throw, mentions
from bot.delivery.message import LiveMessage
from bot.delivery.sender import NotYet, Sender
from bot.host.clock import DAY
from bot.screens.result import result
from bot.screens.screen import Screen
from bot.services.ratings import personal_bests
from bot.store import outgoing
from bot.store.models import Profile, Room
from bot.store.tables import Stored
from bot.table.snapshot import Snapshot
from bot.table.timing import has_been_away, wakes_at


async def _screen(sender: Sender, stored: Stored) -> Screen:
    table = stored.table
    await adopt_owners_settings(sender, stored)
    bests = await personal_bests(sender.services.store, table) if table.status == "finished" else []
    here = sender.chat in stored.audience.chats
    return await asyncio.to_thread(result, Snapshot(table), sender.language, bests, buttons=here)


async def show_result(sender: Sender, item: outgoing.Result) -> None:
    services, message = sender.services, LiveMessage(sender, item.place)
    stored, now = await services.store.tables.load(item.table), services.clock()
    if stored is None or item.chat not in stored.audience.chats:
        await message.remove()
        return
    table, here = stored.table, stored.audience.people_in(item.chat)
    # Nobody misses a lobby that they never saw.
    if not (table.begun or message.posted.handle):
        return
    fresh = now - table.active_at < DAY
    away = [
        at
        for at, seat in enumerate(table.seats)
        if fresh and seat.person in here and has_been_away(table, at)
    ]
    asleep = [at for at in away if wakes_at(table.seats[at], now) > now]
    # Those who get their notices in private get the result there too.
    elsewhere = {
        at
        for at in away
        if (await services.store.documents.get(Profile, table.seats[at].person)).notice_chat
        not in (None, item.chat)
    }
    screen, keep_old = await _screen(sender, stored), keeps_throw(sender, message, table)
    if not keep_old:
        await message.animate(screen)
    # After a game over days, those who have just played have their quiet hours too.
    silent = bool(asleep) or (
        table.slow and any(seat.person in here and wakes_at(seat, now) > now for seat in table.seats)
    )
    awake = [table.seats[at] for at in away if silent and at not in (*asleep, *elsewhere)]
    await message.show(screen, anew=table.begun, loud=not silent, mentions=mentions(awake), keep_old=keep_old)
    message.posted.keeps_throw = message.posted.running = False
    if not (later := [at for at in asleep if at not in elsewhere]):
        message.posted.handle = ""
    for at in later:
        await services.mailer.post(
            outgoing.ResultNotice(table.id, at, chat=item.chat, at=now), f"result-{table.id}-{at}"
        )


async def tell_result(sender: Sender, item: outgoing.ResultNotice) -> None:
    store, now = sender.services.store, sender.services.clock()
    if (stored := await store.tables.load(item.table)) is None or not (
        seat := stored.table.seats[item.seat]
    ).present:
        return
    if (morning := wakes_at(seat, now)) > now:
        raise NotYet(morning)
    if item.chat.private:
        home = stored.audience.home_of(seat.person) or item.chat
        await sender.adopt_settings_of(seat.person, await store.documents.get(Room, home.room))
    message, private = LiveMessage(sender, outgoing.board_place(item.table, item.chat)), item.chat.private
    await message.show(
        await _screen(sender, stored), anew=True, loud=private, mentions=() if private else mentions([seat])
    )
    # The next sleeper's copy takes this one's place.
    others = (each for each in sender.pending.items.values() if each is not item)
    if not any(isinstance(each, outgoing.ResultNotice) and each.table == item.table for each in others):
        message.posted.handle = ""
