"""Games over days in a Telegram group: how long they take, and whose phones they ring.

`python -m benchmarks.slow_games [GAME …] [--games N] [--pictures]`. The bot runs on an injected clock, with a real
Redis and the Telegram adapter against the loopback server. People take what the lobby suggests by its buttons, and
then type the simple computer player's moves whenever they look at their phones and find themselves due.
"""

import argparse
import asyncio
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import mean, median
from typing import Any
from unittest.mock import patch

import structlog

from benchmarks.phones import BEGIN, asleep, looks, zone_of
from benchmarks.rig import scratch_redis, services_at
from bot.chat.payload import read_payload
from bot.host.clock import DAY
from bot.table.model import By
from tests.support.by_buttons import NAMES
from tests.support.fake_telegram import FakeTelegram
from tests.support.platforms import GROUP, TelegramStage
from tests.support.stage import Clock

PLAYERS = {"kniffel": 6, "geht-noch-was": 4, "rungholt": 6, "cube": 3}
# These seats, one in each time zone, choose to be called in the group. The others are called in private.
IN_THE_GROUP = (2, 3)
_SECONDS_A_MOVE, _SECONDS_TO_READ = 2, 7
_GIVEN_UP_AFTER = 40 * DAY


@dataclass
class Outcome:
    estimate: int = 0
    days: float = 0
    rings: int = 0
    rings_for_another: int = 0
    rings_at_night: int = 0
    # Players whom the result neither rang nor found at the table.
    untold: int = 0
    most_standing: int = 0
    visits: int = 0
    own_share: float = 0


class Family:
    """The people of one game, and what their phones do."""

    def __init__(self, stage: Any, players: int, rng: Random) -> None:
        self.stage, self.names, self.rng = stage, NAMES[:players], rng
        self.outcome, self.table = Outcome(), ""
        self.told: set[int] = set()

    def _labels(self) -> list[str]:
        return [label for label, _payload in self.stage.board().buttons]

    async def sit_down(self, game: str, *, pictures: bool) -> None:
        stage, host = self.stage, self.names[0]
        await stage.say(host, f"/play {game} pace=slow")
        await stage.set_room(stage.room, text_only=not pictures)
        for name in self.names[1:]:
            await stage.press(name, "Join")
        for seat, name in enumerate(self.names):
            await stage.press(name, "My time")
            question = stage.visible(name)[-1]
            zone = next(data for _, data in question.buttons if read_payload(data).text == zone_of(seat).key)
            await stage.tap(name, question, zone)
            if not pictures:
                await stage.say(name, "/settings text on", stage.private_id(name))
            if seat in IN_THE_GROUP:
                await stage.say(name, "/settings notices group", stage.private_id(name))
            if "⚙ Fewer visits" in self._labels():
                await stage.press(name, "Fewer visits")
        if any("💡" in label for label in self._labels()):
            await stage.press(host, "💡")
        self.outcome.estimate = int(re.findall(r"about (\d+) day", stage.board().text)[0])
        self.table = stage.table_id()
        stage.fake.on_post = self._count_standing
        await stage.press(host, "Begin")
        stage.fake.fault = self._listen

    def _count_standing(self, _chat: object, _message: object) -> None:
        self.outcome.most_standing = max(self.outcome.most_standing, len(self.stage.messages()))

    def _rung(self, fields: Mapping[str, Any]) -> set[int]:
        """A loud message rings its whole chat, and a silent one those whom it mentions."""
        ids = [self.stage.private_id(name) for name in self.names]
        if not fields.get("disable_notification"):
            return {seat for seat, id in enumerate(ids) if fields["chat_id"] in (id, GROUP)}
        entities = fields.get("entities") or fields.get("caption_entities") or ()
        return {ids.index(entity["user"]["id"]) for entity in entities if "user" in entity}

    async def _listen(self, method: str, fields: Mapping[str, Any]) -> None:
        if not (method.startswith("send") and (rung := self._rung(fields))):
            return
        table, outcome = (await self.stage.sitting(self.table)).table, self.outcome
        outcome.rings += len(rung)
        outcome.rings_at_night += sum(asleep(seat, self.stage.clock()) for seat in rung)
        if table.ended:
            self.told |= rung
        else:
            outcome.rings_for_another += len(rung - set(table.awaited()))

    async def _look(self, seat: int) -> bool:
        """They play while they are due, and watch while the table plays by itself. True once the game is over."""
        stage, name, moved = self.stage, self.names[seat], False
        chat = GROUP if seat in IN_THE_GROUP else stage.private_id(name)
        while not (sitting := await stage.sitting(self.table)).table.ended:
            if seat in sitting.table.awaited():
                move = sitting.engine.simple(sitting.engine.view(sitting.state, seat), seat, self.rng)
                # A send that is under way when the clock jumps would arrive too close to the next one.
                await stage.services.worker.idle()
                stage.clock.now += _SECONDS_A_MOVE
                await stage.fake.until_confirmed(stage.fake.type(name, chat, f"/move {move}"))
                if (await stage.sitting(self.table)).table.decision == sitting.table.decision:
                    await stage.wait(_SECONDS_TO_READ)
                    await stage.press(name, "Yes")
                moved = True
            elif sitting.table.auto_at:
                await stage.wait(max(0, sitting.table.auto_at - stage.clock()))
            else:
                break
        self.outcome.visits += moved
        return bool(sitting.table.ended)

    async def play(self) -> Outcome:
        stage, outcome = self.stage, self.outcome
        for moment, seat in looks(len(self.names), stage.clock(), self.rng):
            assert moment < BEGIN + _GIVEN_UP_AFTER, "the game does not end"
            await stage.wait(max(0, moment - stage.clock()))
            if await self._look(seat):
                break
        outcome.days = (stage.clock() - BEGIN) / DAY
        await stage.wait(DAY)
        outcome.untold = len(set(range(len(self.names))) - self.told - {seat})
        chosen_by = [entry.by for entry in (await stage.store.tables.load_with_log(self.table))[1]]
        decisions = [by for by in chosen_by if by is not By.TABLE]
        outcome.own_share = mean(by in (By.PERSON, By.SAME_PRESS) for by in decisions)
        return outcome


