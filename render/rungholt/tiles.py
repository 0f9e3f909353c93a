"""The column beside the touch table's map: a tile for each measure, and one for the turns of a die."""

from functools import lru_cache

from PIL import Image

from engines.rungholt.dice import PROTECT_VALUES, READINGS, RESCUE_FROM
from engines.rungholt.island import BOXES, BOXES_A_TURN, MOST_SHIPS, Island
from engines.rungholt.rules import MEASURES
from render.canvas import Canvas, plate
from render.lettering import BLACK, BOLD
from render.pieces import die
from render.rungholt.choices import Choices
from render.rungholt.names import MEASURE_NAMES, RungholtScene
from render.rungholt.sprites import dam, sprite
from render.scene import Words
from render.spots import Box
from render.theme import FADED, FELT, FELT_DARK, FELT_LIGHT, GOLD, INK, PAPER, SMALL, WHITE, Colour

_LEFT, _TOP, _WIDE, _HIGH, _STEP = 579, 112, 138, 119, 124
TILES: dict[str, Box] = {
    name: (_LEFT, _TOP + row * _STEP, _LEFT + _WIDE, _TOP + row * _STEP + _HIGH)
    for row, name in enumerate(MEASURES)
}
TURNS: Box = (_LEFT, _TOP + len(MEASURES) * _STEP, _LEFT + _WIDE, 837)
_SIGNS = {"rescue": "full ship", "ship": "ship", "ditch": "ditch"}


def _needs(name: str, numbers: str, _: Words) -> str:
    reading = READINGS[numbers]
    return {
        "dam": f"{reading.dam}, 12, 18",
        "rescue": f"{RESCUE_FROM}+",
        "ship": _("a pair"),
        "ditch": f"{reading.ditch}–12",
        "protect": f"{PROTECT_VALUES[0]}–{PROTECT_VALUES[-1]}",
    }[name]


def _draw_stock(canvas: Canvas, name: str, island: Island, dams: int, colour: Colour) -> None:
    left, y = TILES[name][0], TILES[name][1] + 34
    if name == "protect":
        ticked = BOXES_A_TURN if island.boxes == BOXES else island.boxes % BOXES_A_TURN
        for box in range(BOXES_A_TURN):
            canvas.centre(plate(26, 26, 4, WHITE, FADED), left + 26 + 29 * box, y)
            if box < ticked:
                canvas.centre(sprite("tick", 22), left + 26 + 29 * box, y)
        return
    figure = {
        "dam": f"×{dams}" if dams else "",
        "rescue": f"{island.rescued}/{island.ships}",
        "ship": f"{island.ships}/{MOST_SHIPS}",
    }.get(name)
    sign = dam(44, False) if name == "dam" else sprite(_SIGNS[name], 50)
    canvas.centre(sign, left + (40 if figure else _WIDE / 2), y)
    if figure:
        canvas.text(figure, (left + 99, y), 28, colour, BLACK, "centre")


@lru_cache(maxsize=8)
def _ground(high: int, *, offered: bool, chosen: bool) -> Image.Image:
    """Opaque, which is quicker to paste."""
    canvas = Canvas.blank(_WIDE, high, FELT)
    fill = GOLD if chosen else PAPER if offered else FELT_DARK
    canvas.put(plate(_WIDE, high, 14, fill, WHITE if chosen else GOLD if offered else None, 5), 0, 0)
    return canvas.image


def _draw_turns(canvas: Canvas, island: Island, choices: Choices, _: Words) -> None:
    left, top, _right, bottom = TURNS
    x, colour = left + _WIDE / 2, INK if choices.may_keep else FELT_LIGHT
    canvas.image.paste(_ground(bottom - top, offered=choices.may_keep, chosen=False), (left, top))
    canvas.centre(die(5, 40, GOLD if island.turns else FELT_LIGHT, rim=INK), left + 42, top + 36)
    canvas.text(f"×{island.turns}", (left + 97, top + 36), 28, colour, BLACK, "centre")
    words = _("Keep") if choices.may_keep else _("Turns")
    canvas.text(words, (x, top + 78), 24, colour, BOLD, "centre", room=_WIDE - 14)


def draw_tiles(canvas: Canvas, scene: RungholtScene, seat: int, choices: Choices) -> None:
    _ = scene.words
    island = scene.view.islands[seat]
    for name, (left, top, _right, _bottom) in TILES.items():
        offered = name in choices.offered
        x, colour = left + _WIDE / 2, INK if offered else FELT_LIGHT
        canvas.image.paste(_ground(_HIGH, offered=offered, chosen=name == choices.measure), (left, top))
        _draw_stock(canvas, name, island, choices.dams, colour)
        canvas.text(_(MEASURE_NAMES[name]), (x, top + 73), 24, colour, BLACK, "centre", room=_WIDE - 14)
        canvas.text(_needs(name, scene.view.numbers, _), (x, top + 98), SMALL, colour, BOLD, "centre")
    _draw_turns(canvas, island, choices, _)
