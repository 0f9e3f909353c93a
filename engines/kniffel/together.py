"""Kniffel all at once: everyone takes their turn of a round with their own dice, by the same rules."""

from engines.base import GAME_OVER, NOT_YOUR_TURN, Refusal
from engines.chance import Chance
from engines.kniffel import rules
from engines.kniffel.moves import Move
from engines.kniffel.rules import Event, State


def due(state: State) -> tuple[int, ...]:
    """Those who have yet to enter in this round."""
    free = [sheet.points.count(None) for sheet in state.sheets]
    most = max(free)
    return tuple([seat for seat, boxes in enumerate(free) if boxes == most]) if most else ()


def legal(state: State, seat: int) -> tuple[Move, ...]:
    return rules.legal(state.turn_of(seat), seat) if seat in due(state) else ()


def apply(state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
    if seat not in due(state):
        return GAME_OVER if state.over else NOT_YOUR_TURN
    after = rules.apply(state.turn_of(seat), seat, move, chance)
    if isinstance(after, Refusal):
        return after
    hands = list(state.hands)
    hands[seat] = (*hands[seat], Event(after.dice, after.kept, throw=after.throws)) if after.throws else ()
    return State(after.sheets, hands=tuple(hands))
