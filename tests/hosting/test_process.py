"""The real command: starting, refusing to start, and being killed."""

import os
import signal

import aiohttp
import pytest

from bot.host.settings import Settings
from bot.store.connect import open_store
from tests.support.discord_server import CHANNEL
from tests.support.platforms import GROUP, eventually
from tests.support.process import BotProcess, run
from tests.support.redis_relay import RedisRelay
from tests.support.redis_server import free_port


async def type_locally(bot, *lines):
    url = (await bot.says("http://127.0.0.1")).rpartition(" ")[2]
    async with aiohttp.ClientSession(url) as client:
        replies = [await client.post("/posts", json={"name": "Ann", "text": line}) for line in lines]
        return [await reply.json() if reply.ok else {"text": await reply.text()} for reply in replies]


async def test_the_embedded_store_survives_kills_and_has_one_owner(tmp_path):
    data = tmp_path / "my data"
    settings = {"DATA_DIR": data, "LOCAL_PORT": 0}
    async with BotProcess(tmp_path, **settings) as bot:
        await type_locally(bot, "/play kniffel", "/begin", "/roll")
        status, output = await run(tmp_path, **settings)
        assert status == 1 and "Another Spieltisch is using" in output
        assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
        await bot.start()
        assert (await type_locally(bot, "/move score ones"))[0]["tone"] == "done"
        async with open_store(Settings(data_dir=data), as_guest=True) as store:
            server = (await store.redis.info())["process_id"]
        # The bot of this test started it.
        os.kill(server, signal.SIGKILL)
        await bot.says("starting it again")
        while "try again" in (answer := (await type_locally(bot, "/roll"))[0])["text"].lower():
            pass
        assert answer["tone"] == "done"
        assert "filled already" in (await type_locally(bot, "/move score ones"))[0]["text"]
        assert (await run(tmp_path, "backup", "while running.gz", **settings))[0] == 0
        assert await bot.stop() == 0
    assert not (data / "redis.sock").exists()


async def test_both_platforms_run_in_one_process_and_sigterm_ends_it_well(tmp_path, fakes, redis_url):
    discord, telegram = fakes
    async with BotProcess(
        tmp_path, REDIS_URL=redis_url, **discord.environment, **telegram.environment
    ) as bot:
        assert "permissions=" in await bot.says("On Discord")
        await discord.connected.wait()
        await discord.type("Ann", CHANNEL, "/play kniffel")
        telegram.type("Ben", GROUP, "/play kniffel")
        await eventually(lambda: telegram.chat(GROUP).messages and len(discord.messages[CHANNEL]) == 2)
        telegram.fault = lambda method, fields: "lost"
        # The poll under way is still answered, and the next has to end before its answer can be lost.
        await telegram.until_confirmed(telegram.type("Ben", GROUP, "/help"))
        telegram.type("Ben", GROUP, "/help")
        await bot.says("Telegram does not answer")
        assert await bot.stop() == 0
    assert (
        "Traceback" not in bot.output and "not-for-the-log" not in bot.output and "Unclosed" not in bot.output
    )


@pytest.mark.parametrize("platform", ["DISCORD", "TELEGRAM"])
async def test_a_wrong_token_gets_one_sentence_without_the_token(tmp_path, fakes, redis_url, platform):
    settings = fakes[platform == "TELEGRAM"].environment | {f"{platform}_TOKEN": "123:wrong-secret-token"}
    status, output = await run(tmp_path, REDIS_URL=redis_url, **settings)
    assert status == 1 and len(output.splitlines()) == 1
    assert f"does not accept {platform}_TOKEN" in output and "wrong-secret" not in output


async def test_redis_that_stays_away_is_named_without_its_password(tmp_path):
    port = free_port()
    status, output = await run(tmp_path, "backup", "games.gz", REDIS_URL=f"redis://:hunter2@127.0.0.1:{port}")
    assert status == 1 and output.startswith(f"Redis at 127.0.0.1:{port} cannot be reached")
    assert "hunter2" not in output


async def test_the_bot_waits_for_a_redis_that_is_away_at_its_start_but_heeds_sigterm(
    tmp_path, redis_server, redis_url
):
    async with (
        RedisRelay(redis_server, lambda answer: None) as relay,
        BotProcess(tmp_path, REDIS_URL=relay.url, LOCAL_PORT=0) as bot,
    ):
        await eventually(lambda: relay.connections > 2)
        assert (await bot.stop(), bot.output) == (0, "")
        relay.connections = 0
        await bot.start()
        await eventually(lambda: relay.connections > 2)
        relay.edit = lambda answer: answer
        assert (await type_locally(bot, "/play kniffel"))[0]["tone"] == "done"
        await bot.says("only after another try")
