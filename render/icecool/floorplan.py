"""The empty school from above. All that lies on a floor is pale, so that nobody takes it for an obstacle."""

from collections.abc import Callable
from functools import cache

from PIL import Image

from engines.icecool.school import DOORS, FISH_DOORS, HALF_DOOR, LINE, RED_DOT, ROOMS, WALLS, ahead
from render.canvas import Canvas, Pen, plate
from render.icecool.names import DOOR_LETTERS, ROOM_NAMES
from render.icecool.plan import Plan
from render.icecool.sprites import NAVY, tag
from render.lettering import BOLD
from render.scene import Words
from render.theme import FELT, GOLD, INK, SMALL, WHITE, Colour, mix

# Floors are drawn at this scale, and then shrunk.
_DRAWN = 1.12

_FLOORS: tuple[Colour, ...] = (
    (208, 233, 247),
    (250, 229, 190),
    (228, 241, 244),
    (208, 238, 220),
    (230, 220, 246),
)
# Where each room's name stands, in millimetres.
NAME_AT = ((190, 50), (490, 50), (410, 551), (110, 551), (300, 364))
_LINE_RED: Colour = (222, 72, 66)
_WALL: Colour = (120, 182, 224)


def _classroom(pen: Pen, pale: Colour, deep: Colour) -> None:
    pen.box((8, 66, 22, 180), 3, deep)
    for y in (84, 108, 140):
        pen.stroke([(13, y), (17, y + 8), (13, y + 16)], pale, 1.5)
    for x in (176, 244, 312):
        for y in (80, 146):
            pen.box((x, y, x + 28, y + 48), 5, pale, deep, 1.5)
            pen.box((x + 33, y + 13, x + 46, y + 35), 5, pale, deep, 1.5)
            pen.box((x + 7, y + 14, x + 21, y + 34), 1, None, deep, 1.5)
            pen.stroke([(x + 7, y + 24), (x + 21, y + 24)], deep, 1.5)


def _gym(pen: Pen, pale: Colour, deep: Colour) -> None:
    for plank, x in enumerate(range(0, 246, 22)):
        pen.stroke([(x, 0), (x, 426)], pale, 1.2)
        for y in range(plank * 47 % 130, 426, 130):
            pen.stroke([(x, y), (x + 22, y)], pale, 1.2)
    pen.stroke([(34, 213), (212, 213)], WHITE, 3)
    pen.disc((123, 213), 38, pale, WHITE, 3)
    pen.arc((53, -36, 193, 104), 0, 180, WHITE, 3)
    pen.arc((53, 322, 193, 462), 180, 360, WHITE, 3)
    pen.oval((100, 202, 134, 224), deep)
    pen.polygon([(128, 213), (147, 201), (147, 225)], deep)
    pen.disc((109, 210), 2.2, WHITE)


def _kitchen(pen: Pen, pale: Colour, deep: Colour) -> None:
    for row in range(8):
        for column in range(row % 2, 14, 2):
            pen.box((column * 31, row * 31, column * 31 + 31, row * 31 + 31), 0, pale)
    pen.box((330, 104, 384, 170), 6, pale, deep, 2)
    for x in (345, 369):
        for y in (122, 152):
            pen.disc((x, y), 9, None, deep, 2)
            pen.disc((x, y), 3.5, deep)


def _dining_hall(pen: Pen, pale: Colour, deep: Colour) -> None:
    for centre in ((112, 128), (112, 272)):
        for angle in range(0, 360, 90):
            pen.disc(ahead(centre, angle + 45, 52), 10, pale, deep, 1.5)
        pen.disc(centre, 40, pale, deep, 1.5)
        for angle in range(0, 360, 90):
            x, y = ahead(centre, angle + 45, 22)
            pen.disc((x, y), 11, WHITE, deep, 1)
            pen.oval((x - 7, y - 3, x + 3, y + 3), deep)
            pen.polygon([(x + 1, y), (x + 7, y - 4), (x + 7, y + 4)], deep)


def _common_room(pen: Pen, pale: Colour, deep: Colour) -> None:
    centre = (90, 90)
    pen.disc(centre, 44, pale, deep, 2)
    for angle in range(0, 360, 60):
        pen.stroke([centre, ahead(centre, angle, 32)], WHITE, 3)
        fork = ahead(centre, angle, 19)
        pen.stroke([ahead(fork, angle - 50, 10), fork, ahead(fork, angle + 50, 10)], WHITE, 2.5)


_FURNISH: tuple[Callable[[Pen, Colour, Colour], None], ...] = (
    _classroom,
    _gym,
    _kitchen,
    _dining_hall,
    _common_room,
)


def _floor(plan: Plan, room: int) -> Image.Image:
    left, top, right, bottom = (round(edge * _DRAWN) for edge in ROOMS[room])
    width, height, floor, line = right - left, bottom - top, _FLOORS[room], LINE * _DRAWN
    pen = Pen(width, height)
    pen.box((0, 0, width, height), 0, floor)
    _FURNISH[room](pen, mix(floor, NAVY, 0.04), mix(floor, NAVY, 0.13))
    pen.box(
        (line - 1, line - 1, width - line + 1, height - line + 1), 3, None, mix(_LINE_RED, floor, 0.4), 2.5
    )
    return pen.done().resize(
        (round(width * plan.scale / _DRAWN) + 1, round(height * plan.scale / _DRAWN) + 1)
    )


def draw_signs(canvas: Canvas, plan: Plan) -> None:
    for index, at in enumerate(plan.signs):
        canvas.centre(tag(DOOR_LETTERS[index], GOLD if index in FISH_DOORS else WHITE, INK), *at)


@cache
def school(plan: Plan, _: Words) -> Image.Image:
    canvas = Canvas.blank(*plan.size, FELT)
    for room, area in enumerate(ROOMS):
        canvas.put(_floor(plan, room), *plan.pixel((area.left, area.top)))
        ink, space = mix(_FLOORS[room], NAVY, 0.55), round((area.right - area.left) * plan.scale) - 8
        canvas.text(_(ROOM_NAMES[room]), plan.pixel(NAME_AT[room]), SMALL, ink, BOLD, "centre", room=space)
    canvas.centre(plate(18, 18, 9, _LINE_RED, WHITE), *plan.pixel(RED_DOT))
    for index, door in enumerate(DOORS):
        size = round(2 * HALF_DOOR * plan.scale) + 4, 10
        sill = mix(GOLD, WHITE, 0.45) if index in FISH_DOORS else WHITE
        canvas.centre(plate(*(size[::-1] if door.upright else size), 0, sill), *plan.pixel((door.x, door.y)))
    # Shadow, outline, ice and snow, each for all walls, so that the joints are seamless.
    for paint, half, shift in (((*NAVY, 36), 6, 4), (NAVY, 6, 0), (_WALL, 4, 0), (WHITE, 1, -1)):
        for start, end in WALLS:
            (left, top), (right, bottom) = (map(round, plan.pixel(point)) for point in (start, end))
            bar = plate(right - left + 2 * half, bottom - top + 2 * half, half, paint)
            canvas.put(bar, left - half + shift, top - half + shift)
    draw_signs(canvas, plan)
    return canvas.image
