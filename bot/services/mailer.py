"""Putting something into a chat's outbox, and having it sent soon."""

from bot.chat import Chat, Message
from bot.host.clock import Clock
from bot.services.worker import Worker
from bot.store import Store, outgoing
from bot.store.outbox import queue_of
from bot.store.schedule import rooms_of


class Mailer:
    def __init__(self, store: Store, clock: Clock, worker: Worker) -> None:
        self._outbox, self._clock, self._worker = store.outbox, clock, worker

    async def post(self, item: outgoing.Outgoing, once: str = "") -> bool:
        """A second post with the same `once` adds nothing. False if it is a reply, and too many wait."""
        job = rooms_of(item.chat.platform), queue_of(item)
        try:
            posted = await self._outbox.post(item, once)
        finally:
            self._worker.changed(*job)
        self._worker.start(*job)
        return posted

    async def letter(self, chat: Chat, message: Message, once: str) -> None:
        await self.post(outgoing.Letter(message, chat=chat, at=self._clock()), once)

    async def reply(self, chat: Chat, person: str, message: Message, once: str, handle: str = "") -> bool:
        reply = outgoing.Reply(message, handle, outgoing.digest(person), chat=chat, at=self._clock())
        return await self.post(reply, once)
