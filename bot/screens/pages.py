"""Help and rules."""

from collections.abc import Mapping

from bot.chat import Keys
from bot.games.base import AnyGame
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.texts import words


def help_page(commands: Mapping[str, str], language: str) -> Screen:
    """`commands` has each one's description, marked with `N_`."""
    _ = words(language)
    text = paragraphs(
        _(
            "Press Play and pick a game. Friends press Join, somebody presses Begin, and the board's buttons do the rest."
        ),
        lines(*(f"/{name} – {_(about)}" for name, about in commands.items())),
        _("/play takes options, for example: /play kniffel deadline=24h pace=slow hints=off"),
    )
    keys = (
        button(_("Play"), "play", style="primary"),
        button(_("Rules"), "rules"),
        button(_("Settings"), "settings"),
        button(_("🏆 Tournament"), "tournament"),
    )
    return Screen("Spieltisch", text, [Keys(keys)])


def rules_page(game: AnyGame, language: str) -> Screen:
    return Screen(game.title, game.rules(game.words(language)))
