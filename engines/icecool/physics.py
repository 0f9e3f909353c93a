"""Penguins sliding through the school, in pymunk. Millimetres and seconds; a penguin has mass 1."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import dist, hypot, inf, radians, sqrt
from typing import TYPE_CHECKING, Any
from weakref import finalize

from engines.icecool.hand import REACH, hop
from engines.icecool.moves import Flick
from engines.icecool.school import (
    DOORS,
    FLOORS,
    HALF_WALL,
    RADIUS,
    SCHOOL,
    WALLS,
    Point,
    Spot,
    ahead,
    doorway_of,
    is_free,
    nearest_free,
    room_of,
)

if TYPE_CHECKING:
    import pymunk

FRICTION = 600
# pymunk multiplies the values of the two shapes that meet.
_PENGUIN_BOUNCE, _WALL_BOUNCE = 0.92, 0.8
# A step is as long as the nearest obstacle allows. The shortest is far below a radius, so nothing tunnels.
_SHORTEST_STEP, _LONGEST_STEP = 3.0, 24.0
_STANDING = 12
# Spin pulls sideways this many times as hard as friction brakes, until it has turned the penguin so far.
_CURL, _MOST_TURN = 2.2, radians(110)
# A jump needs this much floor to get above the walls. Then it flies, and slides on a little.
TAKE_OFF = 9
_REACH_AFTER_HOP = 1.5

Spots = Sequence[Spot | None]


@dataclass(frozen=True)
class Bump:
    """A penguin meets another, or with None a wall."""

    time: float
    point: Point
    seat: int
    other: int | None


@dataclass
class Slide:
    """All that happened in one flick."""

    ends: list[Spot | None]
    # Time and place, for each penguin that moved.
    paths: dict[int, list[tuple[float, Point]]] = field(default_factory=dict)
    bumps: list[Bump] = field(default_factory=list)
    # Each door that the flicked penguin slid wholly through, and when it was first clear of it.
    doors: dict[int, float] = field(default_factory=dict)
    # When it left the floor, and when it came down.
    flight: tuple[float, float] | None = None
    out: bool = False
    time: float = 0


def _speed(distance: float) -> float:
    """What friction uses up over that distance."""
    return sqrt(2 * FRICTION * distance)


class Ice:
    """The school with these seats' penguins in it. It serves many flicks, but only one thread."""

    def __init__(self, spots: Spots) -> None:
        # Imported here, since it takes a tenth of a second and most processes never need it.
        import pymunk

        self._space = space = pymunk.Space()
        floor = space.static_body
        walls = [pymunk.Segment(floor, start, end, HALF_WALL) for start, end in WALLS]
        for wall in walls:
            wall.elasticity = _WALL_BOUNCE
        space.add(*walls)
        self._bodies: dict[int, pymunk.Body] = {}
        for seat in (seat for seat, spot in enumerate(spots) if spot):
            body = self._bodies[seat] = pymunk.Body(1, inf)
            belly = pymunk.Circle(body, RADIUS)
            belly.elasticity, belly.collision_type = _PENGUIN_BOUNCE, seat + 1
            # A joint that never pulls back, and resists with a limited force, is sliding friction.
            grip = pymunk.PivotJoint(floor, body, (0, 0), (0, 0))
            grip.max_bias, grip.max_force, grip.collide_bodies = 0, FRICTION, True
            space.add(body, belly, grip)
        # The handler is given this list and not `self`, so that nothing keeps the ice alive.
        self._met: list[tuple[int, int, Point]] = []
        space.on_collision(pre_solve=_note_meeting, data=self._met)
        finalize(self, _release, space)

    def flick(self, spots: Spots, seat: int, flick: Flick) -> Slide:
        """Plays the flick exactly as given: the tremor has to be in it already."""
        self._at: dict[int, Point] = {index: spot for index, spot in enumerate(spots) if spot}
        for index, body in self._bodies.items():
            body.position, body.velocity = self._at[index], (0, 0)
        # A step at rest ends the contacts of the flick before.
        self._space.step(0.001)
        self._met.clear()
        self._seat, self._slide = seat, Slide(list(spots), {seat: [(0, self._at[seat])]})
        self._start_door = self._doorway = doorway_of(self._at[seat])
        self._came_from = 0.0
        self._bodies[seat].velocity = ahead((0, 0), flick.angle, _speed(flick.power * REACH))
        self._moving = {seat}
        if flick.technique == "jump":
            self._jump(flick)
        elif flick.technique:
            self._curve(1 if flick.technique == "right" else -1)
        while self._step(_LONGEST_STEP):
            pass
        if not self._slide.out:
            self._come_to_rest()
        return self._slide

    def _leeway(self, seat: int, dx: float, dy: float) -> float:
        """How far the penguin can surely slide in this direction without meeting anything."""
        x, y = point = self._at[seat]
        left, top, right, bottom = floor = FLOORS[room_of(point)]
        if not floor.holds(point):
            return 0
        leeway = min(
            ((right if dx > 0 else left) - x) / dx if dx else inf,
            ((bottom if dy > 0 else top) - y) / dy if dy else inf,
        )
        for other, there in self._at.items():
            if other != seat:
                gap = dist(point, there) - 2 * RADIUS
                leeway = min(leeway, gap / 2 if other in self._moving else gap)
        return leeway

    def _step(self, longest: float) -> float:
        """Moves everything on, and returns the seconds that it took: 0 once all penguins stand."""
        seconds, slide = inf, self._slide
        for seat in tuple(self._moving):
            dx, dy = self._bodies[seat].velocity
            if (speed := hypot(dx, dy)) < _STANDING:
                self._bodies[seat].velocity = 0, 0
                self._moving.remove(seat)
            else:
                length = min(longest, max(_SHORTEST_STEP, self._leeway(seat, dx / speed, dy / speed)))
                # pymunk brakes only after it has moved, so a step must not lose much of the speed.
                seconds = min(seconds, length / speed, max(0.02, 0.1 * speed / FRICTION))
        if not self._moving:
            return 0
        self._space.step(seconds)
        slide.time += seconds
        before = self._at[self._seat]
        for seat in self._moving:
            self._at[seat] = self._bodies[seat].position
            slide.paths[seat].append((slide.time, self._at[seat]))
        for seat, other, point in self._met:
            slide.bumps.append(Bump(slide.time, point, seat, None if other < 0 else other))
        if self._met or len(slide.paths) > 1:
            self._wake()
        self._met.clear()
        self._watch_doors(before, self._at[self._seat])
        return seconds

    def _wake(self) -> None:
        for seat, body in self._bodies.items():
            if seat not in self._moving and body.velocity != (0, 0):
                self._moving.add(seat)
                self._slide.paths.setdefault(seat, []).append((self._slide.time, self._at[seat]))

    def _watch_doors(self, before: Point, now: Point) -> None:
        if (doorway := doorway_of(now)) == self._doorway:
            return
        if doorway is not None:
            self._came_from = DOORS[doorway].across(before)
        elif (left := self._doorway) is not None:
            through = DOORS[left].across(now) * self._came_from < 0
            if through and left != self._start_door:
                self._slide.doors.setdefault(left, self._slide.time)
        self._doorway = doorway

    def _curve(self, side: int) -> None:
        body, turned = self._bodies[self._seat], 0.0
        # The first knock takes the spin away.
        while turned < _MOST_TURN and (seconds := self._step(_LONGEST_STEP / 2)) and not self._slide.bumps:
            velocity = body.velocity
            turn = min(_CURL * FRICTION * seconds / max(velocity.length, _STANDING), _MOST_TURN - turned)
            body.velocity, turned = velocity.rotated(side * turn), turned + turn

    def _jump(self, flick: Flick) -> None:
        seat, slide = self._seat, self._slide
        start, body = self._at[seat], self._bodies[seat]
        while dist(start, self._at[seat]) < TAKE_OFF - 0.5:
            if not self._step(_SHORTEST_STEP) or slide.bumps:
                # Too weak or too near something to get off the floor.
                return
        landing = ahead(self._at[seat], flick.angle, hop(flick.power))
        slide.flight = slide.time, slide.time + 0.25 + hop(flick.power) / 800
        slide.time = slide.flight[1]
        slide.paths[seat].append((slide.time, landing))
        if not SCHOOL.holds(landing):
            slide.out, self._moving = True, set()
            return
        others = {other: there for other, there in self._at.items() if other != seat}
        for other, there in others.items():
            if dist(landing, there) < 2 * RADIUS:
                slide.bumps.append(Bump(slide.time, there, seat, other))
        if not is_free(landing, list(others.values())):
            landing = nearest_free(landing, list(others.values()))
        body.position = self._at[seat] = landing
        body.velocity = ahead((0, 0), flick.angle, _speed(flick.power * _REACH_AFTER_HOP))
        slide.paths[seat].append((slide.time, landing))
        self._doorway, self._came_from = doorway_of(landing), 0

    def _come_to_rest(self) -> None:
        """Rounds to whole millimetres, without the slight overlaps that the solver allows."""
        ends = self._slide.ends
        standing = [spot for seat, spot in enumerate(ends) if spot and seat not in self._slide.paths]
        for seat in self._slide.paths:
            ends[seat] = spot = nearest_free(self._at[seat], standing)
            standing.append(spot)
            if seat == self._seat:
                # Rounding may take it the last hair's breadth out of a doorway.
                self._watch_doors(self._at[seat], spot)


@lru_cache(maxsize=16)
def slide_from(spots: tuple[Spot | None, ...], seat: int, flick: Flick) -> Slide:
    """Remembered, since the pictures of a flick ask for it right after the rules. Do not change the result."""
    return Ice(spots).flick(spots, seat, flick)


def _release(space: "pymunk.Space") -> None:
    """A space and its collision handlers refer to each other, and pymunk has no call that parts them.

    The cycle collector does not see the space's memory in C, and would let hundreds of spaces pile up.
    """
    for handler in space._handlers.values():
        del handler._space


def _note_meeting(arbiter: "pymunk.Arbiter", _space: "pymunk.Space", met: Any) -> None:
    first, second = arbiter.shapes
    contact = arbiter.contact_point_set
    one, two = arbiter.bodies
    closing = (one.velocity - two.velocity).dot(contact.normal)
    # Shapes that already part are left alone. The solver would start from their last impulse, and with
    # steps of changing length that adds energy.
    arbiter.process_collision = closing > 0
    if closing > _STANDING / 10:
        other, seat = sorted((first.collision_type - 1, second.collision_type - 1))
        met.append((seat, other, contact.points[0].point_a))
