"""The gateway client: shards, commands, and the events that the bot listens to."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

import discord
import structlog
from discord import app_commands

from bot.adapters.discord import library
from bot.adapters.discord.errors import cause_of
from bot.adapters.discord.inbound import Inbound
from bot.adapters.discord.slash import Translations, add_commands
from bot.adapters.discord.traffic import Traffic
from bot.chat import Chat, Place, Request, Sender
from bot.handlers import Dispatcher, Unserved
from bot.handlers.replies import post_publicly
from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.host.tasks import background
from bot.services.departures import free_seats
from bot.services.outages import until_stored
from bot.store import AWAY

_SYNC_WITHIN, _SYNC_AGAIN_AFTER, _LONGEST_PAUSE = 10, 5.0, 3600

log = structlog.get_logger()


class Client(discord.AutoShardedClient):
    def __init__(self, dispatcher: Dispatcher, settings: Settings, traffic: Traffic) -> None:
        shards: dict[str, Any] = {"shard_count": settings.discord_shard_count}
        if settings.discord_shards:
            if not all(0 <= shard < (settings.discord_shard_count or 0) for shard in settings.discord_shards):
                raise HostError(
                    "DISCORD_SHARDS needs DISCORD_SHARD_COUNT, and numbers from 0 to one below it."
                )
            shards["shard_ids"] = list(settings.discord_shards)
        super().__init__(
            intents=discord.Intents(guilds=True, moderation=True, members=settings.discord_members_intent),
            # It is enough to hear who leaves.
            chunk_guilds_at_startup=False,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=traffic.trace,
            **shards,
        )
        library.use_own_buckets(self)
        # `whole` is set while every shard is connected, and `broken` while one is not.
        self.whole, self.broken = asyncio.Event(), asyncio.Event()
        self._connected: set[int] = set()
        self._syncing: asyncio.Task[None] | None = None
        self._dispatcher = dispatcher
        self.inbound = Inbound(dispatcher, traffic)
        self.tree = app_commands.CommandTree(
            self,
            # Anywhere else the bot could answer a command, but post no board.
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        add_commands(self.tree, self.inbound.typed, self.inbound.suggest_moves)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translations())
        if pause := await self._sync(_SYNC_AGAIN_AFTER):
            self._syncing = background(self._sync_until_done(pause), "Discord's slash commands")

    async def _sync(self, pause: float) -> float:
        """Registers the commands. Returns the seconds until another try, or 0 if none is needed."""
        try:
            async with asyncio.timeout(_SYNC_WITHIN):
                if await self.tree.sync():
                    return 0
            cause = "the answer lists none"
        except Exception as error:
            cause = cause_of(error)
            pause = max(pause, error.retry_after) if isinstance(error, discord.RateLimited) else pause
        log.warning("the slash commands could not be registered, so Discord keeps those it has", cause=cause)
        return pause

    async def _sync_until_done(self, pause: float) -> None:
        while pause:
            await asyncio.sleep(pause)
            pause = await self._sync(min(2 * pause, _LONGEST_PAUSE))

    async def close(self) -> None:
        if self._syncing:
            self._syncing.cancel()
        await super().close()

    def missing(self) -> list[int]:
        """The shards of this process that have no connection."""
        return sorted(set(self.shard_ids or range(self.shard_count or 1)) - self._connected)

    async def on_shard_connect(self, shard: int) -> None:
        self._connected.add(shard)
        if not self.missing():
            self.broken.clear()
            self.whole.set()

    async def on_shard_resumed(self, shard: int) -> None:
        await self.on_shard_connect(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)
        self.whole.clear()
        self.broken.set()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.inbound.pressed(interaction)

    async def _left(self, guild: int, user: int, *, thrown_out: bool) -> None:
        services, server, person = self._dispatcher.services, f"discord:{guild}", f"discord:{user}"
        await until_stored(partial(free_seats, services, server, person, thrown_out=thrown_out))

    async def on_member_ban(self, guild: discord.Guild, user: discord.abc.User) -> None:
        """Discord sends it only to a bot that may view the audit log or ban members."""
        await self._left(guild.id, user.id, thrown_out=True)

    async def on_raw_member_remove(self, event: discord.RawMemberRemoveEvent) -> None:
        """Discord sends it only with the privileged intent."""
        await self._left(event.guild_id, event.user.id, thrown_out=False)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        channels = filter(None, (guild.system_channel, *guild.text_channels))
        allowed = (
            each for each in channels if self._dispatcher.services.limits.allow(str(guild.id), str(each.id))
        )
        if channel := next(
            (each for each in allowed if guild.me and each.permissions_for(guild.me).send_messages), None
        ):
            request = Request(
                f"discord:joined:{guild.id}:{guild.me.joined_at}",
                Chat("discord", str(channel.id)),
                Sender(f"discord:{guild.id}", "", guild.preferred_locale.value),
                "start",
                place=Place(within=(str(guild.id),), server=f"discord:{guild.id}"),
            )
            with suppress(Unserved, *AWAY):
                await post_publicly(
                    self._dispatcher.services.mailer, request, await self._dispatcher.ask(request)
                )
