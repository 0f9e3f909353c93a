"""What a player has chosen since the last throw."""

import re
from dataclasses import dataclass
from itertools import compress
from operator import not_

from engines.kniffel.rules import State
from engines.kniffel.sheet import DICE, Dice
from render.kniffel.names import kept_marks


@dataclass(frozen=True)
class Draft:
    """Stored as a `+` for each page, the changed positions, the step as a letter, and `!` for striking: `++014c!`."""

    # The dice kept for the last throw start out ticked. These are the positions where the player changed that.
    changed: frozenset[int] = frozenset()
    # The open page of all boxes, from 1.
    page: int = 0
    # The place in `keypad.choices` that a group's keypad has reached.
    step: int | None = None
    # On the touch table, a tap on a chance strikes it.
    striking: bool = False

    @classmethod
    def read(cls, text: str) -> "Draft":
        letter = re.search("[a-z]", text)
        changed = frozenset(position for position in range(DICE) if str(position) in text)
        return cls(changed, text.count("+"), ord(letter[0]) - ord("a") if letter else None, "!" in text)

    def __str__(self) -> str:
        step = "" if self.step is None else chr(ord("a") + self.step)
        return "+" * self.page + "".join(map(str, sorted(self.changed))) + step + "!" * self.striking

    def ticks(self, state: State) -> list[bool]:
        return [kept != (position in self.changed) for position, kept in enumerate(kept_marks(state))]

    def split(self, state: State) -> tuple[Dice, Dice]:
        """The dice to keep, and the rest."""
        ticks = self.ticks(state)
        return tuple(compress(state.dice, ticks)), tuple(compress(state.dice, map(not_, ticks)))