async def play_game(redis_url: str, game: str, players: int, seed: int, *, pictures: bool = False) -> Outcome:
    """Needs an empty Redis."""
    clock, rng = Clock(), Random(seed)
    clock.now = BEGIN
    fake = await FakeTelegram(clock, check=False).start()
    try:
        with patch("bot.table.spec.new_seed", lambda: Random(seed).randbytes(32).hex()):
            async with (
                services_at(redis_url, clock) as services,
                TelegramStage.running(services, fake) as stage,
            ):
                family = Family(stage, players, rng)
                await family.sit_down(game, pictures=pictures)
                return await family.play()
    finally:
        await fake.stop()


def report(game: str, played: Sequence[Outcome]) -> str:
    players, days = PLAYERS[game], [one.days for one in played]
    return (
        f"{game}, {players} players, {len(played)} games\n"
        f"  the lobby said {played[0].estimate} days; median {median(days):.1f} ({min(days):.1f} to {max(days):.1f})\n"
        f"  rings for another's turn {sum(one.rings_for_another for one in played)}, "
        f"in quiet hours {sum(one.rings_at_night for one in played)}, of {sum(one.rings for one in played)}; "
        f"not told the result {sum(one.untold for one in played)}\n"
        f"  most messages standing in the group {max(one.most_standing for one in played)}\n"
        f"  visits a player {mean(one.visits for one in played) / players:.1f}; "
        f"own decisions {mean(one.own_share for one in played):.0%}"
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=PLAYERS, metavar="GAME")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--pictures", action="store_true", help="draw them, which text mode saves")
    given = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("warning"))
    with scratch_redis() as server:
        for game in given.names:
            played = []
            for seed in range(given.games):
                server.client.flushall()
                played.append(await play_game(server.url, game, PLAYERS[game], seed, pictures=given.pictures))
            print(report(game, played), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
