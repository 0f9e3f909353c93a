"""Reading `GAME option=value …`. The `=` may be left out, and so may a name that its value makes clear."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.chat.errors import UserError
from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.host.clock import DAY, HOUR
from bot.table.events import Rematch
from bot.table.model import Table
from bot.table.names import no_command
from bot.table.seat_rules import SeatRules
from bot.texts.durations import read_duration
from bot.texts.switches import read_switch
from engines.notation import Vocabulary
from engines.replay import allowed
from render.scene import N_

# What every table offers, with values to suggest.
TABLE_OPTIONS = {
    "deadline": ("60s", "5m", "24h", "3d"),
    "pace": ("live", "slow"),
    "hints": ("on", "off"),
    "seats": ("2", "3", "4"),
    "order": ("joined", "random"),
    "join": ("anyone", "invited"),
}
SHORTEST_DEADLINE, LONGEST_DEADLINE = 10, 30 * DAY
_WORD = re.compile(r"=|(?:[0-9][,:][0-9]|[^\s=,;:\"'])+")
_GERMAN = {
    "frist": "deadline",
    "tempo": "pace",
    "tipps": "hints",
    "ziel": "target",
    "plätze": "seats",
    "plaetze": "seats",
    "reihenfolge": "order",
    "zutritt": "join",
}
_FILLERS = {"with", "mit", "and", "und", "to", "bis", "points", "punkte", "please", "bitte"}
_WITHOUT = {"no", "without", "ohne", "keine"}
# The most words in a game's name or in a value, as in `an hour and a half`.
_MOST_WORDS = 6
# The options with two values.
_EITHER = {
    "pace": Vocabulary({False: ("live", "schnell"), True: ("slow", "langsam")}),
    "order": Vocabulary({False: ("joined", "fest"), True: ("random", "zufällig", "zufall", "gelost")}),
    "join": Vocabulary({False: ("anyone", "alle", "offen"), True: ("invited", "eingeladen", "einladung")}),
}


@dataclass
class Terms:
    game: AnyGame
    options: dict[str, str] = field(default_factory=dict)
    deadline: int = 0
    slow: bool = False
    hints: bool = True
    seat_rules: SeatRules = field(default_factory=SeatRules)
    # What a rematch takes over from the game before.
    lineup: Sequence[str] = ()
    kept_out: Sequence[str] = ()
    rematch: Rematch | None = None

    @classmethod
    def of(cls, table: Table) -> "Terms":
        game = GAMES[table.game]
        return cls(game, dict(table.options), table.deadline, table.slow, table.hints, table.seat_rules)

    def apply_to(self, table: Table) -> None:
        if 0 < self.seat_rules.most < len(table.seats):
            raise UserError(
                N_("{count} players sit here already. Free a seat first."), count=len(table.seats)
            )
        table.options, table.deadline, table.slow = dict(self.options), self.deadline, self.slow
        table.hints, table.seat_rules = self.hints, self.seat_rules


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


def _read_option(game: AnyGame, name: str, text: str, listed: Collection[str]) -> str:
    known = {option.name: option for option in game.engine.options}
    if name not in known:
        raise UserError(
            N_("{game} has no option “{name}”. It has: {names}."),
            game=game.title,
            name=quoted(name),
            names=", ".join([*known, *listed]),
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


def _read_either(name: str, text: str) -> bool:
    if (second := _EITHER[name].read(text)) is None:
        raise _no_such_value(name, text, ", ".join(TABLE_OPTIONS[name]))
    return second


def read_pace(text: str) -> bool:
    return _read_either("pace", text)


def _read_seats(game: AnyGame, text: str) -> int:
    seats = game.engine.seats
    if text not in map(str, seats):
        raise _no_such_value("seats", text, f"{seats[0]}–{seats[-1]}")
    return int(text)


def _fits(game: AnyGame, name: str, text: str) -> bool:
    if name == "deadline":
        return read_duration(text) is not None or read_switch(text) is False
    if name == "seats":
        return text.isdecimal()
    if name in TABLE_OPTIONS:
        return (_EITHER[name].read(text) if name in _EITHER else read_switch(text)) is not None
    return any(option.name == name and option.read(text) for option in game.engine.options)


def _starts(words: list[str]) -> list[tuple[str, int]]:
    """The first words as one text, with their number, the longest first."""
    return [(" ".join(words[:count]), count) for count in range(min(len(words), _MOST_WORDS), 0, -1)]


def _name(word: str) -> str:
    return _GERMAN.get(word.lower(), word.lower())


def _unnamed(game: AnyGame, words: list[str], listed: Collection[str]) -> tuple[str, str, int]:
    """The option whose value the words begin with, the value, and its number of words."""
    names = [option.name for option in game.engine.options]
    for text, count in _starts(words):
        fitting = [name for name in names if _fits(game, name, text)]
        fitting += ["deadline"] * (read_duration(text) is not None)
        fitting += ["pace"] * (len(text) > 3 and _fits(game, "pace", text))
        fitting = fitting or [name for name in ("order", "join") if len(text) > 3 and _fits(game, name, text)]
        if len(fitting) > 1:
            raise UserError(
                N_("Which do you mean: {choices}?"), choices=", ".join(f"{name}={text}" for name in fitting)
            )
        if fitting:
            return fitting[0], text, count
    raise UserError(
        N_("Which option is “{text}” for? Write it as deadline=24h. {game} has: {names}."),
        text=quoted(" ".join(words)),
        game=game.title,
        names=", ".join([*names, *listed]),
    )


def _names_an_option(game: AnyGame, words: list[str]) -> bool:
    """Of the first word. A game may have it as a value, as Kniffel has `order`: then the next one decides."""
    name, options, following = _name(words[0]), game.engine.options, "".join(words[1:2])
    if following == "=":
        return True
    if any(name in option.values for option in options):
        return name in TABLE_OPTIONS and _fits(game, name, following)
    return name in TABLE_OPTIONS or any(option.name == name for option in options)


def _given(game: AnyGame, words: list[str], listed: Collection[str]) -> dict[str, str]:
    """Each option's value, as it was typed."""
    given = {}
    while words:
        name, rest = _name(words[0]), words[1:]
        if name in _WITHOUT and rest and _name(rest[0]) in ("deadline", "hints"):
            given[_name(rest[0])], words = "off", rest[1:]
        elif _names_an_option(game, words):
            rest = rest[rest[:1] == ["="] :]
            ends = (at for at in range(len(rest)) if _names_an_option(game, rest[at:]))
            run = rest[: next(ends, len(rest))]
            fitting = (start for start in _starts(run) if _fits(game, name, start[0]))
            given[name], count = next(fitting, (" ".join(run), len(run)))
            words = rest[count:]
        elif name in _FILLERS:
            words = rest
        else:
            name, text, count = _unnamed(game, words, listed)
            if name in given:
                raise UserError(
                    N_("Which do you mean: {choices}?"),
                    choices=f"{name}={quoted(given[name])}, {name}={text}",
                )
            given[name], words = text, words[count:]
    return given


