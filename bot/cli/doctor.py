"""`doctor`: checks tokens and Redis, and says how to mend what is wrong."""

from collections.abc import AsyncIterator, Awaitable, Mapping
from typing import Any, Literal

from redis.asyncio import RedisCluster

from bot.host.errors import HostError
from bot.host.hosting import fleeting_disk_warning
from bot.host.settings import Settings
from bot.store import AWAY
from bot.store.connect import open_store
from bot.store.keys import Connection

Finding = tuple[Literal["ok", "warn", "FAIL"], str]


async def _token(check: Awaitable[str]) -> Finding:
    try:
        return "ok", await check
    except HostError as error:
        return "FAIL", str(error)


def _judge(info: Mapping[str, Any], fsync: str | None) -> list[Finding]:
    findings: list[Finding] = []
    if not info.get("aof_enabled"):
        findings.append(
            ("FAIL", "Redis keeps no append-only file, so a crash loses games: set `appendonly yes`.")
        )
    elif info.get("aof_last_write_status", "ok") != "ok":
        findings.append(("FAIL", "Redis cannot write its append-only file: free some space on its disk."))
    elif fsync is None:
        findings.append(
            ("warn", "Redis does not tell how often it syncs: ask your provider for `appendfsync always`.")
        )
    elif fsync != "always":
        findings.append(
            ("warn", f"With `appendfsync {fsync}` a crash can lose the last moves: set `appendfsync always`.")
        )
    else:
        findings.append(("ok", "Redis writes every move to disk."))
    if (policy := info.get("maxmemory_policy")) != "noeviction":
        findings.append(
            ("FAIL", f"With the policy {policy} a full Redis drops games: set `maxmemory-policy noeviction`.")
        )
    else:
        findings.append(("ok", "Redis evicts nothing."))
    return findings


async def _server(redis: Connection, **node: Any) -> list[Finding]:
    info = await redis.info(**node)
    try:
        fsync = (await redis.config_get("appendfsync", **node)).get("appendfsync")
    except AWAY:
        fsync = None  # Managed servers often turn CONFIG off.
    return _judge(info, fsync)


async def _redis(settings: Settings) -> list[Finding]:
    try:
        async with open_store(settings, as_guest=True) as store:
            if not isinstance(store.redis, RedisCluster):
                return await _server(store.redis)
            return [
                (verdict, f"{node.name}: {text}")
                for node in store.redis.get_primaries()
                for verdict, text in await _server(store.redis, target_nodes=node)
            ]
    except HostError as error:
        return [("FAIL", str(error))]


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
    for finding in await _redis(settings):
        yield finding
    if warning := fleeting_disk_warning(settings):
        yield "FAIL", warning


async def report(settings: Settings) -> int:
    failed = False
    async for verdict, text in findings(settings):
        print(f"{verdict:4}  {text}")
        failed = failed or verdict == "FAIL"
    return int(failed)
