"""A tournament's standings and its podium."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil
from random import Random
from typing import Literal

from PIL import Image

from render.canvas import Canvas, Pen, plate
from render.lettering import BLACK, BOLD
from render.pieces import crown, die, headline, lay_slab, tabletop
from render.scene import Words
from render.theme import (
    FADED,
    FELT,
    FELT_LIGHT,
    GOLD,
    GOLD_PALE,
    GREEN,
    HEADER,
    INK,
    MARGIN,
    PAPER,
    PAPER_DARK,
    SEATS,
    WHITE,
    WIDTH,
    Colour,
    mix,
)

# As many as fit into a square: in two columns, and under the podium.
MOST_ROWS, MOST_ON_PODIUM = 24, 11
_ONE_COLUMN_UP_TO = 8
_ROW, _LEGEND = 48, 40
_MEDALS: dict[int, Colour] = {1: GOLD, 2: (206, 212, 220), 3: (214, 150, 98)}
_STEP, _FLOOR = 216, 480


@dataclass(frozen=True)
class Row:
    # Zero before the first result.
    place: int
    name: str
    points: str
    state: Literal["", "playing", "out"] = ""

    @property
    def medal(self) -> Colour | None:
        return None if self.points == "0" else _MEDALS.get(self.place)


@cache
def _dash() -> Image.Image:
    pen = Pen(26, 26)
    pen.disc((13, 13), 13, FADED)
    pen.box((6, 11, 20, 15), 2, WHITE)
    return pen.done()


def _sign(state: str) -> Image.Image:
    return die(5, 26, GREEN, WHITE, GREEN) if state == "playing" else _dash()


def _draw_row(canvas: Canvas, row: Row, left: int, y: float, width: int) -> None:
    medal, ink = row.medal, FADED if row.state == "out" else INK
    if medal:
        canvas.centre(plate(36, 36, 18, medal), left + 26, y)
    canvas.text(str(row.place or "–"), (left + 26, y), 24, INK if medal else FADED, BLACK, "centre", room=44)
    taken = canvas.text(row.points, (left + width - 12, y), 26, ink, BLACK, "right", room=76)
    column = max(taken, 44) + 12
    if row.state:
        canvas.centre(_sign(row.state), left + width - column - 18, y)
    canvas.text(row.name, (left + 54, y), 26, ink, BOLD, room=width - 62 - column - 32 * bool(row.state))


def _draw_rows(canvas: Canvas, rows: Sequence[Row], top: int, columns: int) -> None:
    depth, width = ceil(len(rows) / columns), (WIDTH - 2 * MARGIN - 8) // columns - 8
    lay_slab(canvas, (MARGIN, top, WIDTH - MARGIN, top + depth * _ROW + 12), PAPER)
    for at, row in enumerate(rows):
        column, line = divmod(at, depth)
        left, y = MARGIN + 8 + column * (width + 8), top + 6 + (line + 0.5) * _ROW
        if (leads := row.medal == GOLD) or line % 2 == 0:
            canvas.centre(plate(width, _ROW - 4, 10, GOLD_PALE if leads else PAPER_DARK), left + width / 2, y)
        _draw_row(canvas, row, left, y, width)


def draw_standings(title: str, heading: str, rows: Sequence[Row], _: Words) -> bytes:
    columns = 1 if len(rows) <= _ONE_COLUMN_UP_TO else 2
    top = HEADER + MARGIN
    bottom = top + ceil(len(rows) / columns) * _ROW + 12
    canvas = tabletop(title, bottom + _LEGEND + 8)
    headline(canvas, heading)
    _draw_rows(canvas, rows, top, columns)
    x, y = MARGIN + 8, bottom + _LEGEND / 2 + 4
    for state, meaning in (("playing", _("still playing")), ("out", _("withdrawn"))):
        if any(row.state == state for row in rows):
            canvas.centre(plate(32, 32, 8, PAPER), x + 16, y)
            canvas.centre(_sign(state), x + 16, y)
            x += canvas.text(meaning, (x + 42, y), 22, PAPER, BOLD) + 70
    canvas.text(_("Points"), (WIDTH - MARGIN - 20, y), 22, FELT_LIGHT, BOLD, "right")
    return canvas.png()


def _confetti(canvas: Canvas) -> None:
    """Above the two lower steps, where it is in no name's way."""
    rng = Random(7)
    for left, bottom in ((12, 205), (WIDTH - 252, 250)):
        for _ in range(22):
            shape = rng.choice(((14, 7), (7, 14), (9, 9)))
            colour = mix(rng.choice((GOLD, *SEATS[:6])), WHITE, 0.25)
            canvas.put(plate(*shape, 3, colour), left + rng.random() * 228, rng.uniform(HEADER + 10, bottom))


def _draw_step(canvas: Canvas, row: Row, x: int, _: Words) -> None:
    colour, top = _MEDALS[row.place], _FLOOR - {1: 240, 2: 185, 3: 140}[row.place]
    lay_slab(canvas, (x - _STEP // 2, top, x + _STEP // 2, _FLOOR), colour)
    canvas.fill((x - _STEP // 2, _FLOOR - 14, x + _STEP // 2, _FLOOR), mix(colour, FELT, 0.35))
    canvas.text(str(row.place), (x, top + 48), 64, INK, BLACK, "centre")
    canvas.text(_("{points} points", points=row.points), (x, top + 102), 26, INK, BOLD, "centre", _STEP - 16)
    canvas.text(row.name, (x, top - 30), 36 if row.place == 1 else 30, WHITE, BLACK, "centre", _STEP)
    if row.place == 1:
        canvas.centre(crown(96), x, top - 106)


def draw_podium(title: str, heading: str, rows: Sequence[Row], _: Words) -> bytes:
    rest = rows[3:]
    height = _FLOOR + MARGIN + (ceil(len(rest) / 2) * _ROW + 12 + MARGIN if rest else 0)
    canvas = tabletop(title, height)
    headline(canvas, heading)
    if [row.place for row in rows[:3]] == [1, 2, 3]:
        _confetti(canvas)
    for row, side in zip(rows, (0, -1, 1), strict=False):
        _draw_step(canvas, row, WIDTH // 2 + side * (_STEP + 8), _)
    if rest:
        _draw_rows(canvas, rest, _FLOOR + MARGIN, min(2, len(rest)))
    return canvas.png()


def describe(rows: Sequence[Row], _: Words) -> str:
    states = {"playing": _("still playing"), "out": _("withdrawn")}
    return "\n".join(
        f"{row.place}. " * bool(row.place)
        + f"{row.name}: {row.points}"
        + (f" ({states[row.state]})" if row.state else "")
        for row in rows
    )
