import itertools

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.store import Store
from bot.store.connect import connect
from scripts.browser.chromium import CHROMIUM, PATIENCE, chromium

expect.set_options(timeout=PATIENCE * 1000)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    if not CHROMIUM:
        pytest.skip("no Chromium on the PATH")
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def store(redis_url, logs, same_luck, patient, monkeypatch):
    # The id of the request that begins a game salts its dice.
    ids = itertools.count()
    monkeypatch.setattr("bot.adapters.local.adapter.token_hex", lambda size: str(next(ids)))
    redis = await connect(redis_url)
    yield Store(redis)
    await redis.aclose()
