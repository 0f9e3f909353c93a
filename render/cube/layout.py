"""Where things lie: the pool on top, then the nets two abreast, with the dice between the first two."""

from dataclasses import dataclass

from engines.cube.net import Colour, Field, card_of, number_of
from render.canvas import Point
from render.cube.art import CARD_WIDTH, card_height, field_centre
from render.theme import HEADER, WIDTH

GAP, SIDE = 2, 10
NET_WIDTH = 3 * CARD_WIDTH + 2 * GAP
POOL_TOP, POOL_HEIGHT = HEADER + 6, 94
PLATE_HEIGHT = 44
# Column and row of each card in the unfolded cube.
_UNFOLDED = ((1, 0), (1, 1), (1, 2), (1, 3), (0, 1), (2, 1))


@dataclass(frozen=True)
class Layout:
    places: int

    @property
    def row(self) -> int:
        """The height of a row of fields."""
        return 34 if self.places == 2 else 26

    @property
    def step(self) -> int:
        """From one card down to the next."""
        return card_height(self.row) + GAP

    @property
    def height(self) -> int:
        return self.cell(self.places - 1, 0, 4)[1] + (48 if self.places == 2 else 6)

    def plate(self, place: int) -> tuple[int, int]:
        """The corner of the name plate, which lies above the net."""
        down, across = divmod(place, 2)
        top = POOL_TOP + POOL_HEIGHT + 6 + down * (PLATE_HEIGHT + 4 * self.step + 6)
        return WIDTH - SIDE - NET_WIDTH if across else SIDE, top

    def cell(self, place: int, across: int, down: int) -> tuple[int, int]:
        left, top = self.plate(place)
        return left + across * (CARD_WIDTH + GAP), top + PLATE_HEIGHT + 3 + down * self.step

    def card(self, place: int, colour: Colour) -> tuple[int, int]:
        return self.cell(place, *_UNFOLDED[colour])

    def field(self, place: int, field: Field) -> Point:
        (left, top), (x, y) = self.card(place, card_of(field)), field_centre(number_of(field), self.row)
        return left + x, top + y

    def clearing(self, place: int) -> Point:
        """The middle of the free felt between this net and its neighbour's."""
        return WIDTH / 2, self.cell(place, 0, 3)[1]

    def bowl(self, colour: Colour) -> tuple[int, int]:
        return SIDE + round(colour * (WIDTH - 2 * SIDE - CARD_WIDTH) / 5), POOL_TOP
