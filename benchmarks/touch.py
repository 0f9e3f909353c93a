"""How soon a tap shows on the touch table: under load, on a slow line, and beside a Telegram group's buttons."""

import argparse
import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles
from typing import Any

from benchmarks.crowd import Party, choose
from benchmarks.pages import Page, taps_for
from benchmarks.relay import Relay
from benchmarks.rig import Rig, cpu_seconds, rig
from benchmarks.seeding import positions, seed
from bot.games.registry import GAMES
from bot.host.tuning import tune_process
from bot.table.snapshot import Snapshot
from scripts.browser.chromium import CHROMIUM, chromium
from tests.support.redis_server import free_port

TABLES, PLAYERS, MOVES_A_SECOND = 25, 4, 10
ROUND_TRIP, BITS_A_SECOND = 0.1, 5e6
_BETWEEN_TAPS, _WARM_UP = 0.3, 5
_PAINTED = """() => {
  const canvas = document.getElementById("picture");
  const painted = canvas?.checkVisibility() && canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3];
  return painted && performance.now();
}"""

Move = Callable[[Party, Snapshot], Awaitable[None]]


class Players:
    def __init__(self, setup: Rig, pages: dict[Party, list[Page]]) -> None:
        self._rig, self._pages, self._rng = setup, pages, Random(1)
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.moves = self.taps = 0

    async def keep_moving(self, parties: Sequence[Party], move: Move, seconds: float) -> float:
        """Moves start at random times, each at the table that has rested longest. Returns the moves a second."""
        self.seconds.clear()
        self.moves = self.taps = 0
        resting: asyncio.Queue[Party] = asyncio.Queue()
        for party in parties:
            resting.put_nowait(party)

        async def one_move() -> None:
            while time.perf_counter() < begun + seconds + 1:
                party = await resting.get()
                stored = await self._rig.store.tables.load(party.table)
                if awaited := stored and stored.table.awaited():
                    await move(party, Snapshot(stored.table))
                resting.put_nowait(party)
                if awaited:
                    return
                await asyncio.sleep(0.02)

        count, begun = round(MOVES_A_SECOND * seconds * len(parties) / TABLES), time.perf_counter()
        async with asyncio.TaskGroup() as tasks:
            for start in sorted(self._rng.uniform(0, seconds) for _ in range(count)):
                await asyncio.sleep(begun + start - time.perf_counter())
                tasks.create_task(one_move())
        return self.moves / seconds

    async def _tap(self, page: Page, action: str, others: Sequence[Page]) -> dict[str, Any]:
        tapped = time.perf_counter()
        answer = await page.press(action)
        self.taps += 1
        if answer["tone"] != "done":
            return answer
        await asyncio.sleep(_BETWEEN_TAPS)
        for each in (page, *others):
            # However late it comes, it counts. A page that has caught up without a frame had nothing to show.
            if not _since(each, tapped, own=each is page):
                await each.caught_up()
            self.seconds["own" if each is page else "others"] += _since(each, tapped, own=each is page)[:1]
        return answer

    async def by_touch(self, party: Party, snapshot: Snapshot) -> None:
        seat = self._rng.choice(snapshot.table.awaited())
        page, others = self._pages[party][seat], [each for each in self._pages[party] if each.seat != seat]
        *drafting, last = await asyncio.to_thread(taps_for, snapshot, seat, Random(self._rng.random()))
        for action in drafting:
            await self._tap(page, action, ())
        if question := (answer := await self._tap(page, last, others))["confirm"]:
            answer = await self._tap(page, question["action"], others)
        self.moves += answer["tone"] == "done"

    async def by_button(self, party: Party, snapshot: Snapshot) -> None:
        """Only a move that takes one press is timed, up to the first board that is newer than the press."""
        action, pressed = choose(snapshot, self._rng, by_button=True), time.perf_counter()
        confirmed, decision = await party.do(action), snapshot.table.decision
        while confirmed and not (await party.look())[0].table.ended:
            for _ in range(100):
                if any(each.decision > decision for each in party.payloads(party.boards()[-1][0])):
                    self.seconds["own"].append(time.perf_counter() - pressed)
                    return
                await asyncio.sleep(0.01)


def _since(page: Page, tapped: float, *, own: bool) -> list[float]:
    return [each.at - tapped for each in page.arrivals if each.at > tapped and (each.with_picture or not own)]


