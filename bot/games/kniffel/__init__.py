"""Kniffel in the chat."""

from bot.games.kniffel.game import KniffelGame

__all__ = ["KniffelGame"]
