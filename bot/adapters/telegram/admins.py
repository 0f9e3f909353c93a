"""Asking Telegram who is an admin. The chat's other requests wait meanwhile, so it is brief and seldom."""

import asyncio

import structlog
from telegram import Bot, ChatMember

from bot.adapters.telegram.failures import translated_errors
from bot.delivery.platform import Undelivered
from bot.host.clock import Clock

_PATIENCE, _REMEMBERED_FOR = 1.5, 5

log = structlog.get_logger()


class Admins:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot, self._clock = bot, clock
        self._known: dict[tuple[int, int], tuple[float, bool]] = {}

    async def include(self, chat: int, user: int) -> bool:
        now = self._clock()
        self._known = {who: each for who, each in self._known.items() if 0 <= now - each[0] < _REMEMBERED_FOR}
        if known := self._known.get((chat, user)):
            return known[1]
        admin = await self._ask(chat, user)
        self._known[chat, user] = self._clock(), admin
        return admin

    async def _ask(self, chat: int, user: int) -> bool:
        # The first question is sure of an answer only if the bot is an admin itself.
        for question in (self._by_status, self._by_list):
            try:
                with translated_errors():
                    return await asyncio.wait_for(question(chat, user), _PATIENCE)
            except (Undelivered, TimeoutError) as failure:
                log.warning("Telegram does not say who is an admin", cause=str(failure) or "Timed out")
        return False

    async def _by_status(self, chat: int, user: int) -> bool:
        member = await self._bot.get_chat_member(chat, user)
        return member.status in (ChatMember.ADMINISTRATOR, ChatMember.OWNER)

    async def _by_list(self, chat: int, user: int) -> bool:
        return any(admin.user.id == user for admin in await self._bot.get_chat_administrators(chat))
