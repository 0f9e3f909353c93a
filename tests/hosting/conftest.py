"""What the tests of hosting and of the command line share."""

import json
import sys

import pytest

from bot.cli import main
from tests.support import fake_discord, fake_telegram
from tests.support.redis_server import RedisServer


@pytest.fixture
async def fakes():
    started = [await fake_discord.FakeDiscord().start(), await fake_telegram.FakeTelegram().start()]
    yield started
    for fake in started:
        await fake.stop()


@pytest.fixture
def spieltisch(tmp_path, monkeypatch, capsys):
    """Runs the command. An argument that is no string is written to a file first."""

    def run(*arguments):
        line = []
        for number, argument in enumerate(arguments):
            if not isinstance(argument, str):
                path = tmp_path / f"{number}.json"
                path.write_bytes(argument if isinstance(argument, bytes) else json.dumps(argument).encode())
            line.append(argument if isinstance(argument, str) else str(path))
        monkeypatch.setattr(sys, "argv", ["spieltisch", *line])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        return (
            ended.value.code,
            [json.loads(each) for each in printed.out.splitlines()] if "--json" in line else printed.out,
            printed.err,
        )

    return run


@pytest.fixture
def own_redis(tmp_path):
    """Starts a server with these options, for this test alone."""
    started = []

    def start(*options, **more):
        started.append(RedisServer(tmp_path, *options, **more))
        return started[-1]

    yield start
    for server in started:
        server.kill()
