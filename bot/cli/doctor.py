"""`doctor`: checks tokens, Redis and the public address, and says how to mend what is wrong."""

import time
from collections.abc import AsyncIterator, Awaitable, Mapping
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import ResponseError

from bot.cli.public_address import Finding, public_address
from bot.host.errors import HostError
from bot.host.hosting import fleeting_disk_warning
from bot.host.settings import Settings
from bot.store import AWAY
from bot.store.connect import embedded_folder, open_store, server_info
from bot.store.faults import explain
from bot.store.identity import bot_ids, require_ours
from bot.store.keys import Connection
from bot.store.probe import STUCK_AFTER, Probe


async def _token(check: Awaitable[str]) -> Finding:
    try:
        return "ok", await check
    except HostError as error:
        return "FAIL", str(error)


def _durability(info: Mapping[str, Any], fsync: str | None) -> Finding:
    """Without `fsync`, the server has no CONFIG, and its settings are its provider's."""
    if "aof_enabled" not in info or (fsync is None and not info["aof_enabled"]):
        return "warn", "Cannot check how Redis keeps its data: ask your provider what a crash would lose."
    if not info["aof_enabled"]:
        return "FAIL", "Redis keeps no append-only file, so a crash loses games: set `appendonly yes`."
    if fsync is None:
        return "warn", "Cannot check how often Redis syncs to disk: a crash may lose the last moves."
    if fsync != "always":
        return (
            "warn",
            f"With `appendfsync {fsync}` a crash can lose the last moves: set `appendfsync always`.",
        )
    return "ok", "Redis writes every move to disk."


def _eviction(policy: str | None, *, managed: bool) -> Finding:
    if policy is None:
        return "warn", "Cannot check whether a full Redis drops games: turn eviction off at your provider."
    if policy == "noeviction":
        return "ok", "Redis evicts nothing."
    danger = f"With the policy {policy} a full Redis drops games"
    if managed:
        return "warn", f"{danger}: choose noeviction at your provider, or keep it from filling up."
    return "FAIL", f"{danger}: set `maxmemory-policy noeviction`."


async def _server(redis: Connection, **node: Any) -> list[Finding]:
    info = await server_info(redis, **node)
    try:
        fsync = (await redis.config_get("appendfsync", **node)).get("appendfsync")
    except ResponseError:
        fsync = None
    return [_durability(info, fsync), _eviction(info.get("maxmemory_policy"), managed=fsync is None)]


async def _store(redis: Connection, settings: Settings) -> AsyncIterator[Finding]:
    probe = Probe(redis, embedded_folder(settings))
    fault = await probe.fault()
    yield ("FAIL", fault) if fault else ("ok", "Redis takes writes and runs scripts.")
    if isinstance(redis, RedisCluster):
        for node in redis.get_primaries():
            for verdict, text in await _server(redis, target_nodes=node):
                yield verdict, f"{node.name}: {text}"
    else:
        for finding in await _server(redis):
            yield finding
    for platform, bot_id in {} if fault else bot_ids(settings).items():
        if settings.redis_url:
            await require_ours(redis, platform, bot_id)
        if (overdue := (await probe.backlog(platform, time.time())).overdue) > STUCK_AFTER:
            yield "FAIL", f"Delivery to {platform} is {overdue:.0f} s behind: start the bot, or see its log."


async def findings(settings: Settings) -> AsyncIterator[Finding]:
    if settings.discord_token:
        from bot.adapters import discord

        yield await _token(discord.check_token(settings))
    if settings.telegram_token:
        from bot.adapters import telegram

        yield await _token(telegram.check_token(settings))
    if not settings.discord_token and not settings.telegram_token:
        yield (
            "warn",
            "No token is set, so only the local page runs: put DISCORD_TOKEN or TELEGRAM_TOKEN into .env.",
        )
    try:
        async with open_store(settings, as_guest=True) as store:
            async for finding in _store(store.redis, settings):
                yield finding
    except HostError as error:
        yield "FAIL", str(error)
    except AWAY as error:
        yield "FAIL", explain(error, folder=embedded_folder(settings))
    if settings.public_url:
        yield await public_address(settings)
    if warning := fleeting_disk_warning(settings):
        yield "FAIL", warning


async def report(settings: Settings) -> int:
    failed = False
    async for verdict, text in findings(settings):
        print(f"{verdict:4}  {text}")
        failed = failed or verdict == "FAIL"
    return int(failed)