def amend(terms: Terms, text: str, listed: Collection[str] = TABLE_OPTIONS) -> Terms:
    """Changes the terms by `option=value …`. A refusal names the game's options, and those `listed`."""
    given = _given(terms.game, _WORD.findall(text), listed)
    if (deadline := given.pop("deadline", None)) is not None:
        terms.deadline = _read_deadline(deadline)
        terms.slow = terms.deadline >= HOUR if terms.deadline else terms.slow
    if (pace := given.pop("pace", None)) is not None:
        terms.slow = read_pace(pace)
    if (hints := given.pop("hints", None)) is not None:
        if (switch := read_switch(hints or "on")) is None:
            raise _no_such_value("hints", hints, "on, off")
        terms.hints = switch
    if (seats := given.pop("seats", None)) is not None:
        terms.seat_rules = replace(terms.seat_rules, most=_read_seats(terms.game, seats))
    if (order := given.pop("order", None)) is not None:
        terms.seat_rules = replace(terms.seat_rules, shuffled=_read_either("order", order))
    if (join := given.pop("join", None)) is not None:
        terms.seat_rules = replace(terms.seat_rules, invited_only=_read_either("join", join))
    terms.options |= {name: _read_option(terms.game, name, value, listed) for name, value in given.items()}
    return terms


def read_terms(text: str) -> Terms:
    words = _WORD.findall(text)
    before_options = words[: max(words.index("=") - 1, 0)] if "=" in words else words
    game, count = None, 0
    for name, length in reversed(_starts(before_options)):
        with suppress(UserError):
            game, count = read_game(name), length
    return amend(Terms(game or read_game(" ".join(before_options))), " ".join(words[count:]))
