"""Reading a tournament's options. Those of the game and of its tables are read as for `/play`."""

import re
from collections.abc import Callable, Mapping
from math import ceil

from msgspec.structs import replace

from bot.chat.errors import UserError
from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.handlers import options
from bot.handlers.options import quoted
from bot.host.clock import DAY, MINUTE
from bot.host.zones import local_time
from bot.texts import SOURCE
from bot.texts.durations import read_duration
from bot.texts.moments import read_moment
from bot.texts.switches import read_switch
from bot.tournament.model import MOST_ROUNDS, Repeat, Terms
from bot.tournament.seating import sizes_allowed
from engines.notation import Vocabulary, fold
from render.scene import N_

# With values to suggest.
_OWN = {
    "rounds": ("3", "5"),
    "size": ("2", "3", "4"),
    "start": ("30m", "20:00", "friday 20:00"),
    "roundtime": ("45m", "7d"),
    "repeat": ("week", "month"),
}
SUGGESTED = _OWN | {name: options.TABLE_OPTIONS[name] for name in ("deadline", "pace", "hints")}
_GERMAN = {
    "runden": "rounds",
    "groesse": "size",
    "beginn": "start",
    "rundenzeit": "roundtime",
    "wiederholen": "repeat",
}
_REPEATS: Vocabulary[Repeat] = Vocabulary(
    {
        "week": ("week", "weekly", "woche", "woechentlich"),
        "month": ("month", "monthly", "monat", "monatlich"),
        "": ("off", "no", "never", "aus", "nein", "nie"),
    }
)
_SPELLINGS = (
    (r"(?<![=\w])([0-9]+) (rounds|runden)\b(?! ?[=0-9])", r"rounds=\1"),
    (r"(?<!repeat )(?<!wiederholen )(?<![=\w])(weekly|monthly|w(?:ö|oe)chentlich|monatlich)\b", r"repeat=\1"),
)
_DEADLINE_LIVE, _DEADLINE_SLOW = 90, DAY
_SHORTEST_ROUND, _LONGEST_ROUND, _LATEST_START = MINUTE, 60 * DAY, 90 * DAY
# No deadline that can be typed, to tell whether one was.
_NOT_GIVEN = -1


def _name(word: str) -> str:
    return _GERMAN.get(fold(word), fold(word))


def _fits(name: str, text: str, now: float) -> bool:
    if name == "start":
        return bool(read_duration(text) or read_moment(text, local_time(now, "UTC")))
    return name == "roundtime" and read_duration(text) is not None


def _take_own(text: str, game: AnyGame, now: float) -> tuple[dict[str, str], str]:
    """The tournament's own options as they were typed, and the rest of the text."""
    text = re.sub(r"\s*=\s*", "=", " ".join(text.split()))
    for spelling, plain in _SPELLINGS:
        text = re.sub(spelling, plain, text, flags=re.IGNORECASE)
    given, rest, words = {}, [], text.split()
    while words:
        word, *words = words
        name, _equals, value = word.partition("=")
        # A game may have an option of the same name, with values of its own.
        games = any(each.name == name and each.read(value) for each in game.engine.options)
        if _name(name) not in _OWN or games:
            rest.append(word)
            continue
        words = [value, *words] if value else words
        runs = (
            count for count in range(len(words), 1, -1) if _fits(_name(name), " ".join(words[:count]), now)
        )
        count = next(runs, 1)
        given[_name(name)], words = " ".join(words[:count]).rstrip(",;"), words[count:]
    return given, " ".join(rest)


def _whole_number(text: str, allowed: range) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,4}", text) and int(text) in allowed else None


def _rounds(terms: Terms, text: str, now: float) -> Terms:
    if (rounds := _whole_number(text, range(1, MOST_ROUNDS + 1))) is None:
        raise UserError(
            N_("A tournament has 1 to {most} rounds, not “{text}”."), most=MOST_ROUNDS, text=quoted(text)
        )
    return replace(terms, rounds=rounds)


def _size(terms: Terms, text: str, now: float) -> Terms:
    game = GAMES[terms.game]
    allowed = sizes_allowed(game.engine.seats)
    if (size := _whole_number(text, allowed)) is None:
        raise UserError(
            N_("A tournament table of {game} seats {least} to {most} players, not “{text}”."),
            game=game.title,
            least=allowed[0],
            most=allowed[-1],
            text=quoted(text),
        )
    return replace(terms, size=size)


def _start_times(text: str, zone: str, now: float) -> list[float]:
    if moments := read_moment(text, local_time(now, zone or "UTC")):
        if not zone:
            raise UserError(
                N_(
                    "I do not know your time zone. Send /settings chat zone CITY first, or give a wait: start=2h."
                )
            )
        return [moment.timestamp() for moment in moments]
    # A day without a time is no start, but what matters more is if it has passed.
    if (days := read_moment(f"{text} 23:59", local_time(now, zone or "UTC"))) and days[-1].timestamp() < now:
        return [days[-1].timestamp()]
    if (wait := read_duration(text.removeprefix("-"))) is None:
        raise UserError(
            N_("“{text}” is no time to start. Write it as start=30m, start=20:00 or start=friday 20:00."),
            text=quoted(text),
        )
    return [now - wait if text.startswith("-") else ceil((now + wait) / MINUTE) * MINUTE]


