"""Hearing which tables have been written, by any process."""

from collections.abc import AsyncIterator

from redis.exceptions import TimeoutError as RedisTimeout

from bot.store.keys import PREFIX, Connection

# The script that writes a table publishes its id here.
CHANNEL = f"{PREFIX}changed"
_PING_AFTER = 20


async def changed_tables(redis: Connection) -> AsyncIterator[str | None]:
    """None says that listening has begun. Whatever was written before that has been missed."""
    listener, pinged = redis.pubsub(), False
    try:
        await listener.subscribe(CHANNEL)
        while True:
            message = await listener.get_message(timeout=_PING_AFTER)
            if message is None and pinged:
                raise RedisTimeout("no answer to a ping")
            if pinged := message is None:
                await listener.ping()
            elif message["type"] == "subscribe":
                yield None
            elif message["type"] == "message":
                yield message["data"].decode()
    finally:
        await listener.aclose()
