"""Rungholt in the chat."""

from bot.games.rungholt.game import RungholtGame

__all__ = ["RungholtGame"]
