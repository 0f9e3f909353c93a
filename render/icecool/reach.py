"""How far each strength carries on empty ice with a steady hand: a scale to judge by, which knows no wall."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from math import dist

from msgspec.structs import replace
from PIL import Image, ImageDraw

from engines.icecool.hand import REACH, hop
from engines.icecool.moves import Flick, Technique
from engines.icecool.physics import TAKE_OFF, slide_from
from engines.icecool.school import SCHOOL, SIZE, Point, Spot, ahead, bearing
from render.canvas import Canvas
from render.icecool.labels import Labels
from render.icecool.names import STRENGTH_NAMES
from render.icecool.plan import Plan
from render.icecool.sprites import NAVY
from render.scene import Words
from render.theme import WHITE

# Lines are drawn this much larger and shrunk, which smooths them.
_FINE = 2
# A curve from here meets no wall.
_OPEN_ICE, _SAMPLE = (430, 300), Flick(0, 16, "right")
_CORNERS = ((0, 0), (SIZE, 0), (0, SIZE), (SIZE, SIZE))
_LABELLED = SCHOOL.inset(12)

# The powers that a scale shows, each with its name.
Scale = Mapping[float, str]


def reach(power: float, technique: Technique) -> float:
    """In millimetres: the length of the slide or, for a jump, how far away it lands."""
    return TAKE_OFF + hop(power) if technique == "jump" else power * REACH


@cache
def _right_curve() -> list[tuple[float, float]]:
    """The bearing and the distance for each point of power, step by step. All strengths bend alike."""
    steps = slide_from((_OPEN_ICE,), 0, _SAMPLE).paths[0][1:]
    return [(bearing(_OPEN_ICE, at), dist(_OPEN_ICE, at) / _SAMPLE.power) for _time, at in steps]


def curve(start: Spot, flick: Flick) -> list[Point]:
    side = 1 if flick.technique == "right" else -1
    return [start, *(ahead(start, flick.angle + side * by, far * flick.power) for by, far in _right_curve())]


def reach_in_words(technique: Technique, _: Words) -> str:
    scale = ", ".join(
        f"{_(name)} {reach(power, technique) / 10:.0f}" for power, name in STRENGTH_NAMES.items()
    )
    if technique == "jump":
        return _("Lands after: {scale} cm. No fish in the air.", scale=scale)
    if technique:
        aside = 5 * round(_right_curve()[-1][0] / 5)
        return _("Reach: {scale} cm, ending {aside}° off the aim.", scale=scale, aside=aside)
    return _("Reach: {scale} cm.", scale=scale)


def _way(start: Spot, flick: Flick) -> list[Point]:
    if flick.technique == "jump":
        return [start, ahead(start, flick.angle, reach(flick.power, "jump"))]
    return curve(start, flick)


def draw_scale(canvas: Canvas, plan: Plan, start: Spot, aim: Flick | None, scale: Scale) -> None:
    """A ring for each strength and the aim's line across them or, for a trick, each strength's way and end."""
    side, unit = plan.side, plan.scale * _FINE
    mask = Image.new("L", (side * _FINE, side * _FINE))
    draw = ImageDraw.Draw(mask)

    def stroke(points: Sequence[Point], width: int) -> None:
        draw.line([(x * unit, y * unit) for x, y in points], 210, width)

    def circle(centre: Point, radius: float, shade: int, width: int) -> None:
        draw.circle((centre[0] * unit, centre[1] * unit), radius * unit, outline=shade, width=width)

    if aim and aim.technique:
        ways = [_way(start, replace(aim, power=power)) for power in scale]
        for way in ways:
            stroke(way, 5)
        for way in ways:
            circle(way[-1], 8, 255, 16)
    else:
        for power in scale:
            circle(start, reach(power, ""), 150, 4)
    if aim and not aim.technique:
        for far in range(0, round(max(scale) * REACH), 24):
            stroke([ahead(start, aim.angle, far), ahead(start, aim.angle, far + 15)], 7)
    canvas.image.paste(NAVY, plan.corner, mask.reduce(_FINE))


def _name_rings(labels: Labels, start: Spot, scale: Scale) -> None:
    """The names line up where the school is widest, as far as there is room."""
    widest = bearing(start, max(_CORNERS, key=lambda at: dist(at, start)))
    for power, name in scale.items():
        far = reach(power, "")
        step = min(15, 1500 / far)
        ring = (ahead(start, widest + step * by, far) for by in sorted(range(-12, 13), key=abs))
        if places := [labels.plan.pixel(at) for at in ring if _LABELLED.holds(at)]:
            labels.write(name, places, WHITE, NAVY)


def _name_ends(labels: Labels, start: Spot, aim: Flick, scale: Scale) -> None:
    """The ends can lie close together, so each name is tied to its own, on alternate sides."""
    ends = [_way(start, replace(aim, power=power))[-1] for power in scale]
    labels.avoid(map(labels.plan.pixel, ends), 20, 20, 10)
    for index, (name, end) in enumerate(zip(scale.values(), ends, strict=True)):
        if SCHOOL.holds(end):
            around = product((44, 62, 80), (90, -90, 70, -70, 110, -110, 50, -50))
            places = [
                ahead(labels.plan.pixel(end), aim.angle + by * (-1) ** index, gap) for gap, by in around
            ]
            labels.write(name, places, WHITE, NAVY, tied_to=labels.plan.pixel(end))


def draw_names(labels: Labels, start: Spot, aim: Flick | None, scale: Scale) -> None:
    if aim and aim.technique:
        _name_ends(labels, start, aim, scale)
    else:
        _name_rings(labels, start, scale)
