"""The last flick for the page to play back: the school as it was, and the way of all that moves in it."""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image

from engines.icecool.physics import Slide
from engines.icecool.school import Point
from engines.icecool.state import Shot
from render.icecool import sprites
from render.icecool.names import TECHNIQUE_NAMES, IcecoolScene, catcher_of, plain
from render.icecool.page import draw_caption, framed
from render.icecool.picture import PALETTE
from render.icecool.pieces import Piece, draw_pieces, fish_pieces, penguin_pieces, won_pieces
from render.icecool.plan import PAGE
from render.icecool.roster import roster_before
from render.icecool.trail import GROWTH, LIFT, SLOW_MOTION, height, slide_of, star, where
from render.spots import Flight, Path

# Seconds, x, y and scale.
Step = tuple[float, float, float, float]

# In seconds of the playback.
_READY, _POP = 0.15, 0.1
_STEPS_IN_THE_AIR = 12
# A penguin that is wedged in a corner knocks dozens of times.
_MOST_STARS = 8


def _clock(time: float) -> float:
    return _READY + time * SLOW_MOTION


def _path(sprite: Image.Image, steps: list[Step], end: float) -> Path:
    """It lasts the whole playback, and keeps to the picture, which a jump out of the school would leave."""
    file = BytesIO()
    sprite.save(file, "PNG", compress_level=1)
    (right, bottom), whole = PAGE.size, [(0, *steps[0][1:]), *steps, (end, *steps[-1][1:])]
    points = {
        round(time, 3): (round(min(max(x, 0), right), 1), round(min(max(y, 0), bottom), 1), round(scale, 2))
        for time, x, y, scale in whole
    }
    return Path(file.getvalue(), [(time, *point) for time, point in points.items()])


def _popping(piece: Piece, time: float, *scales: float) -> tuple[Image.Image, list[Step]]:
    return piece.sprite, [(_clock(time) + _POP * index, *piece.centre, by) for index, by in enumerate(scales)]


def _way(slide: Slide, seat: int, flicked: bool) -> Iterator[tuple[float, Point, float]]:
    """Time, place and height at each step of the physics, which crosses a jump in one."""
    times = {time for time, _point in slide.paths[seat]}
    if flicked and slide.flight:
        up, down = slide.flight
        times |= {up + (down - up) * step / _STEPS_IN_THE_AIR for step in range(_STEPS_IN_THE_AIR)}
    for time in sorted(times):
        if point := where(slide, seat, time):
            yield _clock(time), PAGE.pixel(point), height(slide, time) if flicked else 0


def _sliding(shot: Shot, slide: Slide, catcher: int | None) -> Iterator[tuple[Image.Image, list[Step]]]:
    """From the ice upwards: shadows, the fish that are won, penguins, and the stars of their knocks."""
    ends, stop = shot.outcome.ends(shot.spots, shot.seat), _clock(slide.time)
    penguins = []
    for seat in sorted(slide.paths, key=lambda seat: seat == shot.seat):
        way, rest = list(_way(slide, seat, seat == shot.seat)), PAGE.pixel(ends[seat] or (0, 0))
        last: list[Step] = [(stop + _POP, *rest, 1)]
        if slide.out:
            # It vanishes where it lands, and is back where it stood.
            last = [(stop + _POP, *way[-1][1], 0), (stop + 2 * _POP, *rest, 0), (stop + 3 * _POP, *rest, 1)]
        on_ice = [*((time, x, y, 1.0) for time, (x, y), _up in way), *last]
        dx, dy = sprites.SHADOW_AT
        yield sprites.shadow(), [(time, x + dx, y + dy, scale) for time, x, y, scale in on_ice]
        steps = [(time, x, y - LIFT * up, 1 + GROWTH * up) for time, (x, y), up in way]
        penguins.append((sprites.penguin(seat, seat == catcher, PAGE.zoom), steps + last))
    for door in shot.won:
        alone = [(door,) if seat == shot.seat else () for seat in range(len(shot.fish))]
        yield from (
            _popping(fish, slide.doors[door], 1, 1.6, 0) for fish in fish_pieces(PAGE, alone, catcher)
        )
        yield from (_popping(won, slide.doors[door], 0, 1.4, 1) for won in won_pieces(PAGE, [door]))
    yield from penguins
    for bump in sorted(slide.bumps, key=lambda bump: bump.other is None)[:_MOST_STARS]:
        yield _popping(star(PAGE, bump), bump.time - 0.001, 0, 1.2, 0)


def flight(scene: IcecoolScene, shot: Shot) -> Flight:
    """The same for every page: a caption takes the place of the cards, which would give away the end."""
    _ = scene.words
    catcher, canvas = catcher_of(scene.view.board, shot), framed(scene, roster_before(scene, shot))
    how = _(
        "{angle}°, power {power}, {technique}",
        angle=plain(shot.flick.angle),
        power=plain(shot.flick.power),
        technique=_(TECHNIQUE_NAMES[shot.flick.technique]),
    )
    draw_caption(canvas, _("{name} flicks", name=scene.names[shot.seat]), how)
    if slide := slide_of(shot, catcher):
        moving = list(_sliding(shot, slide, catcher))
        standing = [(seat, spot) for seat, spot in enumerate(shot.spots) if spot and seat not in slide.paths]
    else:
        # The way is not known, so the penguins just appear where the record has them.
        ends = [(seat, spot) for seat, spot in enumerate(shot.outcome.ends(shot.spots, shot.seat)) if spot]
        moving = [_popping(piece, 0, 0, 1) for piece in penguin_pieces(PAGE, ends, catcher)]
        standing = []
    fish = fish_pieces(PAGE, shot.fish_without(shot.won), catcher)
    draw_pieces(canvas, (*fish, *penguin_pieces(PAGE, standing, catcher)))
    end = max(steps[-1][0] for _sprite, steps in moving)
    return Flight(canvas.png(PALETTE), [_path(sprite, steps, end) for sprite, steps in moving])
