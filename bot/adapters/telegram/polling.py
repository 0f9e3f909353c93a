"""Fetching updates. python-telegram-bot's own loop confirms them before they are stored, so this one does not."""

import asyncio
import secrets
from contextlib import suppress

import structlog
from telegram import Bot
from telegram.error import Conflict, InvalidToken, TelegramError

from bot.adapters.telegram.inbound import UPDATES, Inbound, RawUpdate
from bot.adapters.telegram.outbound import seconds_to_wait
from bot.host.tasks import cancelled
from bot.store import AWAY
from bot.store.leases import Leases

_LONG_POLL = 25
_RENEW_EVERY = 1.0
_LOOK_AGAIN = 0.02
# Asked for the same offset any sooner, Telegram hands out only that one update.
_SAME_OFFSET_AFTER = 0.55

log = structlog.get_logger()


class PollingBot(Bot):
    __slots__ = ()

    async def raw_updates(self, offset: int | None) -> list[RawUpdate]:
        """`get_updates` fails on a whole batch for one update that it cannot parse, and would again at every try."""
        fields = {"offset": offset, "timeout": _LONG_POLL, "allowed_updates": UPDATES}
        updates: list[RawUpdate] = await self._post("getUpdates", fields, read_timeout=_LONG_POLL + 10)
        return updates


class Poller:
    def __init__(self, bot: PollingBot, inbound: Inbound, marks: Leases) -> None:
        self._bot, self._inbound, self._marks = bot, inbound, marks
        self._lease, self._holder = f"telegram-poller:{bot.id}", secrets.token_hex(8)
        self._storing: dict[int, asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Polls while this process holds the lease."""
        polling: asyncio.Task[None] | None = None
        try:
            while not cancelled():
                # While Redis is away nobody can take the lease, and players still have to be told so.
                with suppress(*AWAY):
                    if await self._marks.lease(self._lease, self._holder):
                        polling = polling or asyncio.create_task(self._poll())
                    elif polling:
                        polling.cancel()
                        polling = None
                if polling is None:
                    await asyncio.sleep(_RENEW_EVERY / 4)
                elif (await asyncio.wait([polling], timeout=_RENEW_EVERY))[0]:
                    polling.result()
        finally:
            if polling:
                polling.cancel()
            if self._storing:
                await asyncio.wait(self._storing.values(), timeout=1)
            with suppress(*AWAY):
                await self._marks.release(self._lease, self._holder)

    async def _store(self, update: RawUpdate) -> None:
        try:
            await self._inbound.receive(update)
        finally:
            self._storing.pop(update["update_id"], None)

    async def _poll(self) -> None:
        fetched: int | None = None
        offset: int | None = None
        failures, webhook_cleared = 0, False
        while True:
            # Asking with an offset confirms all before it, so it never passes an update that is not stored yet.
            last, offset = offset, min(self._storing, default=None if fetched is None else fetched + 1)
            if offset == last and self._storing:
                await asyncio.wait([self._storing[min(self._storing)]], timeout=_SAME_OFFSET_AFTER)
                offset = min(self._storing, default=None if fetched is None else fetched + 1)
            try:
                webhook_cleared = webhook_cleared or await self._bot.delete_webhook()
                updates = await self._bot.raw_updates(offset)
            except InvalidToken:
                raise
            except TelegramError as error:
                failures += 1
                if isinstance(error, Conflict):
                    log.warning(
                        "another program is taking this Telegram bot's updates: stop it, or share its Redis"
                    )
                else:
                    log.warning("Telegram does not answer", cause=type(error).__name__)
                await asyncio.sleep(seconds_to_wait(error, min(2 ** min(failures, 6) / 4, 15)))
                continue
            failures = 0
            # After a quiet week Telegram starts its numbers anew, perhaps lower.
            known = range(offset, fetched + 1) if offset is not None and fetched is not None else ()
            for update in updates:
                if update["update_id"] not in known:
                    fetched = update["update_id"]
                    self._storing[fetched] = asyncio.create_task(self._store(update))
            if not updates and not self._storing:
                fetched = None
            if self._storing:
                await asyncio.wait(self._storing.values(), timeout=_LOOK_AGAIN)
