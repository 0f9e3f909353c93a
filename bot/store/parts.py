"""Redis, the only state."""

import asyncio

from redis.exceptions import RedisClusterException, RedisError

from bot.store.agenda import Agenda
from bot.store.documents import Documents
from bot.store.keys import Connection
from bot.store.mail import Mail
from bot.store.marks import Marks
from bot.store.tables import TableStore

# What any call may raise while Redis is away, loading or full.
AWAY = (RedisError, RedisClusterException)


def cancelled() -> bool:
    """Ends an endless loop of Redis calls. On Python 3.11, redis-py can swallow a cancellation as it sends."""
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0


class Store:
    def __init__(self, redis: Connection) -> None:
        self.redis = redis
        self.agenda = Agenda(redis)
        self.tables = TableStore(redis)
        self.documents = Documents(redis)
        self.mail = Mail(redis)
        self.marks = Marks(redis)
