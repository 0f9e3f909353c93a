"""The loopback servers check every test's requests against the platforms' specifications, where those are at hand.

These tests show that they do, and are reported as skipped where they cannot.
"""

import aiohttp
import pytest

from tests.support import fake_discord, fake_telegram
from tests.support.shared import specification


def require(name):
    if specification(name) is None:
        pytest.skip(f"no shared/specs/{name} beside the project: no request is checked against it")


async def violations(fake, path, **request):
    await fake.start()
    try:
        async with aiohttp.ClientSession() as session:
            await session.post(fake.url + path, **request)
    finally:
        await fake.stop()
    return fake.violations


async def test_requests_are_checked_against_discords_specification():
    require("discord-openapi.json")
    (violation,) = await violations(
        fake_discord.FakeDiscord(),
        "/api/v10/channels/1/messages",
        json={"content": "Hello", "tts": "loudly"},
        headers={"Authorization": f"Bot {fake_discord.TOKEN}"},
    )
    assert "'loudly' is not of type" in violation


async def test_requests_are_checked_against_telegrams_specification():
    require("telegram-api.min.json")
    (violation,) = await violations(
        fake_telegram.FakeTelegram(),
        f"/bot{fake_telegram.TOKEN}/sendMessage",
        data={"chat_id": "1", "text": "Hello", "no_such_field": "1"},
    )
    assert "no_such_field" in violation
