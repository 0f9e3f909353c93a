"""CUBE: fill an unfolded cube with stones of the right colours."""

from collections.abc import Mapping, Sequence
from random import Random

from engines.base import Advice, Engine, Option, Options, Refusal
from engines.chance import Chance
from engines.cube import events, moves, rules, simple, strong
from engines.cube.events import Event
from engines.cube.moves import Move
from engines.cube.orders import standing
from engines.cube.state import State


class Cube(Engine[State, Move, State, Event]):
    name = "cube"
    seats = range(2, 5)
    options = (Option("target", "180", range(1, 501)),)
    state_type = State
    event_type = Event

    def setup(self, players: int, options: Options, chance: Chance) -> State:
        return rules.opening(players, int(options["target"]))

    def due(self, state: State) -> tuple[int, ...]:
        return () if state.phase == "over" else (state.seat,)

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        return rules.legal(state, seat)

    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
        return rules.apply(state, seat, move, chance)

    def view(self, state: State, seat: int | None) -> State:
        return state

    def event(self, before: State, seat: int, move: Move, after: State) -> Event:
        return events.event(before, move, after)

    def lap(self, state: State) -> int:
        return state.lap

    def scores(self, state: State) -> tuple[int, ...]:
        return state.totals

    def scores_so_far(self, state: State) -> tuple[int, ...]:
        return tuple(state.standing(seat) for seat in range(len(state.nets)))

    def parse(self, text: str) -> Move | Refusal:
        return moves.parse(text)

    def forced(self, state: State, seat: int) -> Move | None:
        # With one colour left the throw is no decision, but people want to make it themselves.
        return None if state.phase == "roll" else super().forced(state, seat)

    def standing(self, view: State, seat: int, orders: Mapping[str, int]) -> Move | None:
        return standing(view, orders)

    def simple(self, view: State, seat: int, rng: Random) -> Move:
        return simple.best_move(view, rng)

    def advise(self, view: State, seat: int, rng: Random) -> Advice[Move]:
        return strong.advise(view)
