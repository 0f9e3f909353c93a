"""Fetching updates. python-telegram-bot's own loop confirms them before they are stored, so this one does not."""

import asyncio
import math
import secrets
import time

from telegram import Bot
from telegram.error import Conflict

from bot.adapters.telegram.backlog import Backlog
from bot.adapters.telegram.contact import CONTESTED, FIRST_PAUSE, Contact
from bot.adapters.telegram.inbound import UPDATES, Inbound, RawUpdate
from bot.host.tasks import background, cancelled
from bot.services import Services
from bot.services.outages import even_without_redis
from bot.store.inbox import Inbox

# Short, because only a poll's end shows that the line is still there.
_LONG_POLL, _GRACE = 5, 4
_FULL_BATCH = 100
# Holder and standby each spend one Redis command in this time. The lease outlasts one missed renewal.
_LOOK_EVERY, _LEASE = 3.4, 7.5
# A rival's polls and ours end each other in turn, so one that succeeds proves nothing.
_RIVAL_GONE_AFTER = 15
_HOLDER_SILENT = "The process that polled Telegram has fallen silent. This one takes over in a few seconds."


class Poller:
    def __init__(self, bot: Bot, inbound: Inbound, contact: Contact, services: Services) -> None:
        self._bot, self._contact = bot, contact
        self._leases, self._clock = services.store.leases, services.clock
        id = bot.token.partition(":")[0]
        self._lease, self._holder = f"telegram-poller:{id}", secrets.token_hex(8)
        self.backlog = Backlog(inbound, Inbox(services.store.redis, f"telegram:{id}"), services.clock)
        self._offset: int | None = None
        self._webhook_possible, self._conflict_at = True, -math.inf
        self._catching_up: asyncio.Task[None] | None = None

    async def run(self) -> None:
        """Polls while this process holds the lease."""
        try:
            while not cancelled():
                await self._stand_by()
                await self._hold()
        finally:
            await self.backlog.stop(1)
            with even_without_redis():
                await self._leases.release(self._lease, self._holder)

    async def _stand_by(self) -> None:
        while not cancelled():
            left = 1.0
            with even_without_redis():
                if not (left := await self._leases.claim(self._lease, self._holder, _LEASE)):
                    return
                if left < _LOOK_EVERY:
                    self._contact.lost(_HOLDER_SILENT, self._clock() - _LEASE + left)
                else:
                    self._contact.regained()
            await asyncio.sleep(min(left, _LOOK_EVERY))

    async def _hold(self) -> None:
        polling = asyncio.create_task(self._poll())
        try:
            while not cancelled():
                if (await asyncio.wait([polling], timeout=_LOOK_EVERY))[0]:
                    return polling.result()
                # While Redis is away nobody can take the lease, and players still have to be told so.
                with even_without_redis():
                    if not await self._leases.keep(self._lease, self._holder, _LEASE):
                        return
        finally:
            polling.cancel()
            self._stop_catching_up()

    @property
    def _contested(self) -> bool:
        return 0 <= self._clock() - self._conflict_at < _RIVAL_GONE_AFTER

    async def _fetch(self) -> list[RawUpdate]:
        try:
            if self._webhook_possible:
                self._webhook_possible = False
                await self._bot.delete_webhook()
            # After an outage, Telegram is to say at once whether it holds anything.
            patience = (
                0 if self._contact.behind and not (self._contested or self._catching_up) else _LONG_POLL
            )
            # `get_updates` fails on a whole batch for one update that it cannot parse, and would at every try.
            # Spelt as usual, the name makes the library warn that we should use that method.
            updates = await self._bot.do_api_request(
                "get_Updates",
                {"offset": self._offset, "timeout": patience, "allowed_updates": UPDATES},
                read_timeout=patience + _GRACE,
            )
            if not isinstance(updates, list) or not all(type(each["update_id"]) is int for each in updates):
                raise TypeError("not a list of updates")
            return updates
        except Exception as failure:
            self._stop_catching_up()
            if isinstance(failure, Conflict):
                if self._contested:
                    self._contact.lost(CONTESTED, self._conflict_at)
                self._webhook_possible, self._conflict_at = True, self._clock()
            raise

    async def _catch_up(self, held: list[asyncio.Task[None]]) -> None:
        if held:
            await asyncio.wait(held)
        self._contact.regained()
        self._catching_up = None

    def _stop_catching_up(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()
            self._catching_up = None

    async def _poll(self) -> None:
        backlog = self.backlog
        newest: int | None = None
        self._offset, self._webhook_possible, self._contact.behind = None, True, True
        while not cancelled():
            with even_without_redis():
                await backlog.resume()
                break
            await asyncio.sleep(1)
        while not cancelled():
            asked, probing = time.monotonic(), self._contact.behind and not self._catching_up
            updates = await self._contact.insist("getUpdates", self._fetch)
            # After a quiet week Telegram starts its numbers anew, perhaps lower.
            known = range(self._offset, newest + 1) if self._offset is not None and newest is not None else ()
            for update in updates:
                if update["update_id"] not in known:
                    newest = update["update_id"]
                    backlog.add(update)
            if not updates and not backlog.unsafe:
                newest = None
            behind = self._contact.behind and not (self._contested or self._catching_up)
            if behind and len(updates) < _FULL_BATCH:
                held = list(backlog.unfinished.values())
                self._catching_up = background(self._catch_up(held), "catching up with Telegram")
            await backlog.make_safe()
            # Asking with an offset confirms all before it, so it never passes an update that a crash would lose.
            last: int | None = self._offset
            self._offset = min(backlog.unsafe, default=None if newest is None else newest + 1)
            if self._offset == last and (updates or self._contested or not probing):
                await asyncio.sleep(asked + FIRST_PAUSE - time.monotonic())
