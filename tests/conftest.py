import asyncio
import gc
import itertools
import json
import os
import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest
import structlog
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from bot.screens.screen import Screen
from bot.services import Services
from bot.store import Store
from bot.store.client import in_time
from bot.store.connect import connect
from render import lettering
from render.canvas import Canvas
from render.theme import PAPER
from tests.support.platforms import DiscordStage, TelegramStage
from tests.support.quick_time import at_once
from tests.support.redis_server import RedisServer
from tests.support.shared import SHARED
from tests.support.stage import Clock, Parlour

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
# Hypothesis would parse every loaded module for constants to try. That takes seconds, and the examples would
# depend on which tests a worker has run before.
assert providers._get_local_constants
providers._get_local_constants = lambda: providers._local_constants

# With the default of 700, the collector takes a large share of the time.
gc.set_threshold(50_000)
# The bot keeps few font faces, to save memory, and opening them again and again takes seconds.
lettering.font = cache(lettering.font.__wrapped__)


def pytest_xdist_auto_num_workers():
    # One more than there are cores, since many tests wait for another process.
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    # The longest tests go first, so that no core idles while one runs to its end.
    items.sort(key=lambda item: not re.search("odd_answer_of_the_platform|chaos|rungholt-8", item.name))
    gc.freeze()


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"))
    yield server
    server.kill()


@pytest.fixture
def redis_url(redis_server):
    redis_server.client.flushall()
    return redis_server.url


@pytest.fixture
def logs():
    """The bot survives its own faults and only logs them, so a test has to fail on such an entry."""
    entries = []

    def keep(_logger, level, entry):
        entries.append(entry | {"level": level})
        raise structlog.DropEvent

    structlog.configure([structlog.processors.format_exc_info, keep])
    yield entries
    structlog.reset_defaults()
    faults = [entry for entry in entries if "exception" in entry or "Rejected" in entry.get("cause", "")]
    assert not faults, faults[0].get("exception", faults[0])


@pytest.fixture
def same_luck(monkeypatch):
    """Seeds, salts and the computers' whims are the same in every run."""
    rng = Random(1)
    monkeypatch.setattr("bot.table.spec.new_seed", lambda: rng.randbytes(32).hex())
    monkeypatch.setattr("bot.table.autoplay.Random", lambda: rng)
    monkeypatch.setattr(Parlour, "_ids", itertools.count(1))


@pytest.fixture
async def one_thread(monkeypatch):
    """Spares the switches between threads, in long tests that are not about what happens at the same time."""
    monkeypatch.setattr(asyncio.get_running_loop(), "run_in_executor", at_once)


@pytest.fixture
def undrawn(monkeypatch):
    """Messages have a blank in place of their picture, for tests that never look at it."""
    painted, blank = Screen.painted, Canvas.blank(8, 8, PAPER).png()

    def with_a_blank(screen):
        picture = screen.picture and replace(screen.picture, draw=lambda: blank)
        return painted(replace(screen, picture=picture))

    monkeypatch.setattr(Screen, "painted", with_a_blank)


@pytest.fixture
def patient(monkeypatch):
    """On a busy machine, the two seconds that Redis has for an answer can pass without any fault."""
    monkeypatch.setattr(in_time, "__defaults__", (60,))


@pytest.fixture
async def services(redis_url, logs, same_luck, patient):
    services = Services(Store(await connect(redis_url)), Clock())
    yield services
    await services.worker.stop(1)
    await services.store.redis.aclose()


@pytest.fixture
def parlour(services):
    return Parlour(services)


@pytest.fixture
async def telegram(services):
    async with TelegramStage.running(services) as stage:
        yield stage


@pytest.fixture
def hasty_telegram(monkeypatch):
    """The Telegram adapter's pauses, which run on the real clock, are short."""
    pauses = (
        "contact.FIRST_PAUSE",
        "contact._LONGEST_PAUSE",
        "contact._LONGEST_SIDE_PAUSE",
        "contact._LONGEST_WAIT",
    )
    for name in (*pauses, "webhook._LOOK_EVERY", "webhook._LOOK_AGAIN", "retries._TRY_EVERY"):
        monkeypatch.setattr(f"bot.adapters.telegram.{name}", 0.005)
    monkeypatch.setattr("bot.adapters.telegram.polling._LOOK_EVERY", 0.1)


@pytest.fixture
async def discord(services):
    async with DiscordStage.running(services) as stage:
        yield stage


@pytest.fixture
def shared():
    """Reads a file of the folder `shared` beside the project, and skips the test where there is none."""

    def read(name):
        if not (SHARED / name).exists():
            pytest.skip(f"no shared/{name} beside the project")
        text = (SHARED / name).read_text()
        return json.loads(text) if name.endswith(".json") else text

    return read
