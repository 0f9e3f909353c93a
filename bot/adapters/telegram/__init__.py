"""Telegram, through python-telegram-bot."""

from bot.adapters.telegram.adapter import Telegram, check_token

__all__ = ["Telegram", "check_token"]
