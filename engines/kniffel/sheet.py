"""The score sheet, and what a throw is worth in each of its boxes."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

from msgspec import Struct

Dice = tuple[int, ...]

# A box is its place in this list, on either sheet.
BOXES = (
    "ones", "twos", "threes", "fours", "fives", "sixes",
    "three-kind", "four-kind", "two-pair", "full-house", "elf", "baustelle",
    "small-straight", "large-straight", "blub", "small-chance", "large-chance", "muellschlucker",
    "chance",
)  # fmt: skip
UPPER = 6
THREE_KIND, FOUR_KIND, TWO_PAIR, FULL_HOUSE, ELF, BAUSTELLE, SMALL_STRAIGHT, LARGE_STRAIGHT = range(6, 14)
BLUB, SMALL_CHANCE, LARGE_CHANCE, MUELLSCHLUCKER, CHANCE = range(14, 19)
FULL_BOXES = tuple(range(CHANCE))
CLASSIC_BOXES = (*range(TWO_PAIR), FULL_HOUSE, SMALL_STRAIGHT, LARGE_STRAIGHT, BLUB, CHANCE)
STRIKABLE = (SMALL_CHANCE, LARGE_CHANCE)

DICE = 5
THROWS: tuple[Dice, ...] = tuple(combinations_with_replacement(range(1, 7), DICE))
BONUS_FROM, UPPER_BONUS, BLUB_BONUS = 63, 35, 100
FIXED_POINTS = {FULL_HOUSE: 25, BAUSTELLE: 30, SMALL_STRAIGHT: 30, LARGE_STRAIGHT: 40, BLUB: 50}


class Sheet(Struct, frozen=True, array_like=True):
    """`points` has None for a free box. A box that the classic sheet lacks holds 0 from the start."""

    points: tuple[int | None, ...] = (None,) * len(FULL_BOXES)
    extra_blubs: int = 0
    classic: bool = False

    @property
    def boxes(self) -> tuple[int, ...]:
        return CLASSIC_BOXES if self.classic else FULL_BOXES

    @property
    def free(self) -> tuple[int, ...]:
        return tuple([box for box, points in enumerate(self.points) if points is None])

    @property
    def full(self) -> bool:
        return None not in self.points

    @property
    def turns_played(self) -> int:
        return len(self.boxes) - self.points.count(None)

    @property
    def upper(self) -> int:
        return sum(filter(None, self.points[:UPPER]))

    @property
    def upper_bonus(self) -> int:
        return UPPER_BONUS if self.upper >= BONUS_FROM else 0

    @property
    def bonus_in_reach(self) -> bool:
        most = sum(DICE * (box + 1) for box in range(UPPER) if self.points[box] is None)
        return self.upper < BONUS_FROM <= self.upper + most

    @property
    def total(self) -> int:
        return sum(filter(None, self.points)) + self.upper_bonus + BLUB_BONUS * self.extra_blubs


EMPTY_SHEETS = {
    "full": Sheet(),
    "classic": Sheet(tuple(None if box in CLASSIC_BOXES else 0 for box in range(len(BOXES))), classic=True),
}


def is_blub(dice: Dice) -> bool:
    return dice.count(dice[0]) == DICE


@cache
def face_values(dice: Dice) -> tuple[int, ...]:
    """The throw's points in each box, before the rest of the sheet has its say."""
    counts = sorted(Counter(dice).values(), reverse=True)
    faces, total = set(dice), sum(dice)

    def run(length: int) -> bool:
        return any(faces >= set(range(low, low + length)) for low in range(1, 8 - length))

    fits = {
        THREE_KIND: counts[0] >= 3,
        FOUR_KIND: counts[0] >= 4,
        TWO_PAIR: counts[0] >= 4 or counts[1] >= 2,
        FULL_HOUSE: counts in ([3, 2], [5]),
        ELF: total <= 11,
        BAUSTELLE: len(faces) == DICE,
        SMALL_STRAIGHT: run(4),
        LARGE_STRAIGHT: run(5),
        BLUB: is_blub(dice),
    }
    points = FIXED_POINTS | {ELF: 25 if total == 11 else 15, MUELLSCHLUCKER: 0}
    lower = (points.get(box, total) if fits.get(box, True) else 0 for box in range(UPPER, len(BOXES)))
    return (*(face * dice.count(face) for face in range(1, 7)), *lower)


def is_joker(sheet: Sheet, dice: Dice) -> bool:
    return sheet.classic and sheet.points[BLUB] is not None and is_blub(dice)


def open_to(sheet: Sheet, dice: Dice) -> tuple[int, ...]:
    """The boxes that may take the throw: all free ones, unless it is a joker."""
    free = sheet.free
    if not is_joker(sheet, dice):
        return free
    if (own := dice[0] - 1) in free:
        return (own,)
    return tuple(box for box in free if box >= UPPER) or free


def worth(sheet: Sheet, dice: Dice, box: int) -> int:
    """What the throw scores in a box that is open to it, bonuses aside."""
    points = face_values(dice)[box]
    if sheet.classic:
        if box in (FULL_HOUSE, SMALL_STRAIGHT, LARGE_STRAIGHT) and is_blub(dice):
            return FIXED_POINTS[box] if is_joker(sheet, dice) else 0
    elif box == MUELLSCHLUCKER:
        return sheet.points.count(None) - 1
    elif box == SMALL_CHANCE and (large := sheet.points[LARGE_CHANCE]):
        return points if points < large else 0
    elif box == LARGE_CHANCE and (small := sheet.points[SMALL_CHANCE]):
        return points if points > small else 0
    return points


def earns_blub_bonus(sheet: Sheet, dice: Dice) -> bool:
    return bool(sheet.points[BLUB]) and is_blub(dice)


def enter(sheet: Sheet, dice: Dice, box: int, points: int) -> Sheet:
    filled = list(sheet.points)
    filled[box] = points
    return Sheet(tuple(filled), sheet.extra_blubs + earns_blub_bonus(sheet, dice), sheet.classic)
