"""A turn of Kniffel: up to three throws, then one box."""

from functools import cache, lru_cache
from itertools import combinations

from msgspec import Struct

from engines.base import GAME_OVER, NOT_YOUR_TURN, Refusal
from engines.chance import Chance
from engines.kniffel.moves import ROLL, Keep, Move, Roll, Score, Strike
from engines.kniffel.sheet import (
    BOXES,
    CHANCE,
    DICE,
    FULL_BOXES,
    STRIKABLE,
    Dice,
    Sheet,
    enter,
    open_to,
    worth,
)

THROWS_A_TURN = 3
_SCORES = tuple(Score(box) for box in range(len(BOXES)))
_ENTRIES: tuple[tuple[int, Score | Strike], ...] = (
    *((box, _SCORES[box]) for box in FULL_BOXES),
    *((box, Strike(box)) for box in STRIKABLE),
)


class State(Struct, frozen=True, gc=False):
    """Nothing in Kniffel is secret, so this is every seat's view as well."""

    sheets: tuple[Sheet, ...]
    seat: int = 0
    throws: int = 0
    # Ascending, the kept ones included.
    dice: Dice = ()
    kept: Dice = ()

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.seat]

    @property
    def over(self) -> bool:
        return not due(self)


class Event(Struct, frozen=True, omit_defaults=True):
    """A throw, or with `box` an entry."""

    dice: Dice
    kept: Dice = ()
    box: int | None = None
    points: int = 0
    bonus: int = 0


def due(state: State) -> tuple[int, ...]:
    # A game can end only between rounds, which saves most looks at the sheet.
    return (state.seat,) if state.throws or state.seat or None in state.sheets[-1].points else ()


@cache
def _ascending(dice: Dice) -> Dice:
    """Always the same object for the same dice, which makes every later look-up quicker."""
    ordered = tuple(sorted(dice))
    return dice if dice == ordered else _ascending(ordered)


@cache
def _keep(kept: Dice) -> Keep:
    return Keep(kept)


@cache
def keepable(dice: Dice) -> frozenset[Dice]:
    return frozenset(_ascending(kept) for size in range(1, DICE) for kept in combinations(dice, size))


@cache
def rethrows(dice: Dice) -> tuple[Roll | Keep, ...]:
    return (ROLL, *map(_keep, sorted(keepable(dice), key=lambda kept: (len(kept), kept))))


@lru_cache(maxsize=256)
def _free_entries(points: tuple[int | None, ...]) -> tuple[Score | Strike, ...]:
    return tuple([move for box, move in _ENTRIES if points[box] is None])


def entries(sheet: Sheet, dice: Dice) -> tuple[Score | Strike, ...]:
    """Every way to end the turn with this throw."""
    if sheet.classic:
        return tuple([_SCORES[box] for box in open_to(sheet, dice)])
    return _free_entries(sheet.points)


def points_for(sheet: Sheet, dice: Dice, move: Score | Strike) -> int:
    return worth(sheet, dice, move.box) if type(move) is Score else 0


def legal(state: State, seat: int) -> tuple[Move, ...]:
    if seat != state.seat:
        return ()
    if not (throws := state.throws):
        return (ROLL,) if due(state) else ()
    ends = entries(state.sheets[seat], state.dice)
    return rethrows(state.dice) + ends if throws < THROWS_A_TURN else ends


def apply(state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
    throws = state.throws
    if not (throws or due(state)):
        return GAME_OVER
    if seat != state.seat:
        return NOT_YOUR_TURN
    if type(move) is Roll:
        kept: Dice = ()
    elif not throws:
        return Refusal("roll-first")
    elif type(move) is Keep:
        kept = move.faces
    else:
        return _enter(state, move)
    if throws == THROWS_A_TURN:
        return Refusal("no-throw-left")
    if type(move) is Keep and kept not in keepable(state.dice):
        return (
            Refusal("not-thrown", {"dice": state.dice})
            if 0 < len(kept) < DICE
            else Refusal("keep-one-to-four")
        )
    return State(state.sheets, seat, throws + 1, _ascending(kept + chance.dice(DICE - len(kept))), kept)


def _enter(state: State, move: Score | Strike) -> State | Refusal:
    sheets, seat, dice, box = list(state.sheets), state.seat, state.dice, move.box
    sheet = sheets[seat]
    if box >= len(sheet.points) or sheet.points[box] is not None:
        return _not_free(sheet, box)
    if sheet.classic and box not in (boxes := open_to(sheet, dice)):
        return Refusal("joker", {"boxes": boxes})
    if type(move) is Score:
        sheets[seat] = enter(sheet, dice, box, worth(sheet, dice, box))
    elif box in STRIKABLE:
        sheets[seat] = enter(sheet, dice, box, 0)
    else:
        return Refusal("strike-chance-only")
    return State(tuple(sheets), (seat + 1) % len(sheets))


def _not_free(sheet: Sheet, box: int) -> Refusal:
    if box in sheet.boxes:
        return Refusal("box-filled", {"box": box})
    if box == CHANCE:
        return Refusal("which-box", {"boxes": STRIKABLE})
    return Refusal("not-on-sheet", {"box": box})


def event(before: State, seat: int, move: Move, after: State) -> Event:
    if isinstance(move, Roll | Keep):
        return Event(after.dice, after.kept)
    points = after.sheets[seat].points[move.box] or 0
    bonus = after.sheets[seat].total - before.sheets[seat].total - points
    return Event(before.dice, box=move.box, points=points, bonus=bonus)
