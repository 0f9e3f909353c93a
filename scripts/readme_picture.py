"""Draws docs/games.png: each game's board, partway through a seeded game."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.games.registry import GAMES
from render.theme import FELT, WIDTH
from tests.support.scenes import scenes

# The number of players, and how far into the game.
MOMENTS = {
    "kniffel": (3, 0.6),
    "geht-noch-was": (4, 0.62),
    "rungholt": (4, 0.5),
    "cube": (3, 0.2),
    "icecool": (4, 0.12),
}
GAP = 16


def main() -> None:
    boards = []
    for name, (players, progress) in MOMENTS.items():
        played = list(scenes(GAMES[name], players))
        picture = GAMES[name].board(played[int(progress * len(played))], {}).picture
        assert picture
        boards.append(Image.open(BytesIO(picture.draw())).convert("RGB"))
    sheet = Image.new(
        "RGB", ((WIDTH + GAP) * len(boards) - GAP, max(board.height for board in boards)), "white"
    )
    for index, board in enumerate(boards):
        left = index * (WIDTH + GAP)
        sheet.paste(FELT, (left, 0, left + WIDTH, sheet.height))
        sheet.paste(board, (left, 0))
    sheet.reduce(2).quantize(256).save(Path(__file__).parents[1] / "docs" / "games.png", optimize=True)


if __name__ == "__main__":
    main()
