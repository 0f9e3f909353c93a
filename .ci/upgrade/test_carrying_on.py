"""The release serves both platforms and is stopped. Today's code takes over, and everything carries on."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest
import stories
from chats import DiscordChat, TelegramChat, until
from release import GAMES, Release, output_of

from bot.host.settings import Settings
from bot.store.connect import open_store
from tests.support.fake_discord import FakeDiscord
from tests.support.fake_telegram import FakeTelegram
from tests.support.process import BotProcess
from tests.support.redis_server import RedisServer

# These players never stop to think.
HASTE = {"USER_BURST": 10_000, "USER_RATE": 10_000}


class Host:
    def __init__(self, folder, discord, telegram):
        self.folder, self.discord, self.telegram = folder, discord, telegram

    def chat(self, kind):
        return kind(self, self.discord if kind is DiscordChat else self.telegram)

    def reading(self, place):
        return open_store(Settings(**{name.lower(): value for name, value in place.items()}), as_guest=True)

    @asynccontextmanager
    async def running(self, version, place):
        self.discord.connected.clear()
        platforms = self.discord.environment | self.telegram.environment
        async with version(self.folder, **place, **platforms, **HASTE) as bot:
            try:
                await bot.says("On Discord")
                await bot.says("On Telegram")
                await until(
                    lambda: self.discord.connected.is_set() and self.discord.commands, lambda: "Discord"
                )
                async with self.reading(place) as self.store:
                    yield bot
                assert await bot.stop() == 0
            finally:
                print(bot.output)


def all_stories(host):
    yield stories.link(host.chat(DiscordChat), host.chat(TelegramChat))
    for kind in (DiscordChat, TelegramChat):
        yield from (stories.running_game(host.chat(kind), game) for game in GAMES)
        for story in stories.IN_ONE_CHAT:
            yield story(host.chat(kind))


async def next_part(told):
    async def go_on(story):
        await anext(story, None)

    async with asyncio.TaskGroup() as group:
        for story in told:
            group.create_task(go_on(story))


@pytest.fixture
async def host(tmp_path):
    discord, telegram = await FakeDiscord(check=False).start(), await FakeTelegram(check=False).start()
    yield Host(tmp_path, discord, telegram)
    await discord.stop()
    await telegram.stop()


@pytest.fixture
def places(tmp_path):
    server = RedisServer(tmp_path)
    yield {"embedded": {"DATA_DIR": tmp_path / "data"}, "outside": {"REDIS_URL": server.url}}
    server.kill()


@pytest.mark.parametrize(
    ("before", "after"),
    [("embedded", "embedded"), ("outside", "outside"), ("embedded", "outside")],
    ids=["in place, embedded", "in place, outside Redis", "by backup"],
)
async def test_everything_carries_on(host, places, before, after):
    told = list(all_stories(host))
    async with host.running(Release, places[before]):
        await next_part(told)
        await next_part(told)
    host.stopped_at = time.time()

    if before != after:
        await output_of(Release, host.folder, "backup", "games.gz", **places[before])
        await output_of(BotProcess, host.folder, "restore", "games.gz", **places[after])

    async with host.running(BotProcess, places[after]) as bot:
        await next_part(told)
    assert "Traceback" not in bot.output and '"level": "error"' not in bot.output
    assert not host.discord.violations and not host.telegram.violations