def _start(terms: Terms, text: str, now: float) -> Terms:
    if read_switch(text) is False:
        return replace(terms, start_at=0)
    times = _start_times(text, terms.zone, now)
    if len(coming := [at for at in times if now < at <= now + _LATEST_START]) == 1:
        return replace(terms, start_at=coming[0])
    if coming:
        raise UserError(N_("“{text}” can mean two days. Write the month's name."), text=quoted(text))
    if min(times) > now:
        raise UserError(
            N_("“{text}” is too far ahead: a tournament starts within 90 days."), text=quoted(text)
        )
    raise UserError(
        N_("“{text}” is in the past. Give a time to come, such as start=tomorrow 20:00."), text=quoted(text)
    )


def _round_time(terms: Terms, text: str, now: float) -> Terms:
    seconds = read_duration(text)
    if seconds is None or not _SHORTEST_ROUND <= seconds <= _LONGEST_ROUND:
        raise UserError(
            N_("“{text}” is no time for a round: give a minute to 60 days, such as roundtime=45m."),
            text=quoted(text),
        )
    return replace(terms, round_time=seconds, round_time_chosen=True, slow=seconds >= 2 * DAY)


def _repeat(terms: Terms, text: str, now: float) -> Terms:
    if (repeat := _REPEATS.read(text)) is None:
        raise UserError(
            N_("{name} cannot be “{text}”. It takes: {values}."),
            name="repeat",
            text=quoted(text),
            values="week, month, off",
        )
    return replace(terms, repeat=repeat)


_READERS: Mapping[str, Callable[[Terms, str, float], Terms]] = {
    "rounds": _rounds,
    "size": _size,
    "start": _start,
    "roundtime": _round_time,
    "repeat": _repeat,
}


def _with_tables(terms: Terms, text: str, *, was_slow: bool) -> Terms:
    game = GAMES[terms.game]
    table = options.amend(
        options.Terms(game, dict(terms.options), _NOT_GIVEN, terms.slow, terms.hints), text, SUGGESTED
    )
    if table.seat_rules != options.Terms(game).seat_rules:
        raise UserError(N_("A tournament seats its players itself, so it takes no seats, order or join."))
    if not table.deadline:
        raise UserError(N_("A tournament needs a deadline, so that nobody can hold it up."))
    deadline = table.deadline
    if deadline == _NOT_GIVEN:
        usual = _DEADLINE_SLOW if table.slow else _DEADLINE_LIVE
        deadline = terms.deadline if terms.deadline and table.slow == was_slow else usual
    chosen = game.engine.defaults() | table.options
    if offer := game.suggestion(chosen, terms.size, game.words(SOURCE), slow=table.slow):
        table.options.setdefault(offer.option, offer.value)
    return replace(terms, options=table.options, deadline=deadline, slow=table.slow, hints=table.hints)


def _usual_round_time(terms: Terms) -> int:
    """Enough for a table that is slower than most, and for everyone at it to miss two turns."""
    game = GAMES[terms.game]
    chosen = game.engine.defaults() | terms.options
    if terms.slow:
        step, needed = DAY, max(7, 1.5 * game.days(chosen, terms.size, 0)) * DAY
    else:
        step, needed = 5 * MINUTE, 2 * game.minutes(chosen, terms.size) * MINUTE
    return min(
        _LONGEST_ROUND, ceil(max(needed, 2 * terms.size * terms.deadline * (not terms.slow)) / step) * step
    )


def amend(terms: Terms, text: str, now: float) -> Terms:
    """Changes the terms by `option=value …`."""
    (given, rest), was_slow = _take_own(text, GAMES[terms.game], now), terms.slow
    for name, value in given.items():
        terms = _READERS[name](terms, value, now)
    if given.keys() == {"repeat"} and not rest and terms.deadline:
        return terms
    terms = _with_tables(terms, rest, was_slow=was_slow)
    if not terms.round_time_chosen or (terms.slow != was_slow and "roundtime" not in given):
        return replace(
            terms, round_time=max(_usual_round_time(terms), 2 * terms.deadline), round_time_chosen=False
        )
    if terms.round_time < 2 * terms.deadline:
        raise UserError(N_("A round has to last at least twice the deadline for a move."))
    return terms


def names_a_game(text: str) -> bool:
    return _game_of(text) is not None


def _game_of(text: str) -> tuple[AnyGame, str] | None:
    """The game that the text begins with, and the rest."""
    words = text.split()
    for count in range(min(len(words), 4), 0, -1):
        try:
            return options.read_game(" ".join(words[:count])), " ".join(words[count:])
        except UserError:
            continue
    return None


def read(text: str, zone: str, now: float) -> Terms:
    """`GAME option=value …`"""
    game, rest = _game_of(text) or (options.read_game(text.partition(" ")[0]), "")
    allowed = sizes_allowed(game.engine.seats)
    size = min(allowed, key=lambda each: abs(each - Terms().size))
    return amend(Terms(game=game.engine.name, options=dict(game.suggested), size=size, zone=zone), rest, now)
