"""A phone with the touch table open, and a finger on it."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

import msgspec
from playwright.async_api import CDPSession, Page

from bot.chat.payload import read_payload
from bot.games.base import TouchFace
from bot.screens.scenes import game_of, scene_of
from render.spots import Point
from scripts.browser.chromium import PATIENCE, Chromium
from scripts.browser.local_bot import LocalBot

SIZE = (360, 640)
_MEASURE = (Path(__file__).parent / "measure_table.js").read_text("utf-8")
_PICTURE_WIDTH = 720
# As in sling.js.
_REST, _FULL = 16, 136


def pulled_to(start: Point, angle: float, power: float) -> Point:
    """Where a finger has to pull the sling for this flick."""
    length, turn = _REST + (_FULL - _REST) * power / 100, math.radians(angle)
    return start[0] - length * math.sin(turn), start[1] + length * math.cos(turn)


class Target(msgspec.Struct):
    # Its own, or that of the group that it is in.
    id: str
    label: str
    action: str
    box: tuple[float, float, float, float]

    @property
    def middle(self) -> Point:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2


class Sight(msgspec.Struct):
    """What is in front on the screen."""

    place: Literal["table", "sheet", "question"]
    frame: tuple[float, float, float, float]
    status: str
    toast: str
    tone: str
    targets: list[Target]
    faults: list[str]

    def offering(self, command: str) -> list[Target]:
        return [target for target in self.targets if read_payload(target.action).command == command]

    def named(self, name: str) -> Target:
        """By its id or label."""
        return {key: target for target in self.targets for key in (target.id, target.label)}[name]

    def on_screen(self, point: Point) -> Point:
        """Where a point of the picture lies, without zoom."""
        left, top, right, _bottom = self.frame
        return left + point[0] * (ratio := (right - left) / _PICTURE_WIDTH), top + point[1] * ratio


class TouchScreen:
    def __init__(self, page: Page, session: CDPSession, bot: LocalBot, name: str) -> None:
        self.page, self.session, self.bot, self.person = page, session, bot, f"local:{name}"
        self._time, self._taps, self.face = time.time(), 0, TouchFace("", None)

    async def look(self) -> Sight:
        """Once the page shows the table as it is stored."""
        snapshot = await self.bot.snapshot()
        table, seat, self.face = snapshot.table, snapshot.table.seat_of(self.person), TouchFace("", None)
        if table.begun:
            game, scene = game_of(table), scene_of(snapshot, self.bot.language, None if table.ended else seat)
            if table.ended:
                self.face = TouchFace("", game.overview(scene))
            else:
                self.face = game.touch(scene, seat, "" if seat is None else table.seats[seat].draft)
        since = table.seats[seat].since if seat is not None and seat in table.awaited() else 0
        wanted = {"twin": self.face.picture.twin if self.face.picture else "", "since": since}
        async with asyncio.timeout(PATIENCE):
            return msgspec.convert(await self.page.evaluate(_MEASURE, wanted), Sight)

    async def touch(self, kind: str, *fingers: Point, after: float = 0.02) -> None:
        """A touch carries its own time, so nothing depends on how busy the machine is."""
        self._time += after
        points = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(fingers)]
        await self.session.send(
            "Input.dispatchTouchEvent",
            {"type": f"touch{kind}", "touchPoints": points, "timestamp": self._time},
        )

    async def drag(self, way: Sequence[Point], after: float = 1) -> Sight:
        """`after` is the seconds since the last touch."""
        self.bot.clock.now += after
        await self.touch("Start", way[0], after=after)
        for point in way[1:]:
            await self.touch("Move", point)
        # A finger that leaves at speed would make the next tap only stop its swing.
        await self.touch("End", after=0.02 if len(way) == 1 else 0.3)
        self._taps += len(way) == 1
        return await self.settled()

    async def settled(self) -> Sight:
        """Once every press has its answer, and the page shows what came of it."""
        async with asyncio.timeout(PATIENCE):
            await self.page.evaluate(_MEASURE, {"twin": "", "since": 0, "taps": self._taps})
        return await self.look()

    async def tap(self, target: Target, after: float = 1) -> Sight:
        return await self.drag([target.middle], after)

    async def pull(self, sight: Sight, start: Point, angle: float, power: float) -> Sight:
        return await self.drag([start, pulled_to(start, angle, power)])

    async def act(self, sight: Sight, action: str) -> Sight:
        """Makes the gesture that sends this action of the game's."""
        targets = {read_payload(target.action).text: target for target in sight.offering("act")}
        if action in targets:
            return await self.tap(targets[action])
        if (sling := self.face.sling) and action.startswith(f"{sling.action} "):
            angle, power, *word = action.removeprefix(sling.action).split()
            label = next(label for label, each in sling.techniques if each == "".join(word))
            if label != sling.techniques[0][0]:
                await self.tap(sight.named(label))
            # Clear of the piece, with room on all sides.
            start = max(
                ((x, y) for x in (150, 210) for y in (200, 300)),
                key=lambda point: math.dist(point, sight.on_screen(sling.centre)),
            )
            return await self.pull(sight, start, int(angle), int(power))
        return await self.tap(targets[action.rsplit(" ", 2)[0]])


@asynccontextmanager
async def open_table(
    browser: Chromium, bot: LocalBot, name: str, size: tuple[int, int] = SIZE
) -> AsyncIterator[TouchScreen]:
    async with browser.tab(bot.language, size) as page:
        await page.add_init_script(
            "window.taps = 0; addEventListener('click', (click) => { taps += click.detail > 0; }, true)"
        )
        await page.goto(await bot.link(name))
        yield TouchScreen(page, await page.context.new_cdp_session(page), bot, name)
