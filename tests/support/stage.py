"""The bot on a real Redis and a clock of the test's own, as people in a chat see it.

`Stage` is what all platforms share. `Parlour` stands on a platform that lives in memory.
"""

import itertools
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.chat import Chat, Place, Press, Request, Sender
from bot.chat.payload import MAX_BYTES, read_payload
from bot.delivery.platform import MessageGone, Platform
from bot.handlers import Dispatcher
from bot.services import Services
from bot.store import Store
from bot.store.connect import connect
from bot.store.models import Room
from bot.table.autoplay import carry_on
from bot.table.events import Changed
from bot.table.snapshot import Snapshot

# Monday, 1 March 2027, 12:00 UTC.
START = 1_803_902_400.0


class Clock:
    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now


@dataclass
class Seen:
    """A message as somebody sees it. `buttons` lists label and payload."""

    handle: str
    text: str
    buttons: list
    picture: bytes | None = None
    source: object = None

    def payload(self, label):
        found = [data for text, data in self.buttons if text == label]
        found = found or [data for text, data in self.buttons if label in text]
        assert found, f"no button {label!r} among {[text for text, _ in self.buttons]}"
        return found[0]


@dataclass
class Reply:
    """The answer to a press or command. `confirm` is the payload that says yes to its question."""

    text: str
    confirm: str | None = None
    source: object = None


class Stage:
    """Subclasses add `visible(name)`, `say(name, text)` and `tap(name, seen, payload)`."""

    def __init__(self, services):
        self.services, self.clock, self.store = services, services.clock, services.store

    async def settle(self):
        """Does all that is due now."""
        for _ in range(1000):
            await self.services.worker.idle()
            if not await self.services.worker.poll():
                return
        raise AssertionError("the bot never comes to rest")

    async def wait(self, seconds):
        """Lets time pass, stopping at every timer."""
        end, worker, rounds = self.clock.now + seconds, self.services.worker, 0
        await worker.idle()
        while due := await worker.due(end):
            rounds = rounds + 1 if due[0].at <= self.clock.now else 0
            assert rounds < 1000, "the bot never comes to rest"
            self.clock.now = max(self.clock.now, due[0].at)
            for entry in due:
                if entry.at <= self.clock.now:
                    worker.start(entry.list, entry.member)
            await worker.idle()
        self.clock.now = end

    def find(self, name, label):
        """The newest message in which this person sees such a button."""
        for exact in (True, False):
            for seen in reversed(self.visible(name)):
                if any(label == text or (not exact and label in text) for text, _ in seen.buttons):
                    return seen
        raise AssertionError(f"{name} sees no button {label!r} in {self.visible(name)[-2:]}")

    async def press(self, name, label):
        seen = self.find(name, label)
        return await self.tap(name, seen, seen.payload(label))

    def board(self, name="Ann"):
        """The newest lobby, board or result."""
        for seen in reversed(self.visible(name)):
            payloads = [read_payload(data) for _, data in seen.buttons]
            commands = {payload.command for payload in payloads}
            personal = "close" in commands or any(payload.panel_of is not None for payload in payloads)
            if commands & {"more", "begin", "rematch"} and not personal:
                return seen
        raise AssertionError(f"no board in {self.visible(name)[-2:]}")

    def table_id(self, name="Ann"):
        return next(filter(None, (read_payload(data).table for _, data in self.board(name).buttons)))

    async def sitting(self, id=None) -> Snapshot:
        return await self.services.tables.snapshot(id or self.table_id())

    async def log(self, id=None):
        return [entry.move for entry in (await self.store.tables.load_with_log(id or self.table_id()))[1]]

    async def start(self, game, names=("Ann", "Ben"), computers=()):
        """Opens and begins a table, and returns its id."""
        await self.say(names[0], f"/play {game}")
        for name in names[1:]:
            await self.press(name, "Join")
        for level in computers:
            await self.say(names[0], f"/bot {level}")
        practice = "Practise alone" in dict(self.find(names[0], "Begin").buttons)
        await self.press(names[0], "Practise alone" if practice else "Begin")
        return self.table_id(names[0])

    async def arrange(self, state, id=None):
        """Puts a position on the table, as if a move had led to it."""

        def step(sitting):
            sitting.set_state(state)
            sitting.table.decision += 1
            sitting.table.undo_log = None
            sitting.face_anew(range(len(sitting.table.seats)))
            sitting.emit(Changed())
            carry_on(sitting)

        await self.services.tables.change(id or self.table_id(), step)
        await self.settle()

    async def set_room(self, room, **settings):
        await self.store.documents.change(
            Room, room, lambda doc: [setattr(doc, *pair) for pair in settings.items()]
        )


@dataclass
class Post:
    chat: Chat
    message: object


