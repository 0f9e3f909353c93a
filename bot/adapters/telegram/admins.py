"""Asking Telegram about a group's members. The chat's other requests wait meanwhile, so it is brief and seldom."""

import asyncio

import structlog
from telegram import Bot, ChatMember, ChatMemberAdministrator, ChatMemberOwner

from bot.adapters.telegram.failures import translated_errors
from bot.delivery.platform import Undelivered, Unsure
from bot.host.clock import Clock

_PATIENCE, _REMEMBERED_FOR = 1.5, 5

Admin = ChatMemberAdministrator | ChatMemberOwner

log = structlog.get_logger()


async def count_members(bot: Bot, chat: int) -> int:
    try:
        with translated_errors():
            return int(await asyncio.wait_for(bot.get_chat_member_count(chat), _PATIENCE))
    except (Undelivered, TimeoutError) as failure:
        log.warning("Telegram does not say how many members a group has", cause=str(failure) or "Timed out")
        raise Unsure("no count of members") from None


class Admins:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot, self._clock = bot, clock
        self._known: dict[tuple[int, int], tuple[float, Admin | None]] = {}

    async def include(self, chat: int, user: int) -> bool:
        return await self._find(chat, user) is not None

    async def hide(self, chat: int, user: int) -> bool:
        admin = await self._find(chat, user)
        return admin is not None and admin.is_anonymous

    async def _find(self, chat: int, user: int) -> Admin | None:
        # A private chat has its user's id.
        if chat == user:
            return None
        now = self._clock()
        self._known = {who: each for who, each in self._known.items() if 0 <= now - each[0] < _REMEMBERED_FOR}
        if known := self._known.get((chat, user)):
            return known[1]
        member = await self._ask(chat, user)
        admin = member if isinstance(member, Admin) else None
        self._known[chat, user] = self._clock(), admin
        return admin

    async def _ask(self, chat: int, user: int) -> ChatMember | None:
        # The first question is sure of an answer only if the bot is an admin itself.
        for question in (self._bot.get_chat_member, self._from_list):
            try:
                with translated_errors():
                    return await asyncio.wait_for(question(chat, user), _PATIENCE)
            except (Undelivered, TimeoutError) as failure:
                log.warning("Telegram does not say who is an admin", cause=str(failure) or "Timed out")
        return None

    async def _from_list(self, chat: int, user: int) -> ChatMember | None:
        admins = await self._bot.get_chat_administrators(chat)
        return next((admin for admin in admins if admin.user.id == user), None)
