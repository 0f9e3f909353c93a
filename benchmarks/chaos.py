"""Games go on while bots and Redis are killed and the platforms misbehave. Then everything is checked.

`--cluster` does the same on three Redis nodes, and plays every game to its end.
"""

import argparse
import asyncio
import signal
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import Any

from msgspec.structs import replace

from benchmarks.club import Club, Seated, TournamentFault
from benchmarks.crowd import REPEATS, Party, choose
from benchmarks.pages import Page, PageFault, taps_for
from benchmarks.relay import Relay
from benchmarks.rig import Rig, rig
from bot.games.registry import GAMES
from bot.screens.board import board
from bot.screens.result import result
from bot.screens.table_row import Setting
from bot.services.newcomers import newcomers
from bot.services.ratings import personal_bests
from bot.store import AWAY
from bot.table.export import record_of
from bot.table.model import By, Logged
from bot.table.snapshot import Snapshot
from engines.replay import Replay
from tests.support import fake_discord, fake_telegram
from tests.support.by_buttons import SHORT
from tests.support.redis_server import free_port

# What a bot says once it serves both platforms.
_UP = "On Telegram", "On Discord"
_PATIENCE = 120
_TOURNAMENTS = [f"{SHORT.get(game, game)} size={2 + at % 2} rounds=2" for at, game in enumerate(GAMES)]


@dataclass(frozen=True)
class Plan:
    tables: int = 200
    # Chats that hold one tournament after another, and the players of each.
    clubs: int = 6
    entrants: int = 7
    # Seconds, on average, after which stand-ins finish a round.
    round_time: float = 45
    kills: int = 100
    # Seconds, on average. A kill also waits until the last one's victim is up again.
    between_kills: float = 4
    between_moves: float = 8
    # The share of sends and edits that fail.
    faults: float = 0.03
    # The share of taps on a page whose connection is cut before the answer.
    cuts: float = 0.1
    nodes: int = 1
    finish: bool = False
    seed: int = 1


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)


def _own(log: list[Logged]) -> list[Logged]:
    return [entry for entry in log if entry.by is By.PERSON]


