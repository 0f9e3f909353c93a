"""Geht noch was?: seven dice for everyone, and a ladder of task cards each."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from engines.base import Advice, Engine, Options, Refusal
from engines.chance import Chance
from engines.geht_noch_was import events, legality, moves, rules, simple, strong
from engines.geht_noch_was.board import Board, State
from engines.geht_noch_was.cards import DECKS
from engines.geht_noch_was.events import Event
from engines.geht_noch_was.moves import Move
from engines.geht_noch_was.orders import standing


class GehtNochWas(Engine[State, Move, Board, Event]):
    name = "geht-noch-was"
    seats = range(1, 5)
    daily: ClassVar[Options | None] = {}
    state_type = State
    event_type = Event

    def setup(self, players: int, options: Options, chance: Chance) -> State:
        return rules.setup(players, chance)

    def due(self, state: State) -> tuple[int, ...]:
        return state.board.due

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        return legality.legal(state.board, seat)

    def apply(self, state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
        return rules.apply(state, seat, move, chance)

    def view(self, state: State, seat: int | None) -> Board:
        return state.board

    def event(self, before: State, seat: int, move: Move, after: State) -> Event | None:
        return events.event(before.board, seat, move, after.board)

    def lap(self, state: State) -> int:
        return state.board.round - bool(state.board.due)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(ladder.score for ladder in state.board.ladders)

    def tie_break(self, state: State, seat: int) -> int:
        return len(state.board.ladders[seat].open[-1])

    def parse(self, text: str) -> Move | Refusal:
        return moves.parse(text)

    def simple(self, view: Board, seat: int, rng: Random) -> Move:
        return simple.best_move(view, seat)

    def advise(self, view: Board, seat: int, rng: Random) -> Advice[Move]:
        return strong.advise(view, seat)

    def standing(self, view: Board, seat: int, orders: Mapping[str, int]) -> Move | None:
        return standing(view, seat, orders)

    def reveals(self, before: State, seat: int, move: Move) -> bool:
        return rules.draws_from(before.board, move) is not None

    def seen(self, state: State) -> Mapping[str, Sequence[int]]:
        return {deck: range(state.board.taken(deck)) for deck in DECKS}
