"""What a button does for the seat that presses it."""

from bot.games.base import NO_SUCH_BUTTON, Choose, Open, Play, Reaction
from bot.games.rungholt import buttons
from engines.base import NOT_YOUR_TURN, Refusal
from engines.rungholt import rules, simple
from engines.rungholt.grid import ROWS
from engines.rungholt.moves import PASS, PROTECT, RESCUE, SHIP, Move, parse
from engines.rungholt.state import State
from render.rungholt.names import RungholtScene

# The actions that take a measure from the board, and so enter the water first.
_MEASURES = {move.name: move.name for move in (PROTECT, SHIP, RESCUE, PASS)} | {
    buttons.AUTO_DITCH: "ditch",
    buttons.AUTO_DAM: "dam",
    buttons.CHOOSE_DAM: "dam",
}
_PAGES = {
    "",
    buttons.DITCH_PAGE,
    buttons.TURN_PAGE,
    *(f"{buttons.ROW_PAGE} {row + 1}" for row in range(ROWS)),
}


def _measure(state: State, seat: int, action: str) -> Reaction[Move]:
    name = _MEASURES[action]
    if state.held_up(seat):
        return Refusal("wait-for-turn")
    if name != "pass" and name not in rules.measures(state, seat):
        return rules.not_possible(state, seat, name)
    floods, state = simple.floods(state, seat)
    if action == buttons.CHOOSE_DAM:
        return Play(floods, panel=True) if floods else Open()
    # The water may have taken the last place for it.
    if name != "pass" and name not in rules.measures(state, seat):
        return Play(floods)
    if name == "dam":
        return Play([*floods, *simple.dams(state, seat)])
    return Play([*floods, simple.named(state.islands[seat], name)])


def _show(scene: RungholtScene, seat: int, page: str) -> Reaction[Move]:
    _ = scene.words
    state = scene.view
    if page == buttons.TURN_PAGE and not state.can_turn(seat):
        return rules.no_turn(state, seat)
    say = _("Choose a die and its new face.") if page == buttons.TURN_PAGE else _("Choose on your island.")
    return Choose(page, say, panel=True)


def press(scene: RungholtScene, seat: int, action: str) -> Reaction[Move]:
    state, (verb, _space, page) = scene.view, action.partition(" ")
    if action == buttons.OPEN:
        return Open()
    if not state.rolled or state.drowned:
        return NOT_YOUR_TURN
    if state.islands[seat].done:
        return Refusal("round-done")
    if verb == buttons.SHOW and page in _PAGES:
        return _show(scene, seat, page)
    if action == buttons.AUTO_FLOOD:
        floods = simple.floods(state, seat)[0]
        return Play(floods) if floods else rules.water_is_in(state, seat)
    if action in _MEASURES:
        return _measure(state, seat, action)
    return NO_SUCH_BUTTON if isinstance(move := parse(action), Refusal) else Play([move])
