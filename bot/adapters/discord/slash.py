"""The slash commands, with their translations and autocomplete."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.adapters.text import clip
from bot.handlers import suggest
from bot.handlers.command import Command
from bot.handlers.registry import MENU
from bot.texts import LANGUAGES, SOURCE, words

Serve = Callable[[Interaction, str, str, discord.abc.User | None], Awaitable[None]]
SuggestMoves = Callable[[Interaction, str], Awaitable[suggest.Suggestions]]
_CHOICE = 100


class Translations(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """Descriptions only: the commands have the same names everywhere."""
        places = app_commands.TranslationContextLocation
        described = context.location in (places.command_description, places.parameter_description)
        return (
            words(locale.value)(string.message)
            if described and locale.value in LANGUAGES.keys() - {SOURCE}
            else None
        )


def _choices(suggestions: suggest.Suggestions) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=clip(label, _CHOICE), value=text)
        for label, text in suggestions
        if 0 < len(text) <= _CHOICE
    ]


def _callback(command: Command, serve: Serve, suggest_moves: SuggestMoves) -> Any:
    async def bare(interaction: Interaction) -> None:
        await serve(interaction, command.name, "", None)

    if (argument := command.argument) is None:
        return bare

    async def with_person(interaction: Interaction, text: discord.User | None = None) -> None:
        await serve(interaction, command.name, "", text)

    async def with_text(interaction: Interaction, text: str = "") -> None:
        if argument.of_move is not None and (move := suggest.meant(text)) != text:
            await serve(interaction, "move", move, None)
        else:
            await serve(interaction, command.name, text, None)

    async def with_options(interaction: Interaction, text: str = "", options: str = "") -> None:
        await serve(interaction, command.name, f"{text} {options}", None)

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        if (start := argument.of_move) is None:
            return _choices(suggest.arguments(argument, typed))
        moves = await suggest_moves(interaction, start + typed)
        return _choices(
            [(label, move.removeprefix(start)) for label, move in moves if move.startswith(start)]
        )

    async def complete_options(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return _choices(suggest.options(interaction.namespace.game or "", typed, command.name))

    callback: Any = with_person if argument.person else with_text
    if command.options:
        callback = app_commands.describe(options=command.options)(with_options)
        app_commands.autocomplete(options=complete_options)(callback)
    app_commands.rename(text=argument.name)(callback)
    app_commands.describe(text=argument.about)(callback)
    return callback if argument.person else app_commands.autocomplete(text=complete)(callback)


def add_commands(tree: app_commands.CommandTree, serve: Serve, suggest_moves: SuggestMoves) -> None:
    for command in MENU:
        callback = _callback(command, serve, suggest_moves)
        if command.for_admins:
            # Discord wants all permissions that are named. Other admins get there through /settings.
            app_commands.default_permissions(manage_messages=True)(callback)
            app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(callback)
        tree.command(name=command.name, description=command.about)(callback)
