"""The last flick as a GIF. A frame holds only the patch that changes, which keeps it quick and small."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil

from engines.icecool.physics import Slide
from engines.icecool.state import Shot
from render.canvas import Canvas
from render.icecool import sprites
from render.icecool.gif import Frame, encode
from render.icecool.names import IcecoolScene, catcher_of
from render.icecool.picture import PALETTE, stage
from render.icecool.pieces import Piece, draw_pieces, fish_pieces, penguin_pieces, won_pieces
from render.icecool.plan import CHAT
from render.icecool.roster import draw_column, roster_before
from render.icecool.trail import GROWTH, LIFT, SLOW_MOTION, height, marks, slide_of, where
from render.png import indexed
from render.spots import Box, around

# In milliseconds.
_READY, _AT_REST, _LINGER = 500, 400, 500
# The file grows with each penguin in each step, so a flick that moves many gives up slow motion and
# takes longer steps. Each pace is a step's milliseconds, and how many times slower than life it plays.
_PACES = ((40, SLOW_MOTION), (60, SLOW_MOTION), (60, 1), (80, 1), (100, 1), (120, 1))
# The game's last flick has less room, since a whole new picture follows it.
_MOST_MOVES, _MOST_LAST_MOVES = 42, 32
# A frame of its own costs as much as this many pixels.
_FRAME_COST = 8000


def _covers(boxes: Sequence[Box]) -> list[Box]:
    """One box around them all, or two for penguins that slide apart. A step has time for two frames."""

    def cost(covers: list[Box]) -> int:
        return sum(_FRAME_COST + (right - left) * (bottom - top) for left, top, right, bottom in covers)

    whole = left, top, right, bottom = around(boxes)
    if cost([whole]) < 3 * _FRAME_COST:
        return [whole]
    row = sorted(boxes, key=lambda box: box[right - left < bottom - top])
    return min([[whole], *([around(row[:cut]), around(row[cut:])] for cut in range(1, len(row)))], key=cost)


def _penguins(shot: Shot, slide: Slide, catcher: int | None, time: float) -> list[Piece]:
    points = {seat: where(slide, seat, time) or spot for seat, spot in enumerate(shot.spots) if spot}
    jumper = []
    if up := height(slide, time):
        x, y = CHAT.pixel(points.pop(shot.seat))
        sprite = sprites.penguin(shot.seat, shot.seat == catcher, CHAT.zoom + GROWTH * round(up * 4) / 4)
        jumper = [Piece.shadow(x, y), Piece.at(sprite, x, y - LIFT * up)]
    return [*penguin_pieces(CHAT, points.items(), catcher), *jumper]


def _pace(slide: Slide, most: int) -> tuple[int, int]:
    """The number of steps, and the milliseconds of each."""
    sliding = 1000 * sum(path[-1][0] - path[0][0] for path in slide.paths.values())
    step, slower = next((pace for pace in _PACES if sliding * pace[1] / pace[0] <= most), _PACES[-1])
    return ceil(1000 * slide.time * slower / step) or 1, step


def _moments(
    shot: Shot, slide: Slide, catcher: int | None, steps: int
) -> Iterator[tuple[float, list[Piece]]]:
    """The time of the start and of each step, with all that then stands above the trail."""
    times = (slide.time * (step / steps) for step in range(steps + 1))
    for won, span in groupby(times, lambda time: [door for door in shot.won if slide.doors[door] <= time]):
        at_doors = [*won_pieces(CHAT, won), *fish_pieces(CHAT, shot.fish_without(won), catcher)]
        yield from ((time, at_doors + _penguins(shot, slide, catcher, time)) for time in span)


def _changed(before: Sequence[Piece], after: Sequence[Piece]) -> list[Piece]:
    """The pieces that go or come. Images are not hashable, but each sprite exists once."""
    old, new = ({(id(piece.sprite), piece.box): piece for piece in pieces} for pieces in (before, after))
    return [
        piece for own, other in ((old, new), (new, old)) for key, piece in own.items() if key not in other
    ]


def _inked(pieces: Sequence[Piece], canvas: Canvas) -> Iterator[Box]:
    """Without their sprites' empty margins, and without what a jump takes out of the picture."""
    width, height = canvas.image.size
    for sprite, (x, y, _right, _bottom) in pieces:
        left, top, right, bottom = sprite.getbbox() or (0, 0, 0, 0)
        box = max(x + left, 0), max(y + top, 0), min(x + right, width), min(y + bottom, height)
        if box[0] < box[2] and box[1] < box[3]:
            yield box


def _frame(ice: Canvas, pieces: Sequence[Piece], box: Box, millis: int) -> Frame:
    left, top, right, bottom = box
    patch = Canvas(ice.image.crop(box), copy=False)
    for sprite, (x, y, far_x, far_y) in pieces:
        if x < right and y < bottom and far_x > left and far_y > top:
            patch.put(sprite, x - left, y - top)
    return Frame(indexed(patch.image, PALETTE), (left, top), millis)


def _sliding(ice: Canvas, shot: Shot, slide: Slide, catcher: int | None, most: int) -> list[Frame]:
    """The whole first frame, then what changes. `ice` gathers the trail as it goes."""
    to_mark = sorted(marks(CHAT, slide, shot.seat), key=lambda mark: mark[0])
    steps, step = _pace(slide, most)
    moments = list(_moments(shot, slide, catcher, steps))
    frames = [_frame(ice, moments[0][1], (0, 0, *ice.image.size), _READY)]
    for (_earlier, before), (time, pieces) in pairwise(moments):
        marked = [piece for since, piece in to_mark if since <= time]
        del to_mark[: len(marked)]
        draw_pieces(ice, marked)
        if boxes := list(_inked(marked + _changed(before, pieces), ice)):
            covers = _covers(boxes)
            frames += [_frame(ice, pieces, box, step // len(covers)) for box in covers]
        else:
            frames[-1] = frames[-1]._replace(millis=frames[-1].millis + step)
    return frames


def animate(scene: IcecoolScene, shot: Shot, still: Canvas) -> tuple[bytes, float]:
    """The file, and the seconds that it plays. It ends on the still picture, which has the board's size."""
    catcher, frames = catcher_of(scene.view.board, shot), []
    if slide := slide_of(shot, catcher):
        ice = stage(CHAT, scene)
        draw_column(ice, roster_before(scene, shot), scene.words)
        frames = _sliding(
            ice, shot, slide, catcher, _MOST_LAST_MOVES if scene.view.board.over else _MOST_MOVES
        )
        frames[-1] = frames[-1]._replace(millis=frames[-1].millis + _AT_REST)
    frames.append(Frame(indexed(still.image, PALETTE), (0, 0), _LINGER))
    return encode(frames), sum(frame.millis for frame in frames) / 1000
