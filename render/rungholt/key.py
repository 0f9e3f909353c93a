"""The key to the map, and the game's emblem."""

from PIL import Image

from render.canvas import Canvas, Point, plate
from render.lettering import BOLD
from render.rungholt.sprites import DEEP, GRASS, SAND, SHALLOWS, Sketch, dam, sprite
from render.scene import N_, Words
from render.theme import SMALL, WHITE, Colour

KeyLine = tuple[tuple[str, ...], str]
KEY: tuple[KeyLine, ...] = (
    (("dam",), N_("Ring land to score it")),
    (("S", "B", "W"), N_("2 points")),
    ((".", ":"), N_("1 point")),
    (("C",), N_("No ring: −5")),
    (("full ship",), N_("Rescued: +3")),
    (("ditch",), N_("Takes two crosses")),
)
_SIGN = 36


def draw_key_line(canvas: Canvas, line: KeyLine, at: Point, room: int, colour: Colour, _: Words) -> None:
    (names, text), (x, y) = line, at
    for name in names:
        canvas.centre(plate(_SIGN, _SIGN, 6, GRASS), x + _SIGN / 2, y)
        canvas.centre(dam(_SIGN - 10, False) if name == "dam" else sprite(name, _SIGN), x + _SIGN / 2, y)
        x += _SIGN + 2
    canvas.text(_(text), (x + 5, y), SMALL, colour, BOLD, room=round(at[0] + room - x - 5))


def emblem(size: int) -> Image.Image:
    """The city behind its dams, with the sea all around."""
    sketch = Sketch(size)
    for radius, colour in ((50, DEEP), (44, WHITE), (42.5, SHALLOWS)):
        sketch.disc(50, 50, radius, colour)
    sketch.box((17, 17, 83, 83), 20, SAND)
    sketch.box((22, 22, 78, 78), 10, GRASS)
    image, cell = sketch.pen.done(), round(size * 0.52)
    pieces = [(dam(cell, not down), across, down) for across, down in ((0, -1), (-1, 0), (1, 0), (0, 1))]
    for piece, across, down in (*pieces, (sprite("C", cell), 0, -0.1)):
        image.alpha_composite(
            piece,
            (round((size + across * cell - piece.width) / 2), round((size + down * cell - piece.height) / 2)),
        )
    return image
