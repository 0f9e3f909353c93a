"""When a table's board and panels are redrawn or posted anew, and whom that rings.

A notice that somebody is due is no message of its own, but the board posted anew.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.chat import Mention
from bot.delivery.message import LiveMessage
from bot.delivery.platform import MessageGone
from bot.delivery.sender import NotYet, Sender
from bot.host.clock import HOUR
from bot.screens import board
from bot.screens.lesson import lesson_panel
from bot.screens.lobby import lobby
from bot.screens.scenes import game_of
from bot.screens.screen import Screen
from bot.screens.table_row import Setting
from bot.services.newcomers import newcomers
from bot.services.waiting import next_waiting
from bot.store import outgoing
from bot.store.audience import Audience, Panel
from bot.store.models import Room
from bot.store.outbox import Posted
from bot.store.tables import Stored
from bot.table.model import Seat, Table
from bot.table.snapshot import Snapshot
from bot.table.timing import has_been_away
from bot.table.transaction import Transaction

# An older board has probably scrolled away, so the next turn posts it anew.
REPOST_AFTER = 60
# A redraw that comes within this time of its move is not late.
_PROMPT = 0.5
# Somebody who has pressed this lately may be aiming at the next button.
_AIMING_FOR = 20


def mentions(seats: Sequence[Seat]) -> tuple[Mention, ...]:
    return tuple(Mention(seat.person, seat.name) for seat in seats)


def _setting(sender: Sender, table: Table) -> Setting:
    """A platform's app opens a page by itself only from a private chat."""
    platform, chat = sender.platform, sender.chat
    app = platform.app_address(table.id) if chat.private else ""
    return Setting(bool(platform.table_address), app, chat.rationed, next_game=table.slow)


async def adopt_owners_settings(sender: Sender, stored: Stored) -> None:
    for person in stored.audience.people_in(sender.chat) if sender.chat.private else ():
        await sender.adopt_settings_of(person)


async def _screen(sender: Sender, stored: Stored, setting: Setting) -> Screen:
    await adopt_owners_settings(sender, stored)
    snapshot = Snapshot(stored.table)
    if not stored.table.begun:
        return lobby(snapshot, stored.audience, sender.language)
    if game_of(stored.table).lesson:
        setting = replace(setting, newcomers=await newcomers(sender.services.store, snapshot))
    return await asyncio.to_thread(board.board, snapshot, sender.language, setting)


def _time_to_repost(sender: Sender, table: Table, posted: Posted) -> bool:
    """At a change of turn, never while somebody may be aiming at a button, and not if the old one would stay."""
    awaited = [seat for seat in table.seats if seat.awaited_at]
    choosing = any(seat.draft or seat.asked_at or seat.since <= posted.decision for seat in awaited)
    age = abs(sender.services.clock() - posted.posted_at)
    return REPOST_AFTER <= age < sender.platform.deletes_within and table.turn != posted.turn and not choosing


def keeps_throw(sender: Sender, message: LiveMessage, table: Table) -> bool:
    """That costs a second message, which a busy Telegram group cannot spare."""
    alone = all(getattr(item, "place", "") == message.place for item in sender.pending.items.values())
    posted = message.posted
    return (
        sender.room.throws
        and posted.keeps_throw
        and posted.decision != table.decision
        and (alone or not sender.chat.rationed)
    )


def _note_drawn(posted: Posted, table: Table) -> None:
    if posted.decision != table.decision:
        posted.keeps_throw = table.last_throw > posted.decision
    posted.turn, posted.decision, posted.running = table.turn, table.decision, table.begun


async def show_board(sender: Sender, item: outgoing.Board | outgoing.StrayBoard) -> None:
    message, now = LiveMessage(sender, item.place), sender.services.clock()
    stored, posted = await sender.services.store.tables.load(item.table), message.posted
    if stored is None or item.chat not in stored.audience.chats:
        await message.remove()
        return
    table = stored.table
    # A table that has ended is drawn once, as its result.
    if table.ended:
        return
    # A late redraw of the pause before a throw would keep the throw itself back for another three seconds.
    late = table.moved_at + _PROMPT < now < table.auto_at and not table.awaited()
    if late and item.chat.rationed and game_of(table).together(table.options):
        raise NotYet(table.auto_at + _PROMPT)
    if isinstance(item, outgoing.StrayBoard) and (
        item.handle == posted.handle or not await sender.remove(item.handle)
    ):
        return
    screen = await _screen(sender, stored, _setting(sender, table))
    keep_old = keeps_throw(sender, message, table)
    anew = (
        keep_old
        or isinstance(item, outgoing.StrayBoard)
        or item.anew
        or _time_to_repost(sender, table, posted)
    )
    if not keep_old:
        await message.animate(screen)
    await message.show(screen, anew=anew, keep_old=keep_old)
    _note_drawn(posted, table)


