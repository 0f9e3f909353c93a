"""The touch table: a page on which one plays on the picture itself."""

from bot.adapters.web.adapter import TouchTable

__all__ = ["TouchTable"]
