"""One bot process under load: answers, pictures, throughput, and a Telegram group at its limit."""

import asyncio
import gc
import time
from collections import Counter
from random import Random
from statistics import median
from typing import Any

from benchmarks.crowd import Action, Party, choose
from benchmarks.rig import NO_LIMITS, Rig, cpu_seconds, percentiles, resident_mb, rig, run_part
from benchmarks.seeding import seed, seed_many


class Pictures:
    """Tells when each chat next gets a board with a picture."""

    def __init__(self, setup: Rig) -> None:
        self._waiting: dict[int, asyncio.Future[float]] = {}
        self.kinds = Counter[str]()
        setup.telegram.on_post = lambda chat, message: self._seen(chat.id, message.get("_file"))
        setup.discord.on_post = self._on_discord

    def _on_discord(self, message: dict[str, Any]) -> None:
        if message["_files"] and not message["content"] and not message["_only"]:
            self._seen(int(message["channel_id"]), message["_files"][0]["data"])

    def _seen(self, chat: int, picture: bytes | None) -> None:
        if not picture:
            return
        self.kinds["animations" if picture.startswith(b"GIF") else "still pictures"] += 1
        if (waiting := self._waiting.pop(chat, None)) and not waiting.done():
            waiting.set_result(time.perf_counter())

    def next(self, party: Party) -> asyncio.Future[float]:
        return self._waiting.setdefault(party.id, asyncio.Future())


async def answers(rate: int = 30, seconds: int = 40) -> None:
    """Each move is made at another of 10,000 tables. Between two moves an onlooker's press is refused."""
    async with rig(limits=False) as setup:
        parties, rng, pictures = await seed_many(setup, range(10_000)), Random(1), Pictures(setup)
        setup.confine(await setup.start_ready_bot(**NO_LIMITS))
        plan: list[tuple[Party, Action]] = []
        for party in parties:
            if (
                len(plan) < rate * seconds
                and (action := choose((await party.look())[0], rng, by_button=True)).payload
            ):
                await party.show_board()
                plan.append((party, action))
        await asyncio.sleep(5)
        taken: dict[str, list[float]] = {}

        async def press(party: Party, action: Action, kind: str) -> None:
            started, picture = time.perf_counter(), pictures.next(party) if kind == "move" else None
            taken.setdefault(f"{party.platform}, answer to a {kind}", []).append(
                await party.answer_seconds(action)
            )
            if picture:
                taken.setdefault(f"{party.platform}, press to new picture", []).append(
                    await picture - started
                )

        gc.freeze()
        pictures.kinds.clear()
        async with asyncio.TaskGroup() as tasks:
            begun = time.perf_counter()
            for count, (party, action) in enumerate(plan):
                await asyncio.sleep(begun + count / rate - time.perf_counter())
                tasks.create_task(press(party, action, "move"))
                if count % 3 == 0:
                    await asyncio.sleep(rng.random() / rate)
                    tasks.create_task(press(party, Action("Onlooker", action.payload), "refused press"))
        print(f"{len(plan)} moves drew {dict(pictures.kinds)}")
        for name, values in sorted(taken.items()):
            print(f"{name}: {percentiles(values)}")
        for platform in ("discord", "telegram"):
            move, refused = (
                median(taken[f"{platform}, answer to a {kind}"]) for kind in ("move", "refused press")
            )
            print(f"{platform}, move against refusal: {move / refused:.2f} times")


async def throughput(seconds: int = 30, tables: int = 400, at_once: int = 12) -> None:
    """Tables take turns to make a move and wait for its picture, so that no two moves share one."""
    async with rig(limits=False) as setup:
        pictures, rng, moves = Pictures(setup), Random(1), 0
        queue: asyncio.Queue[Party] = asyncio.Queue()
        for party in await seed_many(setup, range(tables)):
            queue.put_nowait(party)
        setup.confine(bot := await setup.start_ready_bot(**NO_LIMITS))

        async def keep_moving(until: float) -> None:
            nonlocal moves
            while time.perf_counter() < until:
                party = await queue.get()
                snapshot, _log = await party.look()
                if snapshot.table.awaited():
                    picture = pictures.next(party)
                    await party.do(choose(snapshot, rng, by_button=bool(party.boards())))
                    await asyncio.wait([picture], timeout=5)
                    moves += picture.done() and picture.result() < until
                if not snapshot.table.ended:
                    queue.put_nowait(party)

        for length in (10, seconds):
            moves, started, used = 0, time.perf_counter(), cpu_seconds(bot)
            pictures.kinds.clear()
            moving = asyncio.gather(*(keep_moving(started + length) for _ in range(at_once)))
            await asyncio.sleep(length)
            cores = (cpu_seconds(bot) - used) / length
            await moving
        print(
            f"{moves / seconds:.0f} moves a second with a picture each, on {cores:.2f} cores, in {resident_mb(bot):.0f} MB"
        )
        print(f"{moves} moves drew {dict(pictures.kinds)}")


async def telegram_group(seconds: int = 130) -> None:
    """Four players, a press every two seconds, Telegram's limits on."""
    async with rig(limits=True) as setup:
        party, rng = Party(setup, 0, "telegram", 4), Random(1)
        await seed(setup, party, "kniffel", 0.1)
        await setup.start_ready_bot()
        await party.show_board()
        made: dict[int, float] = {}
        behind, answered, begun = list[float](), [], time.perf_counter()

        def note_board(_chat: object, message: dict[str, Any]) -> None:
            shown = max((each.decision for each in party.payloads(message)), default=0)
            behind.extend(
                time.perf_counter() - made.pop(decision) for decision in list(made) if decision < shown
            )

        setup.telegram.on_post = note_board
        for count in range(seconds // 2):
            await asyncio.sleep(begun + 2 * count - time.perf_counter())
            snapshot, _log = await party.look()
            if (action := choose(snapshot, rng, by_button=True)).payload:
                made[snapshot.table.decision] = time.perf_counter()
                answered.append(await party.answer_seconds(action))
        await asyncio.sleep(5)
        print(
            f"{len(answered)} presses, slowest answer {max(answered) * 1000:.0f} ms, {setup.telegram.floods} answers of 429"
        )
        print(f"the board was at most {max(behind):.1f} s behind, and {len(made)} moves were never shown")


if __name__ == "__main__":
    run_part(__doc__, answers=answers, throughput=throughput, group=telegram_group)
