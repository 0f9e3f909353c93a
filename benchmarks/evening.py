"""How soon an evening's next boards are out after a round's last result: `python -m benchmarks.evening`.

A whole bot talks to the loopback platform through its library, with all limits on, in virtual time. People sign up by the
button, and move only when the chat to which they were led shows that they are due.
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import pytest
import structlog

from bot.chat.payload import Payload, read_payload
from bot.games.base import Play
from bot.host.settings import Settings
from bot.screens.scenes import game_of, scene_of
from bot.store.leases import Leases
from bot.table.model import By
from bot.table.snapshot import Snapshot
from bot.tournament.model import Tournament
from tests.support import fake_discord, fake_telegram
from tests.support.redis_server import RedisServer
from tests.support.world import PLATFORMS, World, within

Message = dict[str, Any]

# Seconds, from and to, between seeing that one is due and moving.
_THINKING = 1.5, 4
_PATIENCE = 60


@dataclass
class Outcome:
    tournament: Tournament = field(default_factory=Tournament)
    # By round: the seconds from Begin or the last result until every player's chat had their board.
    waits: list[float] = field(default_factory=list)
    refused_sends: int = 0
    moves: Counter[By] = field(default_factory=Counter)
    # What everyone sees in the main chat at the end, and the most messages that stood there before.
    main_chat: list[str] = field(default_factory=list)
    most_standing: int = 0
    minutes: float = 0


def _keep_budget_in_virtual_time(world: Any, patch: pytest.MonkeyPatch) -> None:
    """The real one goes by Redis' clock."""
    free_at = 0.0

    async def slot(_leases: Leases, _budget: str, per_second: float) -> float:
        nonlocal free_at
        at = max(free_at, time.monotonic())
        free_at = at + 1 / per_second
        return at - time.monotonic()

    patch.setattr(Leases, "slot", slot)
    world.bot.platform.rate = Settings.model_fields[f"{world.platform}_rate"].default


