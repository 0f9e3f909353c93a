"""What can be touched on a picture, and what moves on it. All places are in the picture's own pixels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

Box = tuple[int, int, int, int]  # left, top, right, bottom
Point = tuple[float, float]


def around(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


@dataclass(frozen=True)
class Spot:
    """A button that lies on the picture. Its action goes to `Game.press`, like any other's."""

    box: Box
    # For a screen reader, and shown on hover or focus.
    label: str
    action: str
    # A diamond also takes the taps that miss its box: out to twice as far, where no other spot lies.
    shape: Literal["box", "round", "diamond"] = "box"
    # Set for a spot that is on or off, such as a die that is kept.
    chosen: bool | None = None
    # A finger that is drawn across spots with this set presses each of them once.
    traced: bool = False
    # The page adds ` X Y` to the action, for the very place that was tapped.
    pointed: bool = False


@dataclass(frozen=True)
class Sling:
    """Pull back and let go. The page adds ` ANGLE POWER TECHNIQUE` to the action.

    The angle is the flight's, in whole degrees clockwise from straight up. The power is 1 to 100.
    """

    centre: Point
    radius: float
    label: str
    action: str
    # Label and word of each, the usual one first.
    techniques: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Path:
    # A PNG, laid with its centre on each point in turn.
    sprite: bytes
    # Seconds from the start, x, y, and the sprite's scale, which grows in a jump.
    points: Sequence[tuple[float, float, float, float]]


@dataclass(frozen=True)
class Flight:
    # The picture without the pieces that move, as a PNG of the same size.
    background: bytes
    paths: Sequence[Path]


@dataclass(frozen=True)
class Playback:
    """Shown once, for the move with this number, before the picture. Drawn off the event loop."""

    number: int
    draw: Callable[[], Flight]


@dataclass(frozen=True)
class Tumble:
    """The dice that the move with this number has thrown. The page lets them roll once."""

    number: int
    dice: Sequence[Box]
