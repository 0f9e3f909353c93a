"""The services, wired together. They need no adapter and no screen."""

from functools import partial

from bot.host.clock import Clock, system_clock
from bot.host.limits import Limits
from bot.services.daily import DailyGames
from bot.services.director import Director
from bot.services.effects import Effects, Listener
from bot.services.mailer import Mailer
from bot.services.outages import Outages
from bot.services.presence import Presence
from bot.services.ratings import count_result
from bot.services.tables import Tables
from bot.services.timed import TimedDocuments
from bot.services.tournaments import Tournaments
from bot.services.worker import Worker
from bot.store import Store
from bot.store.schedule import EFFECTS, TIMERS
from bot.store.tournaments import Hosted


class Services:
    def __init__(self, store: Store, clock: Clock = system_clock, limits: Limits | None = None) -> None:
        self.store, self.clock, self.limits = store, clock, limits or Limits()
        self.outages = Outages(store, clock)
        self.presence = Presence(store)
        self.worker = Worker(store, clock, self.outages)
        self.mailer = Mailer(store, clock, self.worker)
        self.timed = TimedDocuments(store, self.worker)
        listeners: dict[str, Listener] = {}
        self.tables = Tables(store, clock, self.worker, self.outages, listeners)
        self.effects = Effects(store, clock, self.mailer, self.tables, listeners)
        listeners["ratings"] = partial(count_result, store)
        self.daily = DailyGames(store, clock, self.tables, self.timed, self.mailer)
        listeners["daily"] = self.daily.count
        self.worker.handle({TIMERS: self.tables.tick, EFFECTS: self.effects.run})
        self.tournaments = Tournaments(store, clock, self.timed, self.worker)
        director = Director(
            store, clock, self.tournaments, self.timed, self.tables, self.mailer, self.outages
        )
        listeners["tournament"] = director.count
        self.timed.handle(Hosted, director.run)
