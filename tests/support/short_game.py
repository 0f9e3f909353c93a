"""The shortest game that has every kind of step, with pictures that cost nothing to draw."""

from dataclasses import replace

from bot.games.registry import GAMES
from engines.registry import ENGINES
from render.scene import Picture
from tests.example.pig import Pig, PigGame, State


class LoadedPig(Pig):
    """The first player always throws five points, and the second ten."""

    def apply(self, state, seat, move, chance):
        after = super().apply(state, seat, move, chance)
        if move != "roll" or not isinstance(after, State):
            return after
        return State(state.banked, state.target, state.turns, state.stake + 5 * (seat + 1), 5)


class ShortGame(PigGame):
    engine = LoadedPig()

    def board(self, scene, drafts):
        face = super().board(scene, drafts)
        shown = f"{scene.view.banked} + {scene.view.stake}"
        return replace(face, picture=Picture(shown.encode, shown))


def install(monkeypatch):
    monkeypatch.setitem(GAMES, "pig", ShortGame())
    monkeypatch.setitem(ENGINES, "pig", ShortGame.engine)
