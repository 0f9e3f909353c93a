"""The touch table's routes: its files, the way in, and the socket."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from bot.adapters.web.entry import Denied, Entry, enter
from bot.adapters.web.hub import Hub
from bot.adapters.web.session import MOST_BYTES, Session
from bot.adapters.web.texts import page_texts
from bot.handlers import Dispatcher
from bot.host.errors import Unreadable
from bot.host.limits import RateLimiter
from bot.store import AWAY
from bot.texts import Catalogue, language_of, words

_PAGE = Path(__file__).parent / "page"
_MOST_ENTRY_BYTES = 8192
# For each address that connects. Behind a proxy, that is everyone together.
_TRIES_A_SECOND, _TRIES_AT_ONCE = 50, 500
MOST_SOCKETS = 2000
_PING_EVERY = 25


def _words(request: web.Request) -> Catalogue:
    return words(language_of(request.query.get("language") or request.headers.get("Accept-Language")))


def _error(status: int, text: str) -> web.Response:
    return web.json_response({"error": text}, status=status)


class TouchTable:
    def __init__(self, dispatcher: Dispatcher, origins: Callable[[], list[URL]]) -> None:
        """`origins` are where the page is served. A page from anywhere else is refused."""
        self._dispatcher, self._origins = dispatcher, origins
        self._hub = Hub(dispatcher.services)
        self._tries = RateLimiter(_TRIES_A_SECOND, _TRIES_AT_ONCE)
        self._sockets: set[web.WebSocketResponse] = set()
        self._files = {file.name: file for file in _PAGE.iterdir()}

    def mount(self, app: web.Application) -> None:
        table = web.Application()
        table.add_routes(
            [
                web.post("/enter", self._guarded(self._enter)),
                web.get("/socket", self._guarded(self._socket)),
                web.get("/texts", self._texts),
                web.get("/{file:[^/]*}", self._file),
            ]
        )
        table.on_response_prepare.append(self._add_headers)
        table.on_shutdown.append(self._close_sockets)
        app.add_subapp("/table/", table)

    async def _add_headers(self, _request: web.Request, response: web.StreamResponse) -> None:
        # Some browsers do not count a socket as 'self'.
        sockets = " ".join(
            str(each.with_scheme(each.scheme.replace("http", "ws"))) for each in self._origins()
        )
        response.headers["Content-Security-Policy"] = (
            "default-src 'none'; script-src 'self' https://telegram.org/js/telegram-web-app.js; style-src 'self'; "
            f"img-src 'self' blob: data:; connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'self' https://web.telegram.org"
        )
        response.headers.update({"Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"})
        response.headers.setdefault("Cache-Control", "no-store")

    async def _close_sockets(self, _app: web.Application) -> None:
        """The pages connect again, to another process or to this one's successor."""
        await asyncio.gather(*(socket.close(code=1012, drain=False) for socket in list(self._sockets)))

    def _guarded(self, handler: Handler) -> Handler:
        async def guarded(request: web.Request) -> web.StreamResponse:
            _ = _words(request)
            if request.headers.get("Origin") not in (None, *map(str, self._origins())):
                return _error(403, _("This page is not mine. Open the table from the chat."))
            tries = self._tries.admits(request.remote or "", self._dispatcher.services.clock())
            if not tries or len(self._sockets) >= MOST_SOCKETS:
                return _error(429, _("That is too much at once. Wait a moment, then try again."))
            return await handler(request)

        return guarded

    async def _file(self, request: web.Request) -> web.StreamResponse:
        if (file := self._files.get(request.match_info["file"] or "index.html")) is None:
            raise web.HTTPNotFound
        return web.FileResponse(file, headers={"Cache-Control": "no-cache"})

    async def _texts(self, request: web.Request) -> web.Response:
        _ = _words(request)
        return web.json_response({"language": _.language, "texts": page_texts(_)})

    async def _enter(self, request: web.Request) -> web.Response:
        _ = _words(request)
        try:
            body = await request.clone(client_max_size=_MOST_ENTRY_BYTES).read()
            return web.json_response(
                {"token": await enter(self._dispatcher, msgspec.json.decode(body, type=Entry))}
            )
        except (msgspec.DecodeError, UnicodeError):
            return _error(400, _("This link is not complete. Open the table from the chat again."))
        except Denied as denied:
            return _error(403, denied.worded(_))
        except (Unreadable, *AWAY):
            return _error(503, _("I cannot reach my storage right now. Try again in a moment."))

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        # Pictures are compressed already. The pings keep a proxy from cutting an idle line.
        socket = web.WebSocketResponse(heartbeat=_PING_EVERY, max_msg_size=MOST_BYTES, compress=False)
        try:
            await socket.prepare(request)
        except ConnectionError:
            # The page has given up waiting, which is no fault to log.
            return web.Response(status=408)
        self._sockets.add(socket)
        try:
            await Session(self._dispatcher, self._hub, socket, _words(request).language).run()
        finally:
            self._sockets.discard(socket)
        return socket
