"""Plays a whole game in the local page or on the touch table, and saves a screenshot of each kind of screen."""

import asyncio
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from PIL import Image
from playwright.async_api import Page

from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.host.settings import Settings
from bot.store.connect import open_store
from bot.texts import LANGUAGES
from render.canvas import Canvas
from render.theme import INK, WHITE
from scripts.browser.chromium import CHROMIUM, chromium
from scripts.browser.local_bot import local_bot
from scripts.browser.phone import WIDTH, open_phone
from scripts.browser.touch import open_table
from scripts.browser.touch_tour import TouchTour
from scripts.browser.tour import NAMES, Tour

_COLUMNS, _ON_A_SHEET, _GAP, _LABEL = 5, 10, 12, 28


def _contact_sheet(shots: list[Path]) -> Image.Image:
    with Image.open(shots[0]) as first:
        across, down = WIDTH + _GAP, first.height // 2 + _LABEL
    sheet = Canvas.blank(_COLUMNS * across - _GAP, -(-len(shots) // _COLUMNS) * down, WHITE)
    for at, shot in enumerate(shots):
        left, top = at % _COLUMNS * across, at // _COLUMNS * down
        sheet.text(shot.stem, (left, top + _LABEL / 2), 16, INK, room=WIDTH)
        with Image.open(shot) as image:
            sheet.image.paste(image.reduce(2), (left, top + _LABEL))
    return sheet.image


async def _shoot(
    game: AnyGame,
    options: list[str],
    people: int,
    computers: int,
    language: str,
    seed: int,
    out: Path,
    *,
    touch: bool,
) -> Tour | TouchTour:
    shots: list[Path] = []

    async def save(page: Page, kind: str) -> None:
        shots.append(out / f"{len(shots) + 1:02}-{kind.replace(' ', '-')}.png")
        await page.screenshot(path=shots[-1], animations="disabled")

    try:
        with TemporaryDirectory() as folder:
            async with open_store(Settings(data_dir=Path(folder))) as store, chromium(scale=2) as browser:
                if touch:
                    async with local_bot(store, language) as bot:
                        chosen = {**game.suggested, **dict(option.partition("=")[::2] for option in options)}
                        await bot.open_lobby(game.engine.name, NAMES[:people], computers, chosen)
                        async with open_table(browser, bot, NAMES[0]) as screen:
                            touch_tour = TouchTour(screen, seed, partial(save, screen.page))
                            await touch_tour.play_out()
                            return touch_tour
                async with open_phone(browser, store, language) as phone:
                    tour = Tour(phone, game, seed, partial(save, phone.page))
                    await tour.sit_down(people, computers, options)
                    await tour.play_out()
                    return tour
    finally:
        for number, first in enumerate(range(0, len(shots), _ON_A_SHEET), 1):
            _contact_sheet(shots[first : first + _ON_A_SHEET]).save(out / f"sheet-{number}.png")


def main(
    game: Annotated[str, typer.Argument(help=", ".join(GAMES))],
    out: Annotated[
        Path, typer.Option(help="Takes the place of an earlier run in this folder.", file_okay=False)
    ],
    players: Annotated[int, typer.Option(min=1, help="People, not counting computers.")] = 2,
    computers: Annotated[int, typer.Option(min=0)] = 0,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game option.")] = None,
    language: Annotated[str, typer.Option(help=", ".join(LANGUAGES))] = "en",
    seed: Annotated[int, typer.Option(help="For the choice of buttons. The dice are new each time.")] = 1,
    touch: Annotated[
        bool,
        typer.Option(
            "--touch", help="One person plays on the touch table at 360×640, the others in the chat."
        ),
    ] = False,
) -> None:
    """Exits with 1 if a screen does not fit."""
    if game not in GAMES:
        raise typer.BadParameter(f"There is no game {game}; choose from {', '.join(GAMES)}.")
    if players + computers not in (seats := GAMES[game].engine.seats):
        raise typer.BadParameter(f"{game} takes {seats[0]} to {seats[-1]} players, computers included.")
    if language not in LANGUAGES:
        raise typer.BadParameter(f"There is no language {language}; choose from {', '.join(LANGUAGES)}.")
    if not CHROMIUM:
        raise typer.BadParameter("Chromium is not on the PATH.")
    out.mkdir(parents=True, exist_ok=True)
    if (out / "sheet-1.png").exists():
        for old in (*out.glob("[0-9][0-9]-*.png"), *out.glob("sheet-[0-9].png")):
            old.unlink()
    tour = asyncio.run(
        _shoot(GAMES[game], option or [], players, computers, language, seed, out, touch=touch)
    )
    print(f"{tour.presses} presses, {len(tour.kinds)} kinds of screen, saved in {out}")
    for kind, faults in tour.misfits.items():
        print(f"Does not fit: {kind}: {'; '.join(faults)}")
    raise typer.Exit(bool(tour.misfits))


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    app()
