"""A chat page on loopback, for trying the games without any token."""

import asyncio
import errno
from collections.abc import Callable
from pathlib import Path
from secrets import token_hex
from typing import Annotated

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec.structs import replace
from yarl import URL

from bot.adapters.local.feed import Feed, Post
from bot.adapters.local.texts import page_texts
from bot.adapters.web import TouchTable
from bot.chat import Answer, Chat, Message, Place, Press, Request, Sender
from bot.chat.payload import Payload, read_payload
from bot.delivery.platform import MessageGone, Platform
from bot.handlers import Dispatcher
from bot.handlers.registry import typed_command
from bot.host.errors import HostError
from bot.store import AWAY
from bot.store.models import Room
from bot.table.names import plain_name
from bot.texts import words

HOST = "127.0.0.1"
DEFAULT_PORT = 8765
CHAT = Chat("local", "page")
_PAGE = Path(__file__).parent / "page"
_FILES = {"/": "index.html"} | {f"/{file.name}": file.name for file in _PAGE.iterdir()}
# This process's posts wake a waiting page at once. Another's are found when the page asks again.
_WAIT_SECONDS = 15
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Sent(msgspec.Struct):
    """What the page posts: a typed line, or a button's payload with the post that it sits on."""

    name: Annotated[str, msgspec.Meta(min_length=1, max_length=64)]
    text: str = ""
    action: str = ""
    post: int = 0
    locale: str = ""


def _person(name: str) -> str:
    return f"local:{plain_name(name)}"


async def _is_admin() -> bool:
    """The page is the host's own, and whoever has it can play under any name."""
    return True


def _json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")


def _typed(text: str) -> Payload:
    """Nobody chats here, so a line without a slash is a move."""
    command, _space, rest = text.strip().partition(" ")
    if not command.startswith("/"):
        return Payload("move", text)
    return Payload(known.name if (known := typed_command(command[1:])) else "unknown", rest)


def _without_close(message: Message) -> Message:
    """Every page has a Close of the browser's own."""
    close = str(Payload("close", "page"))
    rows = (
        replace(row, buttons=tuple(key for key in row.buttons if key.action != close)) for row in message.keys
    )
    return replace(message, keys=tuple(row for row in rows if row.buttons))


