"""Reaching Redis: the host's server or cluster, or the embedded one."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import structlog
from redis.asyncio import RedisCluster
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, BusyLoadingError, ResponseError

from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.host.tasks import background, cancelled
from bot.store import AWAY, Store
from bot.store.client import PATIENCE, client_for, pool_size
from bot.store.embedded import Embedded
from bot.store.faults import explain, is_forbidden, is_untrusted
from bot.store.keys import Connection
from bot.store.programs import OLDEST

# Seconds for which Redis may be away at the start.
BOT_WAITS, COMMAND_WAITS = 10, 1
_PAUSE = 0.25

log = structlog.get_logger()


async def server_info(redis: Connection, **node: Any) -> dict[str, Any]:
    """Empty for a user who may not ask."""
    try:
        return dict(await redis.info(**node))
    except ResponseError as error:
        if is_forbidden(error) and "HELLO" not in str(error):
            return {}
        raise


async def _reach(url: str, name: str, options: dict[str, Any]) -> Connection:
    async with client_for(url, 1, **options) as scout:
        info = await server_info(scout)
    version = str(info.get("redis_version", ""))
    if (numbers := tuple(map(int, re.findall(r"\d+", version)))) and numbers < OLDEST:
        raise HostError(f"{name} has version {version}, which is too old: use Redis 6.2 or later, or Valkey.")
    if not info.get("cluster_enabled"):
        return client_for(url, pool_size(info.get("maxclients")), **options)
    cluster = RedisCluster.from_url(
        url, socket_timeout=PATIENCE, retry=Retry(NoBackoff(), 1), require_full_coverage=False, **options
    )
    return await cluster.initialize()


async def connect(
    url: str, *, self_signed: bool = False, wait: float = 0, folder: Path | None = None
) -> Connection:
    """Tries at least twice, and for `wait` seconds. `folder` is the embedded server's."""
    try:
        parse_url(url)
    except ValueError:
        raise HostError(
            "REDIS_URL is no Redis address: write it as redis://host:6379 or rediss://…"
        ) from None
    address = urlsplit(url)
    name = "The embedded Redis" if folder else f"Redis at {address.netloc.rpartition('@')[2] or address.path}"
    options: dict[str, Any] = {"socket_connect_timeout": PATIENCE}
    if self_signed and address.scheme == "rediss":
        options |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
    deadline, before = time.monotonic() + wait, ""
    while not cancelled():
        try:
            redis = await _reach(url, name, options)
        # The last three are what the library makes of an answer or an option that it does not expect.
        except (*AWAY, OSError, TypeError, ValueError, AttributeError) as error:
            fault = explain(error, name, folder)
            if isinstance(error, BusyLoadingError):
                deadline = time.monotonic() + wait
                if fault != before:
                    log.warning("waiting for Redis to load its data")
            confirmed = fault == before and (isinstance(error, AuthenticationError) or is_untrusted(error))
            if confirmed or (before and time.monotonic() > deadline):
                raise HostError(fault) from None
            before = fault
            await asyncio.sleep(_PAUSE)
        else:
            if before:
                log.warning("Redis answered only after another try", cause=before)
            return redis
    raise asyncio.CancelledError


def embedded_folder(settings: Settings) -> Path | None:
    return None if settings.redis_url else settings.data_dir.expanduser().resolve()


async def _embedded_url(settings: Settings, until: AsyncExitStack, *, as_guest: bool) -> str:
    server = Embedded(settings.data_dir)
    until.callback(server.close)
    if server.claim():
        until.push_async_callback(server.stop)
        await server.start()
        until.callback(background(server.watch(), "watching the embedded Redis").cancel)
    elif not as_guest:
        raise HostError(f"Another Spieltisch is using {server.folder}: stop it, or choose another DATA_DIR.")
    return f"unix://{quote(bytes(server.socket))}"


@asynccontextmanager
async def open_store(
    settings: Settings, *, as_guest: bool = False, wait: float = COMMAND_WAITS
) -> AsyncIterator[Store]:
    """A guest, such as a backup, may share the embedded server with a running bot."""
    async with AsyncExitStack() as until:
        if settings.redis_url:
            url = settings.redis_url.get_secret_value()
        else:
            url = await _embedded_url(settings, until, as_guest=as_guest)
        redis = await connect(
            url, self_signed=settings.redis_self_signed, wait=wait, folder=embedded_folder(settings)
        )
        until.push_async_callback(redis.aclose)
        yield Store(redis)
