"""Keeping a table's board and panels up to date: edited in place, or posted anew."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat import File
from bot.delivery.platform import MessageGone, Rejected
from bot.delivery.sender import NotYet, Sender
from bot.screens import board
from bot.screens.lobby import lobby
from bot.screens.render_pool import RENDER_POOL
from bot.screens.result import result
from bot.screens.scenes import game_of
from bot.screens.screen import Screen
from bot.services.ratings import personal_bests
from bot.store import AWAY, outgoing
from bot.store.models import Room
from bot.store.outbox import Posted
from bot.store.tables import Stored
from bot.table.model import Table
from bot.table.snapshot import Snapshot

# An older board has probably scrolled away, so the next turn posts it anew.
REPOST_AFTER = 60
_LONGEST_ANIMATION = 30
# A redraw that comes within this time of its move is not late.
_PROMPT = 0.5


@dataclass
class _Message:
    """The message that shows a board or a panel."""

    sender: Sender
    place: str
    ephemeral_token: str = ""

    @property
    def posted(self) -> Posted:
        return self.sender.posted(self.place)

    async def remove(self) -> None:
        await self.sender.remove(self.posted.handle)
        self.posted.handle = ""

    async def animate(self, screen: Screen) -> None:
        """Plays a new animation in the message, and keeps the item for the still picture after it."""
        sender, posted, clock = self.sender, self.posted, self.sender.services.clock
        if 0 < posted.hold_until - clock() < _LONGEST_ANIMATION:
            raise NotYet(posted.hold_until)
        animation = screen.picture and screen.picture.animation
        if (
            not animation
            or animation.number <= posted.animated
            or sender.text_only
            or not sender.room.animations
        ):
            return
        # Noted first, so that an animation that cannot be drawn or sent never stands in the board's way.
        posted.animated = animation.number
        # It takes as long as four pictures, so it gives way while other chats wait for theirs.
        if posted.handle and not RENDER_POOL.crowded:
            data, seconds = await RENDER_POOL.draw(animation.draw)
            moving = replace(screen.unpainted(), picture=File("board.gif", data), only=self.ephemeral_token)
            with suppress(MessageGone, Rejected):
                await sender.write(moving, posted.handle)
                posted.digest, posted.hold_until = "", clock() + seconds
                raise NotYet(posted.hold_until)

    async def show(self, screen: Screen, *, anew: bool, loud: bool = False, keep_old: bool = False) -> None:
        sender, posted, clock = self.sender, self.posted, self.sender.services.clock
        digest = screen.digest(sender.text_only, self.ephemeral_token)
        in_place = posted.handle and not anew and not sender.no_edits
        if in_place and digest == posted.digest:
            return
        message = screen.unpainted() if sender.text_only else await screen.painted()
        message = replace(message, loud=loud, only=self.ephemeral_token)
        # Until this succeeds, the message may show anything.
        posted.digest = ""
        if in_place:
            with suppress(*() if self.ephemeral_token else (MessageGone,)):
                await sender.write(message, posted.handle)
                posted.digest, posted.drawn_at = digest, clock()
                return
        handle = await sender.write(message, nonce=f"{self.place}:{posted.handle}")
        old, posted.handle, posted.digest = posted.handle, handle, digest
        posted.posted_at = posted.drawn_at = clock()
        if old and keep_old:
            with suppress(*AWAY):
                await sender.services.mailer.post(outgoing.KeptThrow(old, chat=sender.chat, at=clock()))
        elif old != handle:
            await sender.remove(old)


def _touch(sender: Sender, table: Table) -> board.Touch | None:
    """A platform's app opens a page by itself only from a private chat."""
    platform = sender.platform
    if not platform.table_address:
        return None
    return board.Touch(platform.app_address(table.id) if sender.chat.private else "")


async def _screen(sender: Sender, stored: Stored, *, rationed: bool) -> Screen:
    table, snapshot = stored.table, Snapshot(stored.table)
    if table.ended:
        bests = await personal_bests(sender.services.store, table) if table.status == "finished" else []
        return await asyncio.to_thread(result, snapshot, sender.language, bests)
    if not table.begun:
        return lobby(snapshot, stored.audience, sender.language)
    return await asyncio.to_thread(
        board.board, snapshot, sender.language, rationed=rationed, touch=_touch(sender, table)
    )