class LocalPage(Platform):
    name = "local"

    def __init__(self, dispatcher: Dispatcher, port: int | None, announce: Callable[[str], None]) -> None:
        self._dispatcher, self._port, self._announce = dispatcher, port, announce
        self._feed = Feed(dispatcher.services.store.redis)
        self._news = asyncio.Event()

    def _tell_readers(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def _put(self, post: Post) -> Post:
        post = await self._feed.put(post)
        self._tell_readers()
        return post

    @staticmethod
    def _reader(chat: Chat, message: Message) -> str:
        return f"local:{chat.id[1:]}" if chat.private else message.only

    async def send(self, chat: Chat, message: Message, nonce: str) -> str:
        return str((await self._put(Post(0, message, only=self._reader(chat, message)))).id)

    async def edit(self, chat: Chat, handle: str, message: Message) -> None:
        if not await self._feed.get(int(handle)):
            raise MessageGone("it has scrolled away")
        await self._put(Post(int(handle), message, only=self._reader(chat, message)))

    async def delete(self, chat: Chat, handle: str) -> None:
        await self._feed.remove(int(handle))
        self._tell_readers()

    async def remove_buttons(self, chat: Chat, handle: str) -> None:
        if post := await self._feed.get(int(handle)):
            await self._feed.put(replace(post, message=replace(post.message, keys=())), keep_file=True)
            self._tell_readers()

    async def is_admin(self, chat: Chat, server: str, person: str) -> bool:
        return await _is_admin()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keeps other sites in the same browser out, also those that point their name at loopback."""
        hosts = {f"{host}:{self._port}" for host in (HOST, "localhost")}
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        if host not in hosts or origin not in (None, f"http://{host}"):
            raise web.HTTPForbidden(
                text=f"Open this page as http://{HOST}:{self._port}/ on the same machine."
            )
        try:
            response = await handler(request)
        except AWAY:
            raise web.HTTPServiceUnavailable(text="Redis cannot be reached. Try again in a moment.") from None
        if not request.path.startswith("/table/"):
            response.headers.update(_HEADERS)
        return response

    async def _static(self, request: web.Request) -> web.StreamResponse:
        return web.FileResponse(_PAGE / _FILES[request.path], headers={"Cache-Control": "no-cache"})

    async def _posts(self, request: web.Request) -> web.Response:
        """Answers at once if there is news since the version `after`, else when there is some, or with 204."""
        news, person = self._news, _person(request.query.get("name", ""))
        if request.query.get("after") == str(await self._feed.version()):
            try:
                await asyncio.wait_for(news.wait(), _WAIT_SECONDS)
            except TimeoutError:
                return web.Response(status=204)
        version = await self._feed.version()
        posts = [post for post in await self._feed.posts() if post.only in ("", person)]
        _ = words((await self._dispatcher.services.store.documents.get(Room, CHAT.room)).language or "en")
        return _json({"version": version, "posts": posts, "language": _.language, "texts": page_texts(_)})

    async def _file(self, request: web.Request) -> web.Response:
        if (data := await self._feed.file(int(request.match_info["id"]))) is None:
            raise web.HTTPNotFound(text="That file is gone.")
        kinds = {b"\x89PNG": "image/png", b"GIF8": "image/gif"}
        return web.Response(body=data, content_type=kinds.get(data[:4], "application/json"))

    async def _receive(self, request: web.Request) -> web.Response:
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType(text="Send JSON.")
        try:
            sent = msgspec.json.decode(await request.read(), type=Sent)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise web.HTTPBadRequest(text=f"That is no message: {error}") from None
        payload, person = read_payload(sent.action) if sent.action else _typed(sent.text), _person(sent.name)
        if not sent.action and payload.command != "start":
            await self._put(Post(0, Message(sent.text[:300]), author=plain_name(sent.name)))
        direct = Chat("local", f"@{plain_name(sent.name)}", private=True)
        asked = Request(
            f"local:{token_hex(8)}",
            CHAT,
            Sender(person, sent.name, sent.locale, direct, _is_admin),
            payload.command,
            payload.text,
            payload.table,
            Press("", payload.decision, payload.panel_of) if sent.action else None,
            # The page is the host's own.
            place=Place(within=tuple(self._dispatcher.services.limits.chats)),
            ephemeral_token=person,
        )
        answer = await self._dispatcher.answer(asked)
        if payload.command == "table" and answer.message and answer.tone == "secret":
            return _json({"tone": "done", "text": "", "table": answer.message.keys[0].buttons[0].url})
        if answer.dismiss and (closed := await self._feed.get(sent.post)) and closed.answer:
            await self.delete(CHAT, str(closed.id))
        return _json(
            {
                "tone": answer.tone,
                "text": answer.text,
                "confirm": answer.confirm,
                "decline": answer.decline,
                "page": await self._page(answer, person, sent.post),
                "in_place": answer.in_place,
            }
        )

    async def _page(self, answer: Answer, person: str, pressed_on: int) -> Post | None:
        """What opens over the sender's board. A private page is not stored, so it pushes nothing out of the feed."""
        if answer.tone != "public":
            return Post(0, _without_close(answer.message), only=person) if answer.message else None
        message = answer.message or Message(answer.text)
        if answer.in_place and (old := await self._feed.get(pressed_on)):
            post = await self._put(Post(old.id, message, answer=old.answer))
            return post if post.answer else None
        post = await self._put(Post(0, message, answer=True))
        return post if answer.message else None

    async def _listen(self, runner: web.AppRunner) -> None:
        try:
            await web.TCPSite(runner, HOST, DEFAULT_PORT if self._port is None else self._port).start()
        except OSError as error:
            if self._port is not None or error.errno != errno.EADDRINUSE:
                raise HostError(
                    f"The local page cannot use port {self._port}: {error.strerror}. Set another LOCAL_PORT."
                ) from None
            await web.TCPSite(runner, HOST, 0).start()
        self._port = runner.addresses[0][1]

    async def run(self) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=16_384)
        app.add_routes([web.get(path, self._static) for path in _FILES])
        app.add_routes([web.get("/posts", self._posts), web.post("/posts", self._receive)])
        app.add_routes([web.get(r"/files/{id:\d{1,12}}", self._file)])
        TouchTable(
            self._dispatcher, lambda: [URL(f"http://{host}:{self._port}") for host in (HOST, "localhost")]
        ).mount(app)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await self._listen(runner)
            # Relative, so that it stays on whichever name the page was opened by.
            self.table_address = "/table/"
            self._dispatcher.deliver_through(self)
            self._announce(f"No token is set, so play in your browser: http://{HOST}:{self._port}/")
            await asyncio.Future()
        finally:
            self._tell_readers()
            await runner.cleanup()
