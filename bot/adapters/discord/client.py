"""The gateway client: shards, commands, and the events that the bot listens to."""

import asyncio
from contextlib import suppress
from typing import Any

import discord
import structlog
from discord import app_commands

from bot.adapters.discord.inbound import Inbound
from bot.adapters.discord.slash import Translations, add_commands
from bot.chat import Chat, Request
from bot.handlers import Dispatcher, Unserved
from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.store import AWAY
from bot.store.outbox import Errand

_SYNC_WITHIN = 30

log = structlog.get_logger()


class Client(discord.AutoShardedClient):
    def __init__(self, dispatcher: Dispatcher, settings: Settings) -> None:
        shards: dict[str, Any] = {"shard_count": settings.discord_shard_count}
        if settings.discord_shards:
            if not all(0 <= shard < (settings.discord_shard_count or 0) for shard in settings.discord_shards):
                raise HostError(
                    "DISCORD_SHARDS needs DISCORD_SHARD_COUNT, and numbers from 0 to one below it."
                )
            shards["shard_ids"] = list(settings.discord_shards)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # The library refuses any call whose bucket resets later than this, and that of threads takes 300 s.
            max_ratelimit_timeout=330,
            **shards,
        )
        self._dispatcher = dispatcher
        self.inbound = Inbound(dispatcher)
        self.tree = app_commands.CommandTree(
            self,
            # Anywhere else the bot could answer a command, but post no board.
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        add_commands(self.tree, self.inbound.typed, self.inbound.suggest_moves)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translations())
        try:
            await asyncio.wait_for(self.tree.sync(), _SYNC_WITHIN)
        except (discord.HTTPException, discord.RateLimited, TimeoutError) as error:
            log.warning(
                "the slash commands could not be registered, so Discord keeps those it has", cause=str(error)
            )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.inbound.pressed(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        channels = filter(None, (guild.system_channel, *guild.text_channels))
        allowed = (
            each for each in channels if self._dispatcher.services.limits.allow(str(guild.id), str(each.id))
        )
        if channel := next(
            (each for each in allowed if guild.me and each.permissions_for(guild.me).send_messages), None
        ):
            chat, services = Chat("discord", str(channel.id)), self._dispatcher.services
            id = f"discord:joined:{guild.id}:{guild.me.joined_at}"
            request = Request(
                id,
                chat,
                f"discord:{guild.id}",
                "",
                "start",
                locale=guild.preferred_locale.value,
                within=(str(guild.id),),
            )
            with suppress(Unserved, *AWAY):
                if greeting := (await self._dispatcher.ask(request)).message:
                    await services.chores.post(Errand("letter", chat, services.clock(), message=greeting), id)
