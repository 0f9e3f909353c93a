"""Choosing a game."""

from functools import cache
from typing import Literal

from bot.chat import Button, Keys
from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.screens.screen import Screen, button, lines
from bot.texts import LANGUAGES, words
from render import menu
from render.scene import Picture, Words

# What a person in a private chat can play against: a word on the button, and the computers' levels.
OPPONENTS: dict[str, tuple[Literal["simple", "strong"], ...]] = {
    "alone": (),
    "simple": ("simple",),
    "strong": ("strong",),
    "three": ("simple",) * 3,
}
LOBBY, FRIEND = "lobby", "friend"
LESSONS = "lessons"


def language_buttons(current: str, command: str, prefix: str = "") -> tuple[Button, ...]:
    return tuple(
        button(f"✓ {name}", command, prefix + code, style="chosen")
        if code == current
        else button(name, command, prefix + code)
        for code, name in LANGUAGES.items()
    )


def _facts(game: AnyGame, _: Words) -> tuple[str, str]:
    seats, options = game.engine.seats, game.engine.defaults() | dict(game.suggested)
    least, most = (game.minutes(options, players) for players in (seats[0], min(4, seats[-1])))
    minutes = f"{least}–{most}" if least < most else f"{most}"
    return _("{least}–{most} players", least=seats[0], most=seats[-1]), _("{minutes} min", minutes=minutes)


@cache
def _drawn(language: str, games: tuple[AnyGame, ...]) -> bytes:
    rows = [menu.Row(game.emblem(menu.EMBLEM), game.title, *_facts(game, words(language))) for game in games]
    return menu.draw(rows)


def _picture(language: str) -> Picture:
    games = tuple(GAMES.values())
    twin = (
        f"{game.title} ({', '.join(_facts(game, words(language)))}): {game.blurb(game.words(language))}"
        for game in games
    )
    return Picture(lambda: _drawn(language, games), lines(*twin))


def _games(command: str) -> Keys:
    return Keys(tuple(button(game.title, command, name, style="primary") for name, game in GAMES.items()), 2)


def _ways_to_play(_: Words) -> list[Keys]:
    alone = button(_("🎓 Learn a game"), "learn"), button(_("📅 Daily game"), "daily")
    return [_games("new"), Keys(alone, 2)]


def lesson_menu(language: str, table: str) -> Screen:
    """Its buttons name the table that it was opened from, as the touch table needs."""
    _ = words(language)
    games = (
        button(f"🎓 {game.title}", "learn", name, table, "primary")
        for name, game in GAMES.items()
        if game.lesson
    )
    text = _("A lesson takes about three minutes. Only you see it, and it counts nowhere.")
    return Screen(_("Which game would you like to learn?"), text, [Keys(tuple(games), 2)], _picture(language))


def game_menu(language: str, command: str = "new") -> Screen:
    _ = words(language)
    questions = {"rules": _("The rules of which game?"), "tournament": _("A tournament in which game?")}
    if command in questions:
        return Screen(questions[command], "", [_games(command)], _picture(language))
    return Screen(_("Which game?"), "", _ways_to_play(_), _picture(language))


def greeting(language: str) -> Screen:
    _ = words(language)
    text = _("Hello! Pick a game. Play live or over days, with friends or against the computer.")
    keys = [*_ways_to_play(_), Keys(language_buttons(language, "greet"))]
    return Screen("Spieltisch", text, keys, _picture(language))


def opponents_menu(game: AnyGame, language: str) -> Screen:
    _ = words(language)
    name = game.engine.name
    labels = {
        "alone": _("Practise alone") if game.engine.practice else _("Alone"),
        "simple": _("Against the computer"),
        "strong": _("Against a strong one"),
        "three": _("Against three"),
    }
    choices = tuple(
        button(labels[word], "new", f"{name} {word}", style="primary")
        for word, levels in OPPONENTS.items()
        if 1 + len(levels) in game.engine.seats
    )
    choices += (button(_("With a friend"), "new", f"{name} {FRIEND}", style="primary"),)
    others = button(_("◀ Back"), "new"), button(_("With options…"), "new", f"{name} {LOBBY}")
    learning = (button(_("🎓 Learn it first"), "learn", name),) if game.lesson else ()
    keys = [Keys((*choices, *learning), 2), Keys(others, 2)]
    return Screen(game.title, game.blurb(game.words(language)), keys, _picture(language))
