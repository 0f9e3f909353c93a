"""What the bot has to be allowed on a server, and what it says where it is not."""

from typing import TypeGuard

import discord
from discord import Interaction

from bot.chat import Answer, Button, Keys, Message
from bot.texts import language_of, words
from render.scene import Words

_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,
)


def invite_url(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=_PERMISSIONS)


def moderates(rights: discord.Permissions) -> bool:
    """Whether somebody with these permissions counts as an admin."""
    return rights.administrator or rights.manage_guild or rights.manage_channels or rights.manage_messages


def moderates_the_server(interaction: Interaction) -> bool:
    """A channel can grant the other two permissions by itself, for example to whoever made it."""
    rights, user = interaction.permissions, interaction.user
    by_role = isinstance(user, discord.Member) and moderates(user.guild_permissions)
    return rights.administrator or rights.manage_guild or by_role


def has_threads(channel: object) -> TypeGuard[discord.TextChannel]:
    """An announcement channel is a TextChannel too, but takes no ordinary threads."""
    return isinstance(channel, discord.TextChannel) and not channel.is_news()


def can_branch(interaction: Interaction) -> bool:
    allowed = interaction.app_permissions
    return (
        has_threads(interaction.channel)
        and allowed.create_public_threads
        and allowed.send_messages_in_threads
    )


def obstacle(interaction: Interaction) -> Answer | None:
    """What keeps the bot from posting in this channel, although it may answer there."""
    _ = words(language_of(interaction.locale.value))
    if interaction.guild_id is None or not (text := _lacking(interaction, _)):
        return None
    if interaction.client.is_ready() and not interaction.client.get_guild(interaction.guild_id):
        text = _("This server has my commands, but not me. An admin can add me with this button.")
        key = Button(_("Add the bot"), url=invite_url(interaction.client))
        return Answer("refused", message=Message(text, keys=(Keys((key,)),)))
    return Answer("refused", text)


def _lacking(interaction: Interaction, _: Words) -> str:
    channel = interaction.channel
    allowed, in_thread = interaction.app_permissions, isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.locked and not allowed.manage_threads:
        return _("This thread is locked. Unlock it, or give me the permission “Manage Threads”.")
    shut_out = (
        isinstance(channel, discord.Thread)
        and channel.is_private()
        and not interaction.client.get_channel(channel.id)
    )
    if shut_out and not allowed.manage_threads:
        return _("I cannot show the board in this private thread until somebody mentions me here.")
    if not allowed.view_channel:
        return _("I cannot show the board here: I need the permission “View Channel”.")
    if in_thread and not allowed.send_messages_in_threads:
        return _("I cannot show the board here: I need the permission “Send Messages in Threads”.")
    if not in_thread and not allowed.send_messages:
        return _("I cannot show the board here: I need the permission “Send Messages”.")
    return ""
