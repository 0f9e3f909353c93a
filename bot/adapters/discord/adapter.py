"""Discord, through discord.py."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord
import structlog
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route, handle_message_parameters

from bot.adapters.discord.client import Client
from bot.adapters.discord.outbound import (
    MISSING_ACCESS,
    TEXT_ONLY,
    edit_parts,
    parts,
    translated_errors,
    wording,
)
from bot.adapters.discord.permissions import invite_url
from bot.chat import Chat, Message
from bot.delivery.platform import ChatGone, MessageGone, Platform, Rejected
from bot.handlers import Dispatcher
from bot.host import metrics
from bot.host.clock import MINUTE
from bot.host.errors import HostError
from bot.host.settings import Settings

WRONG_TOKEN = (
    "Discord does not accept DISCORD_TOKEN: reset it in the Developer Portal under Bot, and copy it again."
)
# An interaction's token lasts 15 minutes.
_REACH_LASTS = 14 * MINUTE
_CALL_WITHIN, _THREAD_WITHIN, _LOG_IN_AGAIN = 120, 10, 5
_LOGINS_SPARED = 200

Result = TypeVar("Result")
log = structlog.get_logger()
# Voice is not used, so its missing libraries are not worth a warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def point_at(api_url: str | None) -> None:
    if api_url:
        Route.BASE = api_url if api_url.endswith("/v10") else api_url.removesuffix("/api") + "/api/v10"


async def check_token(settings: Settings) -> str:
    point_at(settings.discord_api_url)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(settings.discord_token.get_secret_value() if settings.discord_token else "")
        except (discord.LoginFailure, ValueError):
            raise HostError(WRONG_TOKEN) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise HostError("Discord cannot be reached: check the network and DISCORD_API_URL.") from None
        return f"Discord accepts the token, for {client.user}."


@asynccontextmanager
async def _calling(seconds: float = _CALL_WITHIN) -> AsyncIterator[None]:
    """The library sleeps through rate limits and tries again, so a call needs a deadline of its own."""
    with translated_errors():
        async with asyncio.timeout(seconds):
            yield


def _count_429s(record: logging.LogRecord) -> bool:
    # The library sleeps through them, and tells only its log.
    if "responded with 429" in str(record.msg):
        metrics.RATE_LIMITED.labels("discord").inc()
    return True


class Discord(Platform):
    name = "discord"
    resends_safely = True

    def __init__(self, dispatcher: Dispatcher, settings: Settings, announce: Callable[[str], None]) -> None:
        self._dispatcher = dispatcher
        self._services, self._announce, self.rate = dispatcher.services, announce, settings.discord_rate
        self._token = settings.discord_token.get_secret_value() if settings.discord_token else ""
        point_at(settings.discord_api_url)
        logging.getLogger("discord.http").addFilter(_count_429s)
        self.client = Client(dispatcher, settings)

    async def _channel(self, chat: Chat) -> discord.PartialMessageable:
        id = (
            (await self.client.create_dm(discord.Object(int(chat.id[1:])))).id
            if chat.private
            else int(chat.id)
        )
        return self.client.get_partial_messageable(id)

    def _cached(self, chat: Chat) -> discord.abc.GuildChannel | discord.Thread | None:
        channel = None if chat.private else self.client.get_channel(int(chat.id))
        return channel if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else None

    def _rights(self, chat: Chat) -> dict[str, bool]:
        with suppress(discord.ClientException):
            if (channel := self._cached(chat)) and channel.guild.me:
                allowed = channel.permissions_for(channel.guild.me)
                return {"embeds": allowed.embed_links, "attach": allowed.attach_files}
        return {}

    async def _after_answer(self, name: str) -> None:
        """An interaction's own response must not overtake the edit that follows from it."""
        if answered := self.client.inbound.unanswered.get(name):
            await answered.wait()

    async def _original(self, method: str, reach: str) -> Route:
        """The library reaches an interaction's response only through the interaction, which no restart keeps."""
        issued, _, token = reach.partition(":")
        if self._services.clock() - int(issued) > _REACH_LASTS:
            raise MessageGone("the interaction's token has run out")
        await self._after_answer(reach)
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
        return Route(method, path, webhook_id=self.client.application_id, webhook_token=token)

    async def _write(self, chat: Chat, write: Callable[[dict[str, bool]], Awaitable[Result]]) -> Result:
        """Falls back to plain text where files or embeds are refused, whatever the cache says."""
        async with _calling():
            try:
                return await write(self._rights(chat))
            except discord.HTTPException as error:
                # Access to a channel may come back, but not once the bot has left its server.
                sees_all = self.client.is_ready() and self.client.shard_count == len(self.client.shards)
                if error.code == MISSING_ACCESS and sees_all and not self._cached(chat):
                    raise ChatGone("removed from the server") from None
                if error.code not in TEXT_ONLY:
                    raise
                return await write({"embeds": False, "attach": False})

    async def send(self, chat: Chat, message: Message, nonce: str) -> str:
        if message.only:
            await self.edit(chat, "", message)
            return message.only

        async def write(nonce: str, rights: dict[str, bool]) -> str:
            fields, channel = parts(message, **rights), await self._channel(chat)
            short = hashlib.blake2b(f"{chat.id}:{nonce}".encode(), digest_size=12).hexdigest()
            sent = await channel.send(**fields, nonce=short, silent=not message.loud)
            # A repeated nonce returns the first message, which may show an older position.
            if wording(sent.content, sent.embeds) != wording(fields["content"], fields["embeds"]):
                await sent.edit(**edit_parts(message, **rights))
            return str(sent.id)

        try:
            return await self._write(chat, partial(write, nonce))
        except MessageGone:
            # That first message has been deleted since, and its nonce is of no more use.
            return await self._write(chat, partial(write, secrets.token_hex(8)))

    async def edit(self, chat: Chat, handle: str, message: Message) -> None:
        async def write(rights: dict[str, bool]) -> None:
            if message.only:
                route = await self._original("PATCH", message.only)
                with handle_message_parameters(**edit_parts(message, **rights)) as body:
                    fields: Any = (
                        {"files": body.files, "form": body.multipart}
                        if body.files
                        else {"json": body.payload}
                    )
                    await self.client.http.request(route, **fields)
            else:
                await self._after_answer(handle)
                await (
                    (await self._channel(chat))
                    .get_partial_message(int(handle))
                    .edit(**edit_parts(message, **rights))
                )

        await self._write(chat, write)

    async def delete(self, chat: Chat, handle: str) -> None:
        async with _calling():
            if ":" in handle:
                await self.client.http.request(await self._original("DELETE", handle))
            else:
                await self._after_answer(handle)
                await (await self._channel(chat)).get_partial_message(int(handle)).delete()

    def link(self, chat: Chat, handle: str) -> str:
        channel = self._cached(chat)
        return f"{channel.jump_url}/{handle}".rstrip("/") if channel else ""

    async def branch(self, chat: Chat, name: str) -> Chat:
        if not isinstance(channel := self._cached(chat), discord.TextChannel):
            raise Rejected("no text channel")
        async with _calling(_THREAD_WITHIN):
            thread = await channel.create_thread(
                name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
            )
        return Chat("discord", str(thread.id))

    async def _log_in(self) -> None:
        while True:
            try:
                await self.client.login(self._token)
                shards, gateway, logins = await self.client.http.get_bot_gateway()
                break
            except (discord.LoginFailure, ValueError):
                raise HostError(WRONG_TOKEN) from None
            except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
                log.warning("Discord cannot be reached, trying again", cause=type(error).__name__)
                await self.client.http.close()
                # Closing took the connector with it, and the library would use it again.
                self.client.http.connector = discord.utils.MISSING
                await asyncio.sleep(_LOG_IN_AGAIN)
        # With a shard count the library does not ask again, but takes its default address.
        self.client.shard_count = self.client.shard_count or shards
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        self._dispatcher.deliver_through(self)
        if logins["remaining"] < _LOGINS_SPARED:
            # Using up the day's logins resets the token, so a bot that keeps restarting has to slow down.
            pause = logins["reset_after"] / 1000 / max(1, logins["remaining"])
            log.warning("few Discord logins are left today, waiting", seconds=round(pause))
            await asyncio.sleep(pause)

    async def run(self) -> None:
        try:
            await self._log_in()
            self._announce(f"On Discord. Add me to a server: {invite_url(self.client)}")
            await self.client.connect()
        except discord.ConnectionClosed as error:
            hint = (
                WRONG_TOKEN
                if error.code == 4004
                else f"Discord closed the gateway with code {error.code}: check the shards."
            )
            raise HostError(hint) from None
        finally:
            if waiting := [
                asyncio.create_task(answered.wait()) for answered in self.client.inbound.unanswered.values()
            ]:
                await asyncio.wait(waiting, timeout=1.5)

    async def close(self) -> None:
        await self.client.close()
