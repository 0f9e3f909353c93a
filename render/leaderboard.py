"""A page of a game's leaderboard."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.canvas import Canvas, plate
from render.lettering import BLACK, BOLD
from render.pieces import crown, headline, tabletop
from render.scene import Words
from render.theme import BLUE, FADED, GOLD, GOLD_PALE, HEADER, INK, MARGIN, PAPER, PAPER_DARK, WIDTH

# With the reader's own row under them, so many fill a square.
ROWS = 10
_TOP, _HEAD, _ROW, _GAP = HEADER + MARGIN, 44, 50, 14
_COLUMNS = (332, 403, 478, 561, 650)
NONE = "–"


@dataclass(frozen=True)
class Row:
    place: int
    name: str
    played: int
    won: int
    best: int | None
    mean: float | None
    # As it is shown: `1040`, or what a period has added to it, `+40`.
    rating: str
    # It is the reader's.
    own: bool = False


def figures(row: Row, _: Words, digits: int = 0) -> dict[str, str]:
    return {
        "played": str(row.played),
        "won": str(row.won),
        "best": NONE if row.best is None else str(row.best),
        "mean": NONE if row.mean is None else _.number(row.mean, digits),
        "rating": row.rating,
    }


def _draw_row(canvas: Canvas, y: float, row: Row, _: Words) -> None:
    leads, width = row.place == 1 and (row.rating != NONE or row.won > 0), WIDTH - 2 * MARGIN - 16
    shade = GOLD_PALE if leads else PAPER_DARK if row.place % 2 else PAPER
    if row.own:
        canvas.centre(plate(width + 6, _ROW + 2, 13, BLUE), WIDTH / 2, y)
    canvas.centre(plate(width, _ROW - 4, 10, shade), WIDTH / 2, y)
    if leads:
        canvas.centre(crown(34), MARGIN + 42, y)
    else:
        canvas.text(str(row.place), (MARGIN + 42, y), 24, FADED, BLACK, "centre", room=60)
    canvas.text(row.name, (MARGIN + 78, y), 26, INK, BOLD, room=198)
    *plain, rating = figures(row, _).values()
    for x, figure in zip(_COLUMNS, plain, strict=False):
        canvas.text(figure, (x, y), 25, INK, align="centre", room=68)
    if rating != NONE:
        canvas.centre(plate(76, 36, 18, GOLD), _COLUMNS[-1], y)
    canvas.text(rating, (_COLUMNS[-1], y), 23, INK, BLACK, "centre", room=66)


def draw(title: str, heading: str, corner: str, rows: Sequence[Row], _: Words) -> bytes:
    """`corner` stands above the names. A gap shows where places are left out."""
    middles, y = [], _TOP + _HEAD - _ROW / 2
    for above, row in zip((None, *rows), rows, strict=False):
        y += _ROW + _GAP * bool(above and above.place + 1 != row.place)
        middles.append(y)
    height = round(y + _ROW / 2 + 10 - _TOP) + _ROW * (not rows)
    canvas = tabletop(title, _TOP + height + MARGIN)
    headline(canvas, heading)
    canvas.put(plate(WIDTH - 2 * MARGIN, height, 14, PAPER), MARGIN, _TOP)
    if not rows:
        canvas.text(_("No results yet."), (WIDTH / 2, _TOP + height / 2), 28, FADED, BOLD, "centre")
        return canvas.png()
    canvas.text(corner, (MARGIN + 20, _TOP + _HEAD / 2 + 2), 22, FADED, BOLD, room=250)
    for x, name in zip(_COLUMNS, (_("Played"), _("Won"), _("Best"), _("Mean"), _("Rating")), strict=True):
        canvas.text(
            name, (x, _TOP + _HEAD / 2 + 2), 22, FADED, BOLD, "centre", room=86 if x == _COLUMNS[-1] else 74
        )
    for middle, row in zip(middles, rows, strict=True):
        _draw_row(canvas, middle, row, _)
    return canvas.png()


def describe(rows: Sequence[Row], _: Words) -> str:
    lines = (
        _(
            "{place}. {name}: played {played}, won {won}, best {best}, mean {mean}, rating {rating}",
            place=row.place,
            name=row.name,
            **figures(row, _),
        )
        for row in rows
    )
    return "\n".join(lines) or _("No results yet.")
