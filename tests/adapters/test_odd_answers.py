"""No single odd answer does lasting harm: each kind, in place of each call of a short game.

Game number n of a kind spoils the nth call of every step, and all is checked before the next step. Of Redis'
many calls a seeded sample is taken. ALL_ODD_ANSWERS=1 takes them all.
"""

import asyncio
import os
import re
from random import Random

import pytest

from bot.store.keys import key
from tests.support import fake_telegram, odd_answers, short_game
from tests.support.discord_limits import ApiError
from tests.support.world import PLATFORMS, World, within

# Who types or presses what, and what the newest board then shows.
STEPS = (
    ("Ann", "/play pig target=10", "lobby: Ann"),
    ("Ben", "Join", "lobby: Ann Ben"),
    ("Ann", "Begin", "(0, 0) + 0"),
    ("Ann", "Throw", "(0, 0) + 5"),
    ("Ann", "/move hold", "(5, 0) + 0"),
    ("Ben", "/roll", "(5, 0) + 10"),
    ("Ben", "Hold", "result: Ben: 10 points, Ann: 5 points"),
)
# The longest that one answer may hold up a board.
PATIENCE = 90


@pytest.fixture(params=PLATFORMS)
async def world(request, redis_server, monkeypatch, logs, same_luck):
    short_game.install(monkeypatch)
    # A step has to make the same calls, however long the one before it took.
    monkeypatch.setattr("bot.delivery.boards.REPOST_AFTER", float("inf"))
    # Idle time is cheap, but not free.
    monkeypatch.setattr("bot.services.worker._STEP", 1)
    monkeypatch.setattr("bot.delivery.courier._LONGEST_BACKOFF", 40)
    async with World.running(redis_server, request.param, monkeypatch) as world:
        yield world


def shown(chat):
    try:
        board = chat.board()
    except AssertionError:
        return None
    labels = " ".join(label for label, _ in board.buttons)
    if "Begin" in labels:
        return "lobby: " + " ".join(name for name in ("Ann", "Ben") if name in board.text)
    if "Rematch" in labels:
        return "result: " + ", ".join(re.findall(r"\w+: \d+ points", board.text))
    return board.picture.decode() if board.picture else re.search(r"\(\d+, \d+\) \+ \d+", board.text)[0]


class Spoiler:
    """Counts the calls of a step, and gives one of them the odd answer."""

    def __init__(self, world, logs, caplog):
        self.world, self.logs, self._caplog = world, logs, caplog
        self.arm(None, None)

    def said(self):
        """The bot's own log, and that of its libraries."""
        return f"{self.logs} {self._caplog.messages}"

    def forget(self):
        self.logs.clear()
        self._caplog.clear()

    def arm(self, number, odd):
        self.calls, self.spoilt, self._number, self._odd = [], None, number, odd

    def _is_due(self, call):
        self.calls.append(call)
        if due := len(self.calls) - 1 == self._number:
            self.spoilt = call
        return due

    def telegram(self, method, _fields):
        # A step has one poll, which confirms the update before and would bring its own.
        if method != "getUpdates" or method not in self.calls:
            return self._odd() if self._is_due(method) else None

    def discord(self, method, path):
        if not path.endswith("@me"):
            return self._odd() if self._is_due(f"{method} {path.split('/')[3]}") else None

    def redis(self, command, run):
        return self._odd(run) if self._is_due(command[0].decode()) else run()


async def take_step(chat, name, action, expected):
    """As a player would: again only if told to, and if the board has not changed a moment later."""
    for _ in range(2):
        told = await (chat.send if action.startswith("/") else chat.push)(name, action)
        await within(PATIENCE, lambda told=told: shown(chat) == expected or "try again" in told())
        if await within(10, lambda: shown(chat) == expected) or "try again" not in told():
            break
    return told()


