"""What can be done with tables, whichever surface asks for it."""

from bot.services.wiring import Services

__all__ = ["Services"]
