"""A chat page on loopback."""

from bot.adapters.local.adapter import LocalPage

__all__ = ["LocalPage"]
