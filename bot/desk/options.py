"""Reading `GAME option=value …`."""

import re
from dataclasses import dataclass, field

from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.refused import Refused
from bot.spoken import read_duration, read_switch
from bot.table.habits import DAY
from engines.notation import Vocabulary
from engines.replay import allowed
from render.scene import N_

# What every table offers, with values to suggest.
TABLE_OPTIONS = {"deadline": ("60s", "5m", "24h", "3d"), "pace": ("live", "slow"), "hints": ("on", "off")}
SHORTEST_DEADLINE, LONGEST_DEADLINE = 10, 30 * DAY
_GERMAN = {"frist": "deadline", "tempo": "pace", "tipps": "hints"}
_PACES = Vocabulary({False: ("live", "schnell"), True: ("slow", "langsam")})


@dataclass
class Terms:
    game: AnyGame
    options: dict[str, str] = field(default_factory=dict)
    deadline: int = 0
    slow: bool = False
    hints: bool = True


def quoted(text: str) -> str:
    """Enough of what was typed to recognise it."""
    text = " ".join(text.split())
    return text if len(text) <= 30 else text[:29] + "…"


def read_game(text: str) -> AnyGame:
    name = Vocabulary({name: (name, game.title) for name, game in GAMES.items()}).read(text)
    if name is None:
        raise Refused(
            N_("There is no game “{text}”. Choose from: {games}."), text=quoted(text), games=", ".join(GAMES)
        )
    return GAMES[name]


def _no_such_value(name: str, text: str, values: str) -> Refused:
    return Refused(
        N_("{name} cannot be “{text}”. It takes: {values}."), name=name, text=quoted(text), values=values
    )


def read_option(game: AnyGame, name: str, text: str) -> str:
    known = {option.name: option for option in game.engine.options}
    if name not in known:
        raise Refused(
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
        raise Refused(
            N_("“{text}” is no deadline: give 10 seconds to 30 days, such as deadline=24h."),
            text=quoted(text),
        )
    return seconds


def read_pace(text: str) -> bool:
    if (slow := _PACES.read(text)) is None:
        raise _no_such_value("pace", text, "live, slow")
    return slow


def read_terms(text: str) -> Terms:
    game_name, *pairs = re.split(r"([^\s=,]+)\s*=", text)
    terms, slow = Terms(read_game(game_name)), None
    for typed_name, typed_value in zip(pairs[::2], pairs[1::2], strict=True):
        name, value = _GERMAN.get(typed_name.lower(), typed_name.lower()), typed_value.strip(" ,\"'")
        if name == "deadline":
            terms.deadline = _read_deadline(value)
        elif name == "pace":
            slow = read_pace(value)
        elif name == "hints":
            if (hints := read_switch(value)) is None:
                raise _no_such_value(name, value, "on, off")
            terms.hints = hints
        else:
            terms.options[name] = read_option(terms.game, name, value)
    terms.slow = terms.deadline >= DAY / 24 if slow is None else slow
    return terms
