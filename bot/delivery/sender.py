"""One errand, turned into at most one message."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from bot.chat import Button, File, Message
from bot.delivery.platform import MessageGone, Platform, Rejected, Undelivered
from bot.host.clock import Clock
from bot.screens import board, news
from bot.screens.render_pool import RENDER_POOL
from bot.screens.screen import Screen
from bot.services.chats import address
from bot.services.effects import Chores
from bot.store import Store
from bot.store.models import Profile, Room
from bot.store.outbox import Errand, Round, Shown
from bot.table.transaction import Transaction
from bot.texts import SOURCE

REPOST_AFTER = 60
_SLOT_MISSED_AFTER = 0.1


class NotYet(Exception):
    def __init__(self, until: float) -> None:
        self.until = until


class Delivery:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        chores: Chores,
        platform: Platform,
        room: Room,
        round: Round,
        errand: Errand,
    ) -> None:
        self._store, self._clock, self._chores, self._platform = store, clock, chores, platform
        self._room, self.round, self.errand = room, round, errand
        self._to = address(room, errand.chat)
        self._language = room.language or SOURCE
        self._text_only = room.text_only
        self.sent_at: float | None = None

    async def run(self) -> None:
        errand = self.errand
        table = (await self._store.tables.load(errand.table))[0] if errand.table else None
        sitting = Transaction(table, self._clock()) if table else None
        if self._room.unreachable(errand.chat):
            await self._pass_on(sitting)
        elif errand.message:
            await self._letter(errand.message)
        elif sitting is None:
            self._shown().handle = ""
        elif errand.kind == "panel":
            await self._panel(sitting, errand.seats[0])
        elif errand.kind in ("board", "stray", "result"):
            await self._board(sitting)
        else:
            await self._news(sitting)

    def _shown(self) -> Shown:
        shown = self.round.shown.setdefault(self.errand.place, Shown())
        if shown.address != self._room.moved_to:
            shown.handle, shown.address = "", self._room.moved_to
        return shown

    async def _adopt_taste_of(self, person: str) -> None:
        profile = await self._store.documents.get(Profile, person)
        self._language = profile.language or self._language
        self._text_only = self._text_only or profile.text_only

    async def _wait_for_budget(self) -> None:
        if not self._platform.rate:
            return
        # After a stall, all that missed their slots would leave at once. They queue again, but only once,
        # so that a process that is always late still sends.
        for _ in range(2):
            asked = self._clock()
            wait = await self._store.leases.slot(self._platform.name, self._platform.rate)
            await asyncio.sleep(wait)
            if self._clock() - asked - wait < _SLOT_MISSED_AFTER:
                return

    async def _call(self, message: Message, handle: str, nonce: str) -> str:
        """Edits the message with this handle, or without one sends it."""
        await self._wait_for_budget()
        started = self._clock()
        if handle:
            await self._platform.edit(self._to, handle, message)
        else:
            handle = await self._platform.send(self._to, message, nonce)
        self.sent_at = started
        return handle

    async def _remove(self, handle: str) -> bool:
        # If it stays, its buttons are stale and say so.
        with suppress(Undelivered):
            if handle:
                await self._wait_for_budget()
                await self._platform.delete(self._to, handle)
                return True
        return False

    async def _letter(self, message: Message) -> None:
        try:
            await self._call(message, self.errand.handle, self.errand.nonce)
        except MessageGone:
            await self._call(message, "", self.errand.nonce)

    async def _news(self, sitting: Transaction) -> None:
        errand, table = self.errand, sitting.table
        link = None
        if errand.chat.private and errand.seats:
            seat = table.seats[errand.seats[0]]
            home = seat.chat or table.chats[0]
            room = await self._store.documents.get(Room, home.room)
            self._language = room.language or self._language
            await self._adopt_taste_of(seat.person)
            handle = (await self._store.outbox.shown(home, table.id)).handle
            if home != errand.chat and (url := self._platform.link(address(room, home), handle)):
                link = Button(room.title or "↗", url=url)
        if message := news.message(sitting, errand, self._language, link):
            await self._letter(message)

    async def _pass_on(self, sitting: Transaction | None) -> None:
        """What cannot reach a private chat goes to the group."""
        errand = self.errand
        self._shown().handle = ""
        if (
            sitting is None
            or not errand.chat.private
            or not errand.seats
            or sitting.table.status != "playing"
        ):
            return
        seat = sitting.table.seats[errand.seats[0]]
        if errand.kind == "panel":
            await self._store.documents.change(
                Profile, seat.person, lambda profile: setattr(profile, "direct", None)
            )
        elif (home := seat.chat or sitting.table.chats[0]) != errand.chat:
            await self._chores.post(replace(errand, chat=home), errand.nonce)

    async def _board(self, sitting: Transaction) -> None:
        errand, table, shown = self.errand, sitting.table, self._shown()
        if errand.kind == "stray" and errand.handle == shown.handle:
            return
        if errand.chat not in table.chats:
            await self._remove(shown.handle)
            shown.handle = ""
            return
        # A table that has ended is drawn once, as its result.
        final = errand.kind == "result"
        if table.ended and not final:
            return
        if errand.kind == "stray" and not await self._remove(errand.handle):
            return
        for seat in table.seats:
            if errand.chat.private and seat.chat == errand.chat:
                await self._adopt_taste_of(seat.person)
        screen = await asyncio.to_thread(
            board.board, sitting, self._language, drafts=not errand.chat.rationed
        )
        turned = table.turn != shown.turn and self._clock() - shown.posted_at >= REPOST_AFTER
        anew = (
            errand.anew
            or errand.kind == "stray"
            or (turned and not table.ended)
            or (final and bool(table.salt))
        )
        # Sends that seemed to fail may have arrived. Going back to the old board keeps copies from piling up.
        anew = anew and (self._platform.resends_safely or self.round.pace.unsure < 2)
        await self._animate(screen, shown)
        await self._show(screen, shown, anew=anew, loud=errand.kind == "result")
        shown.turn = table.turn
        if final:
            shown.handle = ""

    async def _panel(self, sitting: Transaction, index: int) -> None:
        table, shown = sitting.table, self._shown()
        panel = table.seats[index].panel
        # Beside the board, a panel would only show the result a second time.
        if panel is None or panel.chat != self.errand.chat or (table.ended and panel.chat in table.chats):
            await self._remove(shown.handle)
            shown.handle = ""
            return
        home = await self._store.documents.get(Room, (table.seats[index].chat or table.chats[0]).room)
        self._language = home.language or self._language
        await self._adopt_taste_of(table.seats[index].person)
        anew = shown.turn != panel.opened
        if table.ended and not shown.handle:
            return
        screen = await asyncio.to_thread(
            board.panel, sitting, index, self._language, confidential=panel.confidential
        )
        if shown.handle and not anew and panel.confidential:
            await self._animate(screen, shown, panel.reach)
        shown.animated = max(shown.animated, table.decision)
        # A reach that has run out is renewed by the player's next press.
        with suppress(MessageGone):
            await self._show(screen, shown, anew=anew, only=panel.reach)
        shown.turn = panel.opened
        if table.ended:
            shown.handle = ""

    async def _animate(self, screen: Screen, shown: Shown, only: str = "") -> None:
        """Plays a new animation in the message, and keeps the errand for the still picture after it."""
        if self._clock() < shown.hold_until:
            raise NotYet(shown.hold_until)
        animation = screen.picture and screen.picture.animation
        if (
            not animation
            or animation.number <= shown.animated
            or self._text_only
            or not self._room.animations
        ):
            return
        # Noted first, so that an animation that cannot be drawn or sent never stands in the board's way.
        shown.animated = animation.number
        # It takes as long as four pictures, so it gives way while other chats wait for theirs.
        if shown.handle and not RENDER_POOL.crowded:
            data, seconds = await RENDER_POOL.draw(animation.draw)
            with suppress(MessageGone, Rejected):
                await self._call(
                    replace(screen.unpainted(), picture=File("board.gif", data), only=only), shown.handle, ""
                )
                shown.digest, shown.hold_until = "", self._clock() + seconds
                raise NotYet(shown.hold_until)

    async def _show(
        self, screen: Screen, shown: Shown, *, anew: bool, loud: bool = False, only: str = ""
    ) -> None:
        digest = screen.digest(self._text_only, only)
        if shown.handle and not anew and digest == shown.digest:
            return
        message = screen.unpainted() if self._text_only else await screen.painted()
        message = replace(message, loud=loud, only=only)
        # Until this succeeds, the message may show anything.
        shown.digest = ""
        if shown.handle and not anew:
            with suppress(*() if only else (MessageGone,)):
                await self._call(message, shown.handle, "")
                shown.digest, shown.drawn_at = digest, self._clock()
                return
        handle = await self._call(message, "", f"{self.errand.place}:{shown.handle}")
        if handle != shown.handle:
            await self._remove(shown.handle)
        shown.handle, shown.digest = handle, digest
        shown.posted_at = shown.drawn_at = self._clock()
