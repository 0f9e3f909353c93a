"""Simulated players. They act through the platforms, and read Redis only to know what they could do."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from benchmarks.rig import Rig
from bot.chat import Chat
from bot.chat.payload import Payload, read_payload
from bot.games.base import Play
from bot.screens.scenes import game_of, scene_of
from bot.store import AWAY
from bot.store.models import Room
from bot.table.model import Logged
from bot.table.snapshot import Snapshot
from tests.support import fake_discord, fake_telegram

_PATIENCE = 20
_NO_STORAGE = "I cannot reach my storage"
# Friendly answers that confirm nothing.
REPEATS = ("That has been dealt", "A double tap")
# Discord's types of response that only ask for more time.
_DEFERRED = (5, 6)


@dataclass(frozen=True)
class Action:
    """A move by a button's payload, or else typed."""

    name: str
    payload: str = ""
    line: str = ""


def choose(snapshot: Snapshot, rng: Random, *, by_button: bool, seat: int | None = None) -> Action:
    """A move for an awaited player: a board button that moves at once, or the simple computer's move typed."""
    table, game = snapshot.table, game_of(snapshot.table)
    seat = rng.choice(table.awaited()) if seat is None else seat
    name, scene = table.seats[seat].name, scene_of(snapshot, "en", seat)
    if by_button:
        actions = [
            key.action for group in game.board(scene_of(snapshot, "en"), {}).keys for key in group.buttons
        ]
        legal = snapshot.engine.legal(snapshot.state, seat)
        for action in rng.sample(actions, len(actions)):
            reaction = game.press(scene, seat, "", action)
            if isinstance(reaction, Play) and not reaction.ask:
                first = reaction.moves[0]
                if first in legal or not snapshot.engine.listed(first):
                    return Action(name, str(Payload("act", action, table.id, table.decision)))
    return Action(name, line=f"/move {snapshot.engine.simple(scene.view, seat, rng)}")


