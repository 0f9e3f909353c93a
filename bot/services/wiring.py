"""The bot's parts, wired together, without any adapter."""

from bot.chat import Chat
from bot.host.clock import Clock, system_clock
from bot.host.limits import Limits
from bot.services.effects import Chores
from bot.services.outages import Outages
from bot.services.tables import Tables
from bot.services.worker import Worker
from bot.store import Store
from bot.store.schedule import CHORES, TIMERS, rooms_of


class Services:
    def __init__(self, store: Store, clock: Clock = system_clock, limits: Limits | None = None) -> None:
        self.store, self.clock, self.limits = store, clock, limits or Limits()
        self.outages = Outages(clock)
        self.worker = Worker(store, clock)
        self.tables = Tables(store, clock, lambda id: self.worker.start(CHORES, id))
        self.chores = Chores(store, clock, self._deliver_soon)
        self.worker.handle({TIMERS: self.tables.tick, CHORES: self.chores.do})

    def _deliver_soon(self, chat: Chat) -> None:
        self.worker.start(rooms_of(chat.platform), chat.room)
