"""Kniffel, with the 18-box sheet or the classic one."""

from random import Random

from engines.base import Advice, Engine, Option, Options
from engines.chance import Chance
from engines.kniffel import moves, rules, simple
from engines.kniffel.moves import Move
from engines.kniffel.rules import Event, State
from engines.kniffel.sheet import EMPTY_SHEETS


class Kniffel(Engine[State, Move, State, Event]):
    name = "kniffel"
    seats = range(1, 9)
    options = (Option("sheet", "full", tuple(EMPTY_SHEETS)),)
    state_type = State
    event_type = Event

    due = staticmethod(rules.due)
    legal = staticmethod(rules.legal)
    apply = staticmethod(rules.apply)
    event = staticmethod(rules.event)
    parse = staticmethod(moves.parse)

    def setup(self, players: int, options: Options, chance: Chance) -> State:
        return State((EMPTY_SHEETS[options["sheet"]],) * players)

    def view(self, state: State, seat: int | None) -> State:
        return state

    def lap(self, state: State) -> int:
        return state.sheets[-1].turns_played

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(sheet.total for sheet in state.sheets)

    def forced(self, state: State, seat: int) -> Move | None:
        # The first throw is no decision, but people want to make it themselves.
        return super().forced(state, seat) if state.throws else None

    def simple(self, view: State, seat: int, rng: Random) -> Move:
        return simple.best_move(view)

    def advise(self, view: State, seat: int, rng: Random) -> Advice[Move]:
        # Here, so that NumPy is loaded only once somebody asks the coach.
        from engines.kniffel.coach import advise

        return advise(view)
