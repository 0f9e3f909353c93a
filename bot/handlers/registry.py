"""Which function serves which command or button."""

from collections.abc import Awaitable, Callable

from bot.chat import Answer
from bot.desk import absence, linking, looking, moves, opening, personal, preferences, seats, stats
from bot.desk.visit import Visit

# Buttons in old messages carry these names, so none may go or change its meaning.
HANDLERS: dict[str, Callable[[Visit], Awaitable[Answer]]] = {
    "play": opening.play,
    "rematch": opening.rematch,
    "join": seats.join,
    "admit": seats.admit,
    "decline": seats.admit,
    "leave": seats.leave,
    "begin": seats.begin,
    "stop": seats.stop,
    "bot": seats.computer,
    "option": seats.option,
    "pace": seats.pace,
    "thread": seats.thread,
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
    "help": looking.help_page,
    "start": looking.greet,
    "greet": looking.greet,
    "anonymous": looking.anonymous,
    "outdated": looking.outdated,
    "rules": looking.rules,
    "board": looking.board,
    "export": looking.export,
    "dice": looking.dice,
    "review": looking.review,
    "settings": preferences.settings,
    "mygames": personal.my_games,
    "forget": personal.forget,
    "stats": stats.stats,
    "link": linking.link,
    "linkyes": linking.confirm,
    "linkno": linking.confirm,
}
