"""Films docs/playing.gif in Chromium: a turn in the chat and two on the touch table, played on the real bot."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from PIL import Image, ImageDraw
from playwright.async_api import Page

from bot.chat.payload import read_payload
from bot.host.settings import Settings
from bot.store.connect import open_store
from bot.table.snapshot import Snapshot
from engines.chance import QuickChance
from render.canvas import Canvas
from render.lettering import BOLD
from render.spots import Point
from render.theme import INK, PAPER
from scripts.browser.chromium import CHROMIUM, Chromium, chromium
from scripts.browser.local_bot import LocalBot, local_bot
from scripts.browser.phone import Phone
from scripts.browser.touch import open_table, pulled_to

TARGET = Path(__file__).parents[1] / "docs" / "playing.gif"
NAMES = ("Ann", "Ben", "Cem")
SIZE = WIDTH, HEIGHT = 360, 676
_GAP, _RIM, _TITLE = 24, 6, 52
_FINGER, _FINGER_COLOUR = 20, (255, 64, 160)
# In milliseconds.
_LOOK, _TAP, _MOVING = 1100, 450, 60
_TABLES_PAUSE = 6


@dataclass(frozen=True)
class Frame:
    screen: Image.Image
    milliseconds: int


async def _frame(page: Page, milliseconds: int, finger: Point | None = None) -> Frame:
    screen = Image.open(BytesIO(await page.screenshot(animations="disabled"))).convert("RGB")
    if finger:
        centre, pen = (2 * finger[0], 2 * finger[1]), ImageDraw.Draw(screen, "RGBA")
        pen.circle(centre, 2 * _FINGER, (*_FINGER_COLOUR, 70), _FINGER_COLOUR, 7)
    return Frame(screen.reduce(2), milliseconds)


@asynccontextmanager
async def _game(game: str, seed: int, **options: str) -> AsyncIterator[LocalBot]:
    """A game that has begun, with the same luck in every run. Its salt is the id of a request."""
    rng = Random(seed)
    with (
        TemporaryDirectory() as folder,
        patch("bot.table.spec.new_seed", lambda: rng.randbytes(32).hex()),
        patch("bot.adapters.local.adapter.token_hex", lambda size: rng.randbytes(size).hex()),
    ):
        async with open_store(Settings(data_dir=Path(folder))) as store, local_bot(store) as bot:
            await bot.open_lobby(game, NAMES, options=options)
            await bot.chat(NAMES[0], text="/begin")
            yield bot


def _best(snapshot: Snapshot, state: Any, seat: int = 0) -> Any:
    return snapshot.engine.advise(snapshot.engine.view(state, seat), seat, Random(0)).move


async def _play_until(bot: LocalBot, worth_showing: Callable[[Snapshot], object]) -> Snapshot:
    """The strong player moves for everyone, up to such a turn of the first seat."""
    while not (snapshot := await bot.snapshot()).table.ended:
        if not (awaited := snapshot.table.awaited()):
            await bot.wait(_TABLES_PAUSE)
        elif awaited[0] == 0 and worth_showing(snapshot):
            await bot.wait(_TABLES_PAUSE)
            return snapshot
        else:
            await bot.type_move(NAMES[awaited[0]], _best(snapshot, snapshot.state, awaited[0]))
    raise SystemExit(f"This game of {snapshot.table.game} has no turn to show. Give it another seed.")


async def _kniffel(browser: Chromium) -> list[Frame]:
    """Each time, the first button that keeps dice, and in the end the first box."""
    async with _game("kniffel", 1, sheet="classic") as bot, browser.tab("en", SIZE) as page:
        await _play_until(
            bot, lambda snapshot: snapshot.engine.lap(snapshot.state) == 5 and snapshot.state.throws
        )
        await page.goto(bot.address)
        await page.wait_for_selector("#stage button")
        phone, frames = Phone(page, bot), []
        for verb in ("likely", "likely", "score"):
            keys = (await phone.look()).offering("act")
            key = next(key for key in keys if read_payload(key.action).text.startswith(verb))
            box = await page.locator(phone.selector(key)).last.bounding_box()
            assert box
            finger = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            frames += [await _frame(page, _LOOK), await _frame(page, _TAP, finger)]
            await phone.press(key)
        frames.append(await _frame(page, _LOOK))
        await bot.type_move(NAMES[1], "roll")
        await phone.look()
        return [*frames, await _frame(page, _TAP)]


def _ring_closed(snapshot: Snapshot) -> Sequence[Any]:
    """The strong player's answer to the throw, if it is water and dams that secure land."""
    engine, state, moves = snapshot.engine, snapshot.state, []
    while 0 in engine.due(state) and str(move := _best(snapshot, state)).startswith(("flood", "dam")):
        moves.append(move)
        state = engine.apply(state, 0, move, QuickChance(Random(0)))
    gained = engine.scores(state)[0] > engine.scores(snapshot.state)[0]
    return moves if gained and sum(str(move).startswith("dam") for move in moves) > 1 else ()