def _time_to_repost(table: Table, posted: Posted, now: float) -> bool:
    """At a change of turn, and never while somebody may be aiming at a button."""
    choosing = any(seat.draft or seat.since <= posted.decision for seat in table.seats if seat.awaited_at)
    old = abs(now - posted.posted_at) >= REPOST_AFTER
    return old and table.turn != posted.turn and not choosing and not table.ended


async def show_board(sender: Sender, item: outgoing.Board | outgoing.Result | outgoing.StrayBoard) -> None:
    message, chat, final = _Message(sender, item.place), item.chat, isinstance(item, outgoing.Result)
    stored, posted = await sender.services.store.tables.load(item.table), message.posted
    if stored is None or chat not in stored.audience.chats:
        await message.remove()
        return
    table = stored.table
    # A table that has ended is drawn once, as its result. Nobody misses a lobby that they never saw.
    if table.ended and (not final or not (table.begun or posted.handle)):
        return
    # A late redraw of the pause before a throw would keep the throw itself back for another three seconds.
    late = table.moved_at + _PROMPT < sender.services.clock() < table.auto_at
    if chat.rationed and late and not table.awaited() and game_of(table).simultaneous:
        raise NotYet(table.auto_at + _PROMPT)
    stray = isinstance(item, outgoing.StrayBoard)
    if isinstance(item, outgoing.StrayBoard) and (
        item.handle == posted.handle or not await sender.remove(item.handle)
    ):
        return
    for person in stored.audience.people_in(chat) if chat.private else ():
        await sender.adopt_settings_of(person)
    screen = await _screen(sender, stored, rationed=chat.rationed)
    # Keeping a throw costs a second message, which a busy Telegram group cannot spare.
    spare = not chat.rationed or all(
        getattr(each, "place", "") == item.place for each in sender.pending.items.values()
    )
    keep_old = sender.room.throws and posted.keeps_throw and posted.decision != table.decision and spare
    anew = keep_old or stray or (isinstance(item, outgoing.Board) and item.anew) or (final and table.begun)
    anew = anew or _time_to_repost(table, posted, sender.services.clock())
    # Sends that seemed to fail may have arrived. Going back to the old board keeps copies from piling up.
    anew = anew and (sender.platform.resends_safely or sender.pending.progress.unsure < 2)
    if not keep_old:
        await message.animate(screen)
    await message.show(screen, anew=anew, loud=final, keep_old=keep_old)
    if posted.decision != table.decision:
        posted.keeps_throw = table.last_throw > posted.decision
    posted.turn, posted.decision, posted.running = table.turn, table.decision, table.begun
    if final:
        posted.handle = ""


async def show_panel(sender: Sender, item: outgoing.Panel) -> None:
    store = sender.services.store
    stored = await store.tables.load(item.table)
    person = stored.table.seats[item.seat].person if stored else ""
    panel = stored.audience.panels.get(person) if stored else None
    # Beside the board, a panel would only show the result a second time.
    if not (stored and panel and panel.chat == item.chat) or (
        stored.table.ended and panel.chat in stored.audience.chats
    ):
        await _Message(sender, item.place).remove()
        return
    message, table = _Message(sender, item.place, panel.ephemeral_token), stored.table
    posted, anew = message.posted, message.posted.panel != panel.id
    if table.ended and not posted.handle:
        return
    home = stored.audience.home_of(person) or item.chat
    await sender.adopt_settings_of(person, await store.documents.get(Room, home.room))
    screen = await asyncio.to_thread(
        board.panel,
        Snapshot(table),
        item.seat,
        sender.language,
        confidential=panel.confidential,
        touch=_touch(sender, table),
    )
    if posted.handle and not anew and panel.confidential:
        await message.animate(screen)
    posted.animated = max(posted.animated, table.decision)
    # An ephemeral token lasts a quarter of an hour. The player's next press brings a new one.
    with suppress(*(MessageGone,) if panel.ephemeral_token else ()):
        await message.show(screen, anew=anew)
    posted.panel, posted.running = panel.id, True
    if table.ended:
        posted.handle = ""
