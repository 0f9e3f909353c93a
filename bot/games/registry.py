"""Every game that the bot offers, in the order of its menu."""

from bot.games.base import AnyGame
from bot.games.kniffel import KniffelGame

_ALL: tuple[AnyGame, ...] = (KniffelGame(),)
GAMES = {game.engine.name: game for game in _ALL}
