"""Reaching Redis: the host's server or cluster, or the embedded one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import Any, TypeVar
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster, UnixDomainSocketConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, ConnectionError
from redis.exceptions import TimeoutError as RedisTimeout

from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.store import AWAY, Store
from bot.store.embedded import Embedded
from bot.store.keys import Connection

# Discord wants its answer within three seconds, also when that answer is "try again".
_PATIENCE = 2

Result = TypeVar("Result")


async def in_time(call: Awaitable[Result], seconds: float = _PATIENCE) -> Result:
    try:
        async with asyncio.timeout(seconds):
            return await call
    except TimeoutError:
        raise RedisTimeout("no answer in time") from None


class _Punctual(Redis):
    """One deadline for a whole command costs half of the library's three, for pool, sending and reading."""

    async def execute_command(self, *arguments: Any, **options: Any) -> Any:
        return await in_time(super().execute_command(*arguments, **options))  # type: ignore[no-untyped-call]


def _pool_options() -> dict[str, Any]:
    # One more try, for a connection that a restart of Redis has closed. Every write is safe to repeat.
    retry = Retry(NoBackoff(), 1, (ConnectionError,))
    return {"socket_timeout": None, "max_connections": 64, "timeout": None, "retry": retry}


async def connect(url: str) -> Connection:
    """A cluster is recognised by asking the server."""
    try:
        where = urlsplit(url).netloc.rpartition("@")[2] or urlsplit(url).path
        pool = BlockingConnectionPool.from_url(url, socket_connect_timeout=_PATIENCE, **_pool_options())
    except ValueError:
        raise HostError(
            "REDIS_URL is no Redis address: write it as redis://host:6379 or rediss://…"
        ) from None
    client = _Punctual.from_pool(pool)
    try:
        if not (await client.info("cluster")).get("cluster_enabled"):
            return client
        await client.aclose()
        cluster = RedisCluster.from_url(
            url,
            socket_timeout=_PATIENCE,
            socket_connect_timeout=_PATIENCE,
            retry=Retry(NoBackoff(), 1),
            require_full_coverage=False,
        )
        return await cluster.initialize()
    except AuthenticationError:
        await client.aclose()
        raise HostError(f"Redis at {where} refused the password: check REDIS_URL.") from None
    except (*AWAY, OSError, TypeError) as error:
        await client.aclose()
        cause = str(error).rstrip(".") or type(error).__name__
        raise HostError(
            f"Redis at {where} cannot be reached ({cause}): start it, or check REDIS_URL."
        ) from None


@asynccontextmanager
async def open_store(settings: Settings, *, as_guest: bool = False) -> AsyncIterator[Store]:
    """A guest, such as a backup, may share the embedded server with a running bot."""
    if settings.redis_url:
        redis = await connect(settings.redis_url.get_secret_value())
        try:
            yield Store(redis)
        finally:
            await redis.aclose()
        return
    server = Embedded(settings.data_dir)
    if not (owner := server.claim()) and not as_guest:
        raise HostError(f"Another Spieltisch is using {server.folder}: stop it, or choose another DATA_DIR.")
    if owner:
        await server.start()
    watcher = asyncio.create_task(server.watch()) if owner else None
    pool = BlockingConnectionPool(
        connection_class=UnixDomainSocketConnection, path=str(server.socket), **_pool_options()
    )
    redis = _Punctual.from_pool(pool)
    try:
        yield Store(redis)
    finally:
        await redis.aclose()
        if watcher:
            watcher.cancel()
            await server.stop()
