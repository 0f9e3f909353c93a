"""Where the school lies in a picture, and how large."""

from dataclasses import dataclass

from engines.icecool.school import DOORS, HALF_DOOR, SIZE, Point, Spot
from render.spots import Box
from render.theme import WIDTH


@dataclass(frozen=True)
class Plan:
    size: tuple[int, int]
    # The school's top left corner. The felt round it has room for the compass of a penguin at a wall.
    corner: tuple[int, int]
    # Pixels to a millimetre.
    scale: float
    # How large a penguin is.
    zoom: float
    # Where labels may lie.
    field: Box

    @property
    def side(self) -> int:
        return round(SIZE * self.scale)

    @property
    def signs(self) -> list[Point]:
        """Where each door's letter stands."""
        return [self.pixel(door.at(-HALF_DOOR - 22, 0)) for door in DOORS]

    def pixel(self, point: Point) -> Point:
        return self.corner[0] + point[0] * self.scale, self.corner[1] + point[1] * self.scale

    def spot(self, x: float, y: float) -> Spot:
        """The place in the school under that pixel."""
        return round((x - self.corner[0]) / self.scale), round((y - self.corner[1]) / self.scale)


CHAT = Plan((WIDTH, 600), (36, 36), 0.88, 0.9, (0, 0, 586, 600))
# At a pixel to a millimetre, the catcher can tap every spot that the rules know.
PAGE = Plan((WIDTH, 840), (60, 122), 1, 1.05, (0, 108, WIDTH, 750))
