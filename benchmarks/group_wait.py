"""How long Rungholt's players in a Telegram group wait for the bot: `python -m benchmarks.group_wait`.

The real adapter talks to the loopback server with Telegram's limits on, on the tests' virtual clock. Nobody has a
private chat open. Each player enters the `strong` player's crosses, dams and ditches key by key, with a person's pauses.
They wait for the bot while the game needs nobody's move, and while it needs theirs and the board does not show that yet.
"""

import argparse
import asyncio
import heapq
from collections.abc import AsyncIterator
from dataclasses import dataclass
from random import Random
from typing import Any
from unittest.mock import patch

from benchmarks.rig import scratch_redis, services_at
from bot.chat.payload import read_payload
from engines.rungholt import Rungholt, rules
from engines.rungholt.dice import TURNABLE
from engines.rungholt.grid import LETTERS
from engines.rungholt.moves import NO_TURN, PASS, Dam, Flood, Turn
from engines.rungholt.state import State
from render.rungholt.names import edge_label
from tests.support.by_buttons import NAMES
from tests.support.platforms import TelegramStage
from tests.support.stage import Clock

# Seconds, from and to: taking in a new board, choosing a place, reading the preview, and finding the next key.
LOOK, CHOOSE, READ, TAP = (2, 6), (1, 4), (1, 2.5), (0.7, 1.3)
_GLANCE = 0.1

Press = tuple[tuple[float, float], str]


def presses_for(state: State, seat: int) -> list[Press]:
    """The labels that enter the strong player's moves up to the next Done, each with the pause before it."""
    presses: list[Press] = []
    while state.rolled and state.is_due(seat):
        move = Rungholt().advise(state, seat, Random(0)).move
        island, (verb, _space, place) = state.islands[seat], str(move).partition(" ")
        labels = []
        if isinstance(move, Flood):
            side = state.water_left(seat)[0]
            labels = [place[side % 2]] if island.front(side).bit_count() > 1 else []
        elif isinstance(move, Dam) and move.edge is not None:
            labels = list(edge_label(island, move.edge))
        elif isinstance(move, Turn):
            labels = ["🎲", LETTERS[TURNABLE.index(move.die)], str(move.face)]
        elif move == NO_TURN:
            labels = ["🎲"]
        elif move != PASS:
            labels = [*place, verb.title()]
        presses += [(TAP if index else CHOOSE, label) for index, label in enumerate(labels)]
        if move == NO_TURN:
            break
        after = rules.answer(state, seat, move)
        assert isinstance(after, State)
        state = after
    return [*presses, (READ, "✓ Done")]


@dataclass
class Player:
    stage: Any
    table: str
    seat: int
    rng: Random
    pace: float
    waited: float = 0
    longest: float = 0
    presses: int = 0
    _spell: float = 0

    def _pause(self, span: tuple[float, float]) -> float:
        self._spell = 0
        return self.rng.uniform(*span) * self.pace

    def _wait_for_bot(self) -> float:
        self.waited += _GLANCE
        self._spell += _GLANCE
        self.longest = max(self.longest, self._spell)
        return _GLANCE

    def _board_shows(self, decision: int) -> bool:
        payloads = (read_payload(data) for _label, data in self.stage.board().buttons)
        return any(payload.command == "act" and payload.decision >= decision for payload in payloads)

    async def _press(self, seen: Any, data: str) -> Any:
        self.presses += 1
        return await self.stage.tap(NAMES[self.seat], seen, data, wait=0)

    async def _answer(self, state: State) -> AsyncIterator[float]:
        for pause, label in presses_for(state, self.seat):
            yield self._pause(pause)
            board = self.stage.board()
            reply = await self._press(board, board.payload(label))
            if reply.confirm:
                yield self._pause(READ)
                reply = await self._press(board, reply.confirm)
            if reply.source.get("show_alert"):
                raise RuntimeError(f"{label} was refused: {reply.text}")

    async def play(self) -> AsyncIterator[float]:
        """Yields the seconds until the player does their next thing."""
        while not (sitting := await self.stage.sitting(self.table)).table.ended:
            awaited = sitting.table.awaited()
            if awaited and self.seat not in awaited:
                self._spell = 0
                yield _GLANCE
            elif not awaited or not self._board_shows(sitting.table.seats[self.seat].since):
                yield self._wait_for_bot()
            else:
                yield self._pause(LOOK)
                async for seconds in self._answer(sitting.state):
                    yield seconds


@dataclass(frozen=True)
class Figures:
    seconds: float
    rounds: int
    players: list[Player]
    refused_sends: int

    @property
    def share(self) -> float:
        """Of the player who waits most."""
        return max(player.waited for player in self.players) / self.seconds

    @property
    def longest(self) -> float:
        return max(player.longest for player in self.players)


async def measure(stage: Any, players: int, seed: int, pace: float = 1, rounds: int = 99) -> Figures:
    with patch("bot.table.spec.new_seed", lambda: f"{seed:064}"):
        table = await stage.start("rungholt", NAMES[:players])
    people = [Player(stage, table, seat, Random(f"{seed} {seat}"), pace) for seat in range(players)]
    lives, began = [person.play() for person in people], stage.clock.now
    queue = [(began, seat) for seat in range(players)]
    while queue and (state := (await stage.sitting(table)).state).round < rounds:
        at, seat = heapq.heappop(queue)
        if at > stage.clock.now:
            await stage.wait(at - stage.clock.now)
        if (seconds := await anext(lives[seat], None)) is not None:
            heapq.heappush(queue, (stage.clock.now + seconds, seat))
    return Figures(stage.clock.now - began, state.round, people, stage.fake.floods)


async def run(url: str, players: int, seed: int, pace: float) -> Figures:
    async with services_at(url, Clock()) as services, TelegramStage.running(services) as stage:
        return await measure(stage, players, seed, pace)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=6, choices=Rungholt.seats)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--pace", type=float, default=1, help="a factor on all of the players' pauses")
    arguments = parser.parse_args()
    with scratch_redis() as server:
        for seed in range(arguments.games):
            server.client.flushall()
            game = asyncio.run(run(server.url, arguments.players, seed, arguments.pace))
            presses = sum(player.presses for player in game.players) / len(game.players) / game.rounds
            print(
                f"{game.rounds} rounds in {game.seconds:.0f} s, {presses:.1f} presses a player and round. "
                f"Waiting for the bot: up to {game.share:.1%} of the time, and {game.longest:.1f} s at once. "
                f"429s: {game.refused_sends}"
            )


if __name__ == "__main__":
    main()
