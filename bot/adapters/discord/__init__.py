"""Discord, through discord.py."""

from bot.adapters.discord.adapter import Discord
from bot.adapters.discord.connection import check_token

__all__ = ["Discord", "check_token"]
