"""One open page. Its presses go down the path of any button's, and its table comes back."""

import asyncio
from collections import Counter
from contextlib import suppress

import msgspec
import structlog
from aiohttp import WSMsgType, web
from msgspec.structs import replace

from bot.adapters.web.entry import Denied, chat_of, require_table
from bot.adapters.web.hub import Hub
from bot.adapters.web.view import View
from bot.adapters.web.wire import Frame, Hello, Incoming, Pressed, answer_frame, works_on_page
from bot.chat import Answer, Chat, Place, Press, Request, Sender
from bot.chat.errors import UserError
from bot.chat.payload import read_payload
from bot.handlers import Dispatcher, Unserved
from bot.handlers.routing import mine
from bot.host.errors import Unreadable
from bot.host.limits import RateLimiter
from bot.host.tasks import cancelled
from bot.screens.render_pool import FOR_A_PAGE, FOR_A_TAP
from bot.store import AWAY
from bot.store.faults import explain
from bot.store.models import Profile, Room
from bot.store.outgoing import digest
from bot.store.passes import Pass
from bot.texts import words
from render.scene import N_

MOST_BYTES = 1024
MOST_PAGES_EACH = 8
_MESSAGES_A_SECOND, _MESSAGES_AT_ONCE = 20, 100
_HELLO_WITHIN, _SEND_WITHIN = 5, 30
_REFUSED, _TRY_LATER = 4403, 1013
_READER = msgspec.json.Decoder(Incoming)

log = structlog.get_logger()


class _Busy(UserError):
    """The page may try again."""


class _Closed(Exception):
    pass


