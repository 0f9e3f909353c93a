"""`doctor` and `/healthz` are red exactly when players would notice."""

import asyncio
import socket
import time
from contextlib import suppress
from types import SimpleNamespace

import aiohttp
import pytest

from bot.cli.doctor import findings
from bot.host.settings import Settings
from bot.services.health import Health
from bot.store.connect import connect
from bot.store.probe import Backlog, Probe
from tests.support.platforms import eventually
from tests.support.process import BotProcess, run
from tests.support.redis_relay import RedisRelay
from tests.support.redis_server import free_port, start_cluster
from tests.support.stage import Parlour


async def diagnosis(url=None, **settings):
    """What `doctor` says of the store."""
    found = [f"{verdict} {text}" async for verdict, text in findings(Settings(redis_url=url, **settings))]
    return [line for line in found if "token" not in line and "outlast" not in line]


@pytest.fixture
def uncached(monkeypatch):
    for name in ("_WRITE_KEPT", "_FAULT_KEPT", "_BACKLOG_KEPT"):
        monkeypatch.setattr(f"bot.services.health.{name}", 0)


@pytest.mark.parametrize(
    ("harm", "cure", "advice"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "raise `maxmemory`"),
        ("REPLICAOF 127.0.0.1 {unused}", "REPLICAOF NO ONE", "point REDIS_URL at the primary"),
        ("ACL SETUSER default -@scripting", "ACL SETUSER default +@all", "run scripts"),
        ("ACL SETUSER default -@write", "ACL SETUSER default +@all", "read, write"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0", "good replicas"),
    ],
)
async def test_a_store_that_refuses_moves_is_named_with_its_cure(
    own_redis, logs, uncached, harm, cure, advice
):
    server = own_redis(durable=True)
    parlour = await Parlour.open(server.url)
    health = Health(parlour.services, [])
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        server.client.execute_command(*harm.format(unused=unused.getsockname()[1]).split())
        (fault,) = await health.faults([])
        assert advice in fault and (await diagnosis(server.url))[0] == f"FAIL {fault}"
        assert [entry["cause"] for entry in logs] == [fault]
        server.client.execute_command(*cure.split())
    assert await health.faults([]) == [] and server.client.keys() == []
    await parlour.store.redis.aclose()


async def test_a_server_that_cannot_save_names_its_disk(own_redis, tmp_path):
    server = own_redis("--save", "3600 1")
    (tmp_path / "dump.rdb").mkdir()
    server.client.bgsave()
    await eventually(lambda: server.client.info()["rdb_last_bgsave_status"] == "err")
    assert (await diagnosis(server.url))[0].startswith("FAIL Redis cannot write to its disk")


async def test_a_cluster_is_tried_on_every_node(tmp_path):
    servers = await asyncio.to_thread(start_cluster, tmp_path, 2)
    try:
        assert {line[:2] for line in await diagnosis(servers[0].url)} == {"ok"}
        redis = await connect(servers[0].url)
        await redis.zadd("st:{3}:rooms:telegram", {"telegram:1": 900})
        assert await Probe(redis).backlog("telegram", 1000) == Backlog(1, 100)
        for server in servers:
            server.client.config_set("maxmemory", 1)
            assert "is full" in await Probe(redis).fault()
            server.client.config_set("maxmemory", 0)
        await redis.aclose()
    finally:
        for server in servers:
            server.kill()


async def test_doctor_says_how_to_mend_each_fault(tmp_path, fakes, own_redis):
    server = own_redis("--maxmemory-policy", "allkeys-lru")
    settings = fakes[0].environment | fakes[1].environment | {"TELEGRAM_TOKEN": "1:wrong"}
    status, output = await run(tmp_path, "doctor", REDIS_URL=server.url, **settings)
    assert status == 1 and [line.split()[0] for line in output.splitlines()] == [
        "ok",
        "FAIL",
        "ok",
        "FAIL",
        "FAIL",
    ]
    assert all(cure in output for cure in ("@BotFather", "appendonly yes", "maxmemory-policy noeviction"))


