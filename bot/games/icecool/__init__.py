"""ICECOOL in the chat."""

from bot.games.icecool.game import IcecoolGame

__all__ = ["IcecoolGame"]
