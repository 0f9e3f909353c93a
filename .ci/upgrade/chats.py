"""Chats on the loopback platforms, in which people talk to a bot that runs in another process."""

import asyncio
import copy
import itertools
import re
from random import Random

from bot.store.models import Room
from bot.table.snapshot import Snapshot
from engines.simulate import computer_move
from tests.support import discord_limits, fake_discord, fake_telegram

PATIENCE = 90
_NUMBERS = itertools.count(7000)


async def until(look, what):
    """Returns the first true result of `look`, which may be a coroutine function."""
    try:
        async with asyncio.timeout(PATIENCE):
            while not (found := await seen if asyncio.iscoroutine(seen := look()) else seen):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    except TimeoutError:
        raise AssertionError(f"waited in vain for {what()}") from None
    return found


class Chat:
    """People act only through the platform. `host.store` is read to choose their moves and to see the effect."""

    def __init__(self, host, fake):
        self.host, self.fake, self.table_id = host, fake, ""

    def _account(self, name):
        """Each chat has an Ann of its own, since one person may not ask for much at once."""
        account = f"{name} in {self.room}"
        self.fake.user(account)[self.name_field] = name
        return account

    def texts(self):
        return [self.text_of(message) for message in self.messages()]

    def tail(self):
        return f"in {self.room}, which ends with {self.texts()[-3:]}"

    async def shows(self, pattern, known=()):
        """The newest message that is not among the `known` ones, and has the pattern in a text or a button."""

        def fits(message):
            shown = "\n".join([self.text_of(message), *(data for _, data in self.buttons(message))])
            return re.search(pattern, shown) and message not in known

        return await until(
            lambda: next(filter(fits, reversed(self.messages())), None), lambda: f"{pattern!r} {self.tail()}"
        )

    def copy_messages(self):
        return copy.deepcopy(self.messages())

    async def ask(self, name, line, pattern):
        known = self.copy_messages()
        await self.type(name, line)
        return await self.shows(pattern, known)

    async def press_for(self, name, message, pattern):
        """Presses the button whose payload has the pattern."""
        return await self.press(
            name, message, next(data for _, data in self.buttons(message) if re.search(pattern, data))
        )

    async def table(self, wanted=lambda table: True):
        """The chat's newest table, once it is as wanted."""

        async def look():
            stored = await self.host.store.tables.load(self.table_id)
            return stored and wanted(stored.table) and Snapshot(stored.table)

        return await until(look, lambda: f"a change of the table {self.tail()}")

    async def all_sent(self):
        async def sent():
            return not await self.host.store.outbox.waiting(self.room)

        await until(sent, lambda: f"the mail to be sent {self.tail()}")

    async def open(self, game, host="Ann"):
        async def listed():
            return [entry.table for entry in (await self.host.store.documents.get(Room, self.room)).tables]

        async def new():
            return set(await listed()) - set(before)

        before = await listed()
        await self.type(host, f"/play {game}")
        (self.table_id,) = await until(new, lambda: f"a lobby {self.tail()}")

    async def start(self, game, ben_in=None):
        await self.open(game)
        if ben_in:
            await ben_in.shows(f"1:join:{self.table_id}")
        await (ben_in or self).type("Ben", "/join")
        await self.table(lambda table: len(table.seats) == 2)
        await self.type("Ann", "/begin")
        await self.table(lambda table: table.begun)

    async def _move(self, chat, name, move, decision):
        known = chat.messages()

        def question():
            for message in (each for each in chat.messages() if each not in known):
                if yes := dict(chat.buttons(message)).get("Yes"):
                    return message, yes

        await chat.type(name, f"/move {move}")
        if (
            await self.table(lambda table: table.decision > decision or question())
        ).table.decision == decision:
            await chat.press(name, *question())
            await self.table(lambda table: table.decision > decision)

    async def play(self, stop=lambda snapshot: False, ben_in=None):
        """Types the simple computer player's moves for everyone, to the game's end unless `stop` holds before."""
        rng = Random(1)
        while not (snapshot := await self.table()).table.ended and not stop(snapshot):
            table, seat = snapshot.table, (snapshot.table.awaited() or snapshot.due())[0]
            move, name = (
                computer_move(snapshot.engine, "simple", snapshot.state, seat, rng),
                table.seats[seat].name,
            )
            await self._move(ben_in if ben_in and name == "Ben" else self, name, move, table.decision)
        return snapshot


class DiscordChat(Chat):
    name_field = "global_name"
    text_of, buttons = staticmethod(fake_discord.text_of), staticmethod(fake_discord.buttons)

    def __init__(self, host, fake):
        super().__init__(host, fake)
        self.id = next(_NUMBERS)
        self.room = f"discord:{self.id}"
        fake.add_channel(self.id)

    def messages(self):
        return list(self.fake.messages[self.id].values())

    @staticmethod
    def file_of(message):
        return message["_files"][0]["data"] if message["_files"] else None

    async def _answer(self, interaction):
        _kind, data = await asyncio.wait_for(interaction["answer"], PATIENCE)
        return self.text_of(data)

    async def type(self, name, line):
        await self._answer(await self.fake.type(self._account(name), self.id, line))

    async def press(self, name, message, data):
        return await self._answer(await self.fake.press(self._account(name), message, data))

    def set_broken(self, broken):
        self.fake.refuses[self.id] = discord_limits.ApiError(503) if broken else None


class TelegramChat(Chat):
    name_field = "first_name"
    text_of, buttons = staticmethod(fake_telegram.text_of), staticmethod(fake_telegram.buttons)

    def __init__(self, host, fake):
        super().__init__(host, fake)
        self.id = -next(_NUMBERS)
        self.room = f"telegram:{self.id}"

    def messages(self):
        return list(self.fake.chat(self.id).messages.values())

    @staticmethod
    def file_of(message):
        return message.get("_file")

    async def type(self, name, line):
        await self.fake.until_confirmed(self.fake.type(self._account(name), self.id, line), PATIENCE)

    async def press(self, name, message, data):
        _update, answer = self.fake.press(self._account(name), message, data)
        return (await asyncio.wait_for(answer, PATIENCE)).get("text", "")

    def set_broken(self, broken):
        self.fake.chat(self.id).refuses = (
            fake_telegram.ApiError(500, "Internal Server Error") if broken else None
        )