async def _panel_screen(sender: Sender, stored: Stored, panel: Panel) -> Screen:
    store, table = sender.services.store, stored.table
    person = table.seats[panel.seat].person
    home = stored.audience.home_of(person) or panel.chat
    await sender.adopt_settings_of(person, await store.documents.get(Room, home.room))
    snapshot = Snapshot(table)
    if table.is_lesson:
        return await asyncio.to_thread(lesson_panel, snapshot, sender.language, _setting(sender, table))
    done = panel.seat not in table.awaited() and not table.ended
    another = (
        done and (table.slow or panel.chat.private) and bool(await next_waiting(store, person, but=table.id))
    )
    setting = replace(_setting(sender, table), rationed=not panel.confidential, next_game=another)
    if game_of(table).lesson:
        setting = replace(setting, newcomers=await newcomers(store, snapshot, panel.seat))
    return await asyncio.to_thread(board.panel, snapshot, panel.seat, sender.language, setting)


async def _show_panel(sender: Sender, stored: Stored, panel: Panel, *, ring: bool = False) -> None:
    table = stored.table
    message = LiveMessage(sender, outgoing.panel_place(table.id, panel.seat), panel.ephemeral_token)
    posted, anew = message.posted, ring or message.posted.panel != panel.id
    screen = await _panel_screen(sender, stored, panel)
    if posted.handle and not anew and panel.confidential:
        await message.animate(screen)
    posted.animated = max(posted.animated, table.decision)
    # An ephemeral token lasts a quarter of an hour. The player's next press brings a new one.
    with sender.or_else(*(MessageGone,) if panel.ephemeral_token else ()):
        await message.show(screen, anew=anew, loud=ring)
    posted.panel, posted.running = panel.id, True
    if panel.ephemeral_token and table.is_daily:
        # Thousands may put a daily game down in one channel, whose courier reads all that stands there.
        posted.forget_at = sender.services.clock() + HOUR


async def show_panel(sender: Sender, item: outgoing.Panel) -> None:
    stored, message = await sender.services.store.tables.load(item.table), LiveMessage(sender, item.place)
    panel = stored.audience.panels.get(stored.table.seats[item.seat].person) if stored else None
    if not (stored and panel and panel.chat == item.chat):
        await message.remove()
    elif not stored.table.ended:
        await _show_panel(sender, stored, panel)
    elif panel.chat in stored.audience.chats or (
        panel.chat.private and has_been_away(stored.table, item.seat)
    ):
        # Beside the board, a panel would only show the result a second time. Whoever is away gets it anew.
        await message.remove()
    elif message.posted.handle or (
        panel.ephemeral_token and stored.table.is_daily and stored.table.status == "finished"
    ):
        await _show_panel(sender, stored, panel)
        message.posted.handle = ""


async def show_notice(sender: Sender, item: outgoing.Notice) -> None:
    """In a private chat it rings. In a group it is silent, and mentions those who are due."""
    stored, now = await sender.services.store.tables.load(item.table), sender.services.clock()
    called = [seat for index in item.seats if stored and (seat := stored.table.seats[index]).called]
    if not (stored and called):
        return
    table = stored.table
    if item.chat not in stored.audience.chats:
        panel = Panel(item.seats[0], item.chat, item.nonce)

        def open_panel(_tx: Transaction, audience: Audience) -> None:
            audience.panels[called[0].person] = panel

        await sender.services.tables.change_with_audience(table.id, open_panel)
        await _show_panel(sender, stored, panel, ring=True)
        return
    latest = max(max(seat.active_at if seat.draft else 0, seat.asked_at) for seat in table.seats)
    if 0 <= now - latest < _AIMING_FOR:
        raise NotYet(latest + _AIMING_FOR)
    message, private = LiveMessage(sender, outgoing.board_place(table.id, item.chat)), item.chat.private
    offer = not private and any(seat.notices == 1 for seat in called)
    screen = await _screen(sender, stored, replace(_setting(sender, table), private_notices=offer))
    await message.show(screen, anew=True, loud=private, mentions=() if private else mentions(called))
    message.posted.animated = table.decision
    _note_drawn(message.posted, table)
