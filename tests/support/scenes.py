"""A game as the scenes that its pictures are drawn from."""

from random import Random

from engines.chance import QuickChance
from render.scene import Happening, Scene

NAMES = ("Ann", "Benedikt", "Cem", "Dana", "Elisabeth", "Fee", "Gustav", "Hana")


def scenes(game, players, language="en", seed=1):
    """The public scene after every move of a game between simple computer players."""
    engine, rng = game.engine, Random(seed)
    chance, options = QuickChance(rng), engine.defaults()
    state, number = engine.setup(players, options, chance), 0
    events = ()
    while due := engine.due(state):
        seat, number = rng.choice(due), number + 1
        move = engine.simple(engine.view(state, seat), seat, rng)
        before, state = state, engine.apply(state, seat, move, chance)
        if (event := engine.event(before, seat, move, state)) is not None:
            events = (*events[-11:], Happening(number, seat, event))
        view, words = engine.view(state, None), game.words(language)
        yield Scene(view, NAMES[:players], words, options, engine.due(state), events, engine.winners(state))
