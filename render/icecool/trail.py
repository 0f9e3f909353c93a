"""The last flick as it moved. Only its outcome is stored, so the way there is played again."""

from bisect import bisect_right
from collections.abc import Iterator
from math import dist

from engines.icecool.hand import trembled
from engines.icecool.outcome import outcome_of
from engines.icecool.physics import Bump, Slide, slide_from
from engines.icecool.school import Point
from engines.icecool.state import Shot
from render.icecool import sprites
from render.icecool.pieces import Piece
from render.icecool.plan import Plan
from render.theme import GOLD, SEATS, WHITE

_STRIDE = 12
# A flick is played back slower than life, since a phone shows it small.
SLOW_MOTION = 1.4
# At the top of a jump: how many pixels a penguin is lifted, and by what share it has grown.
LIFT, GROWTH = 26, 0.4


def slide_of(shot: Shot, catcher: int | None) -> Slide | None:
    """None where this machine's physics disagrees with the stored outcome, which is what counts."""
    slide = slide_from(shot.spots, shot.seat, trembled(shot.flick, shot.tremor))
    return slide if outcome_of(slide, shot.spots, shot.seat, catcher) == shot.outcome else None


def where(slide: Slide, seat: int, time: float) -> Point | None:
    """None for a penguin that has not moved yet."""
    path = slide.paths.get(seat, [])
    index = bisect_right(path, time, key=lambda step: step[0])
    if index in (0, len(path)):
        return path[-1][1] if index else None
    (earlier, start), (later, end) = path[index - 1 : index + 1]
    share = (time - earlier) / (later - earlier)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def height(slide: Slide, time: float) -> float:
    """Of the flicked penguin: 0 on the floor, 1 at the top of a jump."""
    if not slide.flight or not slide.flight[0] < time < slide.flight[1]:
        return 0
    share = (time - slide.flight[0]) / (slide.flight[1] - slide.flight[0])
    return 4 * share * (1 - share)


def _footprints(slide: Slide, seat: int) -> Iterator[tuple[float, Point]]:
    """Evenly spaced along the way, each with its time."""
    (earlier, start), *steps = slide.paths[seat]
    next_at = float(_STRIDE)
    for later, end in steps:
        length = dist(start, end)
        while next_at < length:
            share = next_at / length
            point = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
            yield earlier + (later - earlier) * share, point
            next_at += _STRIDE
        earlier, start, next_at = later, end, next_at - length


def star(plan: Plan, bump: Bump) -> Piece:
    sprite = sprites.burst(24, WHITE) if bump.other is None else sprites.burst(38, GOLD)
    return Piece.at(sprite, *plan.pixel(bump.point))


def marks(plan: Plan, slide: Slide, flicked: int) -> Iterator[tuple[float, Piece]]:
    """What a flick leaves on the ice, each with the time from which it shows."""
    for seat, ((started, start), *_way) in slide.paths.items():
        colour = SEATS[seat]
        yield started, Piece.at(sprites.dot(colour, 18, hollow=True), *plan.pixel(start))
        for count, (time, point) in enumerate(_footprints(slide, seat)):
            up = height(slide, time) if seat == flicked else 0
            if not up:
                yield time, Piece.at(sprites.dot(colour, 7 if seat == flicked else 5), *plan.pixel(point))
            elif count % 2:
                yield (
                    time,
                    Piece.at(sprites.dot(colour, 10 + 2 * round(3 * up), hollow=True), *plan.pixel(point)),
                )
    yield from ((bump.time, star(plan, bump)) for bump in slide.bumps)
