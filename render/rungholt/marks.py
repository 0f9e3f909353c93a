"""What a picture points out on an island: the places to choose from, and the dams that are not played yet."""

from dataclasses import dataclass

from engines.rungholt.grid import FIELDS, LETTERS, ROWS, members
from engines.rungholt.state import State
from render.canvas import Canvas, plate
from render.lettering import BLACK, BOLD
from render.rungholt.sprites import dam
from render.rungholt.terrain import middle_of, terrain
from render.theme import GOLD, INK, SMALL


@dataclass(frozen=True)
class Marks:
    fields: int = 0
    # The edges that have numbered buttons.
    numbered: tuple[int, ...] = ()
    planned: int = 0


def fronts(state: State, seat: int) -> int:
    """The fields that the seat's remaining water can reach as the island stands."""
    reached = 0
    for side in state.water_left(seat):
        reached |= state.islands[seat].front(side)
    return reached


def draw_rulers(canvas: Canvas, left: int, top: int, cell: int) -> None:
    """The letters above a map with this corner, and the numbers to its left."""
    size, away = (26, 15) if cell > 40 else (SMALL, 9)
    for column, letter in enumerate(LETTERS):
        canvas.text(letter, (left + (column + 0.5) * cell, top - away - 2), size, INK, BOLD, "centre")
    for row in range(ROWS):
        canvas.text(str(row + 1), (left - away, top + (row + 0.5) * cell), size, INK, BOLD, "centre")


def draw_map(
    canvas: Canvas, state: State, seat: int, marks: Marks, corner: tuple[int, int], cell: int
) -> None:
    ground = terrain(state.islands[seat], cell, marks.fields)
    for edge in members(marks.planned):
        ground.centre(dam(cell, edge >= FIELDS, planned=True), *middle_of(edge, cell))
    for number, edge in enumerate(marks.numbered, 1):
        ground.centre(plate(30, 30, 14, GOLD, INK), *middle_of(edge, cell))
        ground.text(str(number), middle_of(edge, cell), SMALL, INK, BLACK, "centre")
    canvas.image.paste(ground.image, corner)
