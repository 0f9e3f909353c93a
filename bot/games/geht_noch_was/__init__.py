"""Geht noch was? in the chat."""

from bot.games.geht_noch_was.game import GehtNochWasGame

__all__ = ["GehtNochWasGame"]
