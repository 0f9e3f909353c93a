"""ICECOOL: penguins flicked through a school."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from engines.base import Advice, Engine, Option, Options, Refusal
from engines.chance import Chance
from engines.icecool import course, moves, rules, strong
from engines.icecool.moves import AGAIN, Again, Flick, Move, Place
from engines.icecool.simple import simple_move
from engines.icecool.state import DECK, Event, State, View


class Icecool(Engine[State, Move, View, Event]):
    name = "icecool"
    # Time to watch the flick and to ask for an extra one. It is the same whatever anyone holds.
    pause = 5.0
    seats = range(1, 5)
    practice = True
    options = (Option("touch", "catcher", ("catcher", "any")), Option("start", "dot", ("dot", "drawn")))
    daily: ClassVar[Options | None] = {"start": "drawn"}
    state_type = State
    event_type = Event

    def setup(self, players: int, options: Options, chance: Chance) -> State:
        if players == 1:
            return course.setup(options["start"] == "drawn", chance)
        return rules.setup(players, options["touch"] == "any", chance)

    def due(self, state: State) -> tuple[int, ...]:
        return () if state.board.over else (state.board.seat,)

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        return rules.legal(state, seat)

    def listed(self, move: Move) -> bool:
        return not isinstance(move, Flick | Place)

    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
        return rules.apply(state, seat, move, chance)

    def view(self, state: State, seat: int | None) -> View:
        return rules.view(state, seat)

    def event(self, before: State, seat: int, move: Move, after: State) -> Event:
        return rules.event(before.board, seat, move, after.board)

    def lap(self, state: State) -> int:
        return state.board.lap

    def scores(self, state: State) -> tuple[int, ...]:
        if state.board.alone:
            return (course.points(state.board),)
        return tuple(sum(state.deck[card] or 0 for card in hand) for hand in state.hands)

    def tie_break(self, state: State, seat: int) -> int:
        return len(state.hands[seat])

    def parse(self, text: str) -> Move | Refusal:
        return moves.parse(text)

    def reveals(self, before: State, seat: int, move: Move) -> bool:
        return isinstance(move, Again | Flick)

    def seen(self, state: State) -> Mapping[str, Sequence[int]]:
        if state.board.alone:
            return {course.START_DECK: (0,)}
        return {DECK: range(sum(map(len, state.hands))) if state.board.over else state.turned}

    def volunteer(self, view: View, seat: int) -> Move | None:
        return AGAIN if view.can_go_on(seat) else None

    def simple(self, view: View, seat: int, rng: Random) -> Move:
        return simple_move(view.board, seat)

    def advise(self, view: View, seat: int, rng: Random) -> Advice[Move]:
        return strong.advise(view.board, seat, rng)
