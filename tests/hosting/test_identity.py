"""Two bots must not share a store."""

import pytest

from bot.cli.doctor import findings
from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.store.identity import bot_ids, claim
from bot.store.keys import key
from tests.support.platforms import eventually
from tests.support.process import BotProcess, run


def test_a_bot_is_known_by_the_public_start_of_its_token():
    assert bot_ids(Settings(discord_token="MTIz.abc.def", telegram_token="42:abc")) == {
        "discord": "MTIz",
        "telegram": "42",
    }
    assert bot_ids(Settings(discord_token="all-secret", telegram_token="all-secret")) == {}


async def test_each_platform_has_its_own_owner_and_the_first_stays(services):
    redis = services.store.redis
    await claim(redis, "telegram", "1")
    await claim(redis, "discord", "2")
    with pytest.raises(HostError, match="another Telegram bot, whose token begins with 1,"):
        await claim(redis, "telegram", "2")
    await claim(redis, "telegram", "1")


async def test_a_second_bot_is_refused_until_it_takes_over(tmp_path, fakes, redis_server, redis_url):
    ours = fakes[1].environment | {"REDIS_URL": redis_url}
    owner = key("bot", "telegram")
    assert "does not accept" in (await run(tmp_path, **ours | {"TELEGRAM_TOKEN": "777:mistyped"}))[1]
    async with BotProcess(tmp_path, **ours) as bot:
        assert await eventually(lambda: redis_server.client.get(owner)) == b"4242"
        assert await bot.stop() == 0

    redis_server.client.set(owner, "777")
    status, output = await run(tmp_path, **ours)
    assert status == 1 and len(output.splitlines()) == 1
    assert "another Telegram bot" in output and "spieltisch take-over" in output
    settings = Settings(**{name.lower(): value for name, value in ours.items()})
    assert ("FAIL", output.strip()) in [finding async for finding in findings(settings)]

    # A token that is reset keeps its start.
    assert (await run(tmp_path, "take-over", **ours | {"TELEGRAM_TOKEN": "4242:before-the-reset"}))[0] == 0
    async with BotProcess(tmp_path, **ours) as bot:
        await bot.says("On Telegram")