@dataclass
class MemoryPlatform(Platform):
    """Keeps messages, and checks them against the tightest limits of the real platforms."""

    name = "memory"
    posts: dict = field(default_factory=dict)
    # Every send and edit as (time, verb, chat, message).
    sent: list = field(default_factory=list)
    # Exceptions to raise, one a call, by chat id.
    faults: dict = field(default_factory=dict)
    clock: Clock = field(default_factory=Clock)
    handles: object = field(default_factory=lambda: itertools.count(1))
    # Of every chat.
    admins: set = field(default_factory=set)
    member_count: int = 6

    async def members(self, chat, server):
        return self.member_count

    async def is_admin(self, chat, server, person):
        return person.partition(":")[2] in self.admins

    def _check(self, verb, chat, message):
        if self.faults.get(chat.id):
            raise self.faults[chat.id].pop(0)
        actions = [button.action for group in message.keys for button in group.buttons if not button.url]
        assert len(set(actions)) == len(actions), f"two buttons share a payload: {actions}"
        assert len(actions) <= 100
        for action in actions:
            assert len(action.encode()) <= MAX_BYTES and read_payload(action).command != "unknown", action
        rows = [
            min(-(-len(group.buttons) // 5), -(-len(group.buttons) // 25) if group.prompt else 99)
            for group in message.keys
        ]
        assert sum(rows) <= 5, f"more than Discord's five rows: {rows}"
        assert all(0 < len(button.label) <= 80 for group in message.keys for button in group.buttons)
        assert len(message.title) + len(message.text) < (1024 if message.picture else 2000), message.text
        self.sent.append((self.clock(), verb, chat, message))

    async def send(self, chat, message, nonce):
        self._check("send", chat, message)
        handle = str(next(self.handles))
        self.posts[handle] = Post(chat, message)
        return handle

    async def edit(self, chat, handle, message):
        if handle not in self.posts:
            raise MessageGone("deleted")
        self._check("edit", chat, message)
        self.posts[handle] = Post(chat, message)

    async def delete(self, chat, handle):
        if not self.posts.pop(handle, None):
            raise MessageGone("deleted")

    async def remove_buttons(self, chat, handle):
        self.posts[handle] = Post(chat, replace(self.posts[handle].message, keys=()))

    async def run(self):
        raise AssertionError("tests call the dispatcher themselves")


GROUP = Chat("memory", "group")


def direct(name):
    return Chat("memory", f"@{name}", private=True)


class Parlour(Stage):
    """With `reach`, panels are private as on Discord; without, they stand in the group as on Telegram."""

    def __init__(self, services, platform=None):
        super().__init__(services)
        self.platform = platform or MemoryPlatform(clock=services.clock)
        self.dispatcher, self.chat, self.reach, self.locale, self.admins = (
            Dispatcher(services),
            GROUP,
            True,
            "en",
            self.platform.admins,
        )
        self.dispatcher.deliver_through(self.platform)

    @classmethod
    async def open(cls, url, limits=None):
        return cls(Services(Store(await connect(url)), Clock(), limits))

    def restarted(self):
        """Another process on the same Redis and the same chat."""
        other = Parlour(Services(self.store, self.clock), self.platform)
        other.chat, other.reach = self.chat, self.reach
        return other

    def visible(self, name, chat=None):
        chats = (chat,) if chat else (self.chat, direct(name))
        return [
            Seen(
                handle,
                "\n".join(filter(None, (post.message.title, post.message.text))),
                [(button.label, button.action) for group in post.message.keys for button in group.buttons],
                post.message.picture and post.message.picture.data,
                post,
            )
            for handle, post in self.platform.posts.items()
            if post.chat in chats and post.message.only in ("", name)
        ]

    _ids = itertools.count(1)

    def request(self, name, command, text="", chat=None, *, place=None, sender=(), **fields):
        async def is_admin():
            return name in self.admins

        chat = chat or self.chat
        ephemeral = self.reach and not chat.private
        who = {"person": f"memory:{name}", "name": name, "locale": self.locale, "is_admin": is_admin}
        who |= {"direct": direct(name) if ephemeral else None} | dict(sender)
        fields = {"id": f"memory:{next(self._ids)}", "ephemeral_token": name if ephemeral else ""} | fields
        return Request(
            chat=chat, sender=Sender(**who), command=command, text=text, place=place or Place(), **fields
        )

    def press_request(self, name, seen, data):
        payload = read_payload(data)
        press = Press(seen.handle, payload.decision, payload.panel_of, popup=not self.reach)
        return self.request(
            name, payload.command, payload.text, seen.source.chat, table=payload.table, press=press
        )

    async def ask(self, request):
        # People are not quicker than this, and the flood limit and the double-tap guard count on it.
        self.clock.now += 0.5
        answer = await self.dispatcher.answer(request)
        if answer.dismiss:
            self.platform.posts.pop(request.press.handle, None)
        if message := answer.message:
            if answer.tone != "public" and request.ephemeral_token:
                message = replace(message, only=request.ephemeral_token)
            if answer.in_place:
                await self.platform.edit(request.chat, request.press.handle, message)
            else:
                await self.platform.send(request.chat, message, "")
        await self.services.worker.idle()
        return Reply(
            answer.text or (message.text if message else ""), answer.confirm and answer.confirm.action, answer
        )

    async def say(self, name, text, chat=None, **fields):
        command, _, rest = text.removeprefix("/").partition(" ")
        return await self.ask(self.request(name, command, rest, chat, **fields))

    async def tap(self, name, seen, data):
        return await self.ask(self.press_request(name, seen, data))


async def everything_stored(redis, longer_than=0):
    """As one text: every key and value, except those that expire within so many seconds."""
    readers = {b"string": redis.get, b"hash": redis.hgetall, b"list": lambda key: redis.lrange(key, 0, -1)}
    readers[b"zset"] = lambda key: redis.zrange(key, 0, -1)
    keys = [key for key in await redis.keys() if not 0 <= await redis.ttl(key) < longer_than]
    return str([(key, await readers[await redis.type(key)](key)) for key in keys])
