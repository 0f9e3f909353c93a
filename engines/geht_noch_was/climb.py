"""The best play through the throws of one round, by expected value over the exact odds."""

from collections.abc import Callable, Mapping

from engines.geht_noch_was.ladder import BLACK_MARKERS, Cards, Ladder, Side
from engines.geht_noch_was.odds import chance_of_any

# What it is worth to stop with so many marks and so much luck, the marked cards aside.
Parting = Callable[[int, int], float]


class Climb:
    """Values count what is still to be won or lost: the prizes of marks made so far are the stake.

    With `rough`, each mark is taken to raise the stake by that much. That merges most positions,
    and is close enough for comparing ladders.
    """

    def __init__(self, side: Side, prizes: Mapping[str, float], parting: Parting, rough: int = 0) -> None:
        # Level 0 is the ground, and nothing lies above the top.
        self._levels: Side = ((), *side, ())
        self._prizes, self._parting, self._rough = prizes, parting, rough
        self._known: dict[tuple[int, Cards, int, int, int], float] = {}

    def stopping(self, ladder: Ladder) -> float:
        return self._stake(ladder) + self._parting(len(ladder.marks), ladder.luck)

    def staying(self, ladder: Ladder) -> float:
        stake, level = self._stake(ladder), ladder.height
        left = tuple(card for card in self._levels[level] if card not in ladder.marks)
        return stake + self._throw(level, left, len(ladder.marks), ladder.luck, round(stake))

    def _stake(self, ladder: Ladder) -> float:
        return sum(self._prizes[card] for card in ladder.marks)

    def _choice(self, level: int, left: Cards, marks: int, luck: int, stake: int) -> float:
        """Before stay or stop, with the cards that are `left` on the level of the last mark."""
        position = level, left, marks, luck, stake
        if (value := self._known.get(position)) is None:
            value = self._known[position] = max(self._parting(marks, luck), self._throw(*position))
        return value

    def _throw(self, level: int, left: Cards, marks: int, luck: int, stake: int) -> float:
        miss = self._choice(level, left, marks, luck - 1, stake) if luck else -stake
        luck_after = luck - (marks >= BLACK_MARKERS)
        options = []
        for height, cards in ((level, left), (level + 1, self._levels[level + 1])) if luck_after >= 0 else ():
            for at, card in enumerate(cards):
                prize, rest = self._prizes[card], cards[:at] + cards[at + 1 :]
                raised = stake + (self._rough or round(prize))
                options.append((prize + self._choice(height, rest, marks + 1, luck_after, raised), card))
        # Each throw is answered with the best card that it meets, or with luck where that is better.
        value, covered, better = 0.0, 0.0, []
        for gain, card in sorted(options, reverse=True):
            if luck and gain < miss:
                break
            better.append(card)
            chance = chance_of_any(better)
            value, covered = value + (chance - covered) * gain, chance
        return value + (1 - covered) * miss
