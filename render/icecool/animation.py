"""The last flick as a GIF. A frame holds only the patch that changes, which keeps it quick and small."""

from collections.abc import Iterator, Sequence
from math import ceil

from PIL import GifImagePlugin, Image, ImageChops

from engines.icecool.physics import Slide
from engines.icecool.school import DOORS, Point
from engines.icecool.state import Shot
from render.canvas import Canvas
from render.icecool import sprites
from render.icecool.floorplan import pixel
from render.icecool.names import IcecoolScene
from render.icecool.picture import (
    catcher_of,
    draw_fish,
    draw_penguins,
    draw_status,
    draw_won,
    fish_places,
    stage,
    still,
)
from render.icecool.roster import draw_roster_before
from render.icecool.trail import height, marks, slide_of, where
from render.pieces import badge
from render.png import COLOURS, palette_for

Box = tuple[int, int, int, int]

# In milliseconds. The flick plays slower than life, since a phone shows it small.
_FRAME, _READY, _LINGER = 40, 500, 900
_SLOW_MOTION = 1.4
_MOST_FRAMES = 56
# Around a point, this much of the picture holds any sprite that is drawn at it, and a penguin in the air.
_REACH, _REACH_IN_FLIGHT = 52, 84
# The palette's entry for a pixel that stays as it is, and the mask of those whose difference is 0.
_CLEAR = COLOURS
_UNCHANGED = b"\xff" + bytes(255)


def _around(points: Sequence[Point], reach: int, image: Image.Image) -> Box:
    xs, ys = [round(x) for x, _y in points], [round(y) for _x, y in points]
    left, top = min(max(min(xs) - reach, 0), image.width - 1), min(max(min(ys) - reach, 0), image.height - 1)
    right, bottom = min(max(xs) + reach, image.width), min(max(ys) + reach, image.height)
    return left, top, max(right, left + 1), max(bottom, top + 1)


def _shows_in(box: Box, point: Point) -> bool:
    return box[0] - _REACH < point[0] < box[2] + _REACH and box[1] - _REACH < point[1] < box[3] + _REACH


def _draw_jumper(canvas: Canvas, seat: int, catcher: int, point: Point, up: float) -> None:
    x, y = pixel(point)
    canvas.centre(sprites.shadow(), x + 3, y + 12)
    canvas.centre(sprites.penguin(seat, seat == catcher, 1 + round(up * 4) / 10), x, y - 26 * up)


def _patches(ice: Canvas, shot: Shot, slide: Slide, catcher: int) -> Iterator[tuple[Image.Image, Box]]:
    """The whole first frame, then what changes. `ice` gathers the trail as it goes."""
    frames = min(_MOST_FRAMES, ceil(slide.time * _SLOW_MOTION * 1000 / _FRAME))
    to_mark = sorted(marks(slide, shot.seat), key=lambda mark: -mark[0])
    hanging, canvas = fish_places(shot.fish, catcher), Canvas(ice.image)
    stood: dict[int, Point] = {seat: spot for seat, spot in enumerate(shot.spots) if spot}
    reach = _REACH_IN_FLIGHT if slide.flight else _REACH
    for frame in range(frames + 1):
        time = slide.time * frame / max(frames, 1)
        stand = {seat: where(slide, seat, time) or spot for seat, spot in stood.items()}
        changed = [pixel(at[seat]) for seat in stand if stand[seat] != stood[seat] for at in (stood, stand)]
        while to_mark and to_mark[-1][0] <= time:
            _time, at, sprite = to_mark.pop()
            ice.centre(sprite, *at)
            changed.append(at)
        for door in shot.won:
            if slide.doors[door] <= time and (shot.seat, door) in hanging:
                del hanging[shot.seat, door]
                changed += [draw_won(ice, door), pixel(DOORS[door].at(0, 0))]
        whole = (0, 0, *ice.image.size)
        box = _around(changed or [pixel(stand[shot.seat])], reach, ice.image) if frame else whole
        canvas.image.paste(ice.image.crop(box), box)
        draw_fish(canvas, {fish: at for fish, at in hanging.items() if _shows_in(box, at)})
        up = height(slide, time)
        near = (pair for pair in stand.items() if _shows_in(box, pixel(pair[1])))
        draw_penguins(canvas, (pair for pair in near if pair[0] != shot.seat or not up), catcher)
        if up:
            _draw_jumper(canvas, shot.seat, catcher, stand[shot.seat], up)
        stood = stand
        yield canvas.image.crop(box), box


def _gif(patches: Sequence[tuple[Image.Image, Box]], millis: Sequence[int]) -> bytes:
    """The first and the last patch are whole pictures. Without a loop count, a GIF plays once."""
    last = patches[-1][0]
    palette = palette_for(last, "icecool")
    shown = Image.new("P", last.size, _CLEAR)
    shown.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))
    parts = GifImagePlugin.getheader(shown, info={"optimize": False, "duration": _FRAME})[0]
    for (patch, box), duration in zip(patches, millis, strict=True):
        indexed = patch.quantize(palette=palette, dither=Image.Dither.NONE)
        difference = ImageChops.subtract_modulo(indexed, shown.crop(box))
        shown.paste(indexed, box)
        changed = difference.getbbox() or (0, 0, 1, 1)
        indexed, unchanged = indexed.crop(changed), difference.crop(changed).tobytes().translate(_UNCHANGED)
        indexed.paste(_CLEAR, mask=Image.frombytes("L", indexed.size, unchanged))
        corner = box[0] + changed[0], box[1] + changed[1]
        parts += GifImagePlugin.getdata(indexed, corner, duration=duration, disposal=1, transparency=_CLEAR)
    return b"".join(parts) + b";"


def animate(scene: IcecoolScene, shot: Shot, *, roster: bool = True) -> tuple[bytes, float]:
    """The file, and the seconds that it plays. It ends on the still picture."""
    _, catcher = scene.words, catcher_of(scene.view.board, shot)
    end = still(scene, None, roster=roster).image
    patches = []
    if slide := slide_of(shot, catcher):
        ice = stage(scene, roster=roster)
        draw_status(ice, badge(shot.seat, 34), _("{name} flicks…", name=scene.names[shot.seat]))
        if roster:
            draw_roster_before(ice, scene, shot.seat, catcher)
        patches = list(_patches(ice, shot, slide, catcher))
    patches.append((end, (0, 0, *end.size)))
    millis = [_FRAME if index else _READY for index in range(len(patches) - 1)]
    millis.append(_LINGER)
    return _gif(patches, millis), sum(millis) / 1000
