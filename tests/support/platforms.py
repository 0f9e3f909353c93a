"""Stages on which the real adapters and libraries run: against the loopback servers, and against simcord."""

import asyncio
import contextvars
from contextlib import asynccontextmanager
from functools import partial

import simcord

from bot.adapters.discord import Discord
from bot.adapters.telegram import Telegram
from bot.handlers import Dispatcher
from bot.host.settings import Settings
from tests.support import fake_discord, fake_telegram
from tests.support.discord_server import CHANNEL
from tests.support.stage import Reply, Seen, Stage

GROUP = -1001234


async def _stop(task, platform):
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
    await platform.close()


async def eventually(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return result


def _dispatcher_and_settings(services, fake, **more):
    given = {name.lower(): value for name, value in fake.environment.items()}
    # The shared budget runs on Redis' clock, which a test cannot hurry.
    settings = Settings(**given, discord_rate=0, telegram_rate=0, **more)
    services.limits = settings.limits
    return Dispatcher(services), settings


class TelegramStage(Stage):
    def __init__(self, services, fake):
        super().__init__(services)
        self.fake, self.chat, self.topic, self.follows_links = fake, GROUP, None, True

    @property
    def room(self):
        return f"telegram:{self.chat}"

    @classmethod
    @asynccontextmanager
    async def running(cls, services, fake=None, before=lambda stage: None, **settings):
        own = fake is None
        stage = cls(services, fake or await fake_telegram.FakeTelegram(services.clock).start())
        stage.dispatcher, settings = _dispatcher_and_settings(services, stage.fake, **settings)
        stage.platform = Telegram(stage.dispatcher, settings, lambda line: None)
        before(stage)
        stage.task = task = asyncio.create_task(stage.platform.run())
        stage.fake.until_finished.append(stage.until_finished)
        try:
            await eventually(
                lambda: "de" in stage.fake.admins_commands and "telegram" in stage.dispatcher.platforms
            )
            yield stage
        finally:
            await services.worker.idle()
            await _stop(task, stage.platform)
            if own:
                await stage.fake.stop()
        assert not stage.fake.violations, stage.fake.violations

    async def until_finished(self, number):
        if task := self.platform.poller.backlog.unfinished.get(number):
            await asyncio.wait([task])

    def end_the_poll(self):
        self.fake.type("Somebody", GROUP, "chatter")

    def private_id(self, name):
        return self.fake.user(name)["id"]

    def messages(self, chat=None):
        return list(self.fake.chat(chat or self.chat).messages.values())

    def visible(self, name):
        private = self.fake.chats.get(self.private_id(name))
        messages = [each for each in self.messages() if each.get("message_thread_id") == self.topic]
        messages += private.messages.values() if private and private.id != self.chat else ()
        return [
            Seen(
                str(each["message_id"]),
                fake_telegram.text_of(each),
                fake_telegram.buttons(each),
                each.get("_file"),
                each,
            )
            for each in sorted(messages, key=lambda each: each["message_id"])
        ]

    async def deliver(self, update, wait=6.5):
        await self.fake.until_confirmed(update)
        await self.wait(wait)

    async def say(self, name, text, chat=None, **fields):
        before = len(self.fake.calls)
        await self.deliver(
            self.fake.type(name, chat or self.chat, text, None if chat else self.topic, **fields)
        )
        replies = [message for _, method, _, message in self.fake.calls[before:] if method.startswith("send")]
        return Reply("\n".join(map(fake_telegram.text_of, replies)), source=replies)

    async def tap(self, name, seen, data, wait=3.2):
        update, answer = self.fake.press(name, seen.source, data)
        fields = await asyncio.wait_for(answer, 20)
        if (url := fake_telegram.opened_link(fields)) and self.follows_links:
            update = self.fake.type(name, self.private_id(name), f"/start {url.partition('=')[2]}")
        await self.deliver(update, wait)
        text = fields.get("text", "")
        return Reply(text, data if "again for yes" in text or "noch einmal für Ja" in text else None, fields)


def _discord_reply(data):
    yes = [payload for label, payload in fake_discord.buttons(data) if label in ("Yes", "Ja")]
    return Reply(fake_discord.text_of(data), yes[0] if yes else None, data)


class DiscordStage(Stage):
    def __init__(self, services, fake):
        super().__init__(services)
        self.fake, self.channel, self.announced = fake, CHANNEL, []

    @property
    def room(self):
        return f"discord:{self.channel}"

    @classmethod
    @asynccontextmanager
    async def running(cls, services, fake=None, **settings):
        stage = cls(services, fake or await fake_discord.FakeDiscord(period=0.1).start())
        stage.dispatcher, settings = _dispatcher_and_settings(services, stage.fake, **settings)
        stage.platform = Discord(stage.dispatcher, settings, stage.announced.append)
        task = asyncio.create_task(stage.platform.run())
        try:
            await eventually(lambda: task.done() or stage.platform.client.get_channel(CHANNEL))
            assert not task.done(), task.exception()
            yield stage
        finally:
            await services.worker.idle()
            await _stop(task, stage.platform)
            await stage.fake.stop()
        assert not stage.fake.violations, stage.fake.violations

    def messages(self, channel=None):
        return list(self.fake.messages[channel or self.channel].values())

    def visible(self, name):
        messages = self.messages() + self.messages(int(self.fake.dm_channel(self.fake.user(name))["id"]))
        return [
            Seen(
                each["id"],
                fake_discord.text_of(each),
                fake_discord.buttons(each),
                each["_files"][0]["data"] if each["_files"] else None,
                each,
            )
            for each in sorted(messages, key=lambda each: each["id"])
            if each["_only"] in (None, name)
        ]

    async def answered(self, interaction):
        self.clock.now += 0.5
        _kind, data = await asyncio.wait_for(interaction["answer"], 20)
        await eventually(lambda: not self.platform.client.inbound.unanswered)
        await self.services.worker.idle()
        return _discord_reply(data)

    async def say(self, name, text, channel=None):
        return await self.answered(await self.fake.type(name, channel or self.channel, text))

    async def tap(self, name, seen, data):
        if seen.source["components"] and data not in (payload for _, payload in seen.buttons):
            seen = next(
                (each for each in self.visible(name) if data in (payload for _, payload in each.buttons)),
                seen,
            )
        return await self.answered(await self.fake.press(name, seen.source, data))


def _unwatched(call, *arguments, **named):
    return contextvars.Context().run(call, *arguments, **named)


class SimcordStage(Stage):
    @classmethod
    @asynccontextmanager
    async def running(cls, services):
        stage = cls(services)
        # simcord replaces the library's network. Should a call get past it, it goes to a closed port on loopback.
        settings = Settings(
            discord_token="x", discord_api_url="http://127.0.0.1:9", discord_shard_count=1, discord_rate=0
        )
        stage.dispatcher = Dispatcher(services)
        stage.platform = Discord(stage.dispatcher, settings, lambda line: None)
        async with simcord.run(stage.platform.client, settle_timeout=30) as env:
            stage.dispatcher.deliver_through(stage.platform)
            # simcord would follow each step of every job, which is slow. The stage waits for them.
            services.worker.start = partial(_unwatched, services.worker.start)
            # It would also sleep 50 ms after each click before it sees that the bot is at rest.
            env._settle_internal = partial(env._settle_internal, idle=0.001)
            stage.env, stage.guild, stage.members = env, env.create_guild(), {}
            stage.channel = stage.guild.create_text_channel("games")
            stage.room = f"discord:{stage.channel.id}"
            yield stage
            await services.worker.idle()
            env.raise_errors()

    def member(self, name):
        if name not in self.members:
            self.members[name] = self.guild.add_member(self.env.create_user(name))
        return self.members[name]

    @staticmethod
    def _fields(message):
        components = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
        return {
            "content": message.content,
            "embeds": [embed.to_dict() for embed in message.embeds],
            "components": components,
        }

    def visible(self, name):
        seen = []
        for message in self.channel.history(viewer=self.member(name)):
            fields = self._fields(message)
            seen.append(
                Seen(
                    str(message.id), fake_discord.text_of(fields), fake_discord.buttons(fields), None, message
                )
            )
        return seen

    async def _answered(self, result):
        self.clock.now += 0.5
        await self.services.worker.idle()
        assert result.acknowledged
        # The message that held the answer has been redrawn or replaced by now, so read what was sent.
        calls = (call for call in reversed(self.env.http_requests) if call.path.endswith("/callback"))
        return _discord_reply(next(calls).json["data"])

    async def say(self, name, text):
        command, _, rest = text.removeprefix("/").partition(" ")
        parameters = self.platform.client.tree.get_command(command).parameters
        options = {parameters[0].display_name: rest} if rest else {}
        return await self._answered(await self.member(name).slash(self.channel, command, **options))

    async def tap(self, name, seen, data):
        if data not in (payload for _, payload in seen.buttons):
            seen = next(
                each
                for each in reversed(self.visible(name))
                if data in (payload for _, payload in each.buttons)
            )
        for part in (part for row in self._fields(seen.source)["components"] for part in row["components"]):
            if any(option["value"] == data for option in part.get("options", [])):
                return await self._answered(
                    await self.member(name).select(seen.source, [data], custom_id=part["custom_id"])
                )
        return await self._answered(await self.member(name).click(seen.source, custom_id=data))


async def ask_for_a_thread(discord):
    if "Options ▾" in dict(discord.board().buttons):
        await discord.press("Ann", "Options ▾")
    return await discord.press("Ann", "Own thread")
