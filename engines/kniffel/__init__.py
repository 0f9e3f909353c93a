"""Kniffel, with the 18-box sheet or the classic one."""

from random import Random
from typing import ClassVar

from engines.base import Advice, Engine, Option, Options, Refusal
from engines.chance import Chance
from engines.kniffel import moves, rules, simple, together
from engines.kniffel.moves import Move
from engines.kniffel.rules import Event, State
from engines.kniffel.sheet import EMPTY_SHEETS


def all_at_once(options: Options) -> bool:
    # A stored table may be older than this option.
    return options.get("turns") == "together"


class Kniffel(Engine[State, Move, State, Event]):
    name = "kniffel"
    seats = range(1, 9)
    options = (Option("sheet", "full", tuple(EMPTY_SHEETS)), Option("turns", "order", ("order", "together")))
    daily: ClassVar[Options | None] = {"sheet": "classic"}
    state_type = State
    event_type = Event

    event = staticmethod(rules.event)
    parse = staticmethod(moves.parse)

    def setup(self, players: int, options: Options, chance: Chance) -> State:
        hands = ((),) * players if all_at_once(options) and players > 1 else ()
        return State((EMPTY_SHEETS[options["sheet"]],) * players, hands=hands)

    def due(self, state: State) -> tuple[int, ...]:
        return together.due(state) if state.hands else rules.due(state)

    def legal(self, state: State, seat: int) -> tuple[Move, ...]:
        return together.legal(state, seat) if state.hands else rules.legal(state, seat)

    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
        return (together.apply if state.hands else rules.apply)(state, seat, move, chance)

    def view(self, state: State, seat: int | None) -> State:
        return state

    def lap(self, state: State) -> int:
        return state.lap

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(sheet.total for sheet in state.sheets)

    def forced(self, state: State, seat: int) -> Move | None:
        # The first throw is no decision, but people want to make it themselves.
        return super().forced(state, seat) if state.turn_of(seat).throws else None

    def simple(self, view: State, seat: int, rng: Random) -> Move:
        return simple.best_move(view.turn_of(seat))

    def advise(self, view: State, seat: int, rng: Random) -> Advice[Move]:
        # Here, so that NumPy is loaded only once somebody asks the coach.
        from engines.kniffel.coach import advise

        return advise(view.turn_of(seat))