async def play(spoiler, number=None, kind=("", (None, None))):
    """Returns the calls of each step, the one that was spoilt, and all that was wrong."""
    world, logs, (label, (odd, cause)) = spoiler.world, spoiler.logs, kind
    chat, calls, spoilt, wrong = await world.new_chat(), [], [], []
    for name, action, expected in STEPS:
        spoiler.forget()
        spoiler.arm(number, odd)
        if world.fake.fault == spoiler.telegram:
            await within(30, lambda: spoiler.calls)
        told = await take_step(chat, name, action, expected)
        await asyncio.sleep(1)
        all_sent = await within(PATIENCE, lambda: not world.redis.exists(key("mail", chat.room)))
        case, ran_into = f"{label} for {spoiler.spoilt} (call {number}) of {action!r}", spoiler.spoilt
        calls.append(spoiler.calls)
        spoilt.append(ran_into)
        spoiler.arm(None, None)
        noticed = cause and ran_into and ran_into not in odd_answers.UNNOTICED.get(label, ())
        if noticed and not await within(50, lambda: re.search(cause, spoiler.said(), re.IGNORECASE)):
            wrong.append(f"{case}: the log has no cause, only {spoiler.said()}")
        wrong += [f"{case}: {entry['exception']}" for entry in logs if "exception" in entry]
        await asyncio.sleep(3)
        assert world.bot.alive and all_sent, case
        assert shown(chat) == expected, f"{case}: told {told!r}, {logs}"
    assert await chat.log() == ["roll", "hold", "roll", "hold"], case
    assert await within(30, lambda: not world.bot.services.outages.ongoing()), case
    rows = (await chat.store.ledgers.page(chat.room, "pig", "all", "", 1, 10)).rows
    standings = [(row.standing.name, row.standing.total.played, row.standing.total.won) for row in rows]
    assert standings == [("Ben", 1, 1), ("Ann", 1, 0)], case
    logs.clear()
    return calls, spoilt, wrong


async def test_each_odd_answer_of_the_platform_to_each_call(world, logs, caplog):
    spoiler, wrong = Spoiler(world, logs, caplog), []
    world.fake.fault = getattr(spoiler, world.platform)
    usual, _, _ = await play(spoiler)
    assert all(len(calls) >= 2 for calls in usual)
    for kind in getattr(odd_answers, world.platform.upper()).items():
        for number in range(max(map(len, usual))):
            _, spoilt, faults = await play(spoiler, number, kind)
            wrong += faults
            planned = [
                (call, calls[number]) for call, calls in zip(spoilt, usual, strict=True) if calls[number:]
            ]
            if any(call != meant for call, meant in planned):
                wrong.append(f"{kind[0]}: not every call was tried: {planned}")
    assert not wrong, "\n".join(wrong)


async def test_each_odd_answer_of_redis(world, logs, caplog):
    spoiler, wrong, rng = Spoiler(world, logs, caplog), [], Random(world.platform)
    world.bot.redis.fault = spoiler.redis
    await play(spoiler)
    usual, _, _ = await play(spoiler)
    # A timer may add calls to a step.
    numbers, in_most_steps = range(max(map(len, usual)) + 5), sorted(map(len, usual))[len(usual) // 2]
    for kind in odd_answers.REDIS.items():
        for number in numbers if os.getenv("ALL_ODD_ANSWERS") else [rng.randrange(in_most_steps)]:
            _, spoilt, faults = await play(spoiler, number, kind)
            assert any(spoilt) or number >= in_most_steps
            wrong += faults
    assert not wrong, "\n".join(wrong)


async def test_a_game_whose_pictures_are_always_refused_goes_on_and_ends_as_text(world, logs, monkeypatch):
    def telegram(_method, fields):
        if "photo" in fields or "media" in fields:
            return fake_telegram.ApiError(400, "Bad Request: IMAGE_PROCESS_FAILED")

    usual = getattr(world.fake, "_fill", None)

    def fill(message, body, files):
        if files:
            raise ApiError(400, 50046)
        return usual(message, body, files)

    monkeypatch.setattr(
        world.fake, *(("fault", telegram) if world.platform == "telegram" else ("_fill", fill))
    )
    chat = await world.new_chat()
    for name, action, expected in STEPS:
        await take_step(chat, name, action, expected)
        assert shown(chat) == expected and not chat.board().picture
    assert re.search("image_process_failed|code 50046", str(logs))
    assert not any("exception" in entry for entry in logs)
    logs.clear()
