"""Redis as hosts get it: with its own certificate, few connections, and odd moments."""

import asyncio
import re
import signal
import subprocess

import pytest
from msgspec.structs import replace

from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.services import Services
from bot.store import AWAY, Store
from bot.store.connect import connect, open_store
from bot.store.programs import bundled_server
from tests.support.redis_relay import RedisRelay
from tests.support.redis_server import RedisServer, free_port, server_program
from tests.support.stage import Clock, Parlour


@pytest.fixture
def pem(tmp_path):
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout tls.key -out tls.pem"
    )
    subject = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{request} {subject}".split(), cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "tls.pem"


async def test_redis_over_tls_with_a_password_and_its_own_certificate(own_redis, pem):
    if server_program() == bundled_server():
        pytest.skip("the wheel's server has no TLS")
    port = free_port()
    tls = f"--tls-port {port} --tls-cert-file tls.pem --tls-key-file tls.key --tls-auth-clients no"
    own_redis(*tls.split(), "--requirepass", "right")
    url = f"rediss://:right@127.0.0.1:{port}"
    for settings in (
        Settings(redis_url=f"{url}?ssl_ca_certs={pem}"),
        Settings(redis_url=url, redis_self_signed=True),
    ):
        async with open_store(settings) as store:
            assert await store.redis.ping()
    with pytest.raises(HostError, match="refused the password"):
        await connect(url.replace("right", "wrong"), self_signed=True, wait=600)
    with pytest.raises(HostError, match="REDIS_SELF_SIGNED=true"):
        await connect(url, wait=600)

    redis = await connect(url, self_signed=True)
    await redis.config_set("maxclients", 4)
    assert sorted(await asyncio.gather(*(redis.incr("burst") for _ in range(40)))) == list(range(1, 41))
    assert (await redis.info())["rejected_connections"] > 0
    await redis.aclose()


@pytest.mark.parametrize("url", ["localhost:6379", "https://127.0.0.1", "redis://127.0.0.1?db=first"])
async def test_what_is_no_redis_address_is_named(url):
    with pytest.raises(HostError, match="no Redis address"):
        await connect(url)


async def ten_tables_at_once(parlour):
    chats = [replace(parlour.chat, id=f"group{number}") for number in range(10)]
    await asyncio.gather(*(parlour.say(f"P{chat.id}", "/play kniffel", chat) for chat in chats))
    await parlour.wait(5)
    return sum(bool(parlour.visible("Ann", chat)) for chat in chats), len(
        await parlour.store.redis.keys("*:table:*")
    )


async def test_twenty_connections_serve_two_processes_and_leave_room(own_redis, logs):
    server = own_redis("--maxclients", "20")
    parlours = [await Parlour.open(server.url) for _ in range(2)]
    await asyncio.gather(*(parlour.store.redis.ping() for parlour in parlours for _ in range(100)))
    assert await ten_tables_at_once(parlours[0]) == (10, 10)
    figures = server.client.info()
    # Eight each, and this test's own.
    assert (figures["connected_clients"], figures["rejected_connections"]) == (17, 0)
    for parlour in parlours:
        await parlour.store.redis.aclose()


async def test_a_refused_connection_fails_no_request(own_redis, logs):
    server = own_redis()
    parlour = await Parlour.open(server.url)
    await parlour.store.redis.ping()
    server.client.config_set("maxclients", 2)
    assert await ten_tables_at_once(parlour) == (10, 10)
    assert server.client.info()["rejected_connections"] > 0
    await parlour.store.redis.aclose()


async def test_a_server_before_6_2_is_refused_with_the_reason(redis_server):
    def older(answer):
        return re.sub(rb"redis_version:\d\.\d", b"redis_version:6.0", answer)

    async with RedisRelay(redis_server, older) as relay:
        with pytest.raises(HostError, match=r"version 6\.0.*too old: use Redis 6\.2"):
            await connect(relay.url, wait=600)


@pytest.mark.parametrize(
    "odd", [None, b"-ERR odd\r\n", b"-LOADING wait\r\n", b"-WRONGPASS odd\r\n", b":1\r\n", b"<html>\r\n"]
)
@pytest.mark.parametrize("instead_of", [b"proto", b"redis_version"])
async def test_one_odd_answer_at_the_start_is_tried_again(redis_server, logs, odd, instead_of):
    left = [odd]
    async with RedisRelay(
        redis_server, lambda answer: left.pop() if left and instead_of in answer else answer
    ) as relay:
        redis = await connect(relay.url)
        assert not left and await redis.ping()
        await redis.aclose()


@pytest.mark.parametrize("trouble", ["away", "full"])
async def test_while_redis_is_away_or_full_players_are_told_and_nothing_is_half_written(
    tmp_path, logs, trouble
):
    server = RedisServer(tmp_path, durable=True)
    try:
        parlour = Parlour(Services(Store(await connect(server.url)), Clock()))
        await parlour.start("kniffel")
        server.kill() if trouble == "away" else server.client.config_set("maxmemory", 1)
        for answer in (await parlour.press("Ann", "Roll"), await parlour.say("Ann", "/roll")):
            assert "try again" in answer.text
        server.start() if trouble == "away" else server.client.config_set("maxmemory", 0)
        assert await parlour.log() == [] and (await parlour.sitting()).state.throws == 0
        assert (await parlour.press("Ann", "Roll")).text in parlour.board().text
        await parlour.store.redis.aclose()
    finally:
        server.kill()


async def test_a_redis_that_hangs_is_given_up_on_and_its_late_answer_goes_to_nobody(tmp_path):
    server = RedisServer(tmp_path)
    try:
        redis = await connect(server.url)
        await redis.mset({"a": "late", "b": "right"})
        server.process.send_signal(signal.SIGSTOP)
        with pytest.raises(AWAY):
            await redis.get("a")
        server.process.send_signal(signal.SIGCONT)
        assert await redis.get("b") == b"right"
        await redis.aclose()
    finally:
        server.kill()
