"""The client for one Redis server: a deadline for each command, and a pool that bears a refused connection."""

import asyncio
import time
from collections.abc import Awaitable
from typing import Any, TypeVar

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection, SSLConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError
from redis.exceptions import TimeoutError as RedisTimeout

from bot.store.faults import is_crowded

# Discord wants its answer within three seconds, also when that answer is "try again".
PATIENCE = 2
_FEWEST_CONNECTIONS, _MOST_CONNECTIONS = 2, 64
# What the smallest managed plans allow. It is assumed of a server that does not tell.
_FEWEST_CLIENTS = 20
# For `doctor`, `backup` and the host's own look at the server.
_SPARE_CLIENTS = 4
_REFUSED_PAUSE, _REFUSED_TRIES, _NARROW_FOR = 0.05, 30, 3

Result = TypeVar("Result")


async def in_time(call: Awaitable[Result], seconds: float = PATIENCE) -> Result:
    try:
        async with asyncio.timeout(seconds):
            return await call
    except TimeoutError:
        raise RedisTimeout("no answer in time") from None


def pool_size(max_clients: int | None) -> int:
    """Half of the room, because two processes run side by side during a deploy."""
    return max(
        _FEWEST_CONNECTIONS, min(_MOST_CONNECTIONS, ((max_clients or _FEWEST_CLIENTS) - _SPARE_CLIENTS) // 2)
    )


class _Pool(BlockingConnectionPool):
    """If the server takes no further connection, commands queue for those that are open, for a while."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._full_size, self._narrow_until = self.max_connections, 0.0
        self._tls: Any = None

    def make_connection(self) -> Any:
        connection = super().make_connection()  # type: ignore[no-untyped-call]
        if isinstance(connection, SSLConnection):
            # Each would load the system's certificates anew, and a burst of them would stall the event loop.
            self._tls = connection.ssl_context = self._tls or connection.ssl_context
        return connection

    async def get_connection(self, *arguments: Any, **options: Any) -> Any:
        if time.monotonic() > self._narrow_until:
            self.max_connections = self._full_size
        for _ in range(_REFUSED_TRIES):
            try:
                return await super().get_connection(*arguments, **options)  # type: ignore[no-untyped-call]
            except ConnectionError as error:
                working = sum(
                    each.is_connected for each in (*self._available_connections, *self._in_use_connections)
                )
                # Over TLS, the refusal looks like any broken handshake.
                if not working and not is_crowded(error):
                    self._narrow_until = 0
                    raise
                self.max_connections = min(self._full_size, max(_FEWEST_CONNECTIONS, working))
                self._narrow_until = time.monotonic() + _NARROW_FOR
            await asyncio.sleep(_REFUSED_PAUSE)
        return await super().get_connection(*arguments, **options)  # type: ignore[no-untyped-call]

    async def release(self, connection: AbstractConnection) -> None:
        await super().release(connection)
        # The library would hand out a closed one before those that work.
        if not connection.is_connected and connection in self._available_connections:
            self._available_connections.remove(connection)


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
