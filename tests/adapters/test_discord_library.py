"""What we use of discord.py beyond its documented interface. A failure here means that an upgrade has moved it."""

import ast
import inspect
import re
from pathlib import Path

import discord
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route

from bot.adapters.discord import library
from bot.adapters.discord.traffic import Bucket
from bot.chat import Chat, Message
from tests.support.discord_server import CHANNEL


def test_the_names_that_we_assign_to_are_still_read():
    assert "self.BASE" in inspect.getsource(Route.__init__)
    assert "DEFAULT_GATEWAY" in inspect.getsource(DiscordWebSocket.from_client)
    assert "DEFAULT_GATEWAY" in inspect.getsource(discord.AutoShardedClient.launch_shards)
    assert {"warn_nacl", "warn_dave"} <= set(re.findall(r"\w+", inspect.getsource(discord.Client.__init__)))


def test_the_library_asks_no_more_of_a_bucket_than_ours_has():
    source = inspect.getsource(HTTPClient.request)
    assert "self.get_ratelimit(" in source and "async with ratelimit" in source
    assert set(re.findall(r"\bratelimit\.(\w+)", source)) == {"remaining", "update"}


async def test_calls_go_through_our_buckets_and_those_that_have_run_out_are_swept(discord):
    http = discord.platform.client.http
    discord.fake.limits.period = 600
    await discord.platform.send(Chat("discord", str(CHANNEL)), Message("Hello"), "1")
    for number in range(3000):
        http.get_ratelimit(str(number))
    kept = http.get_ratelimit(f"post-message:{CHANNEL}")
    assert isinstance(kept, Bucket) and kept.remaining == 4 and len(http._buckets) < 1100


def test_no_other_file_reaches_into_the_library():
    others = set(Path(library.__file__).parent.glob("*.py")) - {Path(library.__file__)}
    nodes = [node for path in others for node in ast.walk(ast.parse(path.read_text()))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert "discord" in modules and not [module for module in modules if module.startswith("discord.")]
    assert not {"http", "gateway", "ws", "_state"} & {n.attr for n in nodes if isinstance(n, ast.Attribute)}
