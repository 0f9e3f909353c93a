"""Tries an installed Spieltisch. Run it outside the checkout, with the checkout's path as its argument.

It plays a whole game of each kind, and has the real command serve its pages, lessons, daily games and places.
"""

import asyncio
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

import bot
from bot.chat import Chat, Message, Request, Sender
from bot.delivery.platform import Platform
from bot.games.registry import GAMES
from bot.handlers import Dispatcher
from bot.host.settings import Settings
from bot.services import Services
from bot.store.connect import open_store
from bot.store.models import Room

CHECKOUT, INSTALLED = Path(sys.argv[1]), Path(bot.__file__).parents[1]
CHAT, PLAYER = Chat("shelf", "1"), Sender("shelf:1", "Jörg", "de")


class Shelf(Platform):
    name = "shelf"
    last = Message()

    async def send(self, chat: Chat, message: Message, nonce: str) -> str:
        self.last = message
        return nonce

    async def edit(self, chat: Chat, handle: str, message: Message) -> None:
        self.last = message

    async def delete(self, chat: Chat, handle: str) -> None:
        pass

    async def remove_buttons(self, chat: Chat, handle: str) -> None:
        pass

    async def run(self) -> None:
        pass


async def play(name: str, folder: Path) -> Message:
    now = time.time()
    async with open_store(Settings(data_dir=folder)) as store:
        services, shelf = Services(store, lambda: now), Shelf()
        dispatcher = Dispatcher(services)

        async def say(command: str, text: str = "", table: str = "") -> None:
            request = Request(f"{name}:{now}:{command}", CHAT, PLAYER, command, text, table)
            answer = await dispatcher.ask(request)
            assert answer.tone == "done", answer

        await say("play", "cube target=1" if name == "cube" else name)
        await say("bot", "strong")
        await say("begin")
        id = (await store.documents.get(Room, CHAT.room)).tables[-1].table
        while not (table := (await services.tables.snapshot(id)).table).ended:
            now += 10
            if table.awaited() or table.paused:
                await say("autopilot", table=id)
            await services.tables.tick(id)
        dispatcher.deliver_through(shelf)
        while await services.worker.poll():
            await services.worker.idle()
        await services.worker.idle()
        return shelf.last


@asynccontextmanager
async def local_page(folder: str):
    """With an empty environment, it has no token, and has to use the Redis that it brings."""
    process = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("spieltisch"),
        cwd=folder,
        env={"PATH": "", "LOCAL_PORT": "0"},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        address = (await process.stdout.readline()).split()[-1].decode()
        async with aiohttp.ClientSession(address, raise_for_status=True) as client:
            yield client
    finally:
        process.terminate()
        await process.wait()


async def type_line(client: aiohttp.ClientSession, name: str, line: str) -> dict:
    answer = await (await client.post("/posts", json={"name": name, "text": line, "locale": "de"})).json()
    assert answer["tone"] != "refused", (line, answer)
    return answer


async def open_table(client: aiohttp.ClientSession, name: str, *lines: str) -> None:
    for line in lines:
        await type_line(client, name, line)
    secret = (await type_line(client, name, "/table"))["table"].partition("#")[2]
    token = (await (await client.post("/table/enter", json={"secret": secret})).json())["token"]
    async with client.ws_connect("/table/socket") as socket:
        await socket.send_json({"type": "hello", "token": token})
        while (frame := await socket.receive_json())["type"] != "table":
            pass
        pictures = [await socket.receive_bytes() for _ in range(frame["blobs"])]
    assert frame["language"] == "de" and pictures[frame["picture"]["blob"]].startswith(b"\x89PNG"), frame
    print(f"installed {lines[0]}: on the touch table as “{frame['title']}”")


async def serve(folder: str) -> None:
    async with asyncio.timeout(300), local_page(folder) as client:
        for route, adapter in (("/", "local"), ("/table/", "web")):
            for file in (CHECKOUT / "bot/adapters" / adapter / "page").iterdir():
                assert await (await client.get(route + file.name)).read() == file.read_bytes(), file
        assert (await (await client.get("/table/texts?language=de")).json())["language"] == "de"
        for name, game in GAMES.items():
            await open_table(client, f"Player {name}", f"/play {name}", "/bot", "/begin")
            if game.lesson:
                await open_table(client, f"Learner {name}", f"/learn {name}")
            if game.engine.daily is not None:
                await open_table(client, f"Daily {name}", f"/daily {name}")
        for place, zone in (("Husum", "Berlin"), ("Südkorea", "Seoul")):
            said = (await type_line(client, place, f"/settings zone {place}"))["text"]
            assert zone in said, said
            print(f"installed places: {place} has the time of {zone}")


assert INSTALLED.name == "site-packages", INSTALLED
for package in ("bot", "engines", "render"):
    for file in (CHECKOUT / package).rglob("*.*"):
        if "__pycache__" not in file.parts:
            assert (INSTALLED / file.relative_to(CHECKOUT)).is_file(), f"{file} was not installed"
with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(serve(scratch))
for game in GAMES:
    with tempfile.TemporaryDirectory() as scratch:
        result = asyncio.run(play(game, Path(scratch)))
    assert "🏆" in result.text and "Punkt" in result.text and result.picture, result.text
    print(
        f"installed {game}: played to the end in German, with a picture of {len(result.picture.data)} bytes"
    )
