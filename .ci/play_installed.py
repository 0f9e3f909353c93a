"""Plays a whole game of each kind with an installed Spieltisch. Run it outside the checkout."""

import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import bot
from bot.chat import Chat, Message, Request, Sender
from bot.delivery.platform import Platform
from bot.games.registry import GAMES
from bot.handlers import Dispatcher
from bot.host.settings import Settings
from bot.services import Services
from bot.store.connect import open_store
from bot.store.models import Room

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


assert "site-packages" in bot.__file__, bot.__file__
assert (Path(bot.__file__).parent / "adapters/local/page/index.html").is_file()
subprocess.run([Path(sys.executable).with_name("spieltisch"), "--help"], check=True, capture_output=True)
for game in GAMES:
    with tempfile.TemporaryDirectory() as scratch:
        result = asyncio.run(play(game, Path(scratch)))
    assert "🏆" in result.text and "Punkt" in result.text and result.picture, result.text
    print(
        f"installed {game}: played to the end in German, with a picture of {len(result.picture.data)} bytes"
    )
