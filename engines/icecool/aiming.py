"""Aiming by eye, without physics: what there is to aim at, and how many flicks a way should take."""

from functools import cache
from math import asin, degrees, dist, erf, sqrt
from typing import NamedTuple

from engines.icecool.hand import REACH, angle_spread
from engines.icecool.school import (
    CLEAR,
    DOORS,
    DOORS_OF,
    RADIUS,
    Point,
    bearing,
    doorway_of,
    in_sight,
    room_of,
)
from engines.icecool.state import Board

# From this far in front of a door it is hard to miss.
_DOORSTEP = 60
# A glancing blow off the frame often still goes in.
_GLANCE = 1.5


class Target(NamedTuple):
    """A door or a penguin."""

    door: int | None
    seat: int | None
    angle: int
    distance: int
    # The door is seen too flat to get through, so the aim is the floor in front of it.
    lining_up: bool = False


def _chance(half_angle: float, distance: float) -> float:
    """That the tremor stays within the angle, at the power that the distance calls for."""
    return max(0, erf(half_angle / angle_spread(distance / REACH + 15) / sqrt(2)))


def _opening(point: Point, door: int) -> tuple[float, float]:
    """The bearing of the gap between the frames, and half its angle: below 0 if no penguin fits."""
    first, second = DOORS[door].frames
    start = bearing(point, first)
    span = (bearing(point, second) - start + 180) % 360 - 180
    near, far = (degrees(asin(min(1, CLEAR / dist(point, frame)))) for frame in (first, second))
    half = (abs(span) - near - far) / 2
    return start + (near + half) * (1 if span > 0 else -1), half


def hit_chance(point: Point, other: Point) -> float:
    if not in_sight(point, other):
        return 0
    distance = dist(point, other)
    return _chance(degrees(asin(2 * RADIUS / max(distance, 2 * RADIUS))), distance)


def _flicks_through(point: Point, door: int) -> float:
    distance = dist(point, DOORS[door].at(0, 0))
    # A miss leaves the penguin near the door, and costs about one flick more.
    return 2.2 - 1.2 * _chance(_opening(point, door)[1] + _GLANCE, distance) + distance / 2000


def _via(point: Point, room: int, door: int, fish: tuple[int, ...], doors_left: int) -> float:
    rest = tuple(other for other in fish if other != door)
    return _flicks_through(point, door) + _from_door(door, DOORS[door].beyond(room), rest, doors_left)


@cache
def _from_door(door: int, room: int, fish: tuple[int, ...], doors_left: int) -> float:
    if not fish or not doors_left:
        return 9.0 * len(fish)
    point = DOORS[door].doorstep(room, _DOORSTEP)
    return min(_via(point, room, onward, fish, doors_left - 1) for onward in DOORS_OF[room])


def _flicks_for_fish(point: Point, door: int, fish: tuple[int, ...]) -> float:
    return _via(point, room_of(point), door, fish, len(DOORS))


def flicks_for_fish(point: Point, fish: tuple[int, ...]) -> float:
    """About how many flicks it takes from here to collect these fish."""
    return min(_flicks_for_fish(point, door, fish) for door in DOORS_OF[room_of(point)]) if fish else 0


def _flicks_to_touch(point: Point, door: int, runner: Point) -> float:
    room = DOORS[door].beyond(room_of(point))
    step = DOORS[door].doorstep(room, _DOORSTEP)
    detour = 0 if room == room_of(runner) else 1.5
    return _flicks_through(point, door) + 1 + detour + dist(step, runner) / 500


def flicks_to_touch(point: Point, runner: Point) -> float:
    if chance := hit_chance(point, runner):
        return 2.2 - 1.2 * chance
    return min(_flicks_to_touch(point, door, runner) for door in DOORS_OF[room_of(point)])


def door_target(point: Point, door: int) -> Target:
    room, centre = room_of(point), DOORS[door].at(0, 0)
    angle, half = _opening(point, door)
    if room not in DOORS[door].rooms:
        angle = bearing(point, centre)
    elif half < -_GLANCE:
        step = DOORS[door].doorstep(room, _DOORSTEP)
        return Target(door, None, round(bearing(point, step)) % 360, round(dist(point, step)), lining_up=True)
    return Target(door, None, round(angle) % 360, round(dist(point, centre)))


def targets(board: Board, seat: int, point: Point | None = None) -> list[Target]:
    """The room's doors and, for the catcher, the runners. The most promising comes first."""
    point = point or board.start(seat)
    doors = [door for door in DOORS_OF[room_of(point)] if door != doorway_of(point)]
    if seat != board.catcher:
        doors.sort(key=lambda door: _flicks_for_fish(point, door, board.fish[seat]))
        return [door_target(point, door) for door in doors]
    runners = {runner: board.start(runner) for runner in board.wanted}
    rated = [
        (min(_flicks_to_touch(point, door, spot) for spot in runners.values()), door_target(point, door))
        for door in doors
    ]
    for runner, spot in runners.items():
        if board.spots[runner]:
            target = Target(None, runner, round(bearing(point, spot)) % 360, round(dist(point, spot)))
            # One behind a wall takes a jump, and comes after the doors.
            rated.append((flicks_to_touch(point, spot) + (0 if in_sight(point, spot) else 9), target))
    return [target for _flicks, target in sorted(rated, key=lambda pair: pair[0])]
