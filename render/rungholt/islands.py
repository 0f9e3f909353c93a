"""Everyone's island on a card of its own: for the board, and with more for the whole table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from PIL import Image

from engines.rungholt.grid import COLUMNS, ROWS
from engines.rungholt.island import BOXES, BOXES_A_TURN, Island
from render.canvas import Canvas, Point, plate
from render.lettering import BLACK, BOLD
from render.pieces import crown, die
from render.rungholt.key import KEY, draw_key_line
from render.rungholt.marks import Marks, draw_map, draw_rulers, fronts
from render.rungholt.names import RungholtScene, signed
from render.rungholt.sprites import lay_card, sprite
from render.rungholt.throw import BAND, draw_band, felt
from render.scene import Words
from render.theme import FADED, GOLD, INK, PAPER, PAPER_DARK, RED, SMALL, WHITE, WIDTH

_GAP, _HEAD, _FOOT, _KEY_LINE = 3, 28, 32, 44


@dataclass(frozen=True)
class Layout:
    players: int
    across: int
    cell: int
    # Where ships and boxes stand. In a column they leave the map more height, and a wide one takes the name too.
    stores: Literal["foot", "column", "wide column", "none"]
    key: bool = False

    @property
    def ruler(self) -> int:
        return 30 if self.cell > 40 else 21

    @property
    def width(self) -> int:
        return (WIDTH - _GAP) // self.across - _GAP

    @property
    def map_top(self) -> int:
        return self.ruler + (2 if self.stores == "wide column" else _HEAD)

    @property
    def height(self) -> int:
        return self.map_top + ROWS * self.cell + (_FOOT if self.stores == "foot" else 4)

    @property
    def bottom(self) -> int:
        return BAND + -(-self.players // self.across) * (self.height + _GAP)

    def corner(self, seat: int) -> tuple[int, int]:
        row, column = divmod(seat, self.across)
        # A row that is not full stands in the middle.
        spare = self.across - min(self.across, self.players - row * self.across)
        step = self.width + _GAP
        return _GAP + column * step + spare * step // 2, BAND + row * (self.height + _GAP)

    def map_corner(self, seat: int) -> tuple[int, int]:
        left, top = self.corner(seat)
        margin = (
            20 if "column" in self.stores else (self.width - COLUMNS * self.cell + self.ruler - 6) // 2 + 1
        )
        return left + margin, top + self.map_top


def board_layout(players: int) -> Layout:
    """The largest maps that leave the picture about 600 high."""
    if players <= 3:
        return Layout(players, players, 45 if players == 2 else 30, "foot")
    if players == 4:
        return Layout(players, 2, 26, "wide column")
    return Layout(players, 3, 24, "column") if players <= 6 else Layout(players, 4, 22, "none")


def table_layout(players: int) -> Layout:
    """The board's maps with everyone's ships and boxes, and the key where a square has room for it."""
    layout = board_layout(players)
    return replace(layout, stores="foot") if layout.stores == "none" else replace(layout, key=True)


@lru_cache(maxsize=6)
def _background(layout: Layout, _: Words) -> Image.Image:
    canvas = felt(layout.bottom + layout.key * (2 * _KEY_LINE + 6))
    for seat in range(layout.players):
        lay_card(canvas, *layout.corner(seat), layout.width, layout.height, PAPER)
        draw_rulers(canvas, *layout.map_corner(seat), layout.cell)
    for index, entry in enumerate(KEY if layout.key else ()):
        at = (8, 262, 490)[index % 3], layout.bottom + (index // 3 + 0.5) * _KEY_LINE + 2
        draw_key_line(canvas, entry, at, (246, 222, 224)[index % 3], PAPER, _)
    return canvas.background("rungholt")


def _draw_head(canvas: Canvas, scene: RungholtScene, layout: Layout, seat: int) -> None:
    """The name is on gold while the game waits for its player, and the thrower has the red die."""
    state, (left, top), width = scene.view, layout.corner(seat), layout.width
    if beside := layout.stores == "wide column":
        left, width = left + 24 + COLUMNS * layout.cell, width - 24 - COLUMNS * layout.cell
    awaited, y = state.rolled and seat in scene.due, top + _HEAD / 2 + 1
    lit = awaited or seat in scene.winners
    canvas.put(
        plate(width - 4, (96 if beside else _HEAD) - 2, 10, GOLD if lit else PAPER_DARK), left + 2, top + 2
    )
    score, room = signed(state.islands[seat].score), width - 34
    if beside:
        canvas.text(score, (left + width / 2, top + 62), 44, INK, BLACK, "centre")
        y += 3
    else:
        room -= canvas.text(score, (left + width - 7, y), 24, INK, BLACK, "right") + 4
    if seat in scene.winners:
        canvas.centre(crown(22), left + 15, y - 1)
    elif state.rolled and not state.drowned and state.islands[seat].done and not awaited:
        canvas.centre(sprite("tick", 20), left + 15, y)
    elif state.rolled and not state.drowned and seat == state.active:
        canvas.centre(die(state.dice[-1], 20, RED, WHITE), left + 15, y)
    canvas.text(scene.names[seat], (left + 27, y), SMALL, INK, BOLD, room=room)


def _draw_box(canvas: Canvas, at: Point) -> None:
    canvas.centre(plate(20, 20, 4, WHITE, FADED), *at)
    canvas.centre(sprite("tick", 18), *at)


def _draw_stores(canvas: Canvas, island: Island, layout: Layout, seat: int) -> None:
    """Full ships of all ships, the boxes towards the next turn of a die, and the turns in hand."""
    left, top = layout.corner(seat)
    right, bottom = left + layout.width, top + layout.height
    narrow = layout.across == 4
    # The first one's sign, the step to the next, and the way from a sign to its figures.
    (x, y), step, beside = {
        "foot": ((left + 17, bottom - 16), (71, 0), (31, 0))
        if narrow
        else ((left + 22, bottom - 16), (layout.width // 3, 0), (35, 0)),
        "column": ((right - 24, top + 68), (0, 72), (0, 28)),
        "wide column": ((right - 102, top + 128), (0, 48), (46, 0)),
    }[layout.stores]
    signs = [(x + index * step[0], y + index * step[1]) for index in range(3)]
    canvas.centre(sprite("full ship", 28), *signs[0])
    _draw_box(canvas, signs[1])
    figures = [f"{island.rescued}/{island.ships}", f"{island.boxes % BOXES_A_TURN}/{BOXES_A_TURN}"]
    if island.boxes == BOXES:
        figures[1] = f"{BOXES_A_TURN}/{BOXES_A_TURN}"
    if island.turns and narrow:
        canvas.centre(die(island.turns, 22, GOLD, rim=INK), *signs[2])
    elif island.turns:
        canvas.centre(die(5, 22, GOLD, rim=INK), *signs[2])
        figures.append(f"×{island.turns}")
    for text, sign in zip(figures, signs, strict=False):
        canvas.text(text, (sign[0] + beside[0], sign[1] + beside[1]), SMALL, INK, BOLD, "centre")


def draw(scene: RungholtScene, layout: Layout, planned: Mapping[int, int]) -> bytes:
    """`planned` has the dams that each seat has chosen and not played yet."""
    state = scene.view
    canvas = Canvas(_background(layout, scene.words))
    draw_band(canvas, scene)
    for seat, island in enumerate(state.islands):
        marks = Marks(fronts(state, seat), planned=planned.get(seat, 0))
        draw_map(canvas, state, seat, marks, layout.map_corner(seat), layout.cell)
        _draw_head(canvas, scene, layout, seat)
        if layout.stores != "none":
            _draw_stores(canvas, island, layout, seat)
    return canvas.png("rungholt")
