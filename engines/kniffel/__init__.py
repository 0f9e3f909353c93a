"""Kniffel with the 18-box sheet."""

from collections.abc import Sequence
from random import Random

from engines.base import Advice, Engine, Options, Refusal
from engines.chance import Chance
from engines.kniffel import moves, rules, simple
from engines.kniffel.moves import Move
from engines.kniffel.rules import Event, State
from engines.kniffel.sheet import Sheet


class Kniffel(Engine[State, Move, State, Event]):
    name = "kniffel"
    seats = range(1, 9)
    state_type = State
    event_type = Event

    def setup(self, players: int, options: Options, chance: Chance) -> State:
        return State((Sheet(),) * players)

    def due(self, state: State) -> tuple[int, ...]:
        return () if state.over else (state.seat,)

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        return rules.legal(state, seat)

    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
        return rules.apply(state, seat, move, chance)

    def view(self, state: State, seat: int | None) -> State:
        return state

    def event(self, before: State, seat: int, move: Move, after: State) -> Event:
        return rules.event(before, seat, move, after)

    def lap(self, state: State) -> int:
        return sum(points is not None for points in state.sheets[-1].points)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(sheet.total for sheet in state.sheets)

    def parse(self, text: str) -> Move | Refusal:
        return moves.parse(text)

    def forced(self, state: State, seat: int) -> Move | None:
        # The first throw is no decision, but people want to make it themselves.
        return super().forced(state, seat) if state.throws else None

    def simple(self, view: State, seat: int, rng: Random) -> Move:
        return simple.best_move(view)[1]

    def advise(self, view: State, seat: int, rng: Random) -> Advice[Move]:
        gain, move = simple.best_move(view)
        return Advice(move, "gain", {"gain": gain})
