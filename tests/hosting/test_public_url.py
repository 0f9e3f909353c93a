"""PUBLIC_URL: the settings, `doctor`, and pages on a cluster."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.cli.public_address import public_address
from bot.host.errors import HostError
from bot.host.settings import Settings, load_settings
from tests.support.redis_server import free_port, start_cluster
from tests.support.stage import Parlour
from tests.support.touch import link_of, serving


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in (*Settings.model_fields, "port"):
        monkeypatch.delenv(name.upper(), raising=False)

    def load(text):
        (tmp_path / ".env").write_text(text.replace("; ", "\n"))
        return load_settings(tmp_path / ".env")

    return load


@pytest.mark.parametrize(
    ("text", "address", "listens"),
    [
        (
            "PUBLIC_URL=HTTPS://Games.example/; HTTP_PORT=80",
            "https://games.example/table/",
            ("127.0.0.1", 80),
        ),
        ("PUBLIC_URL=https://a.example/games; PORT=81", "https://a.example/games/table/", ("0.0.0.0", 81)),
        (
            "PUBLIC_URL=http://localhost:82; PORT=1; HTTP_PORT=82",
            "http://localhost:82/table/",
            ("127.0.0.1", 82),
        ),
        ("PORT=tcp://another-program", "", ("127.0.0.1", None)),
    ],
)
def test_the_address_and_its_port(load, text, address, listens):
    settings = load(text)
    assert (settings.table_address, (settings.http_host, settings.http_port)) == (address, listens)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "PUBLIC_URL=http://games.example; HTTP_PORT=80",
            "PUBLIC_URL is wrong: it has to start with https://",
        ),
        ("PUBLIC_URL=http://localhost.evil.example; HTTP_PORT=80", "https://"),
        ("PUBLIC_URL=games.example; HTTP_PORT=80", "PUBLIC_URL is wrong"),
        ("PUBLIC_URL=https://games.example/#x; HTTP_PORT=80", "plain address"),
        ("PUBLIC_URL=https://games.example", "also needs HTTP_PORT"),
    ],
)
def test_a_wrong_address_names_its_cause(load, text, cause):
    with pytest.raises(HostError, match=cause):
        load(text)


async def test_doctor_tries_the_address(parlour):
    async def finding(port, listening=None):
        return await public_address(
            Settings(public_url=f"http://127.0.0.1:{port}", http_port=listening or port)
        )

    async def texts(_request):
        return web.json_response({"texts": {}})

    assert (await finding(free_port()))[0] == "warn"
    no_upgrades = web.Application()
    no_upgrades.router.add_get("/table/texts", texts)
    async with TestServer(web.Application()) as foreign, TestServer(no_upgrades) as proxy:
        assert "status 404, and not with the touch table" in (await finding(foreign.port))[1]
        assert "refuses its WebSocket" in (await finding(proxy.port))[1]
        verdict, text = await finding(free_port(), listening=foreign.port)
        assert verdict == "FAIL" and "cannot be reached" in text
    async with serving(parlour.dispatcher, f"http://127.0.0.1:{(port := free_port())}", port=port):
        assert (await finding(port))[0] == "ok"


async def test_pages_follow_their_table_on_a_cluster(tmp_path, logs):
    nodes = start_cluster(tmp_path, 3)
    try:
        parlour = await Parlour.open(nodes[0].url)
        parlour.platform.table_address = "https://games.example/table/"
        async with serving(parlour.dispatcher, "https://games.example") as port:
            # Their ids are random, and so are their nodes.
            for name in ("Ann", "Ben", "Cem", "Dana"):
                await parlour.start("kniffel", [name])
                page = await port.open(secret=await link_of(parlour, name))
                await page.shows((await page.press("Roll"))["text"])
        await parlour.services.worker.stop(1)
        await parlour.store.redis.aclose()
        assert logs == []
    finally:
        for node in nodes:
            node.kill()
