"""Discord's interactions as requests, and their answers."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import discord
import structlog
from discord import Interaction

from bot.adapters.discord.errors import AnsweredAlready, calling, cause_of
from bot.adapters.discord.markup import escaped
from bot.adapters.discord.outbound import CONTENT, action_of, edit_parts, parts, rights_of
from bot.adapters.discord.permissions import can_branch, moderates, moderates_the_server, obstacle
from bot.adapters.discord.traffic import Traffic
from bot.adapters.text import clip
from bot.chat import Answer, Chat, Mention, Place, Press, Request, Sender
from bot.chat.payload import Payload, read_payload
from bot.delivery.platform import Undelivered
from bot.handlers import Dispatcher, suggest
from bot.handlers.registry import COMMANDS
from bot.handlers.replies import as_message, post_publicly
from bot.host.tasks import background
from bot.services.outages import even_without_redis

# Discord waits three seconds for a first response.
_DEFER_AFTER, _LATE_AFTER, _RESPOND_WITHIN = 2.3, 3, 30

log = structlog.get_logger()


def direct_chat(user: int) -> Chat:
    """Named by its user, because the channel's id is not known until it is opened."""
    return Chat("discord", f"@{user}", private=True)


def _locale(interaction: Interaction) -> str:
    """Only a Community server can choose a language. All others claim American English."""
    chosen, guild = interaction.guild_locale, interaction.guild
    if chosen is discord.Locale.american_english and not (guild and "COMMUNITY" in guild.features):
        chosen = None
    return (chosen or interaction.locale).value


class Inbound:
    def __init__(self, dispatcher: Dispatcher, traffic: Traffic) -> None:
        self._traffic = traffic
        self._dispatcher, self._services = dispatcher, dispatcher.services
        # Interactions still to be answered, by their token and by the message that was pressed.
        self.unanswered: dict[str, asyncio.Event] = {}

    def request(self, interaction: Interaction, payload: Payload) -> Request:
        user, channel, guild = interaction.user, interaction.channel, interaction.guild_id
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        places = (guild, parent) if guild else (user.id,)
        # A gateway that resumes hands over what was sent while it was away.
        age = self._traffic.age(interaction.id)

        async def is_admin() -> bool:
            return moderates(interaction.permissions)

        pressed, name = interaction.message, getattr(channel, "name", None)
        return Request(
            f"discord:{interaction.id}",
            Chat("discord", str(interaction.channel_id)) if guild else direct_chat(user.id),
            Sender(
                f"discord:{user.id}",
                user.display_name,
                _locale(interaction),
                direct_chat(user.id),
                is_admin,
                channel_only=not moderates_the_server(interaction),
            ),
            payload.command,
            payload.text,
            payload.table,
            Press(str(pressed.id), payload.decision, payload.panel_of) if pressed else None,
            sent_at=self._services.clock() - age if age > _LATE_AFTER else 0,
            place=Place(
                f"#{name}" if name else "",
                Chat("discord", str(parent)) if parent else None,
                can_branch(interaction),
                tuple(map(str, places)),
                server=f"discord:{guild}" if guild else "",
                one_of_several=bool(guild),
            ),
            ephemeral_token=f"{self._services.clock():.0f}:{interaction.token}" if guild else "",
        )

    async def suggest_moves(self, interaction: Interaction, typed: str) -> suggest.Suggestions:
        return await suggest.moves(
            self._dispatcher.shared, self.request(interaction, Payload("move", typed[:100]))
        )

    async def typed(
        self, interaction: Interaction, command: str, text: str, user: discord.abc.User | None
    ) -> None:
        about = Mention(f"discord:{user.id}", user.display_name) if user else None
        await self._serve(
            interaction, replace(self.request(interaction, Payload(command, text)), about=about)
        )

    async def pressed(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        payload = read_payload(action_of(str((data.get("values") or [data.get("custom_id")])[0])))
        await self._serve(interaction, self.request(interaction, payload))

    @contextmanager
    def _answering(self, request: Request) -> Iterator[None]:
        answered, pressed = asyncio.Event(), request.press.handle if request.press else ""
        names = [name for name in (request.ephemeral_token, pressed) if name]
        self.unanswered.update(dict.fromkeys(names, answered))
        try:
            yield
        finally:
            answered.set()
            for name in names:
                if self.unanswered.get(name) is answered:
                    del self.unanswered[name]

    async def _answer(self, interaction: Interaction, request: Request) -> Answer:
        command = COMMANDS.get(request.command)
        refusal = obstacle(interaction) if command and command.shows_board else None
        return refusal or await self._dispatcher.answer(request)

    async def _serve(self, interaction: Interaction, request: Request) -> None:
        with self._answering(request):
            asking = background(self._answer(interaction, request), "a Discord interaction")
            try:
                if not (await asyncio.wait([asking], timeout=_DEFER_AFTER))[0]:
                    own = interaction.message is not None and interaction.message.flags.ephemeral
                    async with calling(_RESPOND_WITHIN):
                        await interaction.response.defer(ephemeral=True, thinking=not own)
                answer = await asking
                if answer.repeat:
                    # Another process with the same shard has the real answer. Let it go first.
                    await asyncio.sleep(1)
                async with calling(_RESPOND_WITHIN):
                    await self._respond(interaction, request, answer)
            except Undelivered as error:
                log.info("interaction not answered", cause=str(error))
                if not isinstance(error, AnsweredAlready):
                    await self._post_instead(request, await asking)

    async def _post_instead(self, request: Request, answer: Answer) -> None:
        with even_without_redis():
            await post_publicly(self._services.mailer, request, answer)

    async def _respond(self, interaction: Interaction, request: Request, answer: Answer) -> None:
        """Wherever a panel may open, the interaction's response is a message that only the sender sees."""
        source, response = interaction.message, interaction.response
        rights = rights_of(interaction.app_permissions) if interaction.guild_id else {}
        message = as_message(answer)
        in_panel = bool(request.press and request.press.panel_of is not None)
        own = source is not None and source.flags.ephemeral
        opens_panel = answer.panel is not None and not in_panel and bool(request.ephemeral_token)
        # A result stays as it is, so a line above it would stay too.
        redrawn = source is not None and bool(source.embeds) and request.command != "rematch"
        in_a_line = (
            (answer.tone == "done" or answer.in_place)
            and (redrawn or own)
            and not (opens_panel or answer.repeat or answer.confirm)
        )
        edit = interaction.edit_original_response if response.is_done() else response.edit_message
        send = interaction.followup.send if response.is_done() else response.send_message
        thinking = response.type is discord.InteractionResponseType.deferred_channel_message
        if answer.dismiss and source:
            if not response.is_done():
                await response.defer()
            await interaction.delete_original_response()
        elif thinking:
            if answer.tone == "public":
                # What follows a private "thinking" is private too.
                await self._post_instead(request, answer)
                await interaction.delete_original_response()
            else:
                await edit(**edit_parts(message, **rights))
        elif answer.message and answer.in_place:
            await edit(**edit_parts(message, **rights))
        elif in_a_line:
            # The line stands above the board until the new picture replaces it. A question is replaced for good.
            fields: dict[str, Any] = {} if redrawn or in_panel else {"view": None}
            try:
                await edit(content=clip(escaped(answer.text), CONTENT), **fields)
            except discord.NotFound as error:
                # A game's last move removes the panel that it was made in, and that may come first.
                log.info("the pressed message is gone", cause=cause_of(error))
                await send(**parts(message, **rights), ephemeral=True)
        else:
            await send(**parts(message, **rights), ephemeral=answer.tone != "public")
