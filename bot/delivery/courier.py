"""Works through one room's mailbox under a lease, one message a round."""

import asyncio
from contextlib import suppress

import structlog

from bot.delivery.platform import Blocked, ChatGone, Moved, Platform, Rejected, Undelivered, Unsure, Wait
from bot.delivery.sender import Delivery, NotYet
from bot.host import metrics
from bot.host.clock import DAY, HOUR, Clock
from bot.host.tasks import cancelled
from bot.services.chats import mark_gone, mark_moved
from bot.services.effects import Chores
from bot.store import AWAY, Store
from bot.store.leases import LEASE_MS
from bot.store.models import Room
from bot.store.outbox import Errand, Pace, Round
from bot.table.transaction import Unreadable

_LONGEST_BACKOFF, _LONGEST_PAUSE = 300, 30
_GIVE_UP_AFTER, _REPLY_MATTERS_FOR = 30 * DAY, HOUR

log = structlog.get_logger()


def _in_order(round: Round) -> list[tuple[bytes, Errand]]:
    """What must arrive goes first. Replies and boards take turns, so that neither starves the other."""

    def rank(item: tuple[bytes, Errand]) -> tuple[int, float]:
        errand = item[1]
        if errand.kind == "reply":
            return 3 if round.pace.replied_last else 1, errand.at
        if errand.kind in ("board", "panel"):
            shown = round.shown.get(errand.place)
            return 2, -1 if errand.anew else shown.drawn_at if shown else 0
        return 0, errand.at

    return sorted(round.errands.items(), key=rank)


class Courier:
    def __init__(self, store: Store, clock: Clock, chores: Chores, platform: Platform) -> None:
        self._store, self._clock, self._chores, self._platform = store, clock, chores, platform

    async def serve(self, room: str) -> None:
        while round := await self._store.outbox.take(room, self._clock()):
            heartbeat = asyncio.create_task(self._keep_lease(round))
            try:
                done, gate, held = await self._deliver(round)
            except BaseException:
                with suppress(*AWAY):
                    await self._store.leases.release(room, round.holder)
                raise
            finally:
                heartbeat.cancel()
            wake = await self._store.outbox.settle(round, done, gate, held)
            if wake is None or wake > self._clock():
                return

    async def _keep_lease(self, round: Round) -> None:
        while not cancelled():
            await asyncio.sleep(LEASE_MS / 3000)
            with suppress(*AWAY):
                await self._store.leases.lease(round.room, round.holder)

    async def _deliver(self, round: Round) -> tuple[list[bytes], float, dict[bytes, float]]:
        """The errands that are done with, the time before which the room gets nothing, and those on hold."""
        room = await self._store.documents.get(Room, round.room)
        done: list[bytes] = []
        held: dict[bytes, float] = {}
        blocked: dict[str, float] = {}
        pause = 0.0
        for name, errand in _in_order(round):
            if errand.chat.topic in blocked:
                held[name] = blocked[errand.chat.topic]
                continue
            delivery = Delivery(self._store, self._clock, self._chores, self._platform, room, round, errand)
            try:
                await delivery.run()
                done.append(name)
            except NotYet as later:
                held[name] = later.until
            except Undelivered as error:
                if (wait := await self._after_failure(delivery, error)) is None:
                    done.append(name)
                elif isinstance(error, Blocked):
                    # Other topics of the room may still be open.
                    held[name] = blocked[errand.chat.topic] = self._clock() + wait
                    pause = self._platform.spacing(errand.chat) or min(wait, _LONGEST_PAUSE)
                    continue
                else:
                    return done, self._clock() + wait, held
            except Unreadable as error:
                log.warning("unreadable", table=errand.table, cause=str(error))
                held[name] = self._clock() + _LONGEST_BACKOFF
            except AWAY:
                raise
            except Exception:
                log.exception("errand failed", kind=errand.kind, table=errand.table)
                done.append(name)
            if delivery.sent_at is not None:
                round.pace = Pace(replied_last=errand.kind == "reply")
                metrics.DELIVERY_SECONDS.labels(self._platform.name).observe(self._clock() - errand.at)
                return done, delivery.sent_at + self._platform.spacing(errand.chat), held
        return done, self._clock() + pause, held

    async def _after_failure(self, delivery: Delivery, error: Undelivered) -> float | None:
        """The seconds until the next try, or None to give the errand up."""
        errand, pace, name = delivery.errand, delivery.round.pace, self._platform.name
        if isinstance(error, Wait):
            metrics.RATE_LIMITED.labels(name).inc()
            return error.seconds
        if isinstance(error, Moved):
            await mark_moved(self._store, errand.chat, error.new_id)
            return 0
        metrics.FAILURES.labels(name, type(error).__name__).inc()
        log.warning(
            "not delivered", room=errand.chat.room, kind=errand.kind, cause=f"{type(error).__name__}: {error}"
        )
        if isinstance(error, ChatGone):
            # The next round finds the chat gone, and passes on or drops its errands.
            await mark_gone(self._store, errand.chat, only_topic=error.only_topic)
            return 0
        patience = _REPLY_MATTERS_FOR if errand.kind == "reply" else _GIVE_UP_AFTER
        if isinstance(error, Rejected) or self._clock() - errand.at > patience:
            return None
        pace.failures, pace.unsure = pace.failures + 1, pace.unsure + isinstance(error, Unsure)
        # Any new errand ends the wait of a blocked chat, so that one can be long.
        longest = HOUR if isinstance(error, Blocked) else _LONGEST_BACKOFF
        return float(max(self._platform.spacing(errand.chat), min(2 ** (pace.failures - 1), longest)))
