"""Simulated players on the touch table. They enter, press and reconnect as the page's script does."""

import asyncio
import json
import secrets
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, Self

import aiohttp
import msgspec

from benchmarks.crowd import Party
from bot.adapters.web.view import screen_of
from bot.adapters.web.wire import table_frame
from bot.chat.payload import Payload
from bot.screens.scenes import game_of, scene_of
from bot.screens.touch import TouchScreen
from bot.store import AWAY
from bot.table.snapshot import Snapshot
from scripts.browser.routes import Routes
from tests.support.touch import signed

Message = dict[str, Any]

_PING_EVERY, _FIRST_RETRY, _LONGEST_RETRY, _PATIENCE = 20, 0.25, 5, 120
_COMPARE_EVERY = 5
# They tell how a state came about, and are no part of it.
_PASSING = ("picture", "tumble", "playback", "blobs")


class PageFault(Exception):
    pass


@dataclass(frozen=True)
class Arrival:
    at: float
    with_picture: bool


def taps_for(snapshot: Snapshot, seat: int, rng: Random) -> list[str]:
    """The payloads that make the simple computer's move, of which only the last one moves."""
    table, scene = snapshot.table, scene_of(snapshot, "en", seat)
    routes = Routes(game_of(table), scene, seat, table.seats[seat].draft, rng)
    if not (route := routes.to(move := snapshot.engine.simple(scene.view, seat, rng))):
        raise PageFault(f"no taps play {move}")
    return [str(Payload("act", action, table.id, table.seats[seat].since, seat)) for action in route]


class Page:
    """Open while it is entered as a context. It comes back by itself, and sends each press until it is answered."""

    def __init__(self, party: Party, seat: int, address: str, counts: Counter[str] | None = None) -> None:
        self.party, self.seat, self.address = party, seat, address
        self.counts = Counter[str]() if counts is None else counts
        self.table: Message = {}
        self.picture: bytes | None = None
        self.arrivals: list[Arrival] = []
        self.live = False
        # What has ended its connections, to name in a fault.
        self._troubles = Counter[str]()
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._unanswered: dict[str, tuple[str, asyncio.Future[Message]]] = {}

    async def __aenter__(self) -> Self:
        self._client = aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True))
        self._staying = asyncio.create_task(self._stay())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._staying.cancel()
        await asyncio.wait([self._staying])
        await self._client.close()

    async def _proof(self) -> Message:
        name, telegram = self.party.names[self.seat], self.party.rig.telegram
        if self.party.platform == "discord":
            return {"secret": (await self.party.link_for(name)).partition("#")[2]}
        token, user = telegram.environment["TELEGRAM_TOKEN"], json.dumps(telegram.user(name))
        return {"launch": signed(token, user=user, auth_date=int(time.time())), "table": self.party.table}

    async def _enter(self) -> str:
        proof, tried = await self._proof(), False
        while True:
            with suppress(aiohttp.ClientError, OSError):
                async with self._client.post(f"{self.address}/table/enter", json=proof) as response:
                    answer = await response.json()
                if response.ok:
                    return str(answer["token"])
                if response.status == 403 and tried and "secret" in proof:
                    # The link was spent by a try whose answer a kill has swallowed.
                    self.counts["pages: links asked for again"] += 1
                    return await self._enter()
                if response.status < 500 and response.status != 429:
                    raise PageFault(f"not let in: {answer['error']}")
            tried = True
            await asyncio.sleep(_FIRST_RETRY)

    async def _stay(self) -> None:
        token, failures = await self._enter(), 0
        self.counts["pages opened"] += 1
        while True:
            try:
                async with self._client.ws_connect(f"{self.address}/table/socket") as socket:
                    await socket.send_json({"type": "hello", "token": token})
                    self._socket = socket
                    for id in list(self._unanswered):
                        self.counts["pages: presses sent after a reconnect"] += 1
                        await self._send(id)
                    await self._read(socket)
            except (aiohttp.ClientError, aiohttp.WSMessageTypeError, OSError) as error:
                self._troubles[type(error).__name__] += 1
            failures = 0 if self.live else min(failures + 1, 5)
            self.counts["pages: connections lost"] += self.live
            await self.hang_up()
            await asyncio.sleep(min(_LONGEST_RETRY, _FIRST_RETRY * 2**failures) * 0.75)

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        while self._socket is socket:
            try:
                message = json.loads(await socket.receive_str(timeout=_PING_EVERY))
            except TimeoutError:
                await socket.send_json({"type": "visible", "visible": True})
                continue
            blobs = [await socket.receive_bytes() for _ in range(message["blobs"])]
            if message["type"] == "refused":
                raise PageFault(f"refused: {message['text']}")
            if message["type"] == "busy":
                self._troubles[message["text"]] += 1
            if message["type"] == "answer" and message["id"] in self._unanswered:
                self._unanswered.pop(message["id"])[1].set_result(message)
            if message["type"] == "table":
                blob = message["picture"] and message["picture"]["blob"]
                self.table, self.live = message, True
                self.picture = message["picture"] and (self.picture if blob is None else blobs[blob])
                self.arrivals.append(Arrival(time.perf_counter(), blob is not None))

    async def hang_up(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            await socket.close()
        self.live = False

    async def _send(self, id: str) -> None:
        if self._socket and id in self._unanswered:
            with suppress(OSError):
                await self._socket.send_json({"type": "press", "id": id, "action": self._unanswered[id][0]})

    def _require_open(self) -> None:
        if self._staying.done():
            self._staying.result()

    async def press(self, action: str, *, cut: bool = False) -> Message:
        """`cut` drops the connection before the answer can come."""
        id, answer = secrets.token_hex(8), asyncio.Future[Message]()
        self._unanswered[id] = action, answer
        await self._send(id)
        if cut:
            await self.hang_up()
        either: list[asyncio.Future[Any]] = [answer, self._staying]
        await asyncio.wait(either, timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        self._require_open()
        if not answer.done():
            raise PageFault(f"no answer to {action}, after {dict(self._troubles)}")
        return answer.result()

    async def caught_up(self) -> TouchScreen:
        """Returns once the page shows what is stored."""
        store, give_up, pause = self.party.rig.store, time.monotonic() + _PATIENCE, 0.05
        compared = None
        while time.monotonic() < give_up:
            self._require_open()
            with suppress(*AWAY):
                if self.live:
                    stored = await store.tables.load(self.party.table)
                    assert stored, "a table has vanished"
                    # Making a screen is dear, so it waits for news. Only a change in the ledgers brings none.
                    news = stored.version, len(self.arrivals), time.monotonic() // _COMPARE_EVERY
                    if news != compared:
                        screen, compared = await screen_of(store, stored, self.seat, "en"), news
                        if self._shows(screen):
                            return screen
            await asyncio.sleep(pause := min(1.5 * pause, 0.5))
        raise PageFault(f"the page does not show the newest state, after {dict(self._troubles)}")

    def _shows(self, screen: TouchScreen) -> bool:
        wanted = json.loads(msgspec.json.encode(table_frame(self.party.table, screen, "en").fields))
        return all(self.table[name] == wanted[name] for name in wanted.keys() - _PASSING)

    async def check_picture(self) -> None:
        picture, shown = (await self.caught_up()).face.picture, self.picture
        if shown != (await asyncio.to_thread(picture.draw) if picture else None):
            raise PageFault("the page does not show the newest picture")
