"""Reading `GAME option=value …`."""

import re
from dataclasses import dataclass, field

from bot.chat.errors import UserError
from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.host.clock import DAY, HOUR
from bot.table.model import Table
from bot.table.names import no_command
from bot.texts.parsing import read_duration, read_switch
from engines.notation import Vocabulary
from engines.replay import allowed
from render.scene import N_

# What every table offers, with values to suggest.
TABLE_OPTIONS = {"deadline": ("60s", "5m", "24h", "3d"), "pace": ("live", "slow"), "hints": ("on", "off")}
SHORTEST_DEADLINE, LONGEST_DEADLINE = 10, 30 * DAY
_PAIR = re.compile(r"([^\s=,]+)\s*=")
_GERMAN = {"frist": "deadline", "tempo": "pace", "tipps": "hints"}
_PACES = Vocabulary({False: ("live", "schnell"), True: ("slow", "langsam")})


@dataclass
class Terms:
    game: AnyGame
    options: dict[str, str] = field(default_factory=dict)
    deadline: int = 0
    slow: bool = False
    hints: bool = True

    @classmethod
    def of(cls, table: Table) -> "Terms":
        return cls(GAMES[table.game], dict(table.options), table.deadline, table.slow, table.hints)

    def apply_to(self, table: Table) -> None:
        table.options, table.deadline, table.slow, table.hints = (
            dict(self.options),
            self.deadline,
            self.slow,
            self.hints,
        )


def quoted(text: str) -> str:
    """Enough of what was typed to recognise it."""
    text = " ".join(text.split())
    return no_command(text if len(text) <= 30 else text[:29] + "…")


def read_game(text: str) -> AnyGame:
    name = Vocabulary({name: (name, game.title) for name, game in GAMES.items()}).read(text)
    if name is None:
        raise UserError(
            N_("There is no game “{text}”. Choose from: {games}."), text=quoted(text), games=", ".join(GAMES)
        )
    return GAMES[name]


def _no_such_value(name: str, text: str, values: str) -> UserError:
    return UserError(
        N_("{name} cannot be “{text}”. It takes: {values}."), name=name, text=quoted(text), values=values
    )


def _read_option(game: AnyGame, name: str, text: str) -> str:
    known = {option.name: option for option in game.engine.options}
    if name not in known:
        raise UserError(
            N_("{game} has no option “{name}”. It has: {names}."),
            game=game.title,
            name=quoted(name),
            names=", ".join([*known, *TABLE_OPTIONS]),
        )
    if (value := known[name].read(text)) is None:
        raise _no_such_value(name, text, allowed(known[name]))
    return value


def _read_deadline(text: str) -> int:
    if read_switch(text) is False:
        return 0
    seconds = read_duration(text)
    if seconds is None or not SHORTEST_DEADLINE <= seconds <= LONGEST_DEADLINE:
        raise UserError(
            N_("“{text}” is no deadline: give 10 seconds to 30 days, such as deadline=24h."),
            text=quoted(text),
        )
    return seconds


def read_pace(text: str) -> bool:
    if (slow := _PACES.read(text)) is None:
        raise _no_such_value("pace", text, "live, slow")
    return slow


def amend(terms: Terms, text: str) -> Terms:
    """Changes the terms by `option=value …`."""
    _before, *pairs = _PAIR.split(text)
    typed = {name.lower(): value.strip(" ,\"'") for name, value in zip(pairs[::2], pairs[1::2], strict=True)}
    given = {_GERMAN.get(name, name): value for name, value in typed.items()}
    if (deadline := given.pop("deadline", None)) is not None:
        terms.deadline = _read_deadline(deadline)
        terms.slow = terms.deadline >= HOUR if terms.deadline else terms.slow
    if (pace := given.pop("pace", None)) is not None:
        terms.slow = read_pace(pace)
    if (hints := given.pop("hints", None)) is not None:
        if (switch := read_switch(hints)) is None:
            raise _no_such_value("hints", hints, "on, off")
        terms.hints = switch
    terms.options |= {name: _read_option(terms.game, name, value) for name, value in given.items()}
    return terms


def read_terms(text: str) -> Terms:
    return amend(Terms(read_game(_PAIR.split(text)[0])), text)
