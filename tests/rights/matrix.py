"""What a row of the rights matrix is, and the chat in which it is tried.

Each file in `rows/` has `ROWS`, for the commands and buttons that change something, and `READS`, for the others.
"""

import asyncio
import importlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bot.chat import Chat
from bot.chat.payload import Payload
from bot.store.keys import bucket, shared
from bot.store.models import Room
from bot.store.outgoing import digest
from bot.store.schedule import rooms_of
from bot.table.handover import tag

# Neither the onlooker nor the admin has a seat.
ONLOOKER, PLAYER, HOST, ADMIN = ROLES = "Olga", "Paul", "Hana", "Ada"
ANYBODY, PLAYERS, HOSTS, ADMINS = {*ROLES}, {PLAYER, HOST}, {HOST}, {ADMIN}

# Marks of requests, messages on their way, what coordinates processes, and the note that /stats has looked
# for results in the older format.
_PASSING = re.compile(
    rb"st:\{\d+\}:(update|seen|posted|changed|asked|asked-at|branch|reviewed|watcher|viewing|passes"
    rb"|mail|shown|rooms|timers|chores|lease|budget|bell|alive|inbox|ledgers-moved)(:|$)"
)
_DIGESTS = """
local digests = {}
for i, key in ipairs(redis.call('KEYS', '*')) do
  local kind, parts = redis.call('TYPE', key).ok, {}
  if kind == 'string' then parts = {redis.call('GET', key)}
  elseif kind == 'list' then parts = redis.call('LRANGE', key, 0, -1)
  elseif kind == 'zset' then parts = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  else
    for _, field in ipairs(redis.call('HKEYS', key)) do
      table.insert(parts, redis.sha1hex(field .. '=' .. redis.call('HGET', key, field)))
    end
    table.sort(parts)
  end
  digests[i] = {key, redis.sha1hex(table.concat(parts, ' '))}
end
return digests
"""


@dataclass(frozen=True)
class Button:
    """In a typed line and in a button's text, `{name}` stands for a fact that the scene has noted."""

    command: str
    text: str = ""
    at_table: bool = True


@dataclass(frozen=True)
class Row:
    # A typed line, or a button.
    sent: str | Button
    # An async function that is given the `Club`, and sets it up.
    scene: Callable
    # Who may in an open chat, and in a managed one if that differs.
    open: set
    managed: set | None = None
    # The platform, if only one has the command.
    only: str = ""
    # It can be allowed and yet store nothing, as a question does.
    may_store_nothing: bool = False
    # The table is one person's. Nobody else gets to see it, or is told whose it is.
    hidden: bool = False

    @property
    def command(self):
        return self.sent.command if isinstance(self.sent, Button) else self.sent[1:].split()[0]


def both(line, scene, open, managed=None, *, at_table=True, **more):
    """A command that can be typed, and is a button too."""
    command, _, text = line[1:].partition(" ")
    return [Row(sent, scene, open, managed, **more) for sent in (line, Button(command, text, at_table))]


def declared(name):
    files = sorted((Path(__file__).parent / "rows").glob("[a-z]*.py"))
    modules = (importlib.import_module(f"tests.rights.rows.{file.stem}") for file in files)
    return [each for module in modules for each in getattr(module, name, ())]


