"""Finds each game's palette from a sample of its pictures. Run it after a change to a game's colours."""

from io import BytesIO

from PIL import Image

from bot.games.registry import GAMES
from render.png import COLOURS, PALETTES
from tests.support.scenes import scenes


def main() -> None:
    for name, game in GAMES.items():
        # Without the old one, each picture is drawn with a palette of its own.
        (path := PALETTES / f"{name}.png").unlink(missing_ok=True)
        pixels = bytearray()
        for players in {game.engine.seats[0], 2, 4, game.engine.seats[-1]}:
            played = list(scenes(game, players))
            for scene in played[::-1][:: max(1, len(played) // 25)]:
                for face in (game.board(scene, {}), game.panel(scene, (*scene.due, 0)[0], "")):
                    if face.picture:
                        picture = Image.open(BytesIO(face.picture.draw())).convert("RGB")
                        pixels += picture.resize(
                            (240, picture.height // 3), Image.Resampling.NEAREST
                        ).tobytes()
        sample = Image.frombytes("RGB", (240, len(pixels) // 720), bytes(pixels))
        sample.quantize(COLOURS, Image.Quantize.FASTOCTREE).crop((0, 0, 1, 1)).save(path)
        print(f"stored {path.name}")


if __name__ == "__main__":
    main()
