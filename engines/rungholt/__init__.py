"""Rungholt: everyone saves what they can of their own island, from the same throws."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from engines.base import Advice, Engine, Option, Options, Refusal
from engines.chance import Chance
from engines.rungholt import events, fresh, moves, rules, simple
from engines.rungholt.dice import READINGS
from engines.rungholt.events import Event
from engines.rungholt.island import MAPS, Island
from engines.rungholt.moves import Move
from engines.rungholt.orders import standing
from engines.rungholt.state import State


class Rungholt(Engine[State, Move, State, Event]):
    name = "rungholt"
    seats = range(1, 9)
    options = (
        Option("map", "1", (*map(str, MAPS), "mixed", "new")),
        Option("numbers", "printed", tuple(READINGS)),
    )
    daily: ClassVar[Options | None] = {"map": "new"}
    state_type = State
    event_type = Event

    def setup(self, players: int, options: Options, chance: Chance) -> State:
        if options["map"] == "new":
            return State((Island(fresh.draw(chance)),) * players, options["numbers"])
        maps = MAPS if options["map"] == "mixed" else (int(options["map"]),)
        return State(tuple(Island(maps[seat % len(maps)]) for seat in range(players)), options["numbers"])

    def due(self, state: State) -> tuple[int, ...]:
        return tuple(filter(state.is_due, range(len(state.islands))))

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        return rules.legal(state, seat)

    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
        return rules.apply(state, seat, move, chance)

    def view(self, state: State, seat: int | None) -> State:
        return state

    def event(self, before: State, seat: int, move: Move, after: State) -> Event | None:
        return events.event(before, seat, move, after)

    def lap(self, state: State) -> int:
        return state.round

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(island.score for island in state.islands)

    def tie_break(self, state: State, seat: int) -> int:
        return state.islands[seat].secured.bit_count()

    def parse(self, text: str) -> Move | Refusal:
        return moves.parse(text)

    def seen(self, state: State) -> Mapping[str, Sequence[int]]:
        return {} if state.islands[0].map in MAPS else {fresh.DECK: range(len(fresh.CARDS))}

    def standing(self, view: State, seat: int, orders: Mapping[str, int]) -> Move | None:
        return standing(view, seat, orders)

    def simple(self, view: State, seat: int, rng: Random) -> Move:
        return simple.best_move(view, seat)

    def advise(self, view: State, seat: int, rng: Random) -> Advice[Move]:
        # NumPy is loaded only once somebody plays this game.
        from engines.rungholt.strong import advise

        advice = advise(view, seat)
        # Several seats can be due, and a hint has to know whose it is.
        return Advice(advice.move, advice.reason, {**advice.figures, "seat": seat})
