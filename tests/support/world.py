"""Whole bots, a loopback platform and people in its chats, all in quick time."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager

from bot.adapters.discord import Discord
from bot.adapters.telegram import Telegram
from bot.handlers import Dispatcher
from bot.host.settings import Settings
from bot.services import Services
from bot.store import Store
from bot.store.connect import connect
from tests.support import fake_discord
from tests.support.fake_telegram import FakeTelegram
from tests.support.platforms import DiscordStage, TelegramStage
from tests.support.quick_time import QuickRedis, QuickTime

PLATFORMS = ("telegram", "discord")


async def within(seconds, condition):
    """Whether the condition comes true in that time."""
    end, pause = time.monotonic() + seconds, 0.05
    while not condition():
        if time.monotonic() >= end:
            return False
        await asyncio.sleep(pause := min(1.5 * pause, 2))
    return True


class Bot:
    """What one process runs. It has a relay to Redis of its own."""

    async def start(self, world, fake):
        self.redis = await world.relay()
        self.services = Services(Store(await connect(self.redis.url)), world.clock)
        given = {name.lower(): value for name, value in fake.environment.items()}
        # The shared budget runs on Redis' clock.
        settings = Settings(**given, discord_rate=0, telegram_rate=0)
        dispatcher, adapter = (
            Dispatcher(self.services),
            Telegram if isinstance(fake, FakeTelegram) else Discord,
        )
        self.platform = adapter(dispatcher, settings, lambda line: None)
        self.tasks = [asyncio.create_task(each.run()) for each in (self.platform, self.services.worker)]
        return self

    @property
    def alive(self):
        return not any(task.done() for task in self.tasks)

    async def stop(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.wait(self.tasks)
        await self.services.worker.stop(0.8)
        await self.platform.close()
        await self.services.store.redis.aclose()

    async def kill(self):
        """Redis hears nothing more of it."""
        self.redis.stop()
        await self.stop()


class _Chat:
    """`send` and `push` wait for nothing, and return a function that tells the answer so far."""

    async def push(self, name, label):
        seen = self.find(name, label)
        return await self.push_payload(name, seen, seen.payload(label))


class TelegramChat(_Chat, TelegramStage):
    def open(self, number):
        self.chat = self.fake.chat(-1_000_000 - number).id
        return self

    async def send(self, name, text):
        before = {seen.handle for seen in self.visible(name)}
        self.fake.type(name, self.chat, text)
        return lambda: " ".join(
            seen.text for seen in self.visible(name) if seen.handle not in before and not seen.buttons
        )

    async def push_payload(self, name, seen, data):
        _update, answer = self.fake.press(name, seen.source, data)
        return lambda: answer.result().get("text", "") if answer.done() else ""


class DiscordChat(_Chat, DiscordStage):
    def open(self, number):
        self.channel = 10_000 + number
        return self

    @staticmethod
    def _answer(interaction):
        answer = interaction["answer"]

        def so_far():
            kind, data = answer.result() if answer.done() else (0, {})
            return fake_discord.text_of(interaction["original"] if kind == 5 else data)

        return so_far

    async def send(self, name, text):
        return self._answer(await self.fake.type(name, self.channel, text))

    async def push_payload(self, name, seen, data):
        return self._answer(await self.fake.press(name, seen.source, data))


class World:
    def __init__(self, redis_server, platform):
        self.platform, self.bots, self.set_back = platform, [], 0
        self.redis = redis_server.client
        self._server, self._relays, self._leases, self._numbers = redis_server, [], {}, itertools.count(1)

    def clock(self):
        """That of the bots' machine. The platform's is never set back."""
        return round(time.time() - self.set_back, 3)

    async def relay(self):
        self._relays.append(relay := await QuickRedis(self._server, self._leases).start())
        return relay

    async def start_bot(self, fake=None):
        self.bots.append(bot := await Bot().start(self, fake or self.fake))
        return bot

    async def new_chat(self):
        kind = TelegramChat if self.platform == "telegram" else DiscordChat
        chat = kind(self.onlooker, self.fake).open(next(self._numbers))
        if self.platform == "discord":
            await self.fake.dispatch("CHANNEL_CREATE", self.fake.add_channel(chat.channel))
        return chat

    async def begin(self, terms, others=(), settle=1):
        """A new chat without pictures, and the id of a game there of Ann and Ben, or of Ann and `others`."""
        chat = await self.new_chat()
        await chat.set_room(chat.room, text_only=True)
        for name, text in (
            ("Ann", f"/play {terms}"),
            *((("Ann", each) for each in others) if others else [("Ben", "/join")]),
        ):
            await chat.send(name, text)
            await asyncio.sleep(4)
        id, chat.awaited_since = chat.table_id(), self.clock()
        await chat.send("Ann", "/begin")
        await asyncio.sleep(settle)
        return chat, id

    async def _keep_gateway_alive(self, fake):
        """The library's heartbeats come from a thread, by the real clock."""
        while True:
            await asyncio.sleep(20)
            await fake.dispatch("SOMETHING_ELSE", {})

    @classmethod
    @asynccontextmanager
    async def running(cls, redis_server, platform, monkeypatch):
        """With one bot, which has been up for a minute."""
        redis_server.client.flushall()
        world = cls(redis_server, platform)
        with monkeypatch.context() as patch:
            QuickTime(patch)
            telegram = await FakeTelegram(time.time, check=False).start()
            discord = await fake_discord.FakeDiscord(check=False).start()
            world.fake, world.other_fake = (
                (telegram, discord) if platform == "telegram" else (discord, telegram)
            )
            # For looking into the store. It runs nothing.
            world.onlooker = Services(Store(await connect((await world.relay()).url)), world.clock)
            heartbeats = asyncio.create_task(world._keep_gateway_alive(discord))
            try:
                world.bot = await world.start_bot()
                await asyncio.sleep(60)
                yield world
            finally:
                heartbeats.cancel()
                for bot in world.bots:
                    await bot.stop()
                await world.onlooker.store.redis.aclose()
                await asyncio.gather(telegram.stop(), discord.stop())
                for relay in world._relays:
                    relay.stop()
        assert not world.fake.violations
