"""Commands and presses from chats."""

from bot.handlers.dispatcher import Dispatcher, Unserved

__all__ = ["Dispatcher", "Unserved"]