class Chaos:
    def __init__(self, setup: Rig, plan: Plan, address: str) -> None:
        self._rig, self._plan, self._rng = setup, plan, Random(plan.seed)
        self._address, self._calm = address, False
        self.outcome = Outcome()

    def _fault(self, too_many: Any, broken: Any) -> Any:
        if self._calm or self._rng.random() >= self._plan.faults:
            return None
        kind = self._rng.choice(["429", "5xx", "lost answer"])
        self.outcome.counts[f"faults: {kind}"] += 1
        return {"429": too_many, "5xx": broken, "lost answer": "lost"}[kind]

    def spoil_platforms(self) -> None:
        discord, telegram = self._rig.discord, self._rig.telegram
        wait, broken = (
            fake_telegram.ApiError(429, "Too Many Requests", retry_after=2),
            fake_telegram.ApiError(502, "Bad Gateway"),
        )
        telegram.fault = lambda method, _: (
            self._fault(wait, broken) if method.startswith(("send", "edit")) else None
        )
        slow, down = fake_discord.ApiError(429, retry_after=1.0), fake_discord.ApiError(503)
        discord.fault = lambda _, path: self._fault(slow, down) if "/channels/" in path else None

    async def kill_at_random(self) -> None:
        for kill in range(self._plan.kills):
            pause = self._plan.between_kills * self._rng.uniform(0.5, 1.5)
            await asyncio.gather(asyncio.sleep(pause), self._until_all_are_up())
            if kill % 3 == 1:
                server = self._rng.choice(self._rig.servers)
                server.kill()
                await asyncio.sleep(self._rng.uniform(0, 0.5))
                await asyncio.to_thread(server.start)
                self.outcome.counts["kills of Redis"] += 1
            else:
                bot = self._rng.choice(self._rig.bots)
                await bot.stop(signal.SIGKILL)
                self.outcome.counts["kills of a bot"] += 1
        await asyncio.gather(asyncio.sleep(self._plan.between_kills), self._until_all_are_up())
        self._calm = True

    async def _until_all_are_up(self) -> None:
        """Otherwise a slow machine would have no bot at work between two kills."""
        async with asyncio.timeout(_PATIENCE):
            while True:
                await self._restart_bots()
                if all(line in bot.output for bot in self._rig.bots for line in _UP):
                    return
                await asyncio.sleep(0.1)

    async def _restart_bots(self) -> None:
        """Also one that gave up at its start because Redis was away, as a process manager would."""
        for bot in self._rig.bots:
            if bot.process.returncode is not None:
                self.note_tracebacks(bot)
                await bot.start()

    def note_tracebacks(self, bot: Any) -> None:
        self.outcome.faults += [
            f"traceback: {line[-600:]}" for line in bot.output.splitlines() if "Traceback" in line
        ]

    def _delete_board(self, party: Party, rng: Random) -> bool:
        if self._calm or rng.random() >= self._plan.faults or not (boards := party.boards()):
            return False
        if party.platform == "telegram":
            del self._rig.telegram.chat(party.id).messages[boards[-1][0]["message_id"]]
        else:
            del self._rig.discord.messages[party.id][boards[-1][0]["id"]]
        self.outcome.counts["faults: deleted board"] += 1
        return True

    async def _tap(self, page: Page, taps: list[str], rng: Random, *, twice: bool) -> bool:
        """Whether the bot confirmed the move. `twice` makes the last tap a double one."""

        async def press(action: str) -> dict[str, Any]:
            return await page.press(action, cut=not self._calm and rng.random() < self._plan.cuts)

        for action in taps[:-1]:
            if (await press(action))["tone"] != "done":
                return False
        answers = await asyncio.gather(*(press(taps[-1]) for _ in range(1 + twice)))
        if question := answers[0]["confirm"]:
            answers = [await press(question["action"])]
        return any(each["tone"] == "done" and not each["text"].startswith(REPEATS) for each in answers)

    async def _move(
        self, party: Party, snapshot: Snapshot, pages: dict[int, Page], rng: Random
    ) -> tuple[object, bool]:
        """What was done, and whether the bot confirmed it."""
        seat, twice = rng.choice(snapshot.table.awaited()), rng.random() < 0.15
        if page := pages.get(seat):
            await page.caught_up()
            taps = await asyncio.to_thread(taps_for, snapshot, seat, rng)
            confirmed = await self._tap(page, taps, rng, twice=twice)
            self.outcome.counts["moves confirmed on a page"] += confirmed
            return taps, confirmed
        action = choose(snapshot, rng, by_button=bool(party.boards()) and rng.random() < 0.6, seat=seat)
        return action, await party.do(action, twice=twice)

    async def play(self, party: Party, game: str, on_pages: int, rng: Random) -> None:
        """So many of the players are on the touch table, and the others in the chat."""
        await asyncio.sleep(rng.uniform(0, self._plan.between_moves))
        await party.sit_down(SHORT.get(game, game))
        party.names = [seat.name for seat in (await party.look())[0].table.seats]
        async with AsyncExitStack() as stack:
            pages = {
                seat: await stack.enter_async_context(Page(party, seat, self._address, self.outcome.counts))
                for seat in range(on_pages)
            }
            try:
                await self._check(party, await self._play(party, pages, rng))
                for page in pages.values():
                    await page.check_picture()
                    self.outcome.counts["pages checked"] += 1
            except PageFault as fault:
                self.outcome.faults.append(f"{party.table}, {game}: {fault}")

    async def _play_match(self, table: Seated, rng: Random) -> None:
        await self._check_log(table, await self._play(table, {}, rng))
        self.outcome.counts["tournaments: tables checked"] += 1

    async def _play_round(self, club: Club, number: int, tables: list[Seated], rng: Random) -> None:
        for table in tables:
            await club.until_led_to(table)
        games = [asyncio.create_task(self._play_match(table, rng)) for table in tables]
        await asyncio.wait(games, timeout=self._plan.round_time * rng.uniform(0.5, 1.5))
        await club.call_time(number)
        if (await asyncio.wait(games, timeout=_PATIENCE))[1]:
            for game in games:
                game.cancel()
            raise TournamentFault(f"stand-ins do not finish round {number}")
        await asyncio.gather(*games)

    async def hold_tournaments(self, club: Club, terms: list[str], rng: Random) -> None:
        """One after another while the kills last. The club has signed up for the first."""
        try:
            for following in cycle([*terms[1:], terms[0]]):
                await club.begin()
                number = 1
                while tables := await club.round(number):
                    await self._play_round(club, number, tables, rng)
                    self.outcome.counts["tournaments: rounds"] += 1
                    number += 1
                await club.check()
                self.outcome.counts["tournaments checked"] += 1
                if self._calm:
                    return
                await club.sign_up(following)
        except TournamentFault as fault:
            self.outcome.faults.append(f"tournament in {club.chat.room}: {fault}")

    async def _play(self, party: Party, pages: dict[int, Page], rng: Random) -> list[Logged]:
        """One action at a time, so that the log shows whether each has counted."""
        counts, made = self.outcome.counts, list[Logged]()
        # The bot learns of a deleted board only at the next move, so one more move always follows.
        deleted, in_tournament = False, isinstance(party, Seated)
        while not (snapshot := (await party.look())[0]).table.ended and (
            self._plan.finish
            or in_tournament
            or deleted
            or not self._calm
            or (pages and not counts["moves confirmed on a page"])
        ):
            if snapshot.table.awaited():
                deleted |= self._delete_board(party, rng)
                action, confirmed = await self._move(party, snapshot, pages, rng)
                own = _own((await party.look())[1])
                if own[: len(made)] != made or not confirmed <= len(own) - len(made) <= 1:
                    self.outcome.faults.append(
                        f"{party.table}: {action}, confirmed {confirmed}, made {own[len(made) :]}"
                    )
                counts["moves confirmed"] += confirmed
                if len(own) > len(made):
                    counts["moves made"] += 1
                    deleted = False
                made = own
            # Brisk, so that everyone has moved, and keeps their place, before the round's time is called.
            pause = min(self._plan.between_moves, 1) if in_tournament else self._plan.between_moves
            await asyncio.sleep(pause * rng.uniform(0.5, 1.5))
        return made

    async def _text_of_board(self, party: Party, snapshot: Snapshot) -> str:
        store, table = self._rig.store, snapshot.table
        while True:
            with suppress(*AWAY):
                if table.ended:
                    return result(snapshot, "en", await personal_bests(store, table)).text
                new = await newcomers(store, snapshot) if GAMES[table.game].lesson else ()
                return board(
                    snapshot, "en", Setting(touch=True, rationed=party.chat.rationed, newcomers=new)
                ).text
            await asyncio.sleep(0.2)

    async def _check(self, party: Party, made: list[Logged]) -> None:
        counts, give_up, pause = self.outcome.counts, time.monotonic() + _PATIENCE, 0.2
        while True:
            snapshot, _log = await party.look()
            newest = await self._text_of_board(party, snapshot)
            if any(newest in text for _, text in party.boards()):
                break
            if time.monotonic() > give_up:
                shown = [text for _, text in party.boards()]
                self.outcome.faults.append(f"{party.table}: {party.chat.room} shows {shown}, not {newest!r}")
                break
            await asyncio.sleep(pause := min(1.5 * pause, 2))
        await self._check_log(party, made)
        counts["tables checked"] += 1
        counts["games finished"] += snapshot.table.status == "finished"
        counts["spare copies of a board"] += max(0, len(party.boards()) - 1)

    async def _check_log(self, party: Party, made: list[Logged]) -> None:
        snapshot, log = await party.look()
        if _own(log) != made:
            self.outcome.faults.append(f"{party.table}: the log has changed after the last action")
        record = replace(
            record_of(snapshot, log, snapshot.table.active_at),
            decks={deck: list(cards) for deck, cards in snapshot.table.decks.items()},
        )
        if Replay(record).run().state != snapshot.state:
            self.outcome.faults.append(f"{party.table}: the log does not replay to the snapshot")


