"""Typed commands wait out an outage of Redis, and each chat's keep their order.

Asking again is as safe as a second delivery by Telegram, which still has them.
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
class _Place:
    held: bool
    first_try: asyncio.Timeout | None = None
    left: asyncio.Event = field(default_factory=asyncio.Event)


class Lines:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lines: dict[Chat, list[_Place]] = {}

    async def serve(self, request: Request, ask: Ask, say_it_waits: Callable[[Unserved], None]) -> None:
        chat, sent_at = request.chat, request.sent_at or self._clock()
        line = self._lines.setdefault(chat, [])
        line.append(place := _Place(held=any(each.held for each in line)))
        until = time.monotonic() + _GIVE_UP_AFTER
        try:
            if not place.held and await self._first_try(line, place, partial(ask, request), say_it_waits):
                return
            while ahead := line.index(place):
                await line[ahead - 1].left.wait()
            await self._keep_trying(partial(ask, replace(request, sent_at=sent_at)), until)
        finally:
            line.remove(place)
            place.left.set()
            if not line:
                del self._lines[chat]

    async def _first_try(
        self, line: list[_Place], place: _Place, ask: _Try, say_it_waits: Callable[[Unserved], None]
    ) -> bool:
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as place.first_try:
                    await ask()
                    return True
        except Unserved as unserved:
            if not isinstance(unserved.__context__, AWAY):
                raise
            if not place.held:
                say_it_waits(unserved)
            # Those behind are called back from the dispatcher's queue, or they could overtake this one.
            for other in line[line.index(place) :]:
                if other is not place and other.first_try and not other.held:
                    other.first_try.reschedule(0)
                other.held = True
        finally:
            place.first_try = None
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
