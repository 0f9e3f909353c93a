"""A game's leaderboard."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.canvas import Canvas, plate
from render.lettering import BLACK, BOLD
from render.pieces import crown, headline, tabletop
from render.scene import Words
from render.theme import FADED, GOLD, GOLD_PALE, HEADER, INK, MARGIN, PAPER, PAPER_DARK, SMALL, WIDTH

_TOP, _HEAD, _ROW = HEADER + MARGIN, 44, 54
_COLUMNS = (348, 424, 498, 570, 654)


@dataclass(frozen=True)
class Row:
    name: str
    played: int
    won: int
    best: int
    mean: float
    rating: int | None


def _figures(row: Row, _: Words) -> tuple[str, ...]:
    return (
        str(row.played),
        str(row.won),
        str(row.best),
        _.number(row.mean),
        "–" if row.rating is None else str(row.rating),
    )


def _draw_row(canvas: Canvas, place: int, row: Row, _: Words) -> None:
    y = _TOP + _HEAD + (place - 0.5) * _ROW
    leads = place == 1 and (row.rating is not None or row.won > 0)
    if place % 2:
        canvas.centre(
            plate(WIDTH - 2 * MARGIN - 16, _ROW - 4, 10, GOLD_PALE if leads else PAPER_DARK), WIDTH / 2, y
        )
    if leads:
        canvas.centre(crown(34), MARGIN + 36, y)
    else:
        canvas.text(str(place), (MARGIN + 36, y), 26, FADED, BLACK, "centre")
    canvas.text(row.name, (MARGIN + 66, y), 26, INK, BOLD, room=226)
    *plain, rating = _figures(row, _)
    for x, figure in zip(_COLUMNS, plain, strict=False):
        canvas.text(figure, (x, y), 25, INK, align="centre", room=68)
    if row.rating is not None:
        canvas.centre(plate(76, 36, 18, GOLD), _COLUMNS[-1] - 2, y)
    canvas.text(rating, (_COLUMNS[-1] - 2, y), 23, INK, BLACK, "centre", room=66)


def draw(title: str, rows: Sequence[Row], _: Words) -> bytes:
    height = _HEAD + len(rows) * _ROW + 8
    canvas = tabletop(title, _TOP + height + MARGIN)
    headline(canvas, _("Leaderboard"))
    canvas.put(plate(WIDTH - 2 * MARGIN, height, 14, PAPER), MARGIN, _TOP)
    for x, heading in zip(_COLUMNS, (_("Played"), _("Won"), _("Best"), _("Mean"), _("Rating")), strict=True):
        canvas.text(heading, (x, _TOP + _HEAD / 2 + 2), SMALL, FADED, BOLD, "centre", room=72)
    for place, row in enumerate(rows, 1):
        _draw_row(canvas, place, row, _)
    return canvas.png()


def describe(rows: Sequence[Row], _: Words) -> str:
    lines = []
    for place, row in enumerate(rows, 1):
        facts = dict(zip(("played", "won", "best", "mean", "rating"), _figures(row, _), strict=True))
        lines.append(
            _(
                "{place}. {name}: played {played}, won {won}, best {best}, mean {mean}, rating {rating}",
                place=place,
                name=row.name,
                **facts,
            )
        )
    return "\n".join(lines)
