"""A group's way to every box, on a board that is not redrawn for a choice.

The open boxes are dealt out to six letters. Each press of a letter goes to its next box, so the picture marks
its third box "AAA". The strikes have a key of their own.
"""

from collections.abc import Sequence

from bot.games.kniffel.likely import every_entry
from engines.kniffel.moves import Score, Strike
from engines.kniffel.rules import State

LETTERS = "ABCDEF"
STRIKE = "X"


def choices(state: State) -> list[Score | Strike]:
    """The scores in the sheet's order, and then the strikes."""
    return every_entry(state.sheet, state.dice) if state.dice else []


def chosen(state: State, step: int | None) -> Score | Strike | None:
    entries = choices(state)
    return entries[step] if step is not None and step < len(entries) else None


def behind(state: State, key: str) -> Sequence[Score | Strike]:
    """The entries that this key goes through."""
    if key == STRIKE:
        return [move for move in choices(state) if isinstance(move, Strike)]
    return [move for move in choices(state) if isinstance(move, Score)][LETTERS.index(key) :: len(LETTERS)]


def codes(state: State) -> dict[int, str]:
    """What to press for each open box."""
    return {move.box: key * times for key in LETTERS for times, move in enumerate(behind(state, key), 1)}
