"""Time and size of each game's pictures, along one game with the most players."""

import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from typing import Any

from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.host.tuning import tune_process
from engines.chance import QuickChance
from render.scene import Happening, Scene

NAMES = ("Ann", "Benedikt", "Cem", "Dana", "Elisabeth", "Fee", "Gustav", "Hana")


def scenes(game: AnyGame, players: int, language: str = "en", seed: int = 1) -> Iterator[Scene[Any, Any]]:
    """The public scene after every move of a game between simple computer players."""
    engine, rng = game.engine, Random(seed)
    chance, options = QuickChance(rng), engine.defaults()
    state, number = engine.setup(players, options, chance), 0
    events: tuple[Happening[Any], ...] = ()
    while due := engine.due(state):
        seat, number = rng.choice(due), number + 1
        move = engine.simple(engine.view(state, seat), seat, rng)
        before, state = state, engine.apply(state, seat, move, chance)
        if (event := engine.event(before, seat, move, state)) is not None:
            events = (*events[-11:], Happening(number, seat, event))
        view, words = engine.view(state, None), game.words(language)
        yield Scene(view, NAMES[:players], words, options, engine.due(state), events, engine.winners(state))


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
