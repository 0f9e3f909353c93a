"""Telegram, through python-telegram-bot."""

import asyncio
import hmac
import json
import os
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import structlog
from aiohttp import web
from telegram import InputMediaAnimation, InputMediaPhoto, LinkPreviewOptions, ReplyParameters
from telegram.error import BadRequest, InvalidToken, TelegramError

from bot.adapters.telegram.inbound import UPDATES, Inbound
from bot.adapters.telegram.outbound import body, keyboard, seconds_to_wait, translated_errors
from bot.adapters.telegram.polling import Poller, PollingBot
from bot.adapters.telegram.transport import Transport
from bot.chat import Chat, Message
from bot.chat.commands import COMMANDS
from bot.delivery.platform import Blocked, MessageGone, Platform
from bot.handlers import Dispatcher
from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.texts import LANGUAGES, SOURCE, words

# Opts in to the library's coming type for `retry_after`, which it warns about otherwise.
os.environ.setdefault("PTB_TIMEDELTA", "1")

WRONG_TOKEN = "Telegram does not accept TELEGRAM_TOKEN: copy it again from @BotFather."
# A send that is given up on may arrive all the same, and would then stand there twice.
_SEND_WITHIN = 40
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)

log = structlog.get_logger()


def make_bot(settings: Settings) -> PollingBot:
    token = settings.telegram_token.get_secret_value() if settings.telegram_token else ""
    if not re.fullmatch(r"[0-9]+:[\w-]+", token, re.ASCII):
        raise HostError(WRONG_TOKEN)
    server = (settings.telegram_api_url or "https://api.telegram.org").removesuffix("/bot")
    transport = Transport()
    return PollingBot(
        token, f"{server}/bot", f"{server}/file/bot", request=transport, get_updates_request=transport
    )


async def check_token(settings: Settings) -> str:
    try:
        async with make_bot(settings) as bot:
            if bot.can_join_groups is False:
                raise HostError(
                    "The Telegram bot may not join groups: allow it with /setjoingroups at @BotFather."
                )
            return f"Telegram accepts the token, for @{bot.username}."
    except InvalidToken:
        raise HostError(WRONG_TOKEN) from None
    except TelegramError:
        raise HostError("Telegram cannot be reached: check the network and TELEGRAM_API_URL.") from None


