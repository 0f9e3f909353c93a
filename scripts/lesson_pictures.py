"""Draws every screen of a game's lesson, for the chat and for the touch table, on one sheet each."""

import textwrap
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer
from PIL import Image

from bot.games import teaching
from bot.games.base import AnyGame, TouchFace
from bot.games.registry import GAMES
from bot.screens.lesson import lesson_face
from bot.table import occasion
from bot.table.model import Seat
from bot.table.spec import TableSpec
from bot.table.transaction import Transaction
from bot.texts import LANGUAGES
from render.canvas import Canvas
from render.theme import BLUE, INK, WHITE

_COLUMNS, _WIDTH, _GAP, _LINE, _LINES, _LETTERS = 5, 360, 12, 19, 9, 50


def opened(game: AnyGame) -> Transaction:
    """The lesson at its first step, with no store."""
    assert game.lesson
    table = TableSpec(game.engine.name, occasion=occasion.Lesson()).empty_table("a" * 12, 1)
    table.seats = [Seat("Annemone", "test:0"), *[Seat("Robo", level="simple")] * (game.lesson.players - 1)]
    teaching.begin(tx := Transaction(table, 1))
    return tx


def _faces(game: AnyGame, language: str, *, on_page: bool) -> Iterator[TouchFace]:
    tx = opened(game)
    while not teaching.over(tx.table):
        yield lesson_face(tx, language, on_page=on_page)
        (teaching.demonstrate if teaching.asks_for_a_move(tx.table) else teaching.go_on)(tx)
    yield lesson_face(tx, language, on_page=on_page)


def _sheet(faces: list[TouchFace]) -> Image.Image:
    pictures = [
        Image.open(BytesIO(face.picture.draw())).convert("RGB").reduce(2) for face in faces if face.picture
    ]
    down = max(picture.height for picture in pictures) + _LINES * _LINE
    sheet = Canvas.blank(_COLUMNS * (_WIDTH + _GAP), -(-len(faces) // _COLUMNS) * down, WHITE)
    for at, (face, picture) in enumerate(zip(faces, pictures, strict=True)):
        left, top = at % _COLUMNS * (_WIDTH + _GAP), at // _COLUMNS * down
        sheet.image.paste(picture, (left, top))
        lines = [(line, INK) for line in textwrap.wrap(face.text, _LETTERS)]
        lines += [(" | ".join(key.label for key in group.buttons), BLUE) for group in face.keys]
        for number, (line, colour) in enumerate(lines, 1):
            sheet.text(line, (left, top + picture.height + number * _LINE - 6), 15, colour, room=_WIDTH)
    return sheet.image


def main(
    game: Annotated[str, typer.Argument(help=", ".join(GAMES))],
    out: Annotated[Path, typer.Option(file_okay=False)],
    language: Annotated[str, typer.Option(help=", ".join(LANGUAGES))] = "en",
) -> None:
    if game not in (taught := [name for name, each in GAMES.items() if each.lesson]):
        raise typer.BadParameter(f"There is no lesson for {game}; choose from {', '.join(taught)}.")
    if language not in LANGUAGES:
        raise typer.BadParameter(f"There is no language {language}; choose from {', '.join(LANGUAGES)}.")
    out.mkdir(parents=True, exist_ok=True)
    for name, on_page in (("chat", False), ("touch", True)):
        _sheet(list(_faces(GAMES[game], language, on_page=on_page))).save(path := out / f"{game}-{name}.png")
        print(path)


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    app()
