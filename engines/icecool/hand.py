"""The flicking hand: how far a power carries, and how the hand trembles."""

from statistics import NormalDist

from engines.chance import TREMOR
from engines.icecool.moves import Flick, Technique

# Millimetres of free slide for each point of power.
REACH = 10
_HARDER: dict[Technique, float] = {"": 1, "left": 1.3, "right": 1.3, "jump": 2}
_BELL = NormalDist()


def hop(power: float) -> float:
    """How far a jump flies."""
    return 30 + 2 * power


def angle_spread(power: float, technique: Technique = "") -> float:
    """The standard deviation of the angle, in degrees."""
    return (5 + 0.06 * power) * _HARDER[technique]


def power_spread(power: float, technique: Technique = "") -> float:
    """The standard deviation of the power, as a share of it."""
    return (0.05 + 0.0004 * power) * _HARDER[technique]


def trembled(flick: Flick, tremor: tuple[int, ...]) -> Flick:
    """The flick as it really comes off. Even tremors become a bell curve, cut off at 2.6 deviations."""
    aside, further = (_BELL.inv_cdf(0.5 + 0.495 * part / TREMOR) for part in tremor)
    return Flick(
        flick.angle + aside * angle_spread(flick.power, flick.technique),
        flick.power * (1 + further * power_spread(flick.power, flick.technique)),
        flick.technique,
    )
