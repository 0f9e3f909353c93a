"""The daily game's message: the day's scores, a winner, the streaks and the month's standings."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.canvas import Canvas, plate
from render.lettering import BLACK, BOLD
from render.pieces import crown, headline, lay_slab, tabletop
from render.scene import Words
from render.theme import FADED, GOLD, GOLD_PALE, HEADER, INK, MARGIN, PAPER, PAPER_DARK, WIDTH

MOST_SCORES, MOST_STREAKS, MOST_POINTS = 10, 3, 6
_GAP, _BANNER, _HEAD, _ROW, _FOOT = 12, 88, 46, 44, 8
_LEFT = 368


@dataclass(frozen=True)
class Column:
    heading: str
    # Names with their figures, the best first.
    rows: Sequence[tuple[str, int]]
    # Stands under the rows.
    remark: str = ""
    ranked: bool = True

    @property
    def height(self) -> int:
        return _HEAD + (len(self.rows) + bool(self.remark)) * _ROW + _FOOT

    def place(self, value: int) -> int:
        return 1 + sum(other > value for _name, other in self.rows)


@dataclass(frozen=True)
class Winner:
    heading: str
    names: str
    score: int


@dataclass(frozen=True)
class Sheet:
    title: str
    date: str
    winner: Winner | None
    scores: Column
    streaks: Column
    points: Column


def _draw_winner(canvas: Canvas, winner: Winner, _: Words) -> None:
    top, right = HEADER + MARGIN, WIDTH - MARGIN
    canvas.put(plate(right - MARGIN, _BANNER, 14, GOLD_PALE, GOLD, 3), MARGIN, top)
    canvas.centre(crown(56), MARGIN + 48, top + _BANNER / 2)
    canvas.text(winner.heading, (MARGIN + 92, top + 24), 22, FADED, BOLD, room=470)
    canvas.text(winner.names, (MARGIN + 92, top + 58), 34, INK, BLACK, room=470)
    canvas.text(_.number(winner.score), (right - 20, top + _BANNER / 2), 46, INK, BLACK, "right", room=100)


def _draw_column(canvas: Canvas, column: Column, rect: tuple[int, int, int, int], _: Words) -> None:
    left, top, right, _bottom = rect
    width, indent = right - left, 54 if column.ranked else 18
    lay_slab(canvas, rect, PAPER)
    canvas.text(column.heading, (left + 18, top + _HEAD / 2 + 2), 24, FADED, BLACK, room=width - 36)
    y = top + _HEAD + _ROW / 2
    for at, (name, value) in enumerate(column.rows):
        leads = column.ranked and column.place(value) == 1
        if leads or at % 2 == 0:
            canvas.centre(
                plate(width - 16, _ROW - 4, 10, GOLD_PALE if leads else PAPER_DARK), left + width / 2, y
            )
        if column.ranked:
            canvas.text(str(column.place(value)), (left + 30, y), 24, FADED, BLACK, "centre")
        figure = canvas.text(_.number(value), (right - 18, y), 26, INK, BLACK, "right")
        canvas.text(name, (left + indent, y), 26, INK, BOLD, room=width - indent - figure - 28)
        y += _ROW
    if column.remark:
        canvas.text(column.remark, (left + 18, y), 24, FADED, room=width - 36)


def draw(sheet: Sheet, _: Words) -> bytes:
    top = HEADER + MARGIN + (_BANNER + _GAP if sheet.winner else 0)
    split = top + sheet.streaks.height
    bottom = max(top + sheet.scores.height, split + _GAP + sheet.points.height)
    canvas, middle = tabletop(sheet.title, bottom + MARGIN), MARGIN + _LEFT
    headline(canvas, sheet.date)
    if sheet.winner:
        _draw_winner(canvas, sheet.winner, _)
    _draw_column(canvas, sheet.scores, (MARGIN, top, middle, bottom), _)
    _draw_column(canvas, sheet.streaks, (middle + _GAP, top, WIDTH - MARGIN, split), _)
    _draw_column(canvas, sheet.points, (middle + _GAP, split + _GAP, WIDTH - MARGIN, bottom), _)
    return canvas.png()


def describe(sheet: Sheet, _: Words) -> str:
    lines = [f"{sheet.title}, {sheet.date}"]
    if winner := sheet.winner:
        lines.append(f"🏆 {winner.heading}: {winner.names} ({_.number(winner.score)})")
    for column in (sheet.scores, sheet.streaks, sheet.points):
        lines += ["", f"{column.heading}:"]
        for name, value in column.rows:
            lines.append(f"{f'{column.place(value)}. ' * column.ranked}{name}: {_.number(value)}")
        lines += filter(None, [column.remark])
    return "\n".join(lines)
