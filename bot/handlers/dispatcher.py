"""The front dispatcher: every request of every platform comes in here, and gets one short answer."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from weakref import WeakValueDictionary

import structlog
from msgspec import structs

from bot.chat import Answer, Chat, Request
from bot.chat.errors import Refused
from bot.delivery.courier import Courier
from bot.delivery.platform import Platform
from bot.handlers.context import DONE, UPDATE, Context
from bot.handlers.registry import HANDLERS
from bot.handlers.routing import ASKED, WhichTable
from bot.host import metrics
from bot.host.limits import TYPED_LENGTH, Limits, RateLimiter
from bot.services import Services
from bot.services.tables import Repeat
from bot.store import AWAY
from bot.store.models import WHOLE_ROOM, Profile, Room
from bot.store.schedule import rooms_of
from bot.table.seating import plain_name
from bot.table.transaction import NewerFormat, Unreadable
from bot.texts import language_of, words
from render.scene import N_

log = structlog.get_logger()

# For an adapter that has to store an answer to be sure of sending it.
Keep = Callable[[Answer], Awaitable[None]]


class Unserved(Exception):
    """The request was turned away unread, by the flood limit or for want of Redis. Nothing can be stored."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


def _refusal(message: str, language: str) -> Answer:
    return Answer("refused", words(language)(message), language=language)


class Dispatcher:
    def __init__(self, services: Services) -> None:
        self.services = services
        # Those that are ready to send.
        self.platforms: dict[str, Platform] = {}
        self._flood = RateLimiter(services.limits.updates_a_second, services.limits.burst)
        self._queues: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    def deliver_through(self, platform: Platform) -> None:
        """Call it once the platform is ready to send."""
        services = self.services
        self.platforms[platform.name] = platform
        courier = Courier(services.store, services.clock, services.chores, platform)
        services.worker.handle({rooms_of(platform.name): courier.serve})

    def queue(self, chat: Chat) -> asyncio.Lock:
        return self._queues.setdefault((chat.room, chat.topic), asyncio.Lock())

    async def ask(self, request: Request, keep: Keep | None = None) -> Answer:
        """Requests of one chat are served in the order of these calls; other chats do not wait."""
        started, language = time.perf_counter(), language_of(request.locale)
        if not self._flood.admits(request.person, self.services.clock()):
            raise Unserved(_refusal(N_("That is too much at once. Wait a moment, then try again."), language))
        try:
            async with self.queue(request.chat):
                answer = await self._serve(request, keep)
        except AWAY as error:
            log.warning("request not served", cause=type(error).__name__)
            message = N_("I cannot reach my storage right now. Look at the board in a moment, and try again.")
            raise Unserved(_refusal(message, language)) from None
        except Unreadable as error:
            log.warning("unreadable", room=request.chat.room, cause=str(error))
            raise Unserved(_refusal(_cannot_read(error), language)) from None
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

    async def _serve(self, request: Request, keep: Keep | None) -> Answer:
        context = await self._receive(request)
        _ = context.words
        try:
            if context.pinned == DONE:
                raise Repeat
            answer = replace(
                await self._handle(context), language=context.language, chat=context.request.chat
            )
        except Repeat:
            return Answer(
                "done", _("That has been dealt with already."), repeat=True, language=context.language
            )
        if answer.tone == "done" and context.from_afar and not request.pressed and not answer.panel:
            answer = replace(answer, tone="note")
        if keep:
            await keep(answer)
        if not context.counted:
            await self.services.store.markers.set(UPDATE, request.id, DONE, context.once.seconds)
        return answer

    async def _handle(self, context: Context) -> Answer:
        request = context.request
        try:
            _require_allowed(request, self.services.limits)
            if len(request.text) > TYPED_LENGTH:
                raise Refused(
                    N_("That is too long: a command takes at most {most} characters."), most=TYPED_LENGTH
                )
            if request.command == "pick":
                return await self._pick(context)
            if request.command not in HANDLERS:
                raise Refused(N_("I do not know that button or command. /help lists what I can do."))
            return await HANDLERS[request.command](context)
        except Refused as refused:
            return Answer("refused", refused.worded(context.words))
        except WhichTable as question:
            return question.answer
        except Unreadable as error:
            log.warning("unreadable", table=request.table, cause=str(error))
            return _refusal(_cannot_read(error), context.language)
        except (Repeat, *AWAY):
            raise
        except Exception:
            log.exception("request failed", command=request.command, table=request.table)
            return _refusal(
                N_("Something went wrong on my side. /board shows how things stand."), context.language
            )

    async def _pick(self, context: Context) -> Answer:
        """Runs the command that was waiting to be told its table."""
        request, marks = context.request, self.services.store.markers
        asked = await marks.get(ASKED, request.text)
        if not asked.startswith(f"{request.person}\n"):
            raise Refused(N_("That question was not for you, or is too old. Send your command again."))
        _person, command, text = asked.split("\n", 2)
        if await marks.get(UPDATE, f"pick-{request.text}") not in ("", request.table):
            raise Repeat
        context.request = replace(
            request, id=f"pick-{request.text}", command=command, text=text, pressed=False
        )
        await context.pin(request.table)
        return await HANDLERS[command](context)

    async def _receive(self, request: Request, *, forwarded: bool = False) -> Context:
        """Loads what every handler needs, and notes what the request tells about its chat and sender."""
        documents, chat = self.services.store.documents, request.chat
        room, profile, pinned = await asyncio.gather(
            documents.get(Room, chat.room),
            documents.get(Profile, request.person),
            self.services.store.markers.get(UPDATE, request.id),
        )
        if room.moved_from:
            first = structs.replace(chat, id=room.moved_from)
            return await self._receive(replace(request, chat=first), forwarded=True)
        if room.moved_to and request.pressed and not forwarded:
            # Under the chat's new id, the pressed message's number belongs to another message.
            request = replace(request, command="outdated")
        if request.table and not chat.topic and (topic := room.topic_of(request.table)):
            # Telegram names no topic with a press on a message that is deleted or old.
            chat = structs.replace(chat, topic=topic)
            request = replace(request, chat=chat)
        title = plain_name(request.chat_title) or room.title
        if not room.language or room.title != title or room.unreachable(chat):
            parent = await documents.get(Room, request.parent.room) if request.parent else room

            def meet(room: Room) -> None:
                if not room.language:
                    room.language, room.zone = parent.language or language_of(request.locale), parent.zone
                room.title = title
                room.gone = [part for part in room.gone if part not in (WHOLE_ROOM, chat.topic)]

            room = await documents.change(Room, chat.room, meet)
        if chat.private and profile.direct != chat:
            profile = await documents.change(
                Profile, request.person, lambda known: setattr(known, "direct", chat)
            )
        return Context(
            self.services, replace(request, text=request.text.strip()), room, profile, pinned, self.platforms
        )


def _require_allowed(request: Request, limits: Limits) -> None:
    """Any private chat may serve for panels and notices, but not for tables of its own."""
    if not limits.allow(request.chat.id, *request.within) and (
        not request.chat.private or request.command in ("play", "rematch", "link")
    ):
        message = N_("My host has not allowed games in this chat. They can add {id} to ALLOWED_CHATS.")
        raise Refused(message, id=request.chat.id.removeprefix("@"))


def _cannot_read(error: Unreadable) -> str:
    if isinstance(error, NewerFormat):
        return N_(
            "That was stored by a newer version of me, and I leave it as it is. Ask my host to upgrade."
        )
    return N_(
        "I cannot read what is stored for that, and I leave it as it is. Ask my host to look at the log."
    )
