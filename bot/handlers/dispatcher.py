"""Every request of every platform comes in here, and gets one short answer."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import structlog

from bot.chat import Answer, Chat, Request
from bot.chat.errors import UnknownButton, UserError
from bot.delivery.courier import Courier
from bot.delivery.platform import Platform
from bot.handlers import lesson_steps
from bot.handlers.arrival import context_of
from bot.handlers.command import Command
from bot.handlers.context import DONE, UPDATE, Context, Shared
from bot.handlers.registry import COMMANDS, MENU
from bot.handlers.rights import Right, require_at
from bot.handlers.routing import WhichTable, resume_picked
from bot.handlers.tournament.routing import reroute
from bot.host import metrics
from bot.host.errors import NewerFormat, Unreadable
from bot.host.limits import COSTLY_AT_ONCE, FLOOD_WARNING_EVERY, TYPED_LENGTH, WAITING_IN_A_CHAT, RateLimiter
from bot.screens import refusals
from bot.screens.scenes import GameControls
from bot.screens.tournament.wording import tournament_refusal
from bot.services import Services
from bot.services.outages import STORE
from bot.services.play import PlayService
from bot.services.tables import Repeat
from bot.store import AWAY
from bot.store.faults import explain
from bot.store.schedule import rooms_of
from bot.table.refusals import DoubleTap, Refused
from bot.texts import language_of, words
from bot.tournament.refusals import Declined
from render.scene import N_

log = structlog.get_logger()

# For an adapter that has to store an answer to be sure of sending it. It returns what is left to say.
Keep = Callable[[Request, Answer], Awaitable[Answer]]


class Unserved(Exception):
    """The request was turned away unread, by a limit or for want of Redis. Nothing can be stored."""

    def __init__(self, message: str, language: str) -> None:
        self.answer = Answer("refused", words(language)(message), language=language)


class _TooMuch(Unserved):
    def __init__(self, language: str) -> None:
        super().__init__(N_("That is too much at once. Wait a moment, then try again."), language)


class Dispatcher:
    def __init__(self, services: Services) -> None:
        self.services = services
        menu = {command.name: command.about for command in MENU}
        for_admins = frozenset(command.name for command in MENU if command.for_admins)
        for_managers = frozenset(command.name for command in MENU if Right.MANAGE in command.needs)
        self.shared = Shared(
            services, PlayService(services.tables, GameControls()), menu, for_admins, for_managers
        )
        self.platforms = self.shared.platforms
        self._flood = RateLimiter(services.limits.updates_a_second, services.limits.burst)
        self._warnings = RateLimiter(1 / FLOOD_WARNING_EVERY, burst=1)
        self._queues: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._under_way = Counter[tuple[str, str]]()

    def deliver_through(self, platform: Platform) -> None:
        """Call it once the platform is ready to send."""
        self.platforms[platform.name] = platform
        self.services.worker.handle({rooms_of(platform.name): Courier(self.services, platform).serve})

    def queue(self, chat: Chat) -> asyncio.Lock:
        return self._queues.setdefault((chat.room, chat.topic), asyncio.Lock())

    async def ask(self, request: Request, keep: Keep | None = None) -> Answer:
        """Requests of one chat are served in the order of these calls; other chats do not wait."""
        try:
            return await self._ask(request, keep)
        except _TooMuch as too_much:
            if request.press or not (keep and request.chat.rationed):
                raise
            # Sent past the outbox, this would use up a message that the chat's board is waiting for.
            if self._warnings.admits(f"{request.sender.person}:{request.chat.room}", self.services.clock()):
                with suppress(*AWAY):
                    await keep(request, too_much.answer)
            return too_much.answer

    async def _ask(self, request: Request, keep: Keep | None) -> Answer:
        started, now, language = (
            time.perf_counter(),
            self.services.clock(),
            language_of(request.sender.locale),
        )
        if not self._flood.admits(request.sender.person, now):
            raise _TooMuch(language)
        try:
            async with self._turn(request):
                answer = await self._serve(replace(request, sent_at=request.sent_at or now), keep)
        except AWAY as error:
            self.services.outages.lost(STORE, explain(error))
            message = N_("I cannot reach my storage right now. Look at the board in a moment, and try again.")
            raise Unserved(message, language) from None
        except Unreadable as error:
            log.warning("unreadable", room=request.chat.room, cause=str(error))
            raise Unserved(_cannot_read(error), language) from None
        metrics.ANSWER_SECONDS.labels(request.chat.platform).observe(time.perf_counter() - started)
        if answer.tone == "refused":
            metrics.REFUSALS.labels(request.chat.platform).inc()
        return answer

    async def answer(self, request: Request) -> Answer:
        """For an adapter that sends every answer at once."""
        try:
            return await self.ask(request)
        except Unserved as unserved:
            return unserved.answer

    @asynccontextmanager
    async def _turn(self, request: Request) -> AsyncIterator[None]:
        """A costly request waits for its chat's earlier ones too, but then holds up only its sender's next."""
        command, person = COMMANDS.get(request.command), request.sender.person
        if command and command.costly:
            with self._counted((person, "costly"), COSTLY_AT_ONCE, request):
                async with self.queue(request.chat):
                    pass
                async with self._queues.setdefault((person, "costly"), asyncio.Lock()):
                    yield
            return
        # Typed messages can pile up in an outage, and their refusal might not be seen.
        most = WAITING_IN_A_CHAT if request.press or request.ephemeral_token else math.inf
        with self._counted((person, request.chat.room), most, request):
            async with self.queue(request.chat):
                yield

    @contextmanager
    def _counted(self, name: tuple[str, str], most: float, request: Request) -> Iterator[None]:
        if self._under_way[name] >= most:
            raise _TooMuch(language_of(request.sender.locale))
        self._under_way[name] += 1
        try:
            yield
        finally:
            self._under_way[name] -= 1
            if not self._under_way[name]:
                del self._under_way[name]

    async def _serve(self, request: Request, keep: Keep | None) -> Answer:
        context = await context_of(self.shared, request)
        _ = context.words
        try:
            if context.pinned == DONE:
                raise Repeat
            answer = replace(await _handle(context), language=context.language)
        except Repeat:
            return Answer(
                "done", _("That has been dealt with already."), repeat=True, language=context.language
            )
        # Far from the board, nothing else would show that a typed command has worked.
        if answer.tone == "done" and context.from_afar and not request.press and not answer.panel:
            answer = replace(answer, tone="note")
        if keep:
            answer = await keep(replace(request, chat=context.request.chat), answer)
        if not context.counted:
            await self.services.store.markers.set(UPDATE, request.id, DONE, context.caller.once.seconds)
        return answer


async def _handle(context: Context) -> Answer:
    _ = context.words
    try:
        if context.request.command == "pick":
            await resume_picked(context)
        await lesson_steps.redirect(context)
        await reroute(context)
        request, command = context.request, _admitted(context)
        await _require_rights(context, command)
        if (
            command.private
            and request.table
            and request.press
            and request.chat.rationed
            and not context.on_page
        ):
            await context.let_watch(request.table)
            return Answer("done", jump=f"{command.name}_{request.table}")
        return await command.handler(context)
    except Refused as refused:
        return Answer(
            "done" if isinstance(refused.reason, DoubleTap) else "refused", refusals.worded(refused.reason, _)
        )
    except Declined as declined:
        return Answer("refused", tournament_refusal(declined, _))
    except UserError as error:
        return Answer("refused", error.worded(_))
    except WhichTable as question:
        return question.answer
    except Unreadable as error:
        log.warning("unreadable", table=context.request.table, cause=str(error))
        return Answer("refused", _(_cannot_read(error)))
    except (Repeat, *AWAY):
        raise
    except Exception:
        log.exception("request failed", command=context.request.command, table=context.request.table)
        return Answer("refused", _("Something went wrong on my side. /board shows how things stand."))


def _admitted(context: Context) -> Command:
    request, command = context.request, COMMANDS.get(context.request.command)
    # Any private chat may serve for panels and notices, but not for tables of its own.
    free = request.chat.private and not (command and command.opens_tables)
    if not (free or context.services.limits.allow(request.chat.id, *request.place.within)):
        message = N_("My host has not allowed games in this chat. They can add {id} to ALLOWED_CHATS.")
        raise UserError(message, id=request.chat.id.removeprefix("@"))
    if len(request.text) > TYPED_LENGTH:
        raise UserError(N_("That is too long: a command takes at most {most} characters."), most=TYPED_LENGTH)
    if command is None:
        raise UnknownButton
    return command


async def _require_rights(context: Context, command: Command) -> None:
    table = context.request.table
    if not table and command.finds_table and (found := await command.finds_table(context)):
        # The handler must act on the table that was checked.
        table = await context.pin(found)
    await require_at(context, command.needs, table)


def _cannot_read(error: Unreadable) -> str:
    if isinstance(error, NewerFormat):
        return N_(
            "That was stored by a newer version of me, and I leave it as it is. Ask my host to upgrade."
        )
    return N_(
        "I cannot read what is stored for that, and I leave it as it is. Ask my host to look at the log."
    )