class Session:
    def __init__(
        self, dispatcher: Dispatcher, hub: Hub, socket: web.WebSocketResponse, language: str
    ) -> None:
        self._dispatcher, self._services, self._hub = dispatcher, dispatcher.services, hub
        self._socket, self._language = socket, language
        self._sending = asyncio.Lock()
        self._messages = RateLimiter(_MESSAGES_A_SECOND, _MESSAGES_AT_ONCE)
        self._token, self._visible = "", False
        self._tapped = False
        self._chat: Chat

    async def run(self) -> None:
        code, last = 1000, None
        try:
            await self._serve()
        except* Denied as group:
            code, last = _REFUSED, self._last_word("refused", group)
        except* _Busy as group:
            code, last = _TRY_LATER, self._last_word("busy", group)
        except* (Unreadable, *AWAY) as group:
            log.warning("page not served", cause=explain(group.exceptions[0]))
            _ = words(self._language)
            code, last = (
                _TRY_LATER,
                Frame("busy", text=_("I cannot reach my storage right now. Try again in a moment.")),
            )
        except* (_Closed, TimeoutError, ConnectionError):
            pass
        with suppress(TimeoutError, ConnectionError):
            if last:
                await self._send(last)
        await self._socket.close(code=code, drain=False)

    def _last_word(self, type: str, group: BaseExceptionGroup[UserError]) -> Frame:
        error = group.exceptions[0]
        return Frame(type, text=error.worded(words(self._language)) if isinstance(error, UserError) else "")

    async def _send(self, frame: Frame) -> None:
        async with asyncio.timeout(_SEND_WITHIN), self._sending:
            await self._socket.send_str(msgspec.json.encode(frame.fields).decode())
            for blob in frame.blobs:
                await self._socket.send_bytes(blob)

    async def _receive(self) -> Incoming:
        message = await self._socket.receive()
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            raise _Closed
        if not self._messages.admits("", self._services.clock()):
            raise _Busy(N_("That is too much at once. Wait a moment, then try again."))
        try:
            incoming: Incoming = _READER.decode(message.data)
        except (msgspec.DecodeError, UnicodeError):
            raise Denied(N_("I do not understand this page. Open the table from the chat again.")) from None
        return incoming

    async def _pass(self) -> Pass:
        if holds := await self._services.store.passes.find("token", self._token, self._services.clock()):
            return holds
        raise Denied(N_("This page has run out. Press “Open table” in the chat for a new one."))

    async def _serve(self) -> None:
        hello = await asyncio.wait_for(self._receive(), _HELLO_WITHIN)
        if isinstance(hello, Hello):
            self._token, self._visible = hello.token, hello.visible
        person = (await self._pass()).person
        if self._hub.pages_of[person] >= MOST_PAGES_EACH:
            raise _Busy(N_("You have {most} tables open already. Close one of them."), most=MOST_PAGES_EACH)
        self._hub.pages_of[person] += 1
        try:
            while True:
                await self._stay_at(await self._pass())
        finally:
            self._hub.pages_of -= Counter([person])

    async def _stay_at(self, holds: Pass) -> None:
        """Returns when the page has moved on to another table."""
        presence = self._services.presence
        with self._hub.watching(holds.table) as changed:
            self._chat = chat_of(holds, require_table(await self._services.tables.find(holds.table)))
            await self._adopt_language(holds.person)
            await presence.set_in_view(holds.person, holds.table, in_view=self._visible)
            try:
                async with asyncio.TaskGroup() as tasks:
                    following = tasks.create_task(self._follow(holds, changed))
                    await self._listen(holds, changed)
                    following.cancel()
            finally:
                with suppress(*AWAY):
                    await presence.set_in_view(holds.person, holds.table, in_view=False)

    async def _adopt_language(self, person: str) -> None:
        documents = self._services.store.documents
        profile, room = await documents.get(Profile, person), await documents.get(Room, self._chat.room)
        self._language = profile.language or room.language or self._language

    async def _follow(self, holds: Pass, changed: asyncio.Event) -> None:
        view = View(self._services, self._hub)
        while not cancelled():
            changed.clear()
            stored = require_table(await self._services.tables.find(holds.table))
            self._chat = chat_of(holds, stored)
            seat = stored.table.seat_of(holds.person) if mine(stored.table, holds.person) else None
            patience, self._tapped = FOR_A_TAP if self._tapped else FOR_A_PAGE, False
            if frame := await view.update(stored, seat, self._language, patience):
                await self._send(frame)
            await changed.wait()

    async def _listen(self, holds: Pass, changed: asyncio.Event) -> None:
        while True:
            message = await self._receive()
            if isinstance(message, Pressed):
                self._tapped = True
                self._hub.first(holds.table, changed)
                answer = await self._press(holds, message)
                await self._send(answer_frame(message.id, answer))
                if answer.opened:
                    return await self._move_on(
                        replace(holds, table=answer.opened, chat=self._chat, seated=True)
                    )
                continue
            # The token may have run out, or been erased.
            await self._pass()
            self._visible = message.visible
            await self._services.presence.set_in_view(holds.person, holds.table, in_view=self._visible)
            await self._send(Frame("pong"))

    async def _move_on(self, holds: Pass) -> None:
        self._token = await self._services.store.passes.issue("token", holds, self._services.clock())
        await self._send(Frame("token", token=self._token))

    async def _press(self, holds: Pass, pressed: Pressed) -> Answer:
        _ = words(self._language)
        payload = read_payload(pressed.action)
        if not works_on_page(pressed.action) or payload.table != holds.table:
            return Answer("refused", _("That button is not for this table."))
        request = Request(
            f"page:{digest(holds.person)}:{pressed.id}",
            self._chat,
            Sender(holds.person, holds.name, holds.locale),
            payload.command,
            payload.text,
            payload.table,
            Press("", payload.decision, payload.panel_of, on_page=True),
            place=Place(within=holds.within),
        )
        try:
            return await self._dispatcher.ask(request)
        except Unserved as unserved:
            # Left unanswered, the press is sent again once the page is back.
            if isinstance(unserved.__context__, AWAY):
                raise unserved.__context__ from None
            return unserved.answer