async def _rungholt(browser: Chromium) -> list[Frame]:
    async with _game("rungholt", 1, map="new") as bot:
        moves = _ring_closed(await _play_until(bot, _ring_closed))
        async with open_table(browser, bot, NAMES[0], SIZE) as screen:
            sight, frames = await screen.look(), [await _frame(screen.page, _TAP)]
            for move in moves:
                spot = next(each for each in sight.targets if each.action.endswith(f":tap {move}"))
                frames.append(await _frame(screen.page, 2 * _TAP, spot.middle))
                sight = await screen.tap(spot)
            return [*frames, await _frame(screen.page, _LOOK)]


def _wins_a_fish(snapshot: Snapshot) -> bool:
    engine, state = snapshot.engine, snapshot.state
    if engine.lap(state) < 1 or engine.listed(move := _best(snapshot, state)):
        return False
    event = engine.event(state, 0, move, engine.apply(state, 0, move, QuickChance(Random(0))))
    return bool(event and event.won and not move.technique)


async def _icecool(browser: Chromium) -> list[Frame]:
    async with _game("icecool", 1) as bot:
        snapshot = await _play_until(bot, _wins_a_fish)
        flick = _best(snapshot, snapshot.state)
        async with open_table(browser, bot, NAMES[0], SIZE) as screen:
            page, sight = screen.page, await screen.look()
            assert screen.face.sling
            start, frames = sight.on_screen(screen.face.sling.centre), [await _frame(page, _TAP)]
            await screen.touch("Start", start, after=1)
            for step in range(1, 7):
                await screen.touch("Move", finger := pulled_to(start, flick.angle, flick.power * step / 6))
                frames.append(await _frame(page, _LOOK if step == 6 else _MOVING, finger))
            # The page's own clock then moves only from one frame to the next.
            await page.emulate_media(reduced_motion="no-preference")
            await page.evaluate("window.now = performance.now(), performance.now = () => now, 0")
            await screen.touch("End", after=0.3)
            await page.wait_for_selector("#table.playing")
            while await page.locator("#table.playing").count():
                frames.append(await _frame(page, _MOVING))
                await page.evaluate(f"now += {_MOVING}, new Promise(requestAnimationFrame)")
            await screen.look()
            return [*frames, await _frame(page, 2 * _LOOK)]


def _side_by_side(screens: dict[str, Image.Image]) -> Image.Image:
    across = WIDTH + 2 * _RIM + _GAP
    sheet = Canvas.blank(len(screens) * across + _GAP, _TITLE + HEIGHT + 2 * _RIM + _GAP, PAPER)
    for at, (title, screen) in enumerate(screens.items()):
        left = _GAP + at * across
        sheet.text(title, (left + _RIM + WIDTH / 2, _TITLE / 2 + 2), 21, INK, BOLD, "centre")
        case = (left, _TITLE, left + WIDTH + 2 * _RIM - 1, _TITLE + HEIGHT + 2 * _RIM - 1)
        ImageDraw.Draw(sheet.image).rounded_rectangle(case, 10, INK)
        sheet.image.paste(screen, (left + _RIM, _TITLE + _RIM))
    return sheet.image


def _save(films: dict[str, list[Frame]]) -> None:
    """One phone moves at a time. With one palette and no dithering, a frame holds only what has changed."""
    shown, sheets = {title: film[0].screen for title, film in films.items()}, []
    for title, film in films.items():
        for frame in film:
            shown[title] = frame.screen
            sheets.append(_side_by_side(shown))
    sample = Image.new("RGB", (sheets[0].width, 2 * sheets[0].height))
    for at, sheet in enumerate((sheets[1], sheets[-1])):
        sample.paste(sheet, (0, at * sheet.height))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (sheet.quantize(palette=palette, dither=Image.Dither.NONE) for sheet in sheets)
    durations = [frame.milliseconds for film in films.values() for frame in film]
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


async def main() -> None:
    if not CHROMIUM:
        raise SystemExit("Chromium is not on the PATH.")
    async with chromium(scale=2) as browser:
        _save(
            {
                "In the chat: Kniffel": await _kniffel(browser),
                "On the touch table: Rungholt": await _rungholt(browser),
                "On the touch table: ICECOOL": await _icecool(browser),
            }
        )
    print(f"{TARGET}: {TARGET.stat().st_size // 1000} KB")


if __name__ == "__main__":
    asyncio.run(main())
