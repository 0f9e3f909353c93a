"""The game's sign: a ladder into the sunrise, with a shining card and two dice."""

from PIL import Image, ImageChops

from engines.geht_noch_was.ladder import TOP
from render.canvas import Pen
from render.geht_noch_was.cards import card_face, coloured_die
from render.geht_noch_was.ladder import rungs
from render.geht_noch_was.markers import burst, clover
from render.geht_noch_was.scenery import scenery
from render.theme import GOLD, WHITE

_SIDE = 300


def emblem(size: int) -> Image.Image:
    sign = scenery(_SIDE, _SIDE // TOP).convert("RGBA")
    for sprite, x, y, tilt in (
        (rungs(44, _SIDE // TOP), 226, 150, 0),
        (burst(150), 110, 128, 0),
        (card_face("Y6", 118), 110, 128, 0),
        (coloured_die("blue", 5, 76, flat=False), 70, 238, 14),
        (coloured_die("red", 6, 76, flat=False), 156, 244, -12),
        (clover(38), 226, 150, 0),
    ):
        turned = sprite.convert("RGBa").rotate(tilt, Image.Resampling.BICUBIC, expand=True).convert("RGBA")
        sign.alpha_composite(turned, (x - turned.width // 2, y - turned.height // 2))
    shape, rim = Pen(_SIDE, _SIDE), Pen(_SIDE, _SIDE)
    shape.box((0, 0, _SIDE, _SIDE), 54, WHITE)
    rim.box((0, 0, _SIDE, _SIDE), 54, None, GOLD, 7)
    sign = Image.alpha_composite(ImageChops.multiply(sign, shape.done()), rim.done())
    return sign.resize((size, size), Image.Resampling.LANCZOS)
