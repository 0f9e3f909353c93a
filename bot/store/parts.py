"""The store's parts, on one connection."""

from redis.exceptions import RedisClusterException, RedisError

from bot.store.daily_scores import DailyScores
from bot.store.documents import Documents
from bot.store.history import History
from bot.store.keys import Connection
from bot.store.leases import Leases
from bot.store.ledgers import Ledgers
from bot.store.markers import Markers
from bot.store.old_ledgers import OldLedgers
from bot.store.outbox import Outbox
from bot.store.passes import Passes
from bot.store.schedule import Schedule
from bot.store.tables import TableStore

# What any call may raise while Redis is away, loading or full.
AWAY = (RedisError, RedisClusterException)


class Store:
    def __init__(self, redis: Connection) -> None:
        self.redis = redis
        self.schedule = Schedule(redis)
        self.tables = TableStore(redis)
        self.documents = Documents(redis)
        self.ledgers = Ledgers(redis)
        self.old_ledgers = OldLedgers(redis, self.documents, self.ledgers)
        self.daily_scores = DailyScores(redis)
        self.history = History(redis)
        self.passes = Passes(redis)
        self.outbox = Outbox(redis)
        self.leases = Leases(redis)
        self.markers = Markers(redis)
