"""The floor plan, in millimetres, with x to the right and y down. A bearing is 0 up and 90 right."""

from collections.abc import Iterator, Sequence
from math import atan2, cos, degrees, dist, radians, sin
from typing import NamedTuple

Spot = tuple[int, int]
Point = tuple[float, float]

SIZE = 600
RADIUS = 14
HALF_WALL = 3
HALF_DOOR = 35
LINE = 30
RED_DOT: Spot = (100, 110)
# How near a penguin's centre can come to the middle of a wall.
CLEAR = RADIUS + HALF_WALL


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def inset(self, by: int) -> "Area":
        return Area(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def rim(self) -> Iterator[Spot]:
        for x in range(self.left, self.right + 1):
            yield from ((x, self.top), (x, self.bottom))
        for y in range(self.top + 1, self.bottom):
            yield from ((self.left, y), (self.right, y))


class Door(NamedTuple):
    x: int
    y: int
    # In a wall that runs up and down the plan.
    upright: bool
    # The room to the left or above, then the other.
    rooms: tuple[int, int]

    def at(self, along: float, across: float) -> Point:
        return (self.x + across, self.y + along) if self.upright else (self.x + along, self.y + across)

    def across(self, point: Point) -> float:
        return point[0] - self.x if self.upright else point[1] - self.y

    def doorstep(self, room: int, depth: float) -> Point:
        return self.at(0, -depth if room == self.rooms[0] else depth)

    def beyond(self, room: int) -> int:
        return self.rooms[room == self.rooms[0]]

    @property
    def frames(self) -> tuple[Point, Point]:
        """The centres of the two rounded wall ends."""
        return self.at(-HALF_DOOR - HALF_WALL, 0), self.at(HALF_DOOR + HALF_WALL, 0)


SCHOOL = Area(0, 0, SIZE, SIZE)
CLASSROOM, GYM, KITCHEN, DINING_HALL, COMMON_ROOM = range(5)
ROOMS = (
    Area(0, 0, 380, 220),
    Area(380, 0, 600, 380),
    Area(220, 380, 600, 600),
    Area(0, 220, 220, 600),
    Area(220, 220, 380, 380),
)
RED_LINES = tuple(room.inset(LINE) for room in ROOMS)
# Where a penguin in that room is clear of its walls.
FLOORS = tuple(room.inset(CLEAR) for room in ROOMS)
DOORS = (
    Door(380, 110, True, (CLASSROOM, GYM)),
    Door(220, 300, True, (DINING_HALL, COMMON_ROOM)),
    Door(220, 490, True, (DINING_HALL, KITCHEN)),
    Door(110, 220, False, (CLASSROOM, DINING_HALL)),
    Door(380, 300, True, (COMMON_ROOM, GYM)),
    Door(490, 380, False, (GYM, KITCHEN)),
)
FISH_DOORS = (0, 1, 2)
DOORS_OF = tuple(
    tuple(index for index, door in enumerate(DOORS) if room in door.rooms) for room in range(len(ROOMS))
)


def _walls() -> Iterator[tuple[Point, Point]]:
    corners = (0, 0), (SIZE, 0), (0, SIZE), (SIZE, SIZE)
    outer = [(corners[a], corners[b]) for a, b in ((0, 1), (0, 2), (1, 3), (2, 3))]
    inner = [
        ((0, 220), (380, 220)),
        ((380, 0), (380, 380)),
        ((220, 380), (600, 380)),
        ((220, 220), (220, 600)),
    ]
    for start, end in outer + inner:
        doors = [door for door in DOORS if Area(*start, *end).holds((door.x, door.y))]
        ends = sorted([start, end, *(frame for door in doors for frame in door.frames)])
        yield from zip(ends[::2], ends[1::2], strict=True)


# Each runs to the right or down.
WALLS = tuple(_walls())


def bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], start[1] - end[1])) % 360


def ahead(start: Point, angle: float, distance: float) -> Point:
    return start[0] + sin(radians(angle)) * distance, start[1] - cos(radians(angle)) * distance


_DIRECTIONS = tuple(ahead((0, 0), angle, 1) for angle in range(0, 360, 15))


def room_of(point: Point) -> int:
    x, y = point
    if y <= 220 and x <= 380:
        return CLASSROOM
    if x >= 380 and y <= 380:
        return GYM
    if x <= 220:
        return DINING_HALL
    return KITCHEN if y >= 380 else COMMON_ROOM


def doorway_of(point: Point) -> int | None:
    """The door that a penguin here is not clear of."""
    x, y = point
    for index, (door_x, door_y, upright, _rooms) in enumerate(DOORS):
        along, across = (y - door_y, x - door_x) if upright else (x - door_x, y - door_y)
        if -CLEAR < across < CLEAR and -HALF_DOOR < along < HALF_DOOR:
            return index
    return None


def in_sight(start: Point, end: Point, margin: float = RADIUS) -> bool:
    """Whether the straight way leads past all walls, each made longer by the margin."""
    for first, last in WALLS:
        across = int(first[1] == last[1])
        before, after = start[across] - first[across], end[across] - first[across]
        if before * after < 0:
            along = 1 - across
            crossing = start[along] + (end[along] - start[along]) * before / (before - after)
            if first[along] - margin <= crossing <= last[along] + margin:
                return False
    return True


def is_free(point: Point, others: Sequence[Point]) -> bool:
    """Whether a penguin can stand here: in the school, and in no wall and no other penguin."""
    if not FLOORS[room_of(point)].holds(point):
        door = doorway_of(point)
        if door is None or any(dist(point, frame) < CLEAR for frame in DOORS[door].frames):
            return False
    return all(dist(point, other) >= 2 * RADIUS for other in others)


def nearest_free(point: Point, others: Sequence[Point]) -> Spot:
    """Searched in ever wider rings, the first of which lies on the rim of the nearest penguin."""
    x, y = point
    overlap = max((2 * RADIUS - dist(point, other) for other in others), default=0)
    radius = max(0, int(overlap))
    while True:
        ring = dict.fromkeys((round(x + dx * radius), round(y + dy * radius)) for dx, dy in _DIRECTIONS)
        if free := [spot for spot in ring if is_free(spot, others)]:
            return min(free, key=lambda spot: dist(spot, point))
        radius += 1


def outside_line(spot: Spot) -> bool:
    return not RED_LINES[room_of(spot)].holds(spot)


def nearest_on_line(spot: Spot, others: Sequence[Point]) -> Spot:
    points = sorted(
        RED_LINES[room_of(spot)].rim(), key=lambda at: (at[0] - spot[0]) ** 2 + (at[1] - spot[1]) ** 2
    )
    return next(point for point in points if is_free(point, others))
