"""Which function serves which command or button."""

from collections.abc import Awaitable, Callable

from bot.chat import Answer
from bot.handlers import absence, account, linking, lobby, moves, opening, pages, preferences, stats
from bot.handlers.context import Context

# Buttons in old messages carry these names, so none may go or change its meaning.
HANDLERS: dict[str, Callable[[Context], Awaitable[Answer]]] = {
    "play": opening.play,
    "rematch": opening.rematch,
    "join": lobby.join,
    "admit": lobby.admit,
    "decline": lobby.admit,
    "leave": lobby.leave,
    "begin": lobby.begin,
    "stop": lobby.stop,
    "bot": lobby.computer,
    "option": lobby.option,
    "pace": lobby.pace,
    "thread": lobby.thread,
    "roll": moves.typed,
    "move": moves.typed,
    "act": moves.pressed,
    "yes": moves.pressed,
    "panel": moves.panel,
    "private": moves.private,
    "hint": moves.hint,
    "undo": moves.undo,
    "more": absence.more,
    "order": absence.order,
    "autopilot": absence.autopilot,
    "back": absence.back,
    "standin": absence.stand_in,
    "help": pages.help_page,
    "start": pages.greet,
    "greet": pages.greet,
    "anonymous": pages.anonymous,
    "outdated": pages.outdated,
    "rules": pages.rules,
    "board": pages.board,
    "export": pages.export,
    "dice": pages.dice,
    "review": pages.review,
    "settings": preferences.settings,
    "mygames": account.my_games,
    "forget": account.forget,
    "stats": stats.stats,
    "link": linking.link,
    "linkyes": linking.confirm,
    "linkno": linking.confirm,
}
