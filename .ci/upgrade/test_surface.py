"""All that the release offers is still on offer. Both versions are asked the same, from outside."""

import json
import re
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
from chats import until
from release import GAMES, SOURCE, Release, output_of

from bot.adapters.local.adapter import CHAT
from bot.host.settings import Settings
from bot.store.connect import open_store
from bot.store.models import Profile, Room
from tests.support.fake_discord import FakeDiscord
from tests.support.fake_telegram import FakeTelegram
from tests.support.process import ROOT, BotProcess, clean_environment
from tests.support.redis_server import free_port

# What the release's manual says that one can type.
TABLES = (
    *GAMES,
    "kniffel deadline=90s pace=slow hints=off",
    "kniffel frist=1,5 Tage tempo=live tipps=off",
    "kniffel deadline=2 h",
    "kniffel sheet=classic",
    "cube target=1",
    "icecool touch=any",
    "rungholt map=2 numbers=shifted",
    "rungholt map=mixed",
)
OPTIONS = ("sheet", "target", "touch", "map", "numbers")
BACK_ON = f"{date.today() + timedelta(days=100):%d.%m.}"
SETTINGS = (
    *("language de", "language en", "chat zone Berlin", "chat text on", "animations off"),
    *("my language de", "my language off", "zone UTC+2", "zone Tokyo", "quiet 22-7", "quiet 10pm-6am"),
    *(
        "quiet off",
        "remind 6h",
        "remind off",
        f"away {BACK_ON}",
        "away off",
        "notices private",
        "notices group",
    ),
    *("text on", "grouppanels on", "sprache deutsch", "ruhezeit 21-5", "erinnerungen 2h"),
)


async def both(ask):
    """The release's answer, and today's."""
    answers = []
    for version in (Release, BotProcess):
        # A short path: in a long one, the release keeps its store's socket where today's code does not look.
        with TemporaryDirectory() as folder:
            answers.append(await ask(version, Path(folder)))
    return answers


_LIST_FLAGS = """
import sys, typer
from bot.cli import main
for name, command in typer.main.get_command(sys.modules[main.__module__].app).commands.items():
    print(name)
    for parameter in command.params:
        for flag in parameter.opts:
            print(name, flag, "required" * parameter.required, parameter.default)
"""


def test_the_command_line(tmp_path):
    def flags(python, **settings):
        environment = clean_environment(**settings)
        listed = subprocess.check_output(
            [python, "-c", _LIST_FLAGS], cwd=tmp_path, env=environment, text=True
        )
        return set(listed.splitlines())

    then, now = flags(Release.program[0].with_name("python"), PYTHONPATH=""), flags(sys.executable)
    assert "restore --replace  False" in then
    assert not then - now


async def json_lines(version, folder):
    records = []
    for stored in sorted((SOURCE / "tests/stored").glob("*.json")):
        records.append(folder / stored.name)
        records[-1].write_text(json.dumps(json.loads(stored.read_text())["record"]))
    commands = (("replay", *records), ("hint", *records), ("simulate", "kniffel", "--games", 2))
    outputs = [await output_of(version, folder, *command, "--json") for command in commands]
    return [list(map(json.loads, output.splitlines())) for output in outputs]


async def test_the_command_lines_json():
    (replays, *then), (replays_now, *now) = await both(json_lines)
    assert len(replays) == len(GAMES)
    for old, new in zip(replays, replays_now, strict=True):
        assert old == {name: new[name] for name in old}
    for old, new in zip(sum(then, []), sum(now, []), strict=True):  # noqa: RUF017
        assert old.keys() <= new.keys()


def test_the_hosts_settings():
    def listed(root):
        return set(re.findall(r"^#? ?([A-Z_]+)=", (root / ".env.example").read_text(), re.M))

    assert "REDIS_URL" in listed(SOURCE)
    assert not listed(SOURCE) - listed(ROOT)
    assert not listed(SOURCE) - set(map(str.upper, Settings.model_fields))


async def menus_and_routes(version, folder):
    discord, telegram, port = await FakeDiscord().start(), await FakeTelegram().start(), free_port()
    address = f"http://127.0.0.1:{port}"
    settings = {"TELEGRAM_WEBHOOK_URL": f"{address}/hook", "TELEGRAM_WEBHOOK_SECRET": "s", "HTTP_PORT": port}
    async with (
        version(folder, **discord.environment, **telegram.environment, **settings) as bot,
        aiohttp.ClientSession(address) as client,
    ):

        async def well():
            return (await client.get("/healthz")).ok

        await until(lambda: discord.commands and telegram.commands and telegram.webhook, lambda: bot.output)
        await until(well, lambda: "/healthz")
        update, secret = telegram.type("Ann", -1, "/help"), {"X-Telegram-Bot-Api-Secret-Token": "s"}
        assert (await client.post("/hook", json=update, headers=secret)).ok
        await until(lambda: telegram.chat(-1).messages, lambda: "an answer to the webhook's update")
        metrics = re.findall(r"# TYPE (spieltisch_\w+ \w+)", await (await client.get("/metrics")).text())
    await discord.stop()
    await telegram.stop()
    offered = {("metric", each) for each in metrics if "_created" not in each}
    offered |= {("telegram", each["command"]) for each in telegram.commands[""]}
    for command in discord.commands:
        offered.add(("discord", command["name"], command.get("default_member_permissions")))
        offered |= {("discord", command["name"], each["name"], each["type"]) for each in command["options"]}
    return offered


async def test_the_platforms_menus_and_the_http_routes():
    then, now = await both(menus_and_routes)
    assert {
        ("telegram", "undo"),
        ("discord", "play", "game", 3),
        ("metric", "spieltisch_moves_total counter"),
    } <= then
    assert not then - now


async def typed_lines(version, folder):
    """What each line has stored, and how each of the menu's commands is answered."""
    effects = {}
    async with version(folder, LOCAL_PORT=0, USER_BURST=1000) as bot:
        address = (await bot.says("http://127.0.0.1")).rpartition(" ")[2]
        async with (
            aiohttp.ClientSession(address) as client,
            open_store(Settings(data_dir=folder / "data"), as_guest=True) as store,
        ):

            async def say(line="", name="Ann", action=""):
                sent = {"name": name, "text": line, "action": action}
                answer = await (await client.post("/posts", json=sent)).json()
                assert answer["tone"] != "refused", (line, answer)
                if answer["confirm"]:
                    await say(action=answer["confirm"])

            for terms in TABLES:
                await say(f"/play {terms}")
                id = (await store.documents.get(Room, CHAT.room)).tables[-1].table
                for line, name in (("/join", "Ben"), ("/bot strong", "Ann"), ("/begin", "Ben")):
                    await say(line, name)
                table = (await store.tables.load(id)).table
                seats = [(seat.person, seat.level) for seat in table.seats]
                options = {name: table.options[name] for name in OPTIONS if name in table.options}
                effects[terms] = table.game, options, table.deadline, table.slow, table.hints, seats
                await say("/stop")
            for line in SETTINGS:
                await say(f"/settings {line}")
                room, profile = (
                    await store.documents.get(Room, CHAT.room),
                    await store.documents.get(Profile, "local:Ann"),
                )
                of_chat = room.language, room.zone, room.text_only, room.animations
                effects[line] = (
                    of_chat,
                    profile.language,
                    profile.text_only,
                    profile.panels_in_group,
                    profile.habits,
                )
    return effects


async def test_options_and_settings_mean_what_they_meant():
    then, now = await both(typed_lines)
    assert now == then
