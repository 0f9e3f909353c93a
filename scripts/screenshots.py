"""Plays a whole game in the local page at 360×740, and saves a screenshot of each kind of screen."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from PIL import Image

from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.host.settings import Settings
from bot.store.connect import open_store
from bot.texts import LANGUAGES
from render.canvas import Canvas
from render.theme import INK, WHITE
from scripts.browser.phone import CHROMIUM, HEIGHT, WIDTH, chromium, open_phone
from scripts.browser.tour import Tour

_COLUMNS, _ON_A_SHEET, _GAP, _LABEL = 5, 10, 12, 28


def _contact_sheet(shots: list[Path]) -> Image.Image:
    across, down = WIDTH + _GAP, HEIGHT + _LABEL
    sheet = Canvas.blank(_COLUMNS * across - _GAP, -(-len(shots) // _COLUMNS) * down, WHITE)
    for at, shot in enumerate(shots):
        left, top = at % _COLUMNS * across, at // _COLUMNS * down
        sheet.text(shot.stem, (left, top + _LABEL / 2), 16, INK, room=WIDTH)
        with Image.open(shot) as image:
            sheet.image.paste(image.reduce(2), (left, top + _LABEL))
    return sheet.image


async def _shoot(game: AnyGame, people: int, computers: int, language: str, seed: int, out: Path) -> Tour:
    shots: list[Path] = []
    with TemporaryDirectory() as folder:
        async with (
            open_store(Settings(data_dir=Path(folder))) as store,
            chromium() as browser,
            open_phone(browser, store, language, scale=2) as phone,
        ):

            async def save(kind: str) -> None:
                shots.append(out / f"{len(shots) + 1:02}-{kind.replace(' ', '-')}.png")
                await phone.page.screenshot(path=shots[-1])

            tour = Tour(phone, game, seed, save)
            try:
                await tour.sit_down(people, computers)
                await tour.play_out()
            finally:
                for number, first in enumerate(range(0, len(shots), _ON_A_SHEET), 1):
                    _contact_sheet(shots[first : first + _ON_A_SHEET]).save(out / f"sheet-{number}.png")
    return tour


def main(
    game: Annotated[str, typer.Argument(help=", ".join(GAMES))],
    out: Annotated[
        Path, typer.Option(help="Takes the place of an earlier run in this folder.", file_okay=False)
    ],
    players: Annotated[int, typer.Option(min=1, help="People, not counting computers.")] = 2,
    computers: Annotated[int, typer.Option(min=0)] = 0,
    language: Annotated[str, typer.Option(help=", ".join(LANGUAGES))] = "en",
    seed: Annotated[int, typer.Option(help="For the choice of buttons. The dice are new each time.")] = 1,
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
    tour = asyncio.run(_shoot(GAMES[game], players, computers, language, seed, out))
    print(f"{tour.presses} presses, {len(tour.kinds)} kinds of screen, saved in {out}")
    for kind, faults in tour.misfits.items():
        print(f"Does not fit: {kind}: {'; '.join(faults)}")
    raise typer.Exit(bool(tour.misfits))


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    app()
