"""Standing orders: the decisions that a player has handed over."""

from collections.abc import Mapping

from engines.rungholt import rules, simple
from engines.rungholt.gaps import gaps
from engines.rungholt.moves import Move
from engines.rungholt.state import State

FLOOD, ASK = "flood", "ask"
# The values of ASK: ask me only when I can build a dam, or only when my dams can enclose something.
FOR_DAMS, FOR_CLOSING = 1, 2


def _wants_a_say(state: State, seat: int, ask: int) -> bool:
    island, dams = state.islands[seat], rules.dams_in_hand(state, seat)
    if state.can_turn(seat) and (turn := simple.turn_for_dams(state)):
        dams = turn[1]
    if not dams or ask == FOR_DAMS:
        return bool(dams)
    return 0 < gaps(island)[0].missing <= dams


def standing(state: State, seat: int, orders: Mapping[str, int]) -> Move | None:
    from engines.rungholt.strong import advise

    ask = orders.get(ASK)
    if state.water_left(seat):
        return simple.flood(state, seat) if ask or orders.get(FLOOD) else None
    if not ask or not state.rolled or _wants_a_say(state, seat, ask):
        return None
    return advise(state, seat).move
