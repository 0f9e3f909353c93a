"""The actions, and the buttons that several screens share.

`put MOVE` adds a move to the player's entry, `aim PLACE` begins one, and `take MEASURE` adds a measure with
whatever it still needs. `key X` is a key of the keypad, whose meaning depends on the entry. `tap THING` is a
spot of the touch table, which chooses the thing or takes it back.
"""

from bot.chat import Button
from bot.games.rungholt.wording import die_sign
from engines.rungholt.moves import Turn
from engines.rungholt.state import State

PUT, AIM, TAKE, KEY, BLANK = "put", "aim", "take", "key", "blank"
TAP, SUGGEST, KEEP = "tap", "suggest", "keep"
FLOOD, BACK, DONE, OPEN, TURN_IN_PANEL = "water", "back", "done", "island", "show turn"


def usable(label: str, action: str, *, when: bool, chosen: bool = False, narrow: bool = False) -> Button:
    """A button that keeps its place, in brackets, while it cannot be used. A `narrow` one has no room for them."""
    if not when:
        return Button("–" if narrow else f"({label})", action, disabled=True)
    return Button(label, action, "chosen" if chosen else "plain")


def turn_label(state: State, move: Turn) -> str:
    return f"{die_sign(move.die)}{state.dice[move.die]}→{move.face}"