class Party:
    """The players of one chat."""

    def __init__(self, rig: Rig, number: int, platform: str, players: int) -> None:
        self.rig, self.platform, self.table = rig, platform, ""
        self.names = [f"P{number}-{seat}" for seat in range(players)]
        self.id = -(10**12) - number if platform == "telegram" else 10**7 + number
        self.chat = Chat(platform, str(self.id), rationed=platform == "telegram")

    def person(self, name: str) -> str:
        return f"{self.platform}:{getattr(self.rig, self.platform).user(name)['id']}"

    def messages(self) -> list[dict[str, Any]]:
        if self.platform == "telegram":
            return list(self.rig.telegram.chat(self.id).messages.values())
        if self.id not in self.rig.discord.channels:
            self.rig.discord.add_channel(self.id)
        return [message for message in self.rig.discord.messages[self.id].values() if not message["_only"]]

    def boards(self) -> list[tuple[dict[str, Any], str]]:
        """Each board in the chat with its text, oldest first."""
        fake = fake_telegram if self.platform == "telegram" else fake_discord
        return [
            (message, fake.text_of(message))
            for message in self.messages()
            if any(each.command == "more" and each.table == self.table for each in self.payloads(message))
        ]

    def payloads(self, message: dict[str, Any]) -> list[Payload]:
        fake = fake_telegram if self.platform == "telegram" else fake_discord
        return [read_payload(data) for _label, data in fake.buttons(message)]

    async def show_board(self) -> None:
        """Of a table that was seeded, and so has none yet."""
        self.messages()
        await self.do(Action(self.names[0], line="/board"))
        async with asyncio.timeout(_PATIENCE):
            while not self.boards():  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def link_for(self, name: str) -> str:
        """A personal link to the touch table, on Discord. It is asked for again if a kill swallows the request."""
        while True:
            sent = await self.rig.discord.type(name, self.id, "/table")
            await asyncio.wait([sent["answer"]], timeout=5 if sent["reached"] else 0.2)
            if sent["answer"].done():
                kind, data = sent["answer"].result()
                if kind in _DEFERRED:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(sent["edited"].wait(), _PATIENCE)
                    data = sent["original"]
                if keys := fake_discord.buttons(data):
                    return str(keys[0][1])
                await asyncio.sleep(0.5)

    async def answer_seconds(self, action: Action) -> float:
        board, fake = self.boards()[-1][0], getattr(self.rig, self.platform)
        started = time.perf_counter()
        if self.platform == "telegram":
            await fake.press(action.name, board, action.payload)[1]
        else:
            await (await fake.press(action.name, board, action.payload))["answer"]
        return time.perf_counter() - started

    async def do(self, action: Action, *, twice: bool = False) -> bool:
        """Whether the bot confirmed it. `twice` presses twice, or delivers the same update again."""
        boards = self.boards()
        if self.platform == "telegram":
            return await self._on_telegram(action, boards[-1][0] if boards else None, twice)
        return await self._on_discord(action, boards[-1][0] if boards else None, twice)

    async def _on_telegram(self, action: Action, board: dict[str, Any] | None, twice: bool) -> bool:
        fake = self.rig.telegram
        if not (action.payload and board):
            update = fake.type(action.name, self.id, action.line or "/board")
            await fake.until_confirmed(update, None)
            # The board is the only confirmation of a typed move.
            return False
        presses = [fake.press(action.name, board, action.payload) for _ in range(1 + twice)]
        confirmed = False
        for update, answer in presses:
            taken = asyncio.create_task(fake.until_confirmed(update, None))
            await asyncio.wait([taken, answer], return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait([answer], timeout=1)
            if answer.done() and not answer.result().get("show_alert"):
                confirmed |= not answer.result().get("text", "").startswith(REPEATS)
            # An update that was turned away counts after all if a kill makes it come again.
            taken.cancel() if confirmed else await taken
            fake.answers.pop(update["callback_query"]["id"], None)
        return confirmed

    async def _on_discord(self, action: Action, board: dict[str, Any] | None, twice: bool) -> bool:
        fake = self.rig.discord
        if action.payload and board:
            sent = [await fake.press(action.name, board, action.payload) for _ in range(1 + twice)]
        else:
            sent = [await fake.type(action.name, self.id, action.line or "/board")]
            if twice:
                await fake.dispatch("INTERACTION_CREATE", sent[0]["event"])
        await asyncio.wait([each["answer"] for each in sent], timeout=_PATIENCE if sent[0]["reached"] else 0)
        confirmed = False
        for each in sent:
            if each["answer"].done():
                kind, data = each["answer"].result()
                if kind in _DEFERRED:
                    # The move may still be made, and must not be taken for part of the next action.
                    with suppress(TimeoutError):
                        await asyncio.wait_for(each["edited"].wait(), _PATIENCE)
                    data = each["original"]
                text = fake_discord.text_of(data)
                if text.startswith(_NO_STORAGE):
                    # Both processes got the interaction, and the other may yet reach Redis.
                    await asyncio.sleep(5)
                told = (
                    text.startswith(("✓", "Your panel"))
                    or action.name in text.partition("\n")[0].partition("▶")[0]
                )
                confirmed |= kind in (4, 7) and told and bool((action.payload and board) or action.line)
            asyncio.get_running_loop().call_later(_PATIENCE, fake.forget, each)
        return confirmed

    async def look(self) -> tuple[Snapshot, list[Logged]]:
        while True:
            with suppress(*AWAY):
                stored, log = await self.rig.store.tables.load_with_log(self.table)
                assert stored, "a table has vanished"
                return Snapshot(stored.table), log
            await asyncio.sleep(0.2)

    async def sit_down(self, game: str) -> None:
        """Opens and begins a table, repeating any command that a kill has swallowed."""
        self.table = ""
        while True:
            with suppress(*AWAY):
                listed = (await self.rig.store.documents.get(Room, self.chat.room)).tables
                stored = await self.rig.store.tables.load(listed[-1].table) if listed else None
                table = stored.table if stored else None
                if table and table.status == "playing":
                    self.table = table.id
                    return
                seated = len(table.seats) if table and table.status == "lobby" else 0
                line = "/begin" if seated == len(self.names) else "/join" if seated else f"/play {game}"
                await self.do(Action(self.names[seated % len(self.names)], line=line))
            await asyncio.sleep(0.05)
