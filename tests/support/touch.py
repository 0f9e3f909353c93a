"""The touch table from outside: its HTTP port, and a page's socket without a browser."""

import asyncio
import hmac
import itertools
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from urllib.parse import urlencode

import aiohttp

from bot.adapters.http import serve_http
from tests.support.redis_server import free_port

_PRESSES = itertools.count(10_000_000)


def signed(token, **fields):
    """Launch data, as Telegram hands it to a Mini App."""
    lines = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    secret = hmac.new(b"WebAppData", token.encode(), "sha256").digest()
    return urlencode(fields | {"hash": hmac.new(secret, lines.encode(), "sha256").hexdigest()})


@dataclass
class Page:
    socket: aiohttp.ClientWebSocketResponse
    token: str
    # The newest state, and every frame so far.
    table: dict | None = None
    frames: list = field(default_factory=list)

    async def read(self):
        """The next frame with its pictures, or None once the socket is closed."""
        message = await self.socket.receive(timeout=20)
        if message.type is not aiohttp.WSMsgType.TEXT:
            return None
        frame = message.json()
        frame["blobs"] = [await self.socket.receive_bytes() for _ in range(frame["blobs"])]
        self.frames.append(frame)
        self.table = frame if frame["type"] == "table" else self.table
        self.token = frame.get("token", self.token)
        return frame

    async def until(self, wanted):
        while (frame := await self.read()) is not None:
            if wanted(frame):
                return frame
        raise AssertionError(f"closed after {self.frames[-1:]}")

    async def shows(self, words):
        def shown(table):
            return words in " ".join([table["status"], table["text"], *table["events"], *table["notes"]])

        if not (self.table and shown(self.table)):
            await self.until(lambda frame: frame["type"] == "table" and shown(frame))
        return self.table

    async def refusal(self):
        text = (await self.until(lambda frame: frame["type"] in ("refused", "busy")))["text"]
        assert await self.read() is None
        return text

    def action(self, label):
        offered = [*itertools.chain(*self.table["keys"]), *self.table["tableKeys"], *self.table["spots"]]
        return next(each["action"] for each in offered if label in each["label"])

    async def send(self, action, id=None):
        id = id or str(next(_PRESSES))
        await self.socket.send_json({"type": "press", "id": id, "action": action})
        return await self.until(lambda frame: frame["type"] == "answer" and frame["id"] == id)

    async def press(self, label):
        return await self.send(self.action(label))

    async def set_visible(self, visible):
        await self.socket.send_json({"type": "visible", "visible": visible})
        await self.until(lambda frame: frame["type"] == "pong")


class Port:
    def __init__(self, client):
        self.client = client

    async def enter(self, headers=None, **body):
        async with self.client.post("/table/enter", json=body, headers=headers) as response:
            return response.status, await response.json()

    async def connect(self, token, visible=True):
        socket = await self.client.ws_connect("/table/socket")
        await socket.send_json({"type": "hello", "token": token, "visible": visible})
        return Page(socket, token)

    async def open(self, **body):
        status, answer = await self.enter(**body)
        assert status == 200, answer
        page = await self.connect(answer["token"])
        await page.until(lambda frame: frame["type"] == "table")
        return page


@asynccontextmanager
async def serving(dispatcher, public_url, platforms=(), port=None, **more):
    port = port or free_port()
    server = asyncio.create_task(
        serve_http(dispatcher, platforms, "127.0.0.1", port, public_url=public_url, **more)
    )
    try:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as client:
            for _ in range(500):
                try:
                    (await client.get("/table/texts")).close()
                    break
                except aiohttp.ClientConnectorError:
                    await asyncio.sleep(0.01)
            yield Port(client)
    finally:
        server.cancel()
        await asyncio.gather(server, return_exceptions=True)


async def link_of(stage, name, **where):
    """The secret of the personal link that /table gives on the stage in memory."""
    (key,) = (await stage.say(name, "/table", **where)).source.message.keys[0].buttons
    return key.url.partition("#")[2]
