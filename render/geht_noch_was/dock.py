"""Below the touch table's ladder: the chosen card in words, and tiles for what is not on the ladder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PIL import Image

from render.canvas import Canvas, plate, translucent
from render.geht_noch_was.cards import card_face
from render.geht_noch_was.ladder import GAP
from render.lettering import BLACK, BOLD
from render.pieces import lay_slab
from render.spots import Box
from render.theme import FELT_DARK, FELT_LIGHT, GOLD, GOLD_PALE, INK, PAPER, SMALL, WIDTH, Colour

DOCK_TOP, HEIGHT = 680, 840
SLOTS, CARD, SIGN = 6, 92, 56
_BODY, _BOTTOM, _PITCH = DOCK_TOP + 34, HEIGHT - GAP, 119


def _left(slot: int) -> int:
    return GAP + _PITCH * slot


def slot_box(slot: int) -> Box:
    return _left(slot), _BODY, _left(slot + 1) - 4, _BOTTOM


@dataclass(frozen=True)
class Tile:
    slot: int
    sign: Image.Image
    title: str
    note: str
    # As a spot has them. A tile with no action is dimmed.
    label: str
    action: str
    chosen: bool | None = None

    @property
    def box(self) -> Box:
        return slot_box(self.slot)


@dataclass(frozen=True)
class Dock:
    # By the slot above which each begins.
    headings: dict[int, str]
    # Up to three, left of the tiles and beside the card.
    lines: Sequence[tuple[str, Colour]] = ()
    card: str = ""
    tiles: Sequence[Tile] = ()

    def told(self) -> Iterator[str]:
        yield " · ".join(filter(None, self.headings.values()))
        yield from (text for text, _ in self.lines)
        yield from ("▶ " * bool(tile.chosen) + "· " * (not tile.action) + tile.label for tile in self.tiles)


def _draw_tile(canvas: Canvas, tile: Tile) -> None:
    left, top, right, bottom = tile.box
    x, width = (left + right) / 2, right - left
    if tile.action:
        body = plate(
            width, bottom - top, 14, GOLD_PALE if tile.chosen else PAPER, GOLD, 7 if tile.chosen else 3
        )
        sign, ink = tile.sign, INK
    else:
        body, sign, ink = plate(width, bottom - top, 14, FELT_DARK), translucent(tile.sign, 0.4), FELT_LIGHT
    canvas.put(body, left, top)
    canvas.centre(sign, x, top + 36)
    canvas.text(tile.title, (x, top + 78), SMALL, ink, BLACK, "centre", width - 12)
    canvas.text(tile.note, (x, top + 101), SMALL, ink, BOLD, "centre", width - 16)


def draw_dock(canvas: Canvas, dock: Dock) -> None:
    ends = [*list(dock.headings)[1:], SLOTS]
    for (slot, text), end in zip(dock.headings.items(), ends, strict=True):
        canvas.text(text, (_left(slot) + 6, DOCK_TOP + 17), 24, PAPER, BLACK, room=_PITCH * (end - slot) - 16)
    for tile in dock.tiles:
        _draw_tile(canvas, tile)
    if not dock.lines:
        return
    left, middle = GAP + 14, (_BODY + _BOTTOM) / 2
    right = min((tile.box[0] for tile in dock.tiles), default=WIDTH) - GAP
    lay_slab(canvas, (GAP, _BODY, right, _BOTTOM), PAPER)
    if dock.card:
        canvas.centre(card_face(dock.card, CARD), left + CARD / 2 - 4, middle)
        left += CARD + 8
    for at, (text, colour) in enumerate(dock.lines):
        y = middle + 35 * (at - (len(dock.lines) - 1) / 2)
        canvas.text(text, (left, y), 26, colour, BOLD, room=right - left - 10)
