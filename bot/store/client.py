"""The client for one Redis server: a deadline for each command, and a pool that bears a refused connection."""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError
from redis.exceptions import TimeoutError as RedisTimeout

from bot.store.faults import is_crowded

# Discord wants its answer within three seconds, also when that answer is "try again".
PATIENCE = 2
_MOST_CONNECTIONS = 64
# What the smallest managed plans allow. It is assumed of a server that does not tell.
_FEWEST_CLIENTS = 20
# For `doctor`, `backup` and the host's own look at the server.
_SPARE_CLIENTS = 4
_REFUSED_PAUSE, _REFUSED_TRIES = 0.05, 30

Result = TypeVar("Result")


async def in_time(call: Awaitable[Result], seconds: float = PATIENCE) -> Result:
    try:
        async with asyncio.timeout(seconds):
            return await call
    except TimeoutError:
        raise RedisTimeout("no answer in time") from None


def pool_size(max_clients: int | None) -> int:
    """Half of the room, because two processes run side by side during a deploy."""
    return max(2, min(_MOST_CONNECTIONS, ((max_clients or _FEWEST_CLIENTS) - _SPARE_CLIENTS) // 2))


class _Pool(BlockingConnectionPool):
    """If the server takes no further connection, a command waits for one of those that are open."""

    async def get_connection(self, *arguments: Any, **options: Any) -> Any:
        for _ in range(_REFUSED_TRIES):
            try:
                return await super().get_connection(*arguments, **options)  # type: ignore[no-untyped-call]
            except ConnectionError as error:
                # Over TLS, the refusal looks like any broken handshake.
                others = (*self._available_connections, *self._in_use_connections)
                if not is_crowded(error) and not any(each.is_connected for each in others):
                    raise
            await asyncio.sleep(_REFUSED_PAUSE)
        return await super().get_connection(*arguments, **options)  # type: ignore[no-untyped-call]

    async def release(self, connection: AbstractConnection) -> None:
        await super().release(connection)
        if not connection.is_connected:
            # The library hands out the last one first.
            self._available_connections.sort(key=lambda each: each.is_connected)


class _Punctual(Redis):
    """One deadline for a whole command costs half of the library's three, for pool, sending and reading."""

    async def execute_command(self, *arguments: Any, **options: Any) -> Any:
        return await in_time(super().execute_command(*arguments, **options))  # type: ignore[no-untyped-call]


def client_for(url: str, connections: int, **options: Any) -> Redis:
    """An option in the address, such as `?max_connections=5`, wins."""
    # One more try, for a connection that a restart of Redis has closed. Every write is safe to repeat.
    retry = Retry(NoBackoff(), 1, (ConnectionError,))
    return _Punctual.from_pool(
        _Pool.from_url(
            url, max_connections=connections, socket_timeout=None, timeout=None, retry=retry, **options
        )
    )
