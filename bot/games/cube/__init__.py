"""CUBE in the chat."""

from bot.games.cube.game import CubeGame

__all__ = ["CubeGame"]
