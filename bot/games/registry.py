"""Every game that the bot offers, in the order of its menu."""

from bot.games.base import AnyGame
from bot.games.cube import CubeGame
from bot.games.geht_noch_was import GehtNochWasGame
from bot.games.icecool import IcecoolGame
from bot.games.kniffel import KniffelGame
from bot.games.rungholt import RungholtGame

_ALL: tuple[AnyGame, ...] = (KniffelGame(), GehtNochWasGame(), RungholtGame(), CubeGame(), IcecoolGame())
GAMES = {game.engine.name: game for game in _ALL}
