"""A turn of Kniffel: up to three throws, then one box."""

from collections import Counter
from functools import cache
from itertools import combinations

from msgspec import Struct

from engines.base import GAME_OVER, NOT_YOUR_TURN, Refusal
from engines.chance import Chance
from engines.kniffel.moves import ROLL, Keep, Move, Roll, Score, Strike
from engines.kniffel.sheet import BOXES, LARGE_CHANCE, SMALL_CHANCE, Dice, Sheet, enter, worth

DICE, THROWS_A_TURN = 5, 3
_SCORES = tuple(Score(box) for box in range(len(BOXES)))


class State(Struct, frozen=True, gc=False):
    """Nothing in Kniffel is secret, so this is every seat's view as well."""

    sheets: tuple[Sheet, ...]
    seat: int = 0
    throws: int = 0
    # Ascending, the kept ones included.
    dice: Dice = ()
    kept: Dice = ()

    @property
    def over(self) -> bool:
        return None not in self.sheets[-1].points


class Event(Struct, frozen=True, omit_defaults=True):
    """A throw, or with `box` an entry."""

    dice: Dice
    kept: Dice = ()
    box: int | None = None
    points: int = 0
    bonus: int = 0


@cache
def keeps(dice: Dice) -> tuple[Keep, ...]:
    return tuple(Keep(kept) for size in range(1, DICE) for kept in sorted(set(combinations(dice, size))))


def legal(state: State, seat: int) -> list[Move]:
    if seat != state.seat or state.over:
        return []
    if state.throws == 0:
        return [ROLL]
    points = state.sheets[seat].points
    moves: list[Move] = [ROLL, *keeps(state.dice)] if state.throws < THROWS_A_TURN else []
    moves += [score for score, entry in zip(_SCORES, points, strict=True) if entry is None]
    moves += [Strike(box) for box in (SMALL_CHANCE, LARGE_CHANCE) if points[box] is None]
    return moves


def apply(state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
    if state.over:
        return GAME_OVER
    if seat != state.seat:
        return NOT_YOUR_TURN
    if isinstance(move, Roll):
        return _throw(state, (), chance)
    if state.throws == 0:
        return Refusal("roll-first")
    if isinstance(move, Keep):
        if not 0 < len(move.faces) < DICE:
            return Refusal("keep-one-to-four")
        return _throw(state, move.faces, chance)
    return _enter(state, move)


def _throw(state: State, kept: Dice, chance: Chance) -> State | Refusal:
    if state.throws == THROWS_A_TURN:
        return Refusal("no-throw-left")
    if Counter(kept) - Counter(state.dice):
        return Refusal("not-thrown", {"dice": state.dice})
    dice = tuple(sorted(kept + chance.dice(DICE - len(kept))))
    return State(state.sheets, state.seat, state.throws + 1, dice, kept)


def _enter(state: State, move: Score | Strike) -> State | Refusal:
    sheets = list(state.sheets)
    sheet = sheets[state.seat]
    if sheet.points[move.box] is not None:
        return Refusal("box-filled", {"box": move.box})
    points = worth(sheet, state.dice, move.box) if isinstance(move, Score) else 0
    sheets[state.seat] = enter(sheet, state.dice, move.box, points)
    return State(tuple(sheets), (state.seat + 1) % len(sheets))


def event(before: State, seat: int, move: Move, after: State) -> Event:
    if isinstance(move, Roll | Keep):
        return Event(after.dice, after.kept)
    points = after.sheets[seat].points[move.box] or 0
    bonus = after.sheets[seat].total - before.sheets[seat].total - points
    return Event(before.dice, box=move.box, points=points, bonus=bonus)
