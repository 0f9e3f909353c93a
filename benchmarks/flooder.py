"""The ways in which one user can flood a group, and somebody who does."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from benchmarks.crowd import Party
from benchmarks.seeding import seed, step
from bot.chat.payload import Payload
from bot.services.ratings import count_result
from bot.store.audience import Audience
from bot.store.models import PersonIndex
from bot.store.tables import Stored, Write
from tests.support import fake_telegram

_PATIENCE = 60
Send = Callable[[], Awaitable[Any]]


@dataclass(frozen=True)
class Flood:
    """Typed lines or presses, sent round and round."""

    lines: tuple[str, ...] = ()
    # Buttons by their command. Each leads to the next, and all buttons of the last kind are the flood.
    presses: tuple[str, ...] = ()
    # Typed once, before the first press.
    opener: str = ""
    # The game of the flooder's own table in the group. Without one they look on.
    own: str = ""
    finished: bool = False
    # The lines are only completed, as Discord does while somebody types.
    completed: bool = False


_WRONG = ("dam x9 north", "cross 99", "ditch a1 b")
FLOODS = {
    "hint-button": Flood(presses=("hint",), own="icecool"),
    "hint": Flood(("/hint",), own="icecool"),
    "export": Flood(("/export",)),
    "stats": Flood(("/stats",), own="kniffel", finished=True),
    "review": Flood(presses=("review",), own="kniffel", finished=True),
    "table": Flood(presses=("overview",), own="rungholt"),
    "look-back": Flood(presses=("overview", "lookback", "lookback"), own="rungholt"),
    "board": Flood(("/board",), own="rungholt"),
    "help": Flood(("/help",)),
    "rules": Flood(("/rules rungholt",)),
    "menu": Flood(("/play",)),
    "mygames": Flood(("/mygames",), own="cube"),
    "settings": Flood(presses=("set",), opener="/settings", own="cube"),
    "options": Flood(presses=("options", "option"), opener="/play cube"),
    # Beside another table /stop only asks which is meant, so it is /leave that ends the flooder's.
    "lobbies": Flood(("/play kniffel", "/stop", "/leave")),
    "games": Flood(("/play kniffel", "/begin", "/stop", "/leave")),
    "autocomplete": Flood(_WRONG, own="rungholt", completed=True),
    "wrong-moves": Flood(tuple(f"/move {move}" for move in _WRONG), own="rungholt"),
}


class Flooder:
    def __init__(self, number: int, platform: str, group: Party) -> None:
        self._rig, self._fake = group.rig, getattr(group.rig, platform)
        # In the same chat, with players of its own.
        self._party = Party(group.rig, number, platform, 2)
        self._party.names = [f"F{number}-{seat}" for seat in range(2)]
        self._name, self._on_telegram = self._party.names[0], platform == "telegram"
        self._sends: list[Send] = []
        self._sent: list[Any] = []

    async def _sit_down(self, flood: Flood) -> None:
        party, store = self._party, self._rig.store
        tx = await seed(self._rig, party, flood.own, 0.6)
        self._name = party.names[tx.table.awaited()[0]]
        if flood.finished:
            rng, audience = Random(1), Audience([party.chat])
            while not tx.table.ended:
                step(tx, rng)
            await store.tables.commit(party.table, 1, Write(tx, audience, []), None)
            await count_result(store, Stored(tx.table, audience))
        else:
            person = party.person(self._name)
            await store.documents.change(PersonIndex, person, lambda index: index.playing.append(party.table))
        # Only a button can ask for the board of a table that has ended.
        await self._press(party.messages()[-1], Payload("board", table=party.table))
        await self._newest_with("more")

    async def _type(self, chat: int, line: str) -> Any:
        sent = self._fake.type(self._name, chat, line)
        return sent if self._on_telegram else await sent

    async def _press(self, message: dict[str, Any], payload: Payload) -> Any:
        sent = self._fake.press(self._name, message, str(payload))
        return sent if self._on_telegram else await sent

    def _in_sight(self) -> list[dict[str, Any]]:
        if not self._on_telegram:
            return list(self._fake.messages[self._party.id].values())
        return [*self._party.messages(), *self._fake.chat(self._private).messages.values()]

    @property
    def _private(self) -> int:
        return int(self._fake.user(self._name)["id"])

    async def _newest_with(self, command: str) -> tuple[dict[str, Any], list[Payload]]:
        """Waits for a message with such buttons for the flooder's table."""
        async with asyncio.timeout(_PATIENCE):
            while True:
                for message in reversed(self._in_sight()):
                    if found := [
                        each
                        for each in self._party.payloads(message)
                        if each.command == command
                        and (each.table in ("", self._party.table) or not self._party.table)
                    ]:
                        return message, found
                await asyncio.sleep(0.1)

    async def _follow(self, command: str) -> list[Send]:
        """Presses such a button, and returns the ways to do that again. A link's page is asked for directly."""
        message, payloads = await self._newest_with(command)
        sent = await self._press(message, payloads[0])
        if not self._on_telegram:
            await sent["answer"]
        elif link := fake_telegram.opened_link(await sent[1]):
            start = partial(self._type, self._private, f"/start {link.partition('=')[2]}")
            await start()
            return [start]
        # The page may still be on its way.
        await asyncio.sleep(2)
        return [partial(self._press, message, payload) for payload in payloads]

    async def prepare(self, flood: Flood) -> None:
        chat = self._party.id
        if flood.own:
            await self._sit_down(flood)
        if flood.opener:
            await self._type(chat, flood.opener)
        for command in flood.presses:
            self._sends = await self._follow(command)
        for line in flood.lines:
            complete = (
                partial(self._fake.slash, self._name, chat, "move", "move", move=line)
                if flood.completed
                else None
            )
            self._sends.append(complete or partial(self._type, chat, line))

    async def send(self, count: int) -> None:
        for _ in range(count):
            self._sent.append(await self._sends[len(self._sent) % len(self._sends)]())

    async def keep_sending(self, a_second: float) -> None:
        begun, before = time.perf_counter(), len(self._sent)
        while True:
            await asyncio.sleep(1 / a_second)
            await self.send(int((time.perf_counter() - begun) * a_second) - len(self._sent) + before)

    async def until_served(self) -> None:
        if self._on_telegram:
            for sent in self._sent:
                await self._fake.until_confirmed(sent[0] if isinstance(sent, tuple) else sent, _PATIENCE)
        else:
            await asyncio.wait([sent["answer"] for sent in self._sent], timeout=_PATIENCE)
