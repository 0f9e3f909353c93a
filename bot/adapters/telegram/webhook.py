"""Updates by webhook. Silence looks the same whether or not they can reach us, so Telegram is asked."""

import asyncio
import hmac
import json
import re
from urllib.parse import urlsplit

from aiohttp import web
from telegram import Bot

from bot.adapters.telegram.clock import TelegramClock
from bot.adapters.telegram.contact import CONTESTED, Contact
from bot.adapters.telegram.inbound import UPDATES, Inbound
from bot.host.clock import Clock
from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.host.tasks import background

_LOOK_EVERY, _LOOK_AGAIN = 5, 1
# Telegram tries a failed update again within two minutes, so an older error has passed.
_ERROR_MATTERS_FOR = 150


class Webhook:
    def __init__(
        self, bot: Bot, inbound: Inbound, contact: Contact, theirs: TelegramClock, settings: Settings
    ) -> None:
        self._bot, self._inbound, self._contact, self._theirs = bot, inbound, contact, theirs
        self._url, secret = settings.telegram_webhook_url or "", settings.telegram_webhook_secret
        self._secret = secret.get_secret_value() if secret else ""
        if settings.http_port is None or not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", self._secret):
            raise HostError(
                "TELEGRAM_WEBHOOK_URL also needs HTTP_PORT, and a TELEGRAM_WEBHOOK_SECRET of letters, digits, _ and -."
            )
        self._running = False
        # The time of the last error after which no update was left waiting.
        self._overcome = 0.0

    def route(self) -> web.RouteDef:
        return web.post(urlsplit(self._url).path or "/", self._receive)

    async def _receive(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            return web.Response(status=403, text="wrong secret")
        if not self._running:
            return web.Response(status=503, text="starting")
        try:
            update = json.loads(await request.read())
        except ValueError:
            update = None
        if not isinstance(update, dict) or "update_id" not in update:
            return web.Response(status=400, text="no update")
        await asyncio.shield(background(self._inbound.receive(update), "Telegram update"))
        return web.Response()

    async def _set(self) -> None:
        await self._bot.set_webhook(self._url, allowed_updates=UPDATES, secret_token=self._secret)

    async def _trouble(self) -> str:
        """Why updates do not reach us, if they do not."""
        state = await self._bot.get_webhook_info()
        if state.url != self._url:
            await self._set()
            return CONTESTED
        failed_at = state.last_error_date.timestamp() if state.last_error_date else 0
        if not state.pending_update_count:
            self._overcome = failed_at
        if failed_at == self._overcome or self._theirs.age(failed_at) > _ERROR_MATTERS_FOR:
            return ""
        return f"Telegram cannot deliver to the webhook ({state.last_error_message}): check TELEGRAM_WEBHOOK_URL."

    async def run(self, clock: Clock) -> None:
        self._running, well_at = True, clock()
        await self._contact.insist("setWebhook", self._set)
        while True:
            if cause := await self._contact.insist("getWebhookInfo", self._trouble):
                self._contact.lost(cause, well_at)
            else:
                well_at = clock()
                self._contact.regained()
            await asyncio.sleep(_LOOK_AGAIN if cause and cause != CONTESTED else _LOOK_EVERY)
