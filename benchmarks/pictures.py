"""Time and size of each game's pictures, along one game with the most players."""

import sys
import time
from statistics import median, quantiles

from bot.games.registry import GAMES
from bot.host.tuning import tune_process
from tests.support.scenes import scenes


def main() -> None:
    tune_process()
    for name in sys.argv[1:] or GAMES:
        game = GAMES[name]
        samples: dict[str, list[tuple[float, int]]] = {}
        for scene in scenes(game, game.engine.seats[-1]):
            faces = {"board": game.board(scene, {}), "panel": game.panel(scene, (*scene.due, 0)[0], "")}
            for kind, face in faces.items():
                if face.picture:
                    started, size = time.thread_time(), len(face.picture.draw())
                    samples.setdefault(kind, []).append((time.thread_time() - started, size))
            if (picture := faces["board"].picture) and picture.animation:
                started, size = time.thread_time(), len(picture.animation.draw()[0])
                samples.setdefault("animation", []).append((time.thread_time() - started, size))
        for kind, taken in samples.items():
            millis = [seconds * 1000 for seconds, _ in taken]
            print(
                f"{name:14} {kind:9} median {median(millis):5.1f} ms, p95 {quantiles(millis, n=20)[-1]:5.1f} ms, "
                f"largest {max(size for _, size in taken) / 1000:3.0f} KB ({len(taken)} pictures)"
            )


if __name__ == "__main__":
    main()
