"""Greeting, game menu, help and rules."""

from bot.chat import Button, Keys, Message
from bot.chat.commands import COMMANDS
from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.screens.screen import button, lines, paragraphs
from bot.texts import LANGUAGES, words


def language_buttons(current: str, command: str, prefix: str = "") -> tuple[Button, ...]:
    return tuple(
        button(f"✓ {name}", command, prefix + code, style="chosen")
        if code == current
        else button(name, command, prefix + code)
        for code, name in LANGUAGES.items()
    )


def greeting(language: str) -> Message:
    _ = words(language)
    text = _(
        "Hello! I host table games right here in the chat: {games}. "
        "Play live or over days, with friends or against the computer. Buttons do it all.",
        games=_.listed(game.title for game in GAMES.values()),
    )
    play = Keys((button(_("Play"), "play", style="primary"),))
    return Message(text, "Spieltisch", (play, Keys(language_buttons(language, "greet"))))


def game_menu(language: str, command: str = "play") -> Message:
    _ = words(language)
    entries = (
        _(
            "{game} ({least}–{most} players): {blurb}",
            game=game.title,
            least=game.engine.seats[0],
            most=game.engine.seats[-1],
            blurb=game.blurb(game.words(language)),
        )
        for game in GAMES.values()
    )
    keys = Keys(tuple(button(game.title, command, name, style="primary") for name, game in GAMES.items()), 2)
    return Message(paragraphs(*entries), _("Which game?"), (keys,))


def help_page(language: str) -> Message:
    _ = words(language)
    text = paragraphs(
        _(
            "Press Play and pick a game. Friends press Join, somebody presses Begin, and the board's buttons do the rest."
        ),
        lines(*(f"/{command.name} – {_(command.about)}" for command in COMMANDS)),
        _("/play takes options, for example: /play kniffel deadline=24h pace=slow hints=off"),
    )
    keys = (
        button(_("Play"), "play", style="primary"),
        button(_("Rules"), "rules"),
        button(_("Settings"), "settings"),
    )
    return Message(text, "Spieltisch", (Keys(keys),))


def rules_page(game: AnyGame, language: str) -> Message:
    return Message(game.rules(game.words(language)), game.title)
