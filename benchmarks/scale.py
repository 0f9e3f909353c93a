"""What grows with the number of tables and moves, and what must not."""

import asyncio
import time
from random import Random
from statistics import median

from benchmarks.crowd import Action, Party, choose
from benchmarks.rig import NO_LIMITS, Rig, resident_mb, rig, run_part
from benchmarks.seeding import positions, seed, seed_many
from bot.games.registry import GAMES
from bot.services import Services
from bot.store.schedule import TIMERS, parts_of
from bot.table import playing
from bot.table.transaction import Transaction


async def _used(setup: Rig) -> int:
    return int((await setup.store.redis.info("memory"))["used_memory"])


async def storage(tables: int = 300) -> None:
    """Redis' memory for a table at half time, and the time to make a move early and late in a game."""
    async with rig(limits=False) as setup:
        await setup.store.redis.config_set("appendonly", "no")
        services = Services(setup.store)
        await services.worker.stop(0)
        for number, game in enumerate(GAMES):
            figures = []
            for players in (2, 4):
                before = await _used(setup)
                for count in range(tables):
                    await seed(
                        setup,
                        Party(setup, (2 * number + players // 4) * tables + count, "telegram", players),
                        game,
                        0.5,
                    )
                figures.append(
                    f"{(await _used(setup) - before) / tables / 1000:.1f} KB with {players} players"
                )
            for progress in (0.1, 0.9):
                times = [
                    await _move_seconds(setup, services, game, progress + count / 1000) for count in range(60)
                ]
                points = positions(game, 4)
                figures.append(
                    f"{median(times) * 1000:.2f} ms at move {len(points[int(progress * len(points))][1])}"
                )
            print(f"{game}: {', '.join(figures)}")


async def _move_seconds(setup: Rig, services: Services, game: str, progress: float) -> float:
    tx = await seed(setup, Party(setup, 0, "telegram", 4), game, progress)
    seat = tx.table.awaited()[0]
    move = tx.engine.simple(tx.engine.view(tx.state, seat), seat, Random(1))

    def step(loaded: Transaction) -> None:
        playing.play(loaded, seat, [move])

    started = time.perf_counter()
    await services.tables.change(tx.table.id, step)
    return time.perf_counter() - started


async def _keep_playing(parties: list[Party], rng: Random, moves: int) -> None:
    """Several typed moves at a table in a row. A table whose game ends starts another."""
    left = moves

    async def play(own: list[Party]) -> None:
        nonlocal left
        while left > 0:
            party = rng.choice(own)
            party.messages()
            for _ in range(12):
                snapshot, _log = await party.look()
                if snapshot.table.ended:
                    await party.sit_down(snapshot.table.game)
                if not snapshot.table.awaited():
                    break
                action = choose(snapshot, rng, by_button=False)
                if left % 100 == 0:
                    # Hints load what the strong computer players need, which belongs in the figure.
                    await party.do(Action(action.name, line="/hint"))
                await party.do(action)
                left -= 1
            if party.platform == "discord":
                kept = party.rig.discord.messages[party.id]
                party.rig.discord.messages[party.id] = {
                    id: each for id, each in kept.items() if not each["_only"]
                }

    await asyncio.gather(*(play(parties[first::8]) for first in range(8)))


async def tables() -> None:
    """Finding what is due, the start, and the process's memory, with ever more waiting tables."""
    async with rig(limits=False) as setup:
        # Nothing was due yet then, so every search has the same answer.
        begun = time.time()
        active, count = await seed_many(setup, range(100)), 100
        for total in (100, 10_000, 100_000):
            if total > count:
                await seed_many(setup, range(count, total))
            count, polls = total, []
            for _ in range(200):
                started = time.perf_counter()
                await setup.store.schedule.earliest(parts_of([TIMERS]), begun, 20)
                polls.append(time.perf_counter() - started)
            setup.discord.connected.clear()
            started, bot = time.perf_counter(), await setup.start_bot(**NO_LIMITS)
            await active[0].do(Action("Onlooker", line="/help"))
            on_telegram = time.perf_counter() - started
            await setup.discord.connected.wait()
            await active[1].do(Action("Onlooker", line="/help"))
            on_discord = time.perf_counter() - started
            await _keep_playing(active, Random(total), 1500)
            print(
                f"{total} tables: finding those due {median(polls) * 1000:.2f} ms; first answer after {on_telegram:.1f} s "
                f"on Telegram and {on_discord:.1f} s on Discord; {resident_mb(bot):.0f} MB after 1,500 moves"
            )
            await bot.stop()


async def endurance() -> None:
    """The process's memory along 250,000 moves, read every second."""
    async with rig(limits=False) as setup:
        parties, rng = await seed_many(setup, range(200)), Random(1)
        bot = await setup.start_ready_bot(**NO_LIMITS)
        for moves in range(10_000, 250_001, 10_000):
            playing_on, sizes = asyncio.create_task(_keep_playing(parties, rng, 10_000)), []
            while not (await asyncio.wait([playing_on], timeout=1))[0]:
                sizes.append(resident_mb(bot))
            await playing_on
            print(
                f"{moves} moves: median {median(sizes):.1f} MB, peak so far {resident_mb(bot, peak=True):.1f} MB",
                flush=True,
            )


if __name__ == "__main__":
    run_part(__doc__, storage=storage, tables=tables, endurance=endurance)