async def run(plan: Plan) -> Outcome:
    async with rig(limits=True, nodes=plan.nodes) as setup, Relay(ports := list[int]()) as balancer:
        clubs = {}
        for number in range(plan.clubs):
            club = Club(setup, plan.tables + number, ("telegram", "discord")[number % 2], plan.entrants)
            first = number // 2 % len(_TOURNAMENTS)
            clubs[club] = [*_TOURNAMENTS[first:], *_TOURNAMENTS[:first]]
        for _ in range(2):
            ports.append(free_port())
            await setup.start_ready_bot(PUBLIC_URL=balancer.url, HTTP_PORT=ports[-1])
        chaos, games, rng = Chaos(setup, plan, balancer.url), list(GAMES), Random(plan.seed)
        # So that a short run's kills fall on rounds, too.
        await asyncio.gather(*(club.sign_up(terms[0]) for club, terms in clubs.items()))
        chaos.spoil_platforms()
        async with asyncio.TaskGroup() as tasks:
            for number in range(plan.tables):
                party = Party(
                    setup,
                    number,
                    ("telegram", "discord")[number % 2],
                    2 if plan.finish else rng.randint(2, 4),
                )
                # Two tables in three have pages.
                on_pages = (1, len(party.names), 0)[number % 3]
                tasks.create_task(
                    chaos.play(party, games[number % len(games)], on_pages, Random(rng.random()))
                )
            for club, terms in clubs.items():
                tasks.create_task(chaos.hold_tournaments(club, terms, Random(rng.random())))
            tasks.create_task(chaos.kill_at_random())
        for bot in setup.bots:
            chaos.note_tracebacks(bot)
        chaos.outcome.faults += setup.telegram.violations + setup.discord.violations
        chaos.outcome.counts["429s that the bots caused on Telegram"] = setup.telegram.floods
        chaos.outcome.counts["429s that the bots caused on Discord"] = setup.discord.limits.floods
        return chaos.outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cluster", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    cluster = Plan(
        tables=20, clubs=4, round_time=10, kills=6, between_moves=0.3, nodes=3, finish=True, seed=given.seed
    )
    outcome = asyncio.run(run(cluster if given.cluster else Plan(seed=given.seed)))
    print(*(f"{name}: {count}" for name, count in sorted(outcome.counts.items())), sep="\n")
    print(
        *outcome.faults
        or [
            "no move, result or round lost or doubled, every log replays, every chat and page shows the newest state"
        ],
        sep="\n",
    )
    raise SystemExit(bool(outcome.faults))


if __name__ == "__main__":
    main()
