"""The bot's parts, wired together, without any adapter."""

import time

from bot.chat import Chat
from bot.chores import Chores
from bot.delivery.courier import Courier
from bot.limits import Limits
from bot.platform import Platform
from bot.store import Store
from bot.store.agenda import CHORES, TIMERS, rooms_of
from bot.tables import Clock, Tables
from bot.worker import Worker


def system_clock() -> float:
    # Milliseconds are enough, and keep snapshots short.
    return round(time.time(), 3)


class Services:
    def __init__(self, store: Store, clock: Clock = system_clock, limits: Limits | None = None) -> None:
        self.store, self.clock, self.limits = store, clock, limits or Limits()
        self.platforms: dict[str, Platform] = {}
        self.worker = Worker(store, clock)
        self.tables = Tables(store, clock, lambda id: self.worker.start(CHORES, id))
        self.chores = Chores(store, clock, self._deliver_soon)
        self.worker.handle({TIMERS: self.tables.tick, CHORES: self.chores.do})

    def _deliver_soon(self, chat: Chat) -> None:
        self.worker.start(rooms_of(chat.platform), chat.room)

    def deliver_through(self, platform: Platform) -> None:
        """Call it once the platform is ready to send."""
        self.platforms[platform.name] = platform
        self.worker.handle(
            {rooms_of(platform.name): Courier(self.store, self.clock, self.chores, platform).serve}
        )
