"""Help and rules."""

from collections.abc import Collection, Iterable, Mapping

from bot.chat import Keys
from bot.games.base import AnyGame
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.texts import words
from render.scene import Words

ALL = "all"
_FIRST = ("play", "learn", "daily", "rules", "tournament")
_PERSONAL = ("mygames", "stats", "settings", "forget", "help")


def _listed(names: Iterable[str], commands: Mapping[str, str], _: Words) -> str:
    return lines(*(f"/{name} – {_(commands[name])}" for name in names if name in commands))


def help_page(commands: Mapping[str, str], language: str) -> Screen:
    """`commands` are those that the reader may use, each with its description, marked with `N_`."""
    _ = words(language)
    text = paragraphs(
        _(
            "Press Play and pick a game. Friends press Join, somebody presses Begin, and the board's buttons do the rest."
        ),
        _listed((*_FIRST, "admin"), commands, _),
    )
    keys = (
        button(_("Play"), "play", style="primary"),
        button(_("🎓 Learn a game"), "learn"),
        button(_("📅 Daily game"), "daily"),
        button(_("🏆 Tournament"), "tournament"),
    )
    others = button(_("Rules"), "rules"), button(_("Settings"), "settings")
    return Screen(
        "Spieltisch", text, [Keys((*keys, *others), 2), Keys((button(_("All commands"), "help", ALL),))]
    )


def commands_page(commands: Mapping[str, str], for_chat: Collection[str], language: str) -> Screen:
    """`for_chat` are the commands that set up a chat."""
    _ = words(language)
    at_table = [name for name in commands if name not in (*_FIRST, *_PERSONAL, *for_chat)]
    sections = (
        (_("To start with:"), _FIRST),
        (_("At a table:"), at_table),
        (_("For you:"), _PERSONAL),
        (_("For this chat:"), [name for name in commands if name in for_chat]),
    )
    text = paragraphs(
        *(lines(heading, _listed(names, commands, _)) for heading, names in sections if names),
        _("/play takes options, for example: /play kniffel deadline=24h pace=slow hints=off"),
    )
    return Screen(_("All commands"), text, [Keys((button(_("◀ Back"), "help"),))])


def rules_page(game: AnyGame, language: str) -> Screen:
    return Screen(game.title, game.rules(game.words(language)))
