"""Discord, through discord.py."""

from bot.adapters.discord.adapter import Discord, check_token

__all__ = ["Discord", "check_token"]
