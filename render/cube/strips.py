"""Everyone's six cards in a row each: to choose whom to hit, and to count up a round."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from engines.cube import hits
from engines.cube.events import Event
from engines.cube.net import COLOURS, Net
from render.canvas import Canvas, plate
from render.cube import art, latest, parts
from render.cube.art import PINK, Size
from render.cube.names import COLOUR_NAMES, CubeScene, power_of, signed
from render.cube.parts import HEIGHT, Marks, fields_of
from render.lettering import BLACK, BOLD
from render.pieces import badge, crown, tabletop
from render.scene import Happening, Words
from render.spots import Box
from render.theme import FELT_LIGHT, GOLD, HEADER, INK, MARGIN, PAPER, SMALL, WHITE, WIDTH, Colour

_LEFT, _STEP, _TOP = 8, 118, HEADER + 28
# By the number of players: the cards, and the height of the line with the name.
_MEASURES = {2: (Size(36, 52, 3), 76), 3: (Size(36, 38, 3), 46), 4: (Size(36, 27, 3), 39)}


def strip(players: int, seat: int) -> Box:
    high = (HEIGHT - 4 - _TOP) // players
    return 0, _TOP + seat * high, WIDTH, _TOP + (seat + 1) * high


def _corner(players: int, seat: int, colour: int) -> tuple[int, int]:
    return _LEFT + colour * _STEP, strip(players, seat)[1] + _MEASURES[players][1]


@lru_cache(maxsize=6)
def _background(players: int, _: Words) -> Image.Image:
    canvas, size = tabletop("CUBE", HEIGHT), _MEASURES[players][0]
    for colour, name in enumerate(COLOUR_NAMES):
        at = _LEFT + colour * _STEP + size.width / 2, HEADER + 16
        canvas.text(_(name), at, SMALL, FELT_LIGHT, BOLD, "centre", size.width)
        for seat in range(players):
            canvas.put(art.card(colour, size, _), *_corner(players, seat, colour))
    return canvas.background("cube")


def _draw_strip(
    canvas: Canvas, scene: CubeScene, seat: int, net: Net, marks: Marks, total: int, tag: str, paint: Colour
) -> None:
    """The name, the total and a tag with a figure, over the seat's cards."""
    players = len(scene.names)
    y, right = _corner(players, seat, 0)[1] - (20 if players == 4 else 23), WIDTH - _LEFT
    canvas.centre(crown(36) if seat in scene.winners else badge(seat, 36), _LEFT + 18, y)
    ink = GOLD if seat in scene.winners else WHITE
    canvas.text(scene.names[seat], (_LEFT + 44, y), 26, ink, BOLD, room=360)
    points = scene.words.plural("{count} point", "{count} points", total)
    canvas.text(points, (right - 4 - 118 * bool(tag), y), 26, ink, BLACK, "right")
    if tag:
        canvas.centre(plate(110, 32, 16, paint), right - 57, y)
        canvas.text(tag, (right - 57, y), 26, INK, BLACK, "centre", 100)
    for colour in range(len(COLOURS)):
        parts.draw_stones(canvas, _corner(players, seat, colour), _MEASURES[players][0], colour, net, marks)


def _draw_heading(canvas: Canvas, dice: tuple[int, ...], text: str) -> None:
    parts.draw_dice(canvas, dice, (180, HEADER / 2 - 1), 48)
    canvas.text(text, (WIDTH - MARGIN, HEADER / 2 - 1), 26, PAPER, BOLD, "right", 456)


def draw_targets(scene: CubeScene) -> bytes:
    """With the stones that the most damaging hits would cost each rival."""
    state = scene.view
    canvas = Canvas(_background(len(state.nets), scene.words))
    _draw_heading(canvas, state.dice, power_of(state.thrown, scene.words))
    touched, threatened = latest.touched(scene), latest.threatened(state)
    for seat, net in enumerate(state.nets):
        damage = hits.worst_for(state, seat)[1] if seat in latest.rivals(state) else 0
        marks = Marks(fields_of(seat, touched), fields_of(seat, threatened))
        _draw_strip(
            canvas, scene, seat, net, marks, state.standing(seat), signed(-damage) if damage else "", PINK
        )
    return canvas.png("cube")


def count(scene: CubeScene, turn: Sequence[Happening[Event]]) -> Canvas:
    """The cards as the round's last turn left them, with what each adds to its total."""
    _ = scene.words
    state, event = scene.view, turn[-1].event
    canvas = Canvas(_background(len(state.nets), _))
    title = _("Final score") if state.phase == "over" else _("End of round {round}", round=state.round - 1)
    _draw_heading(canvas, event.dice, f"{title} · {latest.why_over(scene, event)}")
    for seat, net in enumerate(event.nets):
        marks = Marks(fields_of(seat, latest.changed(turn)))
        tag = "" if state.round == 1 else signed(net.points)
        _draw_strip(canvas, scene, seat, net, marks, state.totals[seat], tag, GOLD)
    return canvas
