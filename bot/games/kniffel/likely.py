"""The few moves that get a button on the board. The coach has no say here, so a button is no hint."""

from collections.abc import Iterator

from engines.kniffel.moves import Keep, Score, Strike
from engines.kniffel.rules import THROWS_A_TURN, State, entries, keepable, points_for
from engines.kniffel.sheet import (
    BAUSTELLE,
    BLUB,
    FOUR_KIND,
    FULL_HOUSE,
    LARGE_STRAIGHT,
    SMALL_STRAIGHT,
    THREE_KIND,
    TWO_PAIR,
    Dice,
    Sheet,
    earns_blub_bonus,
)
from engines.kniffel.simple import rated_boxes, rated_rethrows

KEEPS = 3


def _patterns(free: set[int], dice: Dice) -> Iterator[Dice]:
    """What catches the eye in a throw, as far as a free box has a use for it."""
    distinct = tuple(sorted(set(dice)))
    groups = [(face,) * dice.count(face) for face in distinct if dice.count(face) > 1]
    for group in groups:
        if free & {group[0] - 1, THREE_KIND, FOUR_KIND, FULL_HOUSE, BLUB}:
            yield group
    if len(groups) == 2 and len(distinct) == 3 and free & {TWO_PAIR, FULL_HOUSE}:
        yield groups[0] + groups[1]
    if free & {SMALL_STRAIGHT, LARGE_STRAIGHT}:
        runs = (tuple(range(low, low + length)) for length in (4, 3) for low in range(1, 8 - length))
        yield next((run for run in runs if set(run) <= set(dice)), ())
    if len(distinct) == 4 and BAUSTELLE in free:
        yield distinct


def likely_keeps(sheet: Sheet, dice: Dice) -> list[Keep]:
    """Those that catch the eye, and then the most promising of the others. Longest first."""
    rated, patterns = rated_rethrows(sheet, dice), set(_patterns(set(sheet.free), dice))
    keeps = sorted(
        map(Keep, sorted(keepable(dice))), key=lambda keep: (keep.faces not in patterns, -rated[keep])
    )
    return sorted(keeps[:KEEPS], key=lambda keep: (-len(keep.faces), keep.faces))


def every_entry(sheet: Sheet, dice: Dice) -> list[Score | Strike]:
    """In the sheet's order, without a strike that does the same as scoring."""
    moves = entries(sheet, dice)
    return [move for move in moves if isinstance(move, Score) or points_for(sheet, dice, Score(move.box))]


def _ranked_entries(sheet: Sheet, dice: Dice) -> list[Score | Strike]:
    """The entry with the most points, and then the others, the most promising first."""
    rated = rated_boxes(sheet, dice)
    moves = sorted(every_entry(sheet, dice), key=lambda move: (isinstance(move, Strike), -rated[move.box]))
    richest = max(moves, key=lambda move: points_for(sheet, dice, move))
    return sorted(moves, key=lambda move: move != richest)


def likely_entries(state: State, most: int) -> list[Score | Strike]:
    """By their points."""
    sheet, dice = state.sheet, state.dice
    moves = _ranked_entries(sheet, dice)
    if state.throws < THROWS_A_TURN:
        # Hardly anybody gives up a box for nothing while a throw is left.
        moves.sort(key=lambda move: not points_for(sheet, dice, move))
    return sorted(moves[:most], key=lambda move: (-points_for(sheet, dice, move), move.box))


def board_entries(state: State, *, group: bool) -> list[Score | Strike]:
    return likely_entries(state, 4 if state.throws == THROWS_A_TURN else 1 if group else 2)


def prize(state: State) -> Score | None:
    """The entry for a throw that no further throw could better: a Blub or a large straight."""
    sheet, dice = state.sheet, state.dice
    for move in _ranked_entries(sheet, dice):
        made = move.box in (BLUB, LARGE_STRAIGHT) or earns_blub_bonus(sheet, dice)
        if isinstance(move, Score) and made and points_for(sheet, dice, move):
            return move
    return None