class Club:
    """A chat on a real adapter. It hears each answer from the dispatcher, and nothing is delivered."""

    def __init__(self, stage, redis):
        self.stage, self.fake, self.services, self._redis = stage, stage.fake, stage.services, redis
        self.facts, self._answers = {}, asyncio.Queue()
        dispatcher = stage.dispatcher
        ask, rooms = dispatcher.ask, rooms_of(stage.platform.name)

        async def asking(*arguments):
            self._answers.put_nowait(answer := await ask(*arguments))
            return answer

        async def deliver_nothing(queue):
            redis.zrem(shared(bucket(queue), rooms), queue)

        dispatcher.ask = asking
        self.services.worker.handle({rooms: deliver_nothing})

    def person(self, name):
        return f"{self.stage.platform.name}:{self.fake.user(name)['id']}"

    async def clear(self):
        self._redis.flushall()
        self.facts = {"table": "", "decision": 0}
        for name in (*ROLES, "Theo", "Nina"):
            self.facts |= {f"{name}_digest": digest(self.person(name)), f"{name}_tag": tag(self.person(name))}
        await self.stage.set_room(self.stage.room, text_only=True)
        self.make_admins(ADMIN)
        # The chat is met, and its members are counted.
        await self.do(ADMIN, "/admin")

    async def note_table(self):
        """The newest table is the one that buttons name."""
        if tables := (await self.services.store.documents.get(Room, self.stage.room)).tables:
            self.facts["table"] = tables[-1].table
        if stored := await self.services.tables.find(self.facts["table"]):
            self.facts["decision"] = stored.table.decision

    def payload(self, button):
        table, decision = (self.facts["table"], self.facts["decision"]) if button.at_table else ("", 0)
        return str(Payload(button.command, button.text.format(**self.facts), table, decision))

    async def answer(self, sending):
        # Slower than a double tap.
        self.stage.clock.now += 0.6
        await sending
        answer = await asyncio.wait_for(self._answers.get(), 20)
        await self.services.worker.idle()
        return answer

    async def send(self, name, sent, private=False):
        """`private` types the line in the sender's private chat."""
        self.facts["own_tag"] = tag(self.person(name))
        if isinstance(sent, Button):
            return await self.answer(self._press(name, self.payload(sent)))
        return await self.answer(self._type(name, sent.format(**self.facts), private))

    async def do(self, name, sent, private=False):
        """A step of a scene."""
        answer = await self.send(name, sent, private)
        assert answer.tone != "refused", (name, sent, answer.text)
        await self.note_table()
        return answer

    def stored(self):
        """All of Redis, as it can be restored."""
        keys, dumps = self._redis.keys(), self._redis.pipeline(transaction=False)
        for key in keys:
            dumps.dump(key)
        return dict(zip(keys, dumps.execute(), strict=True))

    def restore(self, stored):
        steps = self._redis.pipeline(transaction=False).flushall()
        for key, dump in stored.items():
            steps.restore(key, 0, dump)
        steps.execute()

    def lasting(self):
        """A digest of each key's content. Dumps will not do, since equal hashes can dump in different orders."""
        digests = self._redis.eval(_DIGESTS, 0)
        return {(key, digest) for key, digest in digests if not _PASSING.match(key)}


class TelegramClub(Club):
    def set_up(self, members):
        chat = self.fake.chat(self.stage.chat)
        chat.members, chat.forum, self.chat = members, True, Chat("telegram", str(chat.id), rationed=True)

    def make_admins(self, *names):
        self.fake.chat(self.stage.chat).admins = {*names}
        # The adapter remembers for five seconds who is one.
        self.stage.clock.now += 5

    async def _receive(self, update):
        # Handed over as the webhook does, which spares the polls.
        self.fake.updates.remove(update)
        await self.stage.platform.inbound.receive(update)

    async def _type(self, name, line, private):
        await self._receive(
            self.fake.type(name, self.stage.private_id(name) if private else self.stage.chat, line)
        )

    async def _press(self, name, payload):
        message = {"message_id": 1, "date": 1, "chat": self.fake.chat(self.stage.chat).json}
        await self._receive(self.fake.press(name, message, payload)[0])


class DiscordClub(Club):
    def set_up(self, members):
        self.fake.members, self.chat = members, Chat("discord", str(self.stage.channel))

    def make_admins(self, *names):
        self.fake.admins = {*names}

    async def _answered(self, interaction):
        await asyncio.wait_for(interaction["answer"], 20)

    async def _type(self, name, line, private):
        channel = int(self.fake.dm_channel(self.fake.user(name))["id"]) if private else self.stage.channel
        await self._answered(await self.fake.type(name, channel, line))

    async def _press(self, name, payload):
        message = self.fake.post(self.stage.channel, "A message with buttons")
        await self._answered(await self.fake.press(name, message, payload))