class Evening:
    def __init__(self, world: Any, chat: Any, players: int, rng: Random) -> None:
        self.world, self.chat, self.fake, self.rng = world, chat, world.fake, rng
        self.on_telegram = world.platform == "telegram"
        self.reader = fake_telegram if self.on_telegram else fake_discord
        self.names, self.id, self.outcome = [f"P{number}" for number in range(players)], "", Outcome()
        # By name: the chat to which they were last called. By table and chat: when the first board came, and the newest.
        self.led_to: dict[str, int] = {}
        self.arrived: dict[tuple[str, int], float] = {}
        self.boards: dict[tuple[str, int], Message] = {}
        self.fake.on_post = lambda *posted: self._note(posted[-1])

    def _payloads(self, message: Message) -> list[Payload]:
        return [read_payload(data) for _label, data in self.reader.buttons(message)]

    def _main_chat(self) -> list[Message]:
        return [message for message in self.chat.messages() if not message.get("_only")]

    def _note(self, message: Message) -> None:
        place = message["chat"]["id"] if self.on_telegram else int(message["channel_id"])
        payloads = self._payloads(message)
        if {payload.command for payload in payloads} >= {"rules", "standings"}:
            for name in self.names:
                id = self.fake.user(name)["id"]
                if id == place or id in message.get("_pings", ()):
                    self.led_to[name] = place
        elif (table := next((each.table for each in payloads if each.table), "")) and not message.get(
            "_only"
        ):
            self.arrived.setdefault((table, place), time.time())
            self.boards[table, place] = message

    async def _type(self, name: str, place: int, line: str) -> None:
        sent = self.fake.type(name, place, line)
        if not self.on_telegram:
            await sent

    async def _push(self, name: str, label: str) -> None:
        await self.chat.push(name, label)
        await asyncio.sleep(self.rng.uniform(0.2, 2))

    async def sign_up(self, terms: str, *, pictures: bool) -> None:
        await self.chat.set_room(self.chat.room, text_only=not pictures)
        for name in self.names if self.on_telegram else ():
            await self._type(
                name, self.fake.user(name)["id"], f"/settings text {'off' if pictures else 'on'}"
            )
            await asyncio.sleep(0.2)
        await self.chat.send("Olga", f"/tournament {terms}")
        await asyncio.sleep(4)
        self.id = self.chat.find("Olga", "Organise…").payload("Organise…").rpartition(":")[2]
        for name in self.names:
            await self._push(name, "Join")

    async def _tournament(self) -> Tournament:
        tournament: Tournament = (await self.world.onlooker.tournaments.get(self.id)).tournament
        return tournament

    async def _move(self, snapshot: Snapshot, seat: int, board: Message) -> None:
        """The simple computer's move: by a button if one makes it, and else typed."""
        name, scene = snapshot.table.seats[seat].name, scene_of(snapshot, "en", seat)
        move = snapshot.engine.simple(scene.view, seat, self.rng)
        for _label, data in self.reader.buttons(board):
            if (payload := read_payload(data)).command == "act":
                reaction = game_of(snapshot.table).press(scene, seat, "", payload.text)
                if isinstance(reaction, Play) and not reaction.ask and list(reaction.moves) == [move]:
                    pressed = self.fake.press(name, board, data)
                    await (pressed[1] if self.on_telegram else (await pressed)["answer"])
                    return
        await self._type(name, self.led_to[name], f"/move {move}")

    def _board(self, table: str, name: str, since: int) -> Message | None:
        board = self.boards.get((table, self.led_to.get(name, 0)))
        return board if board and any(each.decision >= since for each in self._payloads(board)) else None

    async def _play(self, id: str, names: list[str]) -> tuple[float, float]:
        """When the last of its players had the board, and when the game ended."""
        if not await within(_PATIENCE, lambda: all(self._board(id, name, 0) for name in names)):
            raise RuntimeError(f"not all of {names} were led to their table")
        out = max(self.arrived[id, self.led_to[name]] for name in names)
        while not (table := (snapshot := await self.chat.sitting(id)).table).ended:
            await asyncio.sleep(self.rng.uniform(*_THINKING))
            for seat in table.awaited():
                if board := self._board(id, names[seat], table.seats[seat].since):
                    await self._move(snapshot, seat, board)
            await asyncio.sleep(0.05)
            self.outcome.most_standing = max(self.outcome.most_standing, len(self._main_chat()))
        self.outcome.moves.update(entry.by for entry in (await self.chat.store.tables.load_with_log(id))[1])
        return out, table.active_at

    async def play(self) -> Outcome:
        outcome = self.outcome
        began = last_result = time.time()
        await self._push("Olga", "Begin")
        while not (tournament := await self._tournament()).ended:
            if len(tournament.rounds) == len(outcome.waits):
                await asyncio.sleep(0.2)
                continue
            times = await asyncio.gather(
                *(
                    self._play(
                        tournament.table_id(at), [tournament.entrants[each].name for each in match.players]
                    )
                    for at, match in enumerate(tournament.rounds[-1].matches)
                )
            )
            outcome.waits.append(max(out for out, _ in times) - last_result)
            last_result = max(ended for _, ended in times)
        await asyncio.sleep(15)
        outcome.tournament, outcome.minutes = tournament, (last_result - began) / 60
        outcome.main_chat = [self.reader.text_of(message) for message in self._main_chat()]
        outcome.refused_sends = self.fake.floods if self.on_telegram else self.fake.limits.floods
        return outcome


async def run(
    server: Any, platform: str, terms: str, players: int = 20, *, pictures: bool = False
) -> Outcome:
    with pytest.MonkeyPatch.context() as patch:
        async with World.running(server, platform, patch) as world:
            _keep_budget_in_virtual_time(world, patch)
            evening = Evening(world, await world.new_chat(), players, Random(1))
            await evening.sign_up(terms, pictures=pictures)
            return await evening.play()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("terms", nargs="?", default="cube target=1 rounds=3", help="as after /tournament")
    parser.add_argument("--players", type=int, default=20)
    parser.add_argument("--text", action="store_true", help="without pictures, which is quicker")
    given = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("warning"))
    with tempfile.TemporaryDirectory() as folder:
        server = RedisServer(Path(folder))
        try:
            for platform in PLATFORMS:
                night = asyncio.run(
                    run(server, platform, given.terms, given.players, pictures=not given.text)
                )
                print(
                    f"{platform}: {night.moves.total()} moves in {night.minutes:.0f} minutes. All boards were out after "
                    f"{', '.join(f'{wait:.1f}' for wait in night.waits)} s. 429s: {night.refused_sends}"
                )
        finally:
            server.kill()


if __name__ == "__main__":
    main()
