"""The first release's buttons, which old messages still have. They play at once, with no entry."""

from bot.games.base import NO_SUCH_BUTTON, Open, Play, Reaction
from engines.base import Refusal
from engines.rungholt import rules, simple
from engines.rungholt.moves import PASS, PROTECT, RESCUE, SHIP, Move, parse
from engines.rungholt.state import State

_CHOOSE_DAM = "choose dam"
# The actions that take a measure, and so enter the water first.
_MEASURES = {move.name: move.name for move in (PROTECT, SHIP, RESCUE, PASS)} | {
    "auto ditch": "ditch",
    "auto dam": "dam",
    _CHOOSE_DAM: "dam",
}


def _measure(state: State, seat: int, action: str) -> Reaction[Move]:
    name = _MEASURES[action]
    if state.held_up(seat):
        return Refusal("wait-for-turn")
    if name != "pass" and name not in rules.measures(state, seat):
        return rules.not_possible(state, seat, name)
    floods, state = simple.floods(state, seat)
    if action == _CHOOSE_DAM:
        return Play(floods, panel=True) if floods else Open()
    # The water may have taken the last place for it.
    if name != "pass" and name not in rules.measures(state, seat):
        return Play(floods)
    if name == "dam":
        return Play([*floods, *simple.dams(state, seat)])
    return Play([*floods, simple.named(state.islands[seat], name)])


def press(state: State, seat: int, action: str) -> Reaction[Move]:
    if action == "auto flood":
        floods = simple.floods(state, seat)[0]
        return Play(floods) if floods else rules.water_is_in(state, seat)
    if action in _MEASURES:
        return _measure(state, seat, action)
    return NO_SUCH_BUTTON if isinstance(move := parse(action), Refusal) else Play([move])