@pytest.mark.parametrize("hidden", [b"nothing", b"aof_enabled", b"maxmemory_policy"])
@pytest.mark.parametrize(
    "managed",
    [
        ("--rename-command", "CONFIG", ""),
        ("--user", *["default", "on", "nopass", "~*", "+@all", "-@dangerous"]),
    ],
)
async def test_doctor_says_what_it_cannot_check_on_a_managed_redis(own_redis, managed, hidden):
    async with RedisRelay(
        own_redis(*managed), lambda answer: answer.replace(hidden, b"x" * len(hidden))
    ) as relay:
        writes, durability, eviction = await diagnosis(relay.url)
    assert writes.startswith("ok") and durability.startswith("warn Cannot check")
    unknown = hidden == b"maxmemory_policy" or "--user" in managed
    assert eviction.startswith("warn Cannot check" if unknown else "ok")


async def test_a_platform_counts_until_it_has_connected_and_once_it_is_lost_for_ten_seconds(services):
    health, outages = Health(services, ["telegram"]), services.outages
    outages.lost("telegram", "It answers 502.")
    assert await health.faults([]) == ["not connected to telegram: It answers 502."]
    services.clock.now += 9
    assert await health.faults(["telegram"]) == []
    services.clock.now += 1
    assert await health.faults(["telegram"]) == ["telegram has been out of reach for 10 s: It answers 502."]
    outages.regained("telegram")
    assert await health.faults(["telegram"]) == []


async def test_delivery_counts_once_it_is_a_minute_behind(services, uncached, fakes, redis_url):
    health, now = Health(services, ["telegram"]), services.clock()
    await services.store.redis.zadd("st:{3}:rooms:telegram", {"telegram:1": now, "telegram:2": now + 9000})
    services.clock.now += 59
    assert await health.faults(["telegram"]) == []
    services.clock.now += 2
    assert (await health.faults(["telegram"]))[0].startswith("delivery to telegram is 61 s behind")
    assert (await health.backlogs())["telegram"].chats == 2
    await services.store.redis.zadd("st:{3}:rooms:telegram", {"telegram:1": time.time() - 100})
    telegram = {name.lower(): value for name, value in fakes[1].environment.items()}
    assert (await diagnosis(redis_url, **telegram))[-1].startswith("FAIL Delivery to telegram")


async def test_a_probe_every_second_costs_redis_little(services, redis_server, monkeypatch):
    health, both = Health(services, ["discord", "telegram"]), ["discord", "telegram"]
    monkeypatch.setattr("bot.services.health.time", SimpleNamespace(monotonic=services.clock))
    await health.faults(both)
    redis_server.client.config_resetstat()
    for _ in range(60):
        services.clock.now += 1
        assert await health.faults(both) == []
        await health.backlogs()
    # Four writes, and two looks at each platform.
    assert redis_server.client.info("commandstats")["cmdstat_evalsha"]["calls"] == 8
    assert redis_server.client.info()["total_commands_processed"] <= 22


async def test_a_bot_on_a_full_redis_stays_up_and_says_so_until_there_is_room(tmp_path, own_redis):
    server, port = own_redis("--maxmemory", "1"), free_port()
    async with (
        BotProcess(tmp_path, REDIS_URL=server.url, HTTP_PORT=port, LOCAL_PORT=0) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as client,
        asyncio.timeout(60),
    ):

        async def until(status):
            while True:
                with suppress(aiohttp.ClientConnectionError):
                    if (answer := await client.get("/healthz")).status == status:
                        return await answer.text()
                await asyncio.sleep(0.1)

        await bot.says("raise `maxmemory`")
        assert "raise `maxmemory`" in await until(503)
        server.client.config_set("maxmemory", 0)
        assert await until(200) == "ok\n"
