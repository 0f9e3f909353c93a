"""A turn of Kniffel: up to three throws, then one box."""

from functools import cache
from itertools import combinations

from msgspec import Struct

from engines.base import GAME_OVER, NOT_YOUR_TURN, Refusal
from engines.chance import Chance
from engines.kniffel.moves import ROLL, Keep, Move, Roll, Score, Strike
from engines.kniffel.sheet import (
    CHANCE,
    DICE,
    STRIKABLE,
    Dice,
    Sheet,
    enter,
    open_to,
    worth,
)

THROWS_A_TURN = 3


class Event(Struct, frozen=True, omit_defaults=True):
    """A throw, or with `box` an entry."""

    dice: Dice
    kept: Dice = ()
    box: int | None = None
    points: int = 0
    bonus: int = 0
    # Which throw of its turn it is, where the turns mingle because all play at once.
    throw: int = 0


class State(Struct, frozen=True):
    """Nothing in Kniffel is secret, so this is every seat's view as well."""

    sheets: tuple[Sheet, ...]
    seat: int = 0
    throws: int = 0
    # Ascending, the kept ones included.
    dice: Dice = ()
    kept: Dice = ()
    # Where all play at once, each seat's throws of this round, in place of the four fields above.
    hands: tuple[tuple[Event, ...], ...] = ()

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.seat]

    @property
    def over(self) -> bool:
        return self.sheets[-1].full and all(sheet.full for sheet in self.sheets)

    @property
    def lap(self) -> int:
        """The rounds that everyone has finished."""
        return min(sheet.turns_played for sheet in self.sheets)

    def turn_of(self, seat: int) -> "State":
        """The game with this seat's dice on the table, if each has their own."""
        if not self.hands:
            return self
        if not (hand := self.hands[seat]):
            return State(self.sheets, seat)
        return State(self.sheets, seat, len(hand), hand[-1].dice, hand[-1].kept)


def due(state: State) -> tuple[int, ...]:
    return () if state.over else (state.seat,)


def keepable(dice: Dice) -> set[Dice]:
    return {kept for size in range(1, DICE) for kept in combinations(dice, size)}


@cache
def rethrows(dice: Dice) -> tuple[Roll | Keep, ...]:
    """Every way to throw again, from keeping none to keeping four."""
    return (ROLL, *map(Keep, sorted(keepable(dice), key=lambda kept: (len(kept), kept))))


def entries(sheet: Sheet, dice: Dice) -> tuple[Score | Strike, ...]:
    """Every way to end the turn with this throw."""
    boxes = open_to(sheet, dice)
    return (*map(Score, boxes), *(Strike(box) for box in STRIKABLE if box in boxes))


def points_for(sheet: Sheet, dice: Dice, move: Score | Strike) -> int:
    return worth(sheet, dice, move.box) if isinstance(move, Score) else 0


def legal(state: State, seat: int) -> tuple[Move, ...]:
    if seat not in due(state):
        return ()
    if state.throws == 0:
        return (ROLL,)
    if state.throws == THROWS_A_TURN:
        return entries(state.sheet, state.dice)
    return rethrows(state.dice) + entries(state.sheet, state.dice)


def apply(state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
    if state.over:
        return GAME_OVER
    if seat != state.seat:
        return NOT_YOUR_TURN
    if state.throws == 0 and move != ROLL:
        return Refusal("roll-first")
    if isinstance(move, Roll | Keep):
        return _throw(state, move, chance)
    return _enter(state, move)


def _throw(state: State, move: Roll | Keep, chance: Chance) -> State | Refusal:
    kept = move.faces
    if state.throws == THROWS_A_TURN:
        return Refusal("no-throw-left")
    if isinstance(move, Keep) and not 0 < len(kept) < DICE:
        return Refusal("keep-one-to-four")
    if any(kept.count(face) > state.dice.count(face) for face in kept):
        return Refusal("not-thrown", {"dice": state.dice})
    seat, throw = state.seat, state.throws + 1
    place = seat + 1, state.sheets[seat].turns_played + 1, throw
    dice = tuple(sorted(kept + chance.dice(DICE - len(kept), place)))
    return State(state.sheets, seat, throw, dice, kept)


def _enter(state: State, move: Score | Strike) -> State | Refusal:
    sheet, dice, box = state.sheet, state.dice, move.box
    if box not in sheet.free:
        return _not_free(sheet, box)
    if box not in (boxes := open_to(sheet, dice)):
        return Refusal("joker", {"boxes": boxes})
    if isinstance(move, Strike) and box not in STRIKABLE:
        return Refusal("strike-chance-only")
    sheets = list(state.sheets)
    sheets[state.seat] = enter(sheet, dice, box, points_for(sheet, dice, move))
    return State(tuple(sheets), seat=(state.seat + 1) % len(sheets))


def _not_free(sheet: Sheet, box: int) -> Refusal:
    if box in sheet.boxes:
        return Refusal("box-filled", {"box": box})
    if box == CHANCE:
        return Refusal("which-box", {"boxes": STRIKABLE})
    return Refusal("not-on-sheet", {"box": box})


def event(before: State, seat: int, move: Move, after: State) -> Event:
    if isinstance(move, Roll | Keep):
        return after.hands[seat][-1] if after.hands else Event(after.dice, after.kept)
    points = after.sheets[seat].points[move.box] or 0
    bonus = after.sheets[seat].total - before.sheets[seat].total - points
    return Event(before.turn_of(seat).dice, box=move.box, points=points, bonus=bonus)
