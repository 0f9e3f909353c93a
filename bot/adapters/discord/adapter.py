"""Discord as a platform: sending, editing, threads, and questions about members."""

import asyncio
import hashlib
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord
import structlog

from bot.adapters.discord import library
from bot.adapters.discord.client import Client
from bot.adapters.discord.connection import Connection
from bot.adapters.discord.errors import MISSING_ACCESS, TEXT_ONLY, calling, cause_of
from bot.adapters.discord.outbound import edit_parts, parts, rights_of, wording
from bot.adapters.discord.permissions import has_threads, invite_url, moderates
from bot.chat import Chat, Message
from bot.delivery.platform import ChatGone, MessageGone, Platform, Rejected, Undelivered, number_in
from bot.handlers import Dispatcher
from bot.host.clock import MINUTE
from bot.host.settings import Settings

# An interaction's token lasts 15 minutes.
_TOKEN_LASTS = 14 * MINUTE
_CALL_WITHIN, _THREAD_WITHIN, _ANSWER_WITHIN = 45, 10, 5
# An interaction waits for the answer to such a question.
_QUESTION_WITHIN = 1.5

Result = TypeVar("Result")
log = structlog.get_logger()


class Discord(Platform):
    name = "discord"
    resends_safely = True

    def __init__(self, dispatcher: Dispatcher, settings: Settings, announce: Callable[[str], None]) -> None:
        self._dispatcher, self.table_address = dispatcher, settings.table_address
        self._services, self._announce, self.rate = dispatcher.services, announce, settings.discord_rate
        self._connection = Connection(settings, self._services.outages, partial(Client, dispatcher, settings))
        self._announced = False

    @property
    def client(self) -> Client:
        return self._connection.client

    async def _channel(self, chat: Chat) -> discord.PartialMessageable:
        id = int(chat.id.removeprefix("@"))
        if chat.private:
            id = (await self.client.create_dm(discord.Object(id))).id
        return self.client.get_partial_messageable(id)

    def _cached(self, chat: Chat) -> discord.abc.GuildChannel | discord.Thread | None:
        channel = None if chat.private else self.client.get_channel(int(chat.id))
        return channel if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else None

    def _rights(self, chat: Chat) -> dict[str, bool]:
        with suppress(discord.ClientException):
            if (channel := self._cached(chat)) and channel.guild.me:
                return rights_of(channel.permissions_for(channel.guild.me))
        return {}

    async def _after_answer(self, name: str) -> None:
        """An interaction's own response must not overtake the edit that follows from it."""
        if answered := self.client.inbound.unanswered.get(name):
            with suppress(TimeoutError):
                await asyncio.wait_for(answered.wait(), _ANSWER_WITHIN)

    async def _message(self, chat: Chat, handle: str) -> discord.PartialMessage:
        await self._after_answer(handle)
        return (await self._channel(chat)).get_partial_message(int(handle))

    async def _token_of(self, ephemeral: str) -> str:
        issued, _, token = ephemeral.partition(":")
        if self._services.clock() - int(issued) > _TOKEN_LASTS:
            raise MessageGone("the interaction's token has run out")
        await self._after_answer(ephemeral)
        return token

    async def _write(self, chat: Chat, write: Callable[[dict[str, bool]], Awaitable[Result]]) -> Result:
        """Falls back to plain text where files or embeds are refused, whatever the cache says."""
        async with calling(_CALL_WITHIN):
            try:
                return await write(self._rights(chat))
            except discord.HTTPException as error:
                # Access to a channel may come back, but not once the bot has left its server.
                sees_all = self.client.is_ready() and self.client.shard_count == len(self.client.shards)
                if error.code == MISSING_ACCESS and sees_all and not self._cached(chat):
                    raise ChatGone("removed from the server") from None
                if error.code not in TEXT_ONLY:
                    raise
                log.info("trying text instead", room=chat.room, cause=cause_of(error))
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
        except MessageGone as gone:
            # That first message has been deleted since, and its nonce is of no more use.
            log.info("sending anew", room=chat.room, cause=str(gone))
            return await self._write(chat, partial(write, secrets.token_hex(8)))

    async def edit(self, chat: Chat, handle: str, message: Message) -> None:
        async def write(rights: dict[str, bool]) -> None:
            if message.only:
                token = await self._token_of(message.only)
                await library.edit_response(self.client, token, edit_parts(message, **rights))
            else:
                await (await self._message(chat, handle)).edit(**edit_parts(message, **rights))

        await self._write(chat, write)

    async def delete(self, chat: Chat, handle: str) -> None:
        try:
            async with calling(_CALL_WITHIN):
                if ":" in handle:
                    await library.delete_response(self.client, await self._token_of(handle))
                else:
                    await (await self._message(chat, handle)).delete()
        except Undelivered as error:
            log.info("message not deleted", room=chat.room, cause=str(error))
            raise

    async def remove_buttons(self, chat: Chat, handle: str) -> None:
        async with calling(_CALL_WITHIN):
            message = await self._message(chat, handle)
            # Above an embed, the content is the answer to the last press, which is about the next picture.
            line: dict[str, Any] = {"content": ""} if self._rights(chat).get("embeds", True) else {}
            await message.edit(view=None, allowed_mentions=discord.AllowedMentions.none(), **line)

    def link(self, chat: Chat, handle: str) -> str:
        channel = self._cached(chat)
        return f"{channel.jump_url}/{handle}".rstrip("/") if channel else ""

    async def branch(self, chat: Chat, name: str) -> Chat:
        if not has_threads(channel := self._cached(chat)):
            raise Rejected("no text channel")
        try:
            async with calling(_THREAD_WITHIN):
                thread = await channel.create_thread(
                    name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
                )
        except Undelivered as error:
            log.info("thread not opened", room=chat.room, cause=str(error))
            raise
        return Chat("discord", str(thread.id))

    def threads(self, chat: Chat) -> list[Chat]:
        channel = self._cached(chat)
        return [Chat("discord", str(thread.id)) for thread in channel.threads] if has_threads(channel) else []

    def rooms_of_server(self, chat: Chat) -> dict[str, str]:
        if (here := self._cached(chat)) is None:
            return {}
        channels = {f"discord:{channel.id}": "" for channel in here.guild.channels}
        return channels | {f"discord:{each.id}": f"discord:{each.parent_id}" for each in here.guild.threads}

    def _guild(self, chat: Chat, server: str) -> discord.Guild | None:
        """A room learns its server with its next request, and an archived thread is in no cache."""
        if channel := self._cached(chat):
            return channel.guild
        return self.client.get_guild(number_in(server)) if server else None

    async def members(self, chat: Chat, server: str) -> int:
        """Without a privileged intent, the gateway tells the number only when it connects."""
        guild = self._guild(chat, server)
        if not (id := guild.id if guild else int(server.partition(":")[2] or 0)):
            raise Rejected("the server is not known")
        try:
            async with calling(_QUESTION_WITHIN):
                count = (await self.client.fetch_guild(id)).approximate_member_count
        except Undelivered as error:
            log.warning("Discord does not say how many members a server has", cause=str(error))
            count = None
        if count := count or (guild.member_count if guild else None):
            return count
        raise Rejected("no count of members")

    async def is_admin(self, chat: Chat, server: str, person: str) -> bool:
        if (guild := self._guild(chat, server)) is None:
            return False
        try:
            async with calling(_QUESTION_WITHIN):
                member, channel = await guild.fetch_member(number_in(person)), self._cached(chat)
                return moderates(channel.permissions_for(member) if channel else member.guild_permissions)
        except Undelivered as error:
            log.info("Discord does not say who is an admin", cause=str(error))
            return False

    def _logged_in(self) -> None:
        if not self._announced:
            self._announced = True
            self._dispatcher.deliver_through(self)
            self._announce(f"On Discord. Add me to a server: {invite_url(self.client)}")

    async def run(self) -> None:
        try:
            await self._connection.keep(self._logged_in)
        finally:
            if waiting := [
                asyncio.create_task(answered.wait()) for answered in self.client.inbound.unanswered.values()
            ]:
                await asyncio.wait(waiting, timeout=1.5)

    async def close(self) -> None:
        await self.client.close()
