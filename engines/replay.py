"""Playing a record through its engine."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from engines.base import AnyEngine, Option, Refusal
from engines.chance import ScriptedChance, ScriptError
from engines.notation import Vocabulary, fold
from engines.record import Record, RecordError
from engines.registry import ENGINES


class IllegalMove(Exception):
    """A record's move, counted from 1, is refused by the rules or cannot be played at all."""

    def __init__(self, number: int, cause: Refusal | str) -> None:
        self.number, self.cause = number, cause


@dataclass(frozen=True)
class Step:
    before: Any
    seat: int
    move: Any


def engine_named(name: str) -> AnyEngine:
    found = Vocabulary({known: (known,) for known in ENGINES}).read(name)
    if found is None:
        raise RecordError(f"there is no game {name!r}; the games are {', '.join(ENGINES)}")
    return ENGINES[found]


def allowed(option: Option) -> str:
    values = option.values
    return f"{values[0]}–{values[-1]}" if isinstance(values, range) else ", ".join(values)


def checked_options(engine: AnyEngine, given: Mapping[str, str | int]) -> dict[str, str]:
    options, known = engine.defaults(), {option.name: option for option in engine.options}
    for name, text in given.items():
        if name not in known:
            raise RecordError(f"{engine.name} has no option {name!r}; it has: {', '.join(known) or 'none'}")
        if (value := known[name].read(str(text))) is None:
            raise RecordError(f"option {name} cannot be {text!r}; it takes {allowed(known[name])}")
        options[name] = value
    return options


def check_seats(engine: AnyEngine, players: int) -> None:
    if players not in engine.seats:
        raise RecordError(
            f"{engine.name} takes {engine.seats[0]} to {engine.seats[-1]} players, not {players}"
        )


class Replay:
    """A record at its opening position. `steps` or `run` plays it, and leaves the end in `state`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.engine = engine_named(record.game)
        self.players = [name.strip() for name in record.players]
        check_seats(self.engine, len(self.players))
        if len(set(self.players)) < len(self.players):
            raise RecordError("two players have the same name, so their moves cannot be told apart")
        self._replaced = {old.strip(): new.strip() for old, new in (record.replaced or {}).items()}
        self.options = checked_options(self.engine, record.options or {})
        self.chance = ScriptedChance(record.dice or (), record.decks, record.tremors or ())
        try:
            self.state = self.engine.setup(len(self.players), self.options, self.chance)
        except ScriptError as error:
            raise RecordError(str(error)) from None

    def _seat(self, name: str) -> int | None:
        name = name.strip()
        if name not in self.players:
            name = self._replaced.get(name, name)
        if name in self.players:
            return self.players.index(name)
        alike = [seat for seat, player in enumerate(self.players) if fold(player) == fold(name)]
        return alike[0] if len(alike) == 1 else None

    def steps(self) -> Iterator[Step]:
        for number, entry in enumerate(self.record.moves, 1):
            if (seat := self._seat(entry.player)) is None:
                raise IllegalMove(number, f"{entry.player!r} is not among the players")
            if isinstance(move := self.engine.parse(entry.move), Refusal):
                raise IllegalMove(number, move)
            self.chance.outcome = entry.outcome
            try:
                after = self.engine.apply(self.state, seat, move, self.chance)
            except ScriptError as error:
                raise IllegalMove(number, str(error)) from None
            if isinstance(after, Refusal):
                raise IllegalMove(number, after)
            before, self.state = self.state, after
            yield Step(before, seat, move)

    def run(self) -> "Replay":
        for _ in self.steps():
            pass
        return self
