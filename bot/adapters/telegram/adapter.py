"""Telegram as a platform: logging in, sending, editing, and the command menu."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import structlog
import telegram
from aiohttp import web
from telegram import (
    Bot,
    BotCommandScopeAllChatAdministrators,
    InputMediaAnimation,
    InputMediaPhoto,
    LinkPreviewOptions,
    ReplyParameters,
)

from bot.adapters.telegram.admins import count_members
from bot.adapters.telegram.clock import TelegramClock
from bot.adapters.telegram.contact import WRONG_TOKEN, Contact, advice
from bot.adapters.telegram.failures import TokenRefused, Unchanged, translated_errors
from bot.adapters.telegram.inbound import Inbound
from bot.adapters.telegram.launch import launched_by
from bot.adapters.telegram.outbound import body, keyboard
from bot.adapters.telegram.polling import Poller
from bot.adapters.telegram.transport import Transport
from bot.adapters.telegram.webhook import Webhook
from bot.chat import Chat, Message, Sender
from bot.delivery.platform import Blocked, MessageGone, Platform, Rejected, Undelivered, number_in
from bot.handlers import Dispatcher
from bot.handlers.registry import MENU
from bot.host.clock import HOUR
from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.host.tasks import background
from bot.texts import LANGUAGES, SOURCE, words

# Opts in to the library's coming type for `retry_after`, which it warns about otherwise.
os.environ.setdefault("PTB_TIMEDELTA", "1")

# A send that is given up on may arrive all the same, and would then stand there twice.
_SEND_WITHIN = 40
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)

log = structlog.get_logger()


def _make_bot(settings: Settings, clock: TelegramClock) -> Bot:
    token = settings.telegram_token.get_secret_value() if settings.telegram_token else ""
    if not re.fullmatch(r"[0-9]+:[\w-]+", token, re.ASCII):
        raise HostError(WRONG_TOKEN)
    server = (settings.telegram_api_url or "https://api.telegram.org").removesuffix("/bot")
    transport = Transport(clock)
    return Bot(token, f"{server}/bot", f"{server}/file/bot", request=transport, get_updates_request=transport)


async def _log_in(bot: Bot) -> None:
    """`Bot.initialize` would settle for any first answer, and put the token into its error."""
    await bot.request.initialize()
    me = await bot.get_me()
    if not bot.token.startswith(f"{me.id}:") or not isinstance(me.username, str):
        raise ValueError("getMe does not name this bot")


async def check_token(settings: Settings) -> str:
    bot = _make_bot(settings, TelegramClock())
    try:
        with translated_errors():
            await _log_in(bot)
    except Undelivered as failure:
        raise HostError(WRONG_TOKEN if isinstance(failure, TokenRefused) else advice(failure)) from None
    finally:
        await bot.request.shutdown()
    if bot.can_join_groups is False:
        raise HostError("The Telegram bot may not join groups: allow it with /setjoingroups at @BotFather.")
    return f"Telegram accepts the token, for @{bot.username}."


class Telegram(Platform):
    name = "telegram"
    deletes_within = 47 * HOUR

    def __init__(self, dispatcher: Dispatcher, settings: Settings, announce: Callable[[str], None]) -> None:
        self._dispatcher = dispatcher
        # Telegram's own servers refuse a whole message for a Mini App without HTTPS.
        if settings.table_address.startswith("https:") or settings.telegram_api_url:
            self.table_address = settings.table_address
        self._services, self._announce, self.rate = dispatcher.services, announce, settings.telegram_rate
        self._their_clock, self._contact = TelegramClock(), Contact(self._services)
        self._bot = _make_bot(settings, self._their_clock)
        self.inbound = Inbound(self._bot, dispatcher, self, self._their_clock)
        self.poller = Poller(self._bot, self.inbound, self._contact, self._services)
        self._webhook = (
            Webhook(self._bot, self.inbound, self._contact, self._their_clock, settings)
            if settings.telegram_webhook_url
            else None
        )

    def spacing(self, chat: Chat) -> float:
        # A group takes 20 messages a minute, and any chat one a second.
        return 1.05 if chat.private else 3.05

    def app_address(self, table: str) -> str:
        return self.table_address and f"{self.table_address}?table={table}"

    def launched_by(self, launch_data: str) -> Sender | None:
        return launched_by(launch_data, self._bot.token, self._dispatcher.services.clock())

    def start_link(self, start: str) -> str:
        return f"https://t.me/{self._bot.username}?start={start}"

    def link(self, chat: Chat, handle: str) -> str:
        # Only a supergroup's messages have addresses.
        if not chat.id.startswith("-100") or not handle:
            return ""
        return "/".join(filter(None, ("https://t.me/c", chat.id[4:], chat.topic, handle)))

    async def _handle_of(self, sending: Awaitable[telegram.Message]) -> str:
        with translated_errors():
            sent = await sending
            self._their_clock.sent_at(sent.date.timestamp())
            return str(int(sent.message_id))

    async def send(self, chat: Chat, message: Message, nonce: str) -> str:
        common: dict[str, Any] = {
            "chat_id": int(chat.id),
            "message_thread_id": int(chat.topic) if chat.topic else None,
            "reply_markup": keyboard(message),
            "disable_notification": not message.loud,
            "read_timeout": _SEND_WITHIN,
        }
        if message.reply_to:
            common["reply_parameters"] = ReplyParameters(
                int(message.reply_to), allow_sending_without_reply=True
            )
        extra = ""
        if file := message.picture or message.file:
            caption, entities = body(message, caption=True)
            media: dict[str, Any] = {
                "caption": caption,
                "caption_entities": entities,
                "filename": file.name,
                **common,
            }
            try:
                if message.picture:
                    return await self._handle_of(self._bot.send_photo(photo=file.data, **media))
                return await self._handle_of(self._bot.send_document(document=file.data, **media))
            except Blocked as blocked:
                log.info("trying text instead", room=chat.room, cause=str(blocked))
                extra = f"\n{message.unattached}" if message.file else ""
        text, entities = body(message, caption=False)
        return await self._handle_of(
            self._bot.send_message(
                text=text + extra, entities=entities, link_preview_options=_NO_PREVIEW, **common
            )
        )

    async def edit(self, chat: Chat, handle: str, message: Message) -> None:
        common: dict[str, Any] = {
            "chat_id": int(chat.id),
            "message_id": int(handle),
            "reply_markup": keyboard(message),
        }
        if picture := message.picture:
            caption, entities = body(message, caption=True)
            moving = picture.name.endswith(".gif")
            kind = InputMediaAnimation if moving else InputMediaPhoto
            media = kind(picture.data, caption=caption, caption_entities=entities, filename=picture.name)
            try:
                with suppress(Unchanged), translated_errors():
                    await self._bot.edit_message_media(media, **common)
                return
            except Blocked as blocked:
                if moving:
                    raise MessageGone(str(blocked)) from None
                log.info("trying text instead", room=chat.room, cause=str(blocked))
        text, entities = body(message, caption=False)
        with suppress(Unchanged), translated_errors():
            await self._bot.edit_message_text(
                text, entities=entities, link_preview_options=_NO_PREVIEW, **common
            )

    async def delete(self, chat: Chat, handle: str) -> None:
        try:
            with translated_errors():
                await self._bot.delete_message(int(chat.id), int(handle))
        except Rejected as refusal:
            if "can't be deleted" not in str(refusal):
                raise
            # After 48 hours a message cannot be deleted, but it can lose its buttons.
            await self.remove_buttons(chat, handle)

    async def remove_buttons(self, chat: Chat, handle: str) -> None:
        with suppress(Unchanged), translated_errors():
            await self._bot.edit_message_reply_markup(int(chat.id), int(handle))

    async def members(self, chat: Chat, server: str) -> int:
        return await count_members(self._bot, int(chat.id))

    async def is_admin(self, chat: Chat, server: str, person: str) -> bool:
        return await self.inbound.admins.include(int(chat.id), number_in(person))

    def routes(self) -> list[web.RouteDef]:
        return [self._webhook.route()] if self._webhook else []

    async def _register_menu(self) -> None:
        for_all = [command for command in MENU if not command.for_admins]
        for scope, commands in ((None, for_all), (BotCommandScopeAllChatAdministrators(), MENU)):
            for language in LANGUAGES:
                menu = [(command.name, words(language)(command.about)) for command in commands]
                code = None if language == SOURCE else language
                register = partial(self._bot.set_my_commands, menu, scope, code)
                await self._contact.insist("setMyCommands", register, vital=False)

    async def run(self) -> None:
        await self._contact.insist("getMe", partial(_log_in, self._bot))
        self._dispatcher.deliver_through(self)
        self._announce(f"On Telegram. Add me to a group: https://t.me/{self._bot.username}?startgroup=play")
        menu = background(self._register_menu(), "Telegram menu")
        try:
            await (self._webhook.run(self._services.clock) if self._webhook else self.poller.run())
        finally:
            menu.cancel()
            if self.inbound.answering:
                await asyncio.wait(self.inbound.answering, timeout=0.5)

    async def close(self) -> None:
        await self._bot.request.shutdown()