class Telegram(Platform):
    name = "telegram"

    def __init__(self, dispatcher: Dispatcher, settings: Settings, announce: Callable[[str], None]) -> None:
        self._dispatcher = dispatcher
        self._services, self._announce, self.rate = dispatcher.services, announce, settings.telegram_rate
        self._bot = make_bot(settings)
        self.inbound = Inbound(self._bot, dispatcher, self)
        self._webhook = settings.telegram_webhook_url
        self._secret = (
            settings.telegram_webhook_secret.get_secret_value() if settings.telegram_webhook_secret else ""
        )
        if self._webhook and (
            settings.http_port is None or not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", self._secret)
        ):
            raise HostError(
                "TELEGRAM_WEBHOOK_URL also needs HTTP_PORT, and a TELEGRAM_WEBHOOK_SECRET of letters, digits, _ and -."
            )

    def spacing(self, chat: Chat) -> float:
        # A group takes 20 messages a minute, and any chat one a second.
        return 1.05 if chat.private else 3.05

    def link(self, chat: Chat, handle: str) -> str:
        # Only a supergroup's messages have addresses.
        if not chat.id.startswith("-100") or not handle:
            return ""
        return "/".join(filter(None, ("https://t.me/c", chat.id[4:], chat.topic, handle)))

    async def send(self, chat: Chat, message: Message, nonce: str) -> str:
        common: dict[str, Any] = {
            "chat_id": int(chat.id),
            "message_thread_id": int(chat.topic) if chat.topic else None,
            "api_kwargs": keyboard(message),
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
                with translated_errors():
                    if message.picture:
                        return str((await self._bot.send_photo(photo=file.data, **media)).message_id)
                    return str((await self._bot.send_document(document=file.data, **media)).message_id)
            except Blocked:
                extra = f"\n{message.unattached}" if message.file else ""
        text, entities = body(message, caption=False)
        with translated_errors():
            sent = await self._bot.send_message(
                text=text + extra, entities=entities, link_preview_options=_NO_PREVIEW, **common
            )
        return str(sent.message_id)

    async def edit(self, chat: Chat, handle: str, message: Message) -> None:
        common: dict[str, Any] = {
            "chat_id": int(chat.id),
            "message_id": int(handle),
            "api_kwargs": keyboard(message),
        }
        if picture := message.picture:
            caption, entities = body(message, caption=True)
            moving = picture.name.endswith(".gif")
            kind = InputMediaAnimation if moving else InputMediaPhoto
            media = kind(picture.data, caption=caption, caption_entities=entities, filename=picture.name)
            try:
                with translated_errors():
                    await self._bot.edit_message_media(media, **common)
                return
            except Blocked as blocked:
                if moving:
                    raise MessageGone(str(blocked)) from None
        text, entities = body(message, caption=False)
        with translated_errors():
            await self._bot.edit_message_text(
                text, entities=entities, link_preview_options=_NO_PREVIEW, **common
            )

    async def delete(self, chat: Chat, handle: str) -> None:
        with translated_errors():
            try:
                await self._bot.delete_message(int(chat.id), int(handle))
            except BadRequest as error:
                if "can't be deleted" not in error.message.lower():
                    raise MessageGone(error.message) from None
                # After 48 hours a message cannot be deleted, but it can lose its buttons.
                await self._bot.edit_message_reply_markup(int(chat.id), int(handle))

    def routes(self) -> list[web.RouteDef]:
        return [web.post(urlsplit(self._webhook).path or "/", self._on_webhook)] if self._webhook else []

    async def _on_webhook(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            return web.Response(status=403, text="wrong secret")
        if self.name not in self._dispatcher.platforms:
            return web.Response(status=503, text="starting")
        try:
            update = json.loads(await request.read())
        except ValueError:
            update = None
        if not isinstance(update, dict) or "update_id" not in update:
            return web.Response(status=400, text="no update")
        await asyncio.shield(self.inbound.receive(update))
        return web.Response()

    async def _log_in(self) -> None:
        while True:
            try:
                await self._bot.initialize()
                return
            except InvalidToken:
                raise
            except TelegramError as error:
                log.warning("Telegram cannot be reached, trying again", cause=type(error).__name__)
                await asyncio.sleep(seconds_to_wait(error, 5))

    async def _register(self) -> None:
        """The command menu and the webhook, tried until Telegram has them."""
        while True:
            try:
                if self._webhook:
                    await self._bot.set_webhook(
                        self._webhook, allowed_updates=UPDATES, secret_token=self._secret
                    )
                for language in LANGUAGES:
                    menu = [(command.name, words(language)(command.about)) for command in COMMANDS]
                    await self._bot.set_my_commands(
                        menu, language_code=None if language == SOURCE else language
                    )
                return
            except BadRequest as error:
                raise HostError(
                    f"Telegram refused the set-up ({error.message}): check TELEGRAM_WEBHOOK_URL."
                ) from None
            except TelegramError as error:
                log.warning("the Telegram menu is not registered yet", cause=type(error).__name__)
                await asyncio.sleep(seconds_to_wait(error, 10))

    async def run(self) -> None:
        try:
            await self._log_in()
            self._dispatcher.deliver_through(self)
            self._announce(
                f"On Telegram. Add me to a group: https://t.me/{self._bot.username}?startgroup=play"
            )
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._register())
                await (
                    asyncio.Future()
                    if self._webhook
                    else Poller(self._bot, self.inbound, self._services.store.leases).run()
                )
        except* InvalidToken:
            raise HostError(WRONG_TOKEN) from None
        except* HostError as group:
            raise group.exceptions[0] from None
        finally:
            if self.inbound.answering:
                await asyncio.wait(self.inbound.answering, timeout=0.5)

    async def close(self) -> None:
        await self._bot.request.shutdown()
