"""The calls to a platform that one item of an outbox makes."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import structlog
from msgspec.structs import replace

from bot.chat import Chat, Message
from bot.delivery.platform import MessageGone, Platform, Undelivered
from bot.screens.screen import lines
from bot.services import Services
from bot.services.chats import address
from bot.store import AWAY
from bot.store.faults import explain
from bot.store.models import Profile, Room
from bot.store.outbox import Pending, Posted
from bot.store.outgoing import Outgoing
from bot.texts import SOURCE

# After so many refusals an item is tried as text, and after one more as a new message. That is its last try.
_AS_TEXT, LAST_TRY = 2, 3
_SLOT_MISSED_AFTER = 0.1

log = structlog.get_logger()


class NotYet(Exception):
    def __init__(self, until: float) -> None:
        self.until = until


class Sender:
    def __init__(
        self,
        services: Services,
        platform: Platform,
        room: Room,
        pending: Pending,
        item: Outgoing,
        refused: int,
    ) -> None:
        self.services, self.platform, self.room, self.pending = services, platform, room, pending
        self.chat = item.chat
        self._to, self._nonce = address(room, item.chat), item.nonce
        self._no_files, self.no_edits = refused >= _AS_TEXT, refused >= LAST_TRY
        self.language, self.text_only = room.language or SOURCE, room.text_only or self._no_files
        self.sent_at: float | None = None

    def posted(self, place: str) -> Posted:
        posted = self.pending.posted.setdefault(place, Posted())
        if posted.address != self.room.moved_to:
            posted.handle, posted.address = "", self.room.moved_to
        return posted

    async def adopt_settings_of(self, person: str, home: Room | None = None) -> None:
        """For a message to one person: their own language, else that of the chat where they play."""
        profile = await self.services.store.documents.get(Profile, person)
        self.language = profile.language or (home.language if home else "") or self.language
        self.text_only = self.text_only or profile.text_only

    async def _wait_for_budget(self) -> None:
        if not self.platform.rate:
            return
        clock = self.services.clock
        # After a stall, all that missed their slots would leave at once. They queue again, but only once,
        # so that a process that is always late still sends.
        for _ in range(2):
            asked = clock()
            wait = await self.services.store.leases.slot(self.platform.name, self.platform.rate)
            await asyncio.sleep(wait)
            if clock() - asked - wait < _SLOT_MISSED_AFTER:
                return

    @asynccontextmanager
    async def _counted(self) -> AsyncIterator[None]:
        """Around a call that counts towards the chat's pace, if it succeeds."""
        await self._wait_for_budget()
        started = self.services.clock()
        yield
        self.sent_at = started

    @contextmanager
    def or_else(self, *refusals: type[Undelivered]) -> Iterator[None]:
        """Around a call for which there is another way."""
        try:
            yield
        except refusals as error:
            log.info("message not edited", room=self._to.room, cause=str(error))

    async def write(self, message: Message, handle: str = "", nonce: str = "") -> str:
        """Edits the message with this handle, or without one sends it. Returns its handle."""
        async with self._counted():
            if not handle:
                return await self.platform.send(self._to, message, nonce or self._nonce)
            await self.platform.edit(self._to, handle, message)
            return handle

    async def deliver(self, message: Message, handle: str = "") -> None:
        """A message that nothing will edit later."""
        if self._no_files:
            text = lines(message.text, message.unattached if message.file else "")
            message = replace(message, text=text, picture=None, file=None)
        if handle and not self.no_edits:
            with self.or_else(MessageGone):
                await self.write(message, handle)
                return
        await self.write(message)

    async def branch(self, name: str) -> Chat:
        async with self._counted():
            return await self.platform.branch(self._to, name)

    async def remove_buttons(self, handle: str) -> None:
        async with self._counted():
            with self.or_else(MessageGone):
                await self.platform.remove_buttons(self._to, handle)

    async def remove(self, handle: str) -> bool:
        """If this fails, the message's buttons are stale and say so."""
        if not handle:
            return False
        try:
            await self._wait_for_budget()
            await self.platform.delete(self._to, handle)
        except Undelivered as error:
            log.info("old message not removed", room=self._to.room, cause=f"{type(error).__name__}: {error}")
            return False
        except AWAY as error:
            # The new message is out, and noting that matters more.
            log.info("old message not removed", room=self._to.room, cause=explain(error))
            return False
        return True
