"""Every command and button that changes something, by each role, in an open and a managed chat, on each surface."""

import asyncio
import re
from contextlib import asynccontextmanager
from itertools import groupby

import pytest

from bot.adapters.web.session import Session
from bot.chat import Answer
from bot.handlers.registry import COMMANDS
from bot.handlers.rights import Right
from tests.rights import scenes
from tests.rights.matrix import ONLOOKER, PLAYERS, ROLES, Button, DiscordClub, TelegramClub, declared
from tests.support.fake_discord import FakeDiscord
from tests.support.fake_telegram import FakeTelegram
from tests.support.platforms import DiscordStage, TelegramStage
from tests.support.touch import serving

pytestmark = pytest.mark.usefixtures("one_thread")

PUBLIC = "https://games.example"
ROWS, READS = declared("ROWS"), declared("READS")
SAYS_WHO_MAY = re.compile(
    r"\b[Oo]nly (an admin|its players|the host|the organiser)"
    # No right is lacking: there is nothing to do.
    r"|You have a seat already|You are signed up already|You are not playing in this tournament"
)


def test_every_command_is_in_the_matrix():
    changing = {row.command for row in ROWS}
    assert COMMANDS.keys() ^ changing ^ {*READS} == set(), (
        "each belongs in ROWS or READS, in tests/rights/rows/"
    )
    typed = {row.command for row in ROWS if not isinstance(row.sent, Button)}
    at_table = {row.command for row in ROWS if isinstance(row.sent, Button) and row.sent.at_table}
    assert [name for name in changing - typed if COMMANDS[name].about] == []
    assert [name for name in changing - at_table if COMMANDS[name].on_page] == []


def test_a_command_that_needs_a_seat_is_never_an_onlookers():
    """The table checks that, and not the dispatcher."""
    rows = [row for row in ROWS if Right.SEAT in COMMANDS[row.command].needs]
    assert rows and [row.sent for row in rows if not row.open <= PLAYERS] == []


@asynccontextmanager
async def club_on(platform, services, redis_server, members):
    if platform == "telegram":
        fake = await FakeTelegram(services.clock, check=False).start()
        running, kind = TelegramStage.running(services, fake), TelegramClub
    else:
        fake = await FakeDiscord(check=False, period=0.01).start()
        running, kind = DiscordStage.running(services, fake, public_url=PUBLIC), DiscordClub
    async with running as stage:
        club = kind(stage, redis_server.client)
        club.set_up(members)
        yield club
    await fake.stop()


async def try_all(club, rows, send, *, managed, prepare=None):
    """Each try starts from the same state of Redis."""
    faults = []
    for scene, of_scene in groupby(sorted(rows, key=lambda row: row.scene.__name__), lambda row: row.scene):
        await club.clear()
        await scene(club)
        if prepare:
            await prepare()
        start, before = club.stored(), club.lasting()
        for row, name in ((row, name) for row in of_scene for name in ROLES):
            answer = await send(name, row.sent)
            may = name in (row.managed if managed and row.managed is not None else row.open)
            changed = {key for key, _digest in club.lasting() ^ before}
            if may:
                right = answer.tone != "refused" and (changed or row.may_store_nothing)
            else:
                right = (
                    answer.tone == "refused"
                    and not changed
                    and (row.hidden or SAYS_WHO_MAY.search(answer.text))
                )
            if not right:
                faults.append(f"{row.sent} by {name}: {may=}, {changed=}, {answer.tone} {answer.text!r}")
            if changed:
                club.restore(start)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("members", [25, 26])
@pytest.mark.parametrize("platform", ["telegram", "discord"])
async def test_in_the_chat(services, redis_server, platform, members):
    async with club_on(platform, services, redis_server, members) as club:
        rows = [row for row in ROWS if row.only in ("", platform)]
        await try_all(club, rows, club.send, managed=members > 25)


@pytest.mark.parametrize("members", [25, 26])
async def test_on_the_touch_table(services, redis_server, members, monkeypatch):
    # Drawing the table would be most of the work.
    monkeypatch.setattr(Session, "_follow", lambda *_: asyncio.Event().wait())
    async with (
        club_on("discord", services, redis_server, members) as club,
        serving(club.stage.dispatcher, PUBLIC) as port,
    ):
        # By name: a token, or the refusal that they got instead.
        tokens = {}

        async def let_in():
            for name in ROLES:
                tokens[name] = answer = await club.send(name, Button("table"))
                if answer.message:
                    secret = answer.message.keys[0].buttons[0].url.partition("#")[2]
                    tokens[name] = (await port.enter(secret=secret))[1]["token"]

        async def tap(name, button):
            if isinstance(refusal := tokens[name], Answer):
                return refusal
            page = await port.connect(tokens[name])
            answer = await club.answer(page.send(club.payload(button)))
            await page.socket.close()
            return answer

        buttons = [row for row in ROWS if isinstance(row.sent, Button) and row.sent.at_table]
        rows = [row for row in buttons if COMMANDS[row.command].on_page]
        await try_all(club, rows, tap, managed=members > 25, prepare=let_in)


async def test_the_other_commands_change_nothing(services, redis_server):
    async with club_on("discord", services, redis_server, 6) as club:
        await club.clear()
        await scenes.game(club)
        start = club.lasting()
        for command in READS:
            await club.send(ONLOOKER, Button(command))
            assert club.lasting() == start, command
