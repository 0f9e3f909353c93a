"""The updates that the poller has fetched, until each is dealt with.

Telegram shows only a hundred updates from the oldest one that is not confirmed. So a slow one is parked in Redis,
where it outlasts a crash, and is then confirmed like a finished one.
"""

import asyncio
import json

from bot.adapters.telegram.inbound import Inbound, RawUpdate
from bot.host.clock import DAY, Clock
from bot.host.tasks import background, cancelled
from bot.services.outages import even_without_redis
from bot.store.inbox import Inbox

_PARK_AFTER = 0.05
# Beyond this, updates wait at Telegram, where they take none of our memory.
_MOST_PARKED = 5000
# As at Telegram.
_PRESS_KEPT, _MESSAGE_KEPT = 150, DAY


class Backlog:
    def __init__(self, inbound: Inbound, inbox: Inbox, clock: Clock) -> None:
        self._inbound, self._inbox, self._clock = inbound, inbox, clock
        self.unfinished: dict[int, asyncio.Task[None]] = {}
        # Those of them that a crash would lose if they were confirmed.
        self.unsafe: dict[int, RawUpdate] = {}
        # Those that are in Redis, or may be.
        self._parked: set[int] = set()

    def add(self, update: RawUpdate) -> None:
        if (number := update["update_id"]) not in self.unfinished:
            self.unsafe[number] = update
            self.unfinished[number] = background(self._work(number, update), "Telegram update")

    async def _work(self, number: int, update: RawUpdate) -> None:
        await self._inbound.receive(update)
        # A cancelled update never gets here, and so stays unconfirmed or parked.
        del self.unfinished[number]
        self.unsafe.pop(number, None)
        if number in self._parked:
            await self._unpark(number)

    async def _unpark(self, number: int) -> None:
        self._parked.discard(number)
        while not cancelled():
            with even_without_redis():
                return await self._inbox.remove(number)
            await asyncio.sleep(1)

    async def make_safe(self) -> None:
        """Gives the new updates a moment to finish, and parks the rest if it can."""
        if self.unsafe:
            await asyncio.wait([self.unfinished[number] for number in self.unsafe], timeout=_PARK_AFTER)
        if not self.unsafe or len(self.unfinished) > _MOST_PARKED:
            return
        slow = {number: json.dumps([self._clock(), update]) for number, update in self.unsafe.items()}
        with even_without_redis():
            await self._inbox.put(slow)
            self.unsafe.clear()
        self._parked.update(slow)
        for number in slow.keys() - self.unfinished.keys():
            background(self._unpark(number), "Telegram inbox")

    async def resume(self) -> None:
        """Takes up what an earlier poller has parked."""
        for number, stored in (await self._inbox.all()).items():
            parked_at, update = json.loads(stored)
            if self._clock() - parked_at > (_PRESS_KEPT if "callback_query" in update else _MESSAGE_KEPT):
                background(self._unpark(number), "Telegram inbox")
            else:
                self.add(update)
                self.unsafe.pop(number, None)
                self._parked.add(number)

    async def stop(self, patience: float) -> None:
        if self.unfinished:
            for task in (await asyncio.wait(self.unfinished.values(), timeout=patience))[1]:
                task.cancel()
