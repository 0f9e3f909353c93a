"""Redis, the only state."""

from bot.store.parts import AWAY, Store

__all__ = ["AWAY", "Store"]
