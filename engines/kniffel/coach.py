"""The strong Kniffel player: exact odds within a turn, and the outlook of the sheet after it."""

from functools import cache, lru_cache
from itertools import filterfalse

import numpy as np

from engines.base import Advice
from engines.kniffel.moves import Keep, Move, Roll
from engines.kniffel.odds import Numbers, Odds
from engines.kniffel.outlook import Outlook, outlook
from engines.kniffel.rules import State, entries, legal, points_for
from engines.kniffel.sheet import (
    BLUB_BONUS,
    STRIKABLE,
    THROWS,
    Dice,
    Sheet,
    earns_blub_bonus,
    enter,
    face_values,
    is_blub,
    worth,
)

_NO_BLUB = (1, 2, 3, 4, 5)
_BLUBS = {place: dice for place, dice in enumerate(THROWS) if is_blub(dice)}


@cache
def _kinds(box: int) -> tuple[tuple[Dice, ...], Numbers]:
    """One throw for each face value in the box, no Blub if possible, and which stands for each of `THROWS`."""
    samples = {face_values(dice)[box]: dice for dice in (*_BLUBS.values(), *filterfalse(is_blub, THROWS))}
    values = list(samples)
    return tuple(samples.values()), np.array([values.index(face_values(dice)[box]) for dice in THROWS])


class Turn:
    """One turn on a sheet. All its figures are final scores to expect, with best play from there on."""

    def __init__(self, sheet: Sheet, outlook: Outlook) -> None:
        self._sheet = sheet
        offers = {box: [worth(sheet, dice, box) for dice in _kinds(box)[0]] for box in sheet.free}
        strikes = [(box, 0) for box in STRIKABLE if box in offers]
        ends = list({*strikes, *((box, points) for box in offers for points in offers[box])})
        sheets = [enter(sheet, _NO_BLUB, box, points) for box, points in ends]
        finals = outlook(sheets) + [after.total for after in sheets]
        self._finals: dict[tuple[int, int], float] = dict(zip(ends, finals.tolist(), strict=True))

        best = np.full(len(THROWS), max([self._finals[end] for end in strikes], default=0.0))
        for box, offered in offers.items():
            by_kind = np.array([self._finals[box, points] for points in offered])
            np.maximum(best, by_kind[_kinds(box)[1]], out=best)
        # Five alike may earn a bonus, or be a joker that only some boxes take.
        for place, dice in _BLUBS.items():
            best[place] = max(self.expected(move, dice, 0) for move in entries(sheet, dice))
        self._odds = Odds(best)

    def expected(self, move: Move, dice: Dice, throws: int) -> float:
        if isinstance(move, Roll | Keep):
            return self._odds.keeping(move.faces, throws)
        extra = BLUB_BONUS * earns_blub_bonus(self._sheet, dice)
        return extra + self._finals[move.box, points_for(self._sheet, dice, move)]

    def ranked(self, state: State) -> list[tuple[Move, float]]:
        """The legal moves, best first. Among equals, an entry comes before another throw."""
        rated = [(move, self.expected(move, state.dice, state.throws)) for move in legal(state, state.seat)]
        return sorted(rated, key=lambda pair: (-round(pair[1], 6), isinstance(pair[0], Roll | Keep)))


@lru_cache(maxsize=32)
def turn(sheet: Sheet) -> Turn:
    return Turn(sheet, outlook)


def advise(state: State) -> Advice[Move]:
    (move, expected), *others = turn(state.sheet).ranked(state)
    zero = not isinstance(move, Roll | Keep) and not points_for(state.sheet, state.dice, move)
    figures = {"expected": expected, "zero": zero, "seat": state.seat}
    if not others:
        return Advice(move, "only", figures)
    second, less = others[0]
    return Advice(move, "best", figures | {"second": second, "lead": max(0, expected - less)})