async def first_loads(parties: Sequence[Party], line: Relay) -> tuple[list[float], list[int]]:
    """The seconds and the bytes from opening a personal link with an empty cache until the picture is painted."""
    seconds, sizes = [], []
    for party in parties:
        link, before = await party.link_for(party.names[0]), line.down.carried
        async with chromium() as browser, browser.tab("en", (360, 640)) as page:
            await page.goto(link, wait_until="commit")
            seconds.append(await (await page.wait_for_function(_PAINTED)).json_value() / 1000)
            sizes.append(line.down.carried - before)
    return seconds, sizes


class Report:
    def __init__(self) -> None:
        self.missed = False

    def figure(self, name: str, value: float, unit: str, limit: float | None = None, more: str = "") -> None:
        over = limit is not None and value > limit
        self.missed |= over
        verdict = "" if limit is None else f"{'OVER' if over else 'within'} {limit:g} {unit}"
        print(f"{name:<48}{value:>6.0f} {unit}  {verdict:<15} {more}".rstrip(), flush=True)

    def p95(self, name: str, seconds: list[float], limit: float | None = None) -> None:
        p95 = quantiles(seconds, n=20, method="inclusive")[-1]
        more = f"median {median(seconds) * 1000:.0f} ms, n={len(seconds)}"
        self.figure(f"{name}, p95", p95 * 1000, "ms", limit, more)


async def _seat_everyone(setup: Rig) -> list[Party]:
    games, rng = list(GAMES), Random(1)
    # Played out first, or Redis' answers would time out behind it.
    for game in games:
        positions(game, PLAYERS)
    parties = [Party(setup, number, ("discord", "telegram")[number % 2], PLAYERS) for number in range(TABLES)]
    for number, party in enumerate(parties):
        await seed(setup, party, games[number % len(games)], rng.uniform(0.1, 0.5))
    return parties


async def run(seconds: float) -> bool:
    """Whether every figure is within its limit."""
    async with rig(limits=True) as setup, AsyncExitStack() as stack:
        parties, port, report = await _seat_everyone(setup), free_port(), Report()

        async def slow_line() -> Relay:
            return await stack.enter_async_context(Relay([port], ROUND_TRIP, BITS_A_SECOND))

        browsers_line = await slow_line()
        setup.confine(bot := await setup.start_ready_bot(PUBLIC_URL=browsers_line.url, HTTP_PORT=port))
        await asyncio.gather(*(party.show_board() for party in parties))
        pages = {
            party: [Page(party, seat, f"http://127.0.0.1:{port}") for seat in range(PLAYERS)]
            for party in parties
        }
        everyone = [await stack.enter_async_context(page) for each in pages.values() for page in each]
        await asyncio.gather(*(page.caught_up() for page in everyone))
        players = Players(setup, pages)
        tune_process()
        await players.keep_moving(parties, players.by_touch, _WARM_UP)

        used = cpu_seconds(bot)
        rate = await players.keep_moving(parties, players.by_touch, seconds)
        used = cpu_seconds(bot) - used
        print(
            f"{len(everyone)} pages at {TABLES} tables: {rate:.1f} moves a second, by {players.taps / seconds:.1f} taps"
        )
        report.figure("the bot's processor time for a move", 1000 * used / players.moves, "ms")
        report.p95("tap to new picture", players.seconds["own"], 100)
        report.p95("move to the other players' pages", players.seconds["others"], 150)

        for page in everyone:
            page.address = (await slow_line()).url
            await page.hang_up()
        await asyncio.gather(*(page.caught_up() for page in everyone))
        await players.keep_moving(parties, players.by_touch, seconds / 2)
        report.p95("slow line: tap to new picture", players.seconds["own"], 350)

        groups = [party for party in parties if party.platform == "telegram"]
        await players.keep_moving(groups, players.by_button, seconds / 2)
        report.p95("Telegram group: press to new board", players.seconds["own"])

        # Every second table is on Discord, so these are the five games.
        loads, sizes = await first_loads(parties[: 2 * len(GAMES) : 2], browsers_line)
        report.figure(
            "slow line: first load, slowest game",
            1000 * max(loads),
            "ms",
            2000,
            f"median {1000 * median(loads):.0f} ms",
        )
        report.figure("slow line: first load, largest game", max(sizes) / 1000, "KB", 400)
        return not report.missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="of the first part; the next two take half")
    seconds = parser.parse_args().seconds
    if not CHROMIUM:
        raise SystemExit("This benchmark needs Chromium or Chrome on the PATH.")
    raise SystemExit(not asyncio.run(run(seconds)))


if __name__ == "__main__":
    main()
