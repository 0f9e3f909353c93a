"""Typed commands are tried again while Redis is away, and those of one chat keep their order.

A second try is as safe as a second delivery by Telegram.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from bot.chat import Chat, Request
from bot.handlers import Unserved
from bot.host.clock import MINUTE, Clock
from bot.store import AWAY

_TRY_EVERY = 0.5
# A command that Redis will never take must not close its chat for good.
_GIVE_UP_AFTER = 10 * MINUTE

Ask = Callable[[Request], Awaitable[object]]
_Try = Callable[[], Awaitable[object]]


@dataclass(eq=False)
class _Command:
    # It waits out an outage, or stands behind one that does.
    held: bool
    first_try: asyncio.Timeout | None = None
    done: asyncio.Event = field(default_factory=asyncio.Event)


class Retries:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._queues: dict[Chat, list[_Command]] = {}

    async def serve(self, request: Request, ask: Ask, say_it_waits: Callable[[Unserved], None]) -> None:
        chat, sent_at = request.chat, request.sent_at or self._clock()
        queue = self._queues.setdefault(chat, [])
        queue.append(command := _Command(held=any(each.held for each in queue)))
        until = time.monotonic() + _GIVE_UP_AFTER
        try:
            if not command.held and await self._first_try(
                queue, command, partial(ask, request), say_it_waits
            ):
                return
            while ahead := queue.index(command):
                await queue[ahead - 1].done.wait()
            await self._keep_trying(partial(ask, replace(request, sent_at=sent_at)), until)
        finally:
            queue.remove(command)
            command.done.set()
            if not queue:
                del self._queues[chat]

    async def _first_try(
        self, queue: list[_Command], command: _Command, ask: _Try, say_it_waits: Callable[[Unserved], None]
    ) -> bool:
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as command.first_try:
                    await ask()
                    return True
        except Unserved as unserved:
            if not isinstance(unserved.__context__, AWAY):
                raise
            if not command.held:
                say_it_waits(unserved)
            # Those behind are called back from the dispatcher's queue, or they could overtake this one.
            for other in queue[queue.index(command) :]:
                if other is not command and other.first_try and not other.held:
                    other.first_try.reschedule(0)
                other.held = True
        finally:
            command.first_try = None
        return False

    async def _keep_trying(self, ask: _Try, until: float) -> None:
        while True:
            try:
                await ask()
                return
            except Unserved as unserved:
                if not isinstance(unserved.__context__, AWAY) or time.monotonic() > until:
                    raise
            await asyncio.sleep(_TRY_EVERY)
