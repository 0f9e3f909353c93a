"""The score sheet, and what a throw is worth in each of its boxes."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

from msgspec import Struct

Dice = tuple[int, ...]

BOXES = (
    "ones", "twos", "threes", "fours", "fives", "sixes",
    "three-kind", "four-kind", "two-pair", "full-house", "elf", "baustelle",
    "small-straight", "large-straight", "blub", "small-chance", "large-chance", "muellschlucker",
)  # fmt: skip
UPPER = 6
BLUB, SMALL_CHANCE, LARGE_CHANCE, MUELLSCHLUCKER = range(14, 18)
BONUS_FROM, UPPER_BONUS, BLUB_POINTS, BLUB_BONUS = 63, 35, 50, 100
THROWS: tuple[Dice, ...] = tuple(combinations_with_replacement(range(1, 7), 5))


class Sheet(Struct, frozen=True, array_like=True, gc=False):
    points: tuple[int | None, ...] = (None,) * len(BOXES)
    extra_blubs: int = 0

    @property
    def free(self) -> tuple[int, ...]:
        return tuple(box for box, points in enumerate(self.points) if points is None)

    @property
    def upper(self) -> int:
        return sum(filter(None, self.points[:UPPER]))

    @property
    def upper_bonus(self) -> int:
        return UPPER_BONUS if self.upper >= BONUS_FROM else 0

    @property
    def total(self) -> int:
        return sum(filter(None, self.points)) + self.upper_bonus + BLUB_BONUS * self.extra_blubs


@cache
def face_values(dice: Dice) -> tuple[int, ...]:
    """The throw's points in each box, as far as they do not depend on the rest of the sheet."""
    counts = sorted(Counter(dice).values(), reverse=True)
    faces, total = set(dice), sum(dice)

    def run(length: int) -> bool:
        return any(faces >= set(range(low, low + length)) for low in range(1, 8 - length))

    return (
        *(face * dice.count(face) for face in range(1, 7)),
        total if counts[0] >= 3 else 0,
        total if counts[0] >= 4 else 0,
        total if counts[0] >= 4 or counts[1] >= 2 else 0,
        25 if counts in ([3, 2], [5]) else 0,
        25 if total == 11 else 15 if total < 11 else 0,
        30 if len(faces) == 5 else 0,
        30 if run(4) else 0,
        40 if run(5) else 0,
        BLUB_POINTS if counts[0] == 5 else 0,
        total,
        total,
        0,
    )


def worth(sheet: Sheet, dice: Dice, box: int) -> int:
    """What the throw scores in a free box, bonuses aside."""
    points = face_values(dice)[box]
    if box < SMALL_CHANCE:
        return points
    if box == MUELLSCHLUCKER:
        return sheet.points.count(None) - 1
    if box == SMALL_CHANCE:
        large = sheet.points[LARGE_CHANCE]
        return 0 if large and points >= large else points
    small = sheet.points[SMALL_CHANCE]
    return 0 if small and points <= small else points


def earns_blub_bonus(sheet: Sheet, dice: Dice) -> bool:
    return sheet.points[BLUB] == BLUB_POINTS and dice.count(dice[0]) == 5


def enter(sheet: Sheet, dice: Dice, box: int, points: int) -> Sheet:
    filled = list(sheet.points)
    filled[box] = points
    return Sheet(tuple(filled), sheet.extra_blubs + earns_blub_bonus(sheet, dice))
