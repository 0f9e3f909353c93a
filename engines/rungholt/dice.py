"""What a throw means: where the water comes from, and which measures the other dice allow."""

from functools import cache
from itertools import combinations

from msgspec import Struct

from engines.rungholt.grid import BOTTOM, LEFT, RIGHT, TOP

Dice = tuple[int, ...]
DICE = 5
# A throw lists the two blue dice first.
WHITE1, WHITE2, RED = TURNABLE = (2, 3, 4)
FACES = range(1, 7)
SIDE_OF = {1: TOP, 4: TOP, 2: BOTTOM, 3: BOTTOM, 5: RIGHT, 6: LEFT}

PROTECT_VALUES = range(3, 6)
RESCUE_FROM = 10


class Reading(Struct, frozen=True):
    """One way to read the printed numbers: the value for a single dam, and the lowest for a ditch."""

    dam: int
    ditch: int


READINGS = {"printed": Reading(dam=7, ditch=8), "shifted": Reading(dam=6, ditch=7)}


class Allowance(Struct, frozen=True):
    """The measures that some dice allow, whatever the island looks like."""

    values: tuple[int, ...]
    protect: bool
    ditch: bool
    dams: int
    ship: bool
    rescue: bool


@cache
def water(first: int, second: int) -> tuple[int, ...]:
    """The side of each cross, in the order in which they are entered."""
    return (SIDE_OF[first],) * 3 if first == second else (SIDE_OF[first], SIDE_OF[second])


@cache
def allowance(usable: Dice, numbers: str) -> Allowance:
    reading = READINGS[numbers]
    values = {sum(some) for count in (1, 2, 3) for some in combinations(usable, count)}
    return Allowance(
        values=tuple(sorted(values)),
        protect=any(value in PROTECT_VALUES for value in values),
        ditch=any(reading.ditch <= value <= 12 for value in values),
        dams=4 if 18 in values else 2 if 12 in values else int(reading.dam in values),
        ship=len(set(usable)) < len(usable),
        rescue=max(values) >= RESCUE_FROM,
    )


def turned(dice: Dice, die: int, face: int) -> Dice:
    return (*dice[:die], face, *dice[die + 1 :])
