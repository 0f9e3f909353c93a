"""Works through one queue of an outbox under a lease, one message a round."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

import structlog

from bot.delivery.boards import show_board, show_notice, show_panel
from bot.delivery.bulletins import show_bulletin
from bot.delivery.news import pass_on, send_news
from bot.delivery.platform import Blocked, ChatGone, Moved, Platform, Undelivered, Unsure, Wait
from bot.delivery.results import show_result, tell_result
from bot.delivery.sender import LAST_TRY, NotYet, Sender
from bot.delivery.tournaments import send_standings, show_podium, summon
from bot.host import metrics
from bot.host.clock import DAY, HOUR
from bot.host.errors import Unreadable
from bot.host.tasks import background, cancelled
from bot.services import Services
from bot.services.chats import mark_gone, mark_moved
from bot.services.outages import even_without_redis
from bot.store import AWAY, outgoing
from bot.store.leases import LEASE_MS
from bot.store.models import Room
from bot.store.outbox import Pending, Posted, Progress
from bot.store.outgoing import Outgoing

_LONGEST_BACKOFF, _LONGEST_PAUSE = 300, 30
_GIVE_UP_AFTER, _REPLY_MATTERS_FOR = 30 * DAY, HOUR
# A shorter wait is a chat's ordinary pace.
_OUTAGE_FROM = 5
_SETTLE_TRIES = 3

log = structlog.get_logger()


@dataclass
class _Round:
    # Nothing is sent to the room before this.
    gate: float = 0
    done: list[str] = field(default_factory=list)
    # Items that wait until a time of their own.
    held: dict[str, float] = field(default_factory=dict)


def _in_order(pending: Pending, moves: Collection[str]) -> tuple[list[str], list[str]]:
    """The boards and everything else. They take turns, so that no flood holds up a game."""
    items, standing = pending.items, {}
    for name, item in items.items():
        if isinstance(item, outgoing.Panel):
            standing[name] = pending.posted.get(item.place) or Posted(running=True)
        elif isinstance(item, outgoing.Board | outgoing.StrayBoard) and item.place in pending.posted:
            standing[name] = pending.posted[item.place]
    # A lobby, or a board with no new move, has the boards' turn only while no move needs it.
    boards = list(moves or standing)
    boards.sort(key=lambda name: (standing[name].drawn_at, not getattr(items[name], "anew", False)))
    others = [name for name in items if name not in boards]
    return boards, sorted(others, key=lambda name: (isinstance(items[name], outgoing.Reply), items[name].at))


async def _send(sender: Sender, item: Outgoing) -> None:
    if sender.room.unreachable(item.chat):
        await pass_on(sender, item)
        return
    match item:
        case outgoing.Letter(message):
            await sender.deliver(message)
        case outgoing.Reply(message, handle):
            await sender.deliver(message, handle)
        case outgoing.Board() | outgoing.StrayBoard():
            await show_board(sender, item)
        case outgoing.Notice():
            await show_notice(sender, item)
        case outgoing.Result():
            await show_result(sender, item)
        case outgoing.ResultNotice():
            await tell_result(sender, item)
        case outgoing.KeptThrow(handle):
            await sender.remove_buttons(handle)
        case outgoing.Panel():
            await show_panel(sender, item)
        case outgoing.Bulletin():
            await show_bulletin(sender, item)
        case outgoing.Summons():
            await summon(sender, item)
        case outgoing.Podium():
            await show_podium(sender, item)
        case outgoing.FinalStandings():
            await send_standings(sender, item)
        case _:
            await send_news(sender, item)


class Courier:
    def __init__(self, services: Services, platform: Platform) -> None:
        self._services, self._platform = services, platform
        self._store, self._clock = services.store, services.clock

    async def serve(self, queue: str) -> None:
        while pending := await self._store.outbox.take(queue, self._clock()):
            heartbeat = background(self._keep_lease(pending), "a courier's lease")
            try:
                wake = await self._settle(pending, await self._round(pending))
            except BaseException:
                with even_without_redis():
                    await self._store.leases.release(queue, pending.holder)
                raise
            finally:
                heartbeat.cancel()
            if wake is None or wake > self._clock():
                return

    async def _keep_lease(self, pending: Pending) -> None:
        while not cancelled():
            await asyncio.sleep(LEASE_MS / 3000)
            with even_without_redis():
                await self._store.leases.lease(pending.queue, pending.holder)

    async def _settle(self, pending: Pending, round: _Round) -> float | None:
        """If this is lost, the message is sent a second time. So it gets more than one try."""

        async def settle() -> float | None:
            return await self._store.outbox.settle(pending, self._clock(), round.done, round.gate, round.held)

        for _ in range(_SETTLE_TRIES - 1):
            try:
                return await settle()
            except AWAY as error:
                log.warning("sent, but not noted yet", cause=f"{type(error).__name__}: {error}")
                await asyncio.sleep(0.2)
        return await settle()

    async def _shows_a_move(self, pending: Pending, item: Outgoing) -> bool:
        if isinstance(item, outgoing.Panel):
            return True
        if not isinstance(item, outgoing.Board | outgoing.StrayBoard) or item.place not in pending.posted:
            return False
        with suppress(Unreadable):
            stored, posted = await self._store.tables.load(item.table), pending.posted[item.place]
            return bool(stored and posted.running and stored.table.decision > posted.decision)
        return False

    async def _round(self, pending: Pending) -> _Round:
        room, progress = await self._store.documents.get(Room, pending.room), pending.progress
        round = _Round(self._clock(), held=dict.fromkeys(pending.unreadable, self._clock() + HOUR))
        progress.refused = {name: count for name, count in progress.refused.items() if name in pending.items}
        for posted in pending.posted.values():
            if 0 < posted.forget_at < self._clock():
                posted.handle = ""
        moves = [name for name, item in pending.items.items() if await self._shows_a_move(pending, item)]
        boards, others = _in_order(pending, moves)
        others_first = progress.move_went_last if moves else progress.board_went_last
        blocked: dict[str, float] = {}
        for name in (*others, *boards) if others_first else (*boards, *others):
            item = pending.items[name]
            if item.chat.topic in blocked:
                round.held[name] = blocked[item.chat.topic]
                continue
            sender = Sender(
                self._services, self._platform, room, pending, item, progress.refused.get(name, 0)
            )
            started = self._clock()
            try:
                await _send(sender, item)
                round.done.append(name)
                progress.refused.pop(name, None)
            except NotYet as later:
                round.held[name] = later.until
            except Unreadable as error:
                log.warning("unreadable", room=pending.room, kind=item.kind, cause=str(error))
                progress.failures += 1
                round.held[name] = self._clock() + min(2 ** min(progress.failures, 9), _LONGEST_BACKOFF)
            except AWAY:
                raise
            except Exception as error:
                self._note_stall(progress, started)
                if (wait := await self._after_failure(name, item, progress, error)) is None:
                    round.done.append(name)
                elif isinstance(error, Blocked):
                    # Other topics of the room may still be open.
                    round.held[name] = blocked[item.chat.topic] = self._clock() + wait
                    round.gate = self._clock() + (
                        self._platform.spacing(item.chat) or min(wait, _LONGEST_PAUSE)
                    )
                    continue
                else:
                    round.gate = self._clock() + wait
                    return round
            if sender.sent_at is not None:
                self._note_stall(progress, started)
                self._after_success(progress, item, board=name in boards)
                progress.move_went_last = name in moves
                round.gate = sender.sent_at + self._platform.spacing(item.chat)
                return round
        return round

    def _after_success(self, progress: Progress, item: Outgoing, *, board: bool) -> None:
        now = self._clock()
        progress.failures, progress.unsure, progress.board_went_last = 0, 0, board
        if progress.outage and progress.outage[1] > now:
            progress.outage = progress.outage[0], now
        metrics.DELIVERY_SECONDS.labels(self._platform.name).observe(now - item.at)

    def _note_stall(self, progress: Progress, started: float) -> None:
        """A call that hung, or that the library kept repeating, was an outage from its start."""
        if (now := self._clock()) - started >= _OUTAGE_FROM:
            since = progress.outage[0] if progress.outage and progress.outage[1] >= started else started
            progress.outage = since, now + _OUTAGE_FROM

    def _note_outage(self, progress: Progress, wait: float) -> None:
        """Players cannot see their board, so their deadlines must not run out."""
        now = self._clock()
        since = progress.outage[0] if progress.outage and progress.outage[1] > now else now
        # The next try may take a while to fail as well.
        progress.outage = since, now + wait + _LONGEST_BACKOFF

    async def _after_failure(
        self, name: str, item: Outgoing, progress: Progress, error: Exception
    ) -> float | None:
        """The seconds until the next try, or None to give the item up."""
        platform, spacing = self._platform.name, self._platform.spacing(item.chat)
        facts = {"room": item.chat.room, "kind": item.kind, "cause": f"{type(error).__name__}: {error}"}
        log.warning("not delivered", **facts, exc_info=not isinstance(error, Undelivered))
        if isinstance(error, Wait):
            metrics.RATE_LIMITED.labels(platform).inc()
            # If the platform means more than this, it will say so again.
            wait = error.seconds if 0 <= error.seconds < _LONGEST_BACKOFF else _LONGEST_BACKOFF
            if wait >= _OUTAGE_FROM:
                self._note_outage(progress, wait)
            return wait
        metrics.FAILURES.labels(platform, type(error).__name__).inc()
        if self._clock() - item.at > (
            _REPLY_MATTERS_FOR if isinstance(item, outgoing.Reply) else _GIVE_UP_AFTER
        ):
            return None
        if isinstance(error, Blocked | Unsure):
            progress.failures += 1
            progress.unsure += isinstance(error, Unsure)
            # Any new item ends the wait of a blocked chat, so that one can be long.
            longest = HOUR if isinstance(error, Blocked) else _LONGEST_BACKOFF
            wait = max(spacing, min(2 ** min(progress.failures - 1, 12), longest))
            if isinstance(error, Unsure):
                self._note_outage(progress, wait)
            return wait
        refused = progress.refused[name] = progress.refused.get(name, 0) + 1
        # That a chat is gone or has moved is believed only when it is said twice.
        if isinstance(error, ChatGone | Moved) and refused > 1:
            del progress.refused[name]
            if isinstance(error, Moved):
                await mark_moved(self._store, self._services.mailer, item.chat, error.new_id)
            else:
                await mark_gone(self._store, item.chat, only_topic=error.only_topic)
            return 0
        return None if refused > LAST_TRY else max(spacing, 1)
