"""One user floods a group in which others play: `python -m benchmarks.flood [FLOOD …]`.

The flood is 300 requests at once, and then 25 a second. Meanwhile the group's players throw twice, and a player in
another chat keeps pressing. The platforms' limits and the bot's are on.
"""

import argparse
import asyncio
import gc
import math
import time
from dataclasses import dataclass
from random import Random
from typing import Any

from benchmarks.crowd import Action, Party, choose
from benchmarks.flooder import FLOODS, Flood, Flooder
from benchmarks.rig import Rig, cpu_seconds, rig
from benchmarks.seeding import seed
from bot.table.transaction import Transaction

AT_ONCE, A_SECOND = 300, 25
ANSWER_WITHIN, MOST_SLOTS = 0.5, 2
# Seconds a message. Discord takes several in a row, and those share a slot.
_SLOT = {"telegram": 3, "discord": 1}
# Slots must not pass unused either. Two of them are 6.1 s in a Telegram group, and a Discord channel gets its
# five all at once, every 5 s.
SHOWN_WITHIN = {"telegram": 6.1 + ANSWER_WITHIN, "discord": 5 + ANSWER_WITHIN}
# Longer than a double tap.
_BETWEEN_PRESSES, _BETWEEN_THROWS = 0.6, 1.5
_LEAST_SECONDS, _PATIENCE = 4, 90


@dataclass(frozen=True)
class Figures:
    slowest_answer: float
    slots: int
    slowest_throw: float
    # The processor time that the bot had used when the other chat got its first answer.
    work_first: float

    def kept_on(self, platform: str) -> bool:
        shown = self.slots <= MOST_SLOTS and self.slowest_throw <= SHOWN_WITHIN[platform]
        return shown and self.slowest_answer <= ANSWER_WITHIN


class Trial:
    """The flooded group, and another chat. Both play Kniffel."""

    def __init__(self, setup: Rig, number: int, platform: str) -> None:
        self._rig, self._rng = setup, Random(1)
        self._group, self._other = (
            Party(setup, 2 * number, platform, 2),
            Party(setup, 2 * number + 1, platform, 2),
        )
        self._flooder = Flooder(2 * number, platform, self._group)
        self._messages, self._answers, self._used = 0, list[float](), list[float]()

    async def prepare(self, flood: Flood) -> None:
        for party, progress in ((self._group, 0.6), (self._other, 0)):
            await seed(self._rig, party, "kniffel", progress)
            await party.show_board()
        await self._flooder.prepare(flood)

    def _count_messages(self) -> None:
        """Those that spend the group's budget. Discord's answers to interactions do not."""

        def on_telegram(method: str, fields: dict[str, Any]) -> None:
            self._messages += method.startswith(("send", "edit")) and fields["chat_id"] == self._group.id

        def on_discord(method: str, path: str) -> None:
            self._messages += method != "delete" and f"/channels/{self._group.id}/" in path

        self._rig.telegram.fault, self._rig.discord.fault = on_telegram, on_discord

    async def _keep_pressing(self) -> None:
        while True:
            snapshot, _log = await self._other.look()
            if snapshot.table.awaited():
                action = choose(snapshot, self._rng, by_button=True)
                if action.payload:
                    self._answers.append(await self._other.answer_seconds(action))
                    self._used.append(cpu_seconds(self._rig.bots[0]))
                else:
                    await self._other.do(action)
            await asyncio.sleep(_BETWEEN_PRESSES)

    async def _throw(self) -> tuple[int, float]:
        """The slots up to and with that of the board that shows it, and the seconds."""
        group = self._group
        while not (table := (await group.look())[0].table).awaited():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        tx, seat = Transaction(table, time.time()), table.awaited()[0]
        move = max(tx.engine.legal(tx.state, seat), key=lambda move: tx.draws(tx.attempt(seat, move)[1]))
        started, before = time.perf_counter(), self._messages
        typing = asyncio.create_task(group.do(Action(table.seats[seat].name, line=f"/move {move}")))
        async with asyncio.timeout(_PATIENCE):
            while not any(  # noqa: ASYNC110
                each.decision > table.decision
                for board, _text in group.boards()
                for each in group.payloads(board)
            ):
                await asyncio.sleep(0.02)
        seconds, messages = time.perf_counter() - started, self._messages - before
        await typing
        return min(messages, math.ceil(seconds / _SLOT[group.platform])), seconds

    async def run(self) -> Figures:
        bot = self._rig.bots[0]
        self._count_messages()
        started, used = time.perf_counter(), cpu_seconds(bot)
        await self._flooder.send(AT_ONCE)
        async with asyncio.TaskGroup() as tasks:
            flooding = tasks.create_task(self._flooder.keep_sending(A_SECOND))
            pressing = tasks.create_task(self._keep_pressing())
            # The first waits behind the flood's requests, and the second behind its messages.
            throws = [await self._throw()]
            await asyncio.sleep(_BETWEEN_THROWS)
            throws.append(await self._throw())
            await asyncio.sleep(started + _LEAST_SECONDS - time.perf_counter())
            flooding.cancel()
            await self._flooder.until_served()
            pressing.cancel()
        slots, seconds = zip(*throws, strict=True)
        return Figures(max(self._answers), max(slots), max(seconds), self._used[0] - used)


async def run(names: list[str], platforms: list[str]) -> bool:
    cases = [
        (name, on) for on in platforms for name in names if on == "discord" or not FLOODS[name].completed
    ]
    async with rig(limits=True) as setup:
        bot = await setup.start_ready_bot()
        trials = [Trial(setup, number, platform) for number, (_name, platform) in enumerate(cases)]
        await asyncio.gather(
            *(trial.prepare(FLOODS[name]) for trial, (name, _) in zip(trials, cases, strict=True))
        )
        await asyncio.sleep(5)
        gc.freeze()
        kept = True
        for trial, (name, platform) in zip(trials, cases, strict=True):
            figures = await trial.run()
            kept &= figures.kept_on(platform)
            print(
                f"{platform:8} {name:12} other chat's slowest answer {figures.slowest_answer * 1000:5.0f} ms; "
                f"throw shown in slot {figures.slots} after {figures.slowest_throw:4.1f} s; "
                f"{figures.work_first * 1000:.0f} ms of work before the first answer"
                f"{'' if figures.kept_on(platform) else '; TOO SLOW'}",
                flush=True,
            )
        print(f"429s: {setup.telegram.floods} on Telegram, {setup.discord.limits.floods} on Discord")
        faults = [line[-600:] for line in bot.output.splitlines() if "Traceback" in line]
        print(*faults, sep="\n", end="")
        return kept and not faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FLOOD", default=list(FLOODS), help=", ".join(FLOODS))
    parser.add_argument("--platform", choices=SHOWN_WITHIN)
    given = parser.parse_args()
    if unknown := set(given.names) - set(FLOODS):
        parser.error(f"there is no flood {min(unknown)}; the floods are {', '.join(FLOODS)}")
    raise SystemExit(
        not asyncio.run(run(given.names, [given.platform] if given.platform else list(SHOWN_WITHIN)))
    )


if __name__ == "__main__":
    main()
