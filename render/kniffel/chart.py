"""The review's picture: everyone's expected final score turn by turn, above luck, skill and slips."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import ceil, floor

from PIL import Image, ImageDraw

from engines.kniffel.review import COSTLIEST, Slip, Verdict
from render.canvas import Canvas, Pen, Point, plate
from render.kniffel.names import KniffelScene, on_button, signed
from render.kniffel.sheet import LEFT, RIGHT
from render.lettering import BLACK, BOLD
from render.pieces import die, headline, lay_slab, tabletop
from render.scene import Words
from render.theme import FADED, GREEN, HEADER, INK, PAPER, PAPER_DARK, RED, RULE, SEATS, SMALL, WIDTH, Colour

_TOP, _GAP, _LINE, _NAME, _FINE = HEADER + 6, 6, 26, 21, 2
_MOST_LINES, _TALLEST_CHART = 16, 380
_PLOT_LEFT, _PLOT_RIGHT = LEFT + 58, RIGHT - 130
# Where the columns of a slip start.
_DICE, _PLAYED, _BETTER, _MOVE_ROOM = 112, 240, 456, 186


def _grid_values(verdicts: Sequence[Verdict]) -> range:
    points = [value for verdict in verdicts for value in verdict.course]
    low, high = min(points), max(points)
    step = next((step for step in (10, 20, 25, 50, 100, 200) if high - low <= 4 * step), 500)
    return range(floor(low / step) * step, ceil((high + 1) / step) * step + 1, step)


def _spread(heights: Sequence[float], bottom: float) -> list[float]:
    """The heights, moved apart so far that a name fits at each."""
    order, spread = sorted(range(len(heights)), key=heights.__getitem__), list(heights)
    for above, below in pairwise(order):
        spread[below] = max(spread[below], spread[above] + _NAME)
    for place in reversed(order):
        spread[place] = min(spread[place], bottom)
        bottom = spread[place] - _NAME
    return spread


def _draw_lines(
    canvas: Canvas, lines: Sequence[tuple[Sequence[Point], Colour, float]], area: tuple[int, int, int, int]
) -> None:
    """Drawn larger and then reduced, for smooth edges."""
    left, top, right, bottom = area
    fine = Image.new("RGB", ((right - left) * _FINE, (bottom - top) * _FINE), PAPER)
    pen = ImageDraw.Draw(fine)
    for points, colour, width in lines:
        scaled = [((x - left) * _FINE, (y - top) * _FINE) for x, y in points]
        pen.line(scaled, colour, round(width * _FINE), joint="curve")
    canvas.image.paste(fine.reduce(_FINE), (left, top))


def _draw_chart(canvas: Canvas, scene: KniffelScene, verdicts: Sequence[Verdict], end: int) -> None:
    _ = scene.words
    lay_slab(canvas, (LEFT, _TOP, RIGHT, end), PAPER)
    canvas.text(_("Expected final score after each round"), (LEFT + 12, _TOP + 19), 23, INK, BOLD, room=550)
    top, bottom, grid, rounds = _TOP + 50, end - 36, _grid_values(verdicts), len(verdicts[0].course) - 1

    def at(turn: int, points: float) -> Point:
        share = (points - grid[0]) / (grid[-1] - grid[0])
        return _PLOT_LEFT + (_PLOT_RIGHT - _PLOT_LEFT) * turn / rounds, bottom - (bottom - top) * share

    courses = [[at(*point) for point in enumerate(verdict.course)] for verdict in verdicts]
    ends = [(_PLOT_RIGHT + 22, y) for y in _spread([course[-1][1] for course in courses], bottom + 18)]
    rules = [([at(0, points), at(rounds, points)], RULE, 1.0) for points in grid]
    leaders = [([course[-1], ends[seat]], SEATS[seat], 1.5) for seat, course in enumerate(courses)]
    lines = [(course, SEATS[seat], 3.5) for seat, course in enumerate(courses)]
    _draw_lines(canvas, rules + leaders + lines, (_PLOT_LEFT - 4, top - 16, _PLOT_RIGHT + 24, bottom + 22))
    for points in grid:
        canvas.text(str(points), (_PLOT_LEFT - 8, at(0, points)[1]), SMALL, FADED, align="right")
    for turn in range(rounds % 2, rounds + 1, 2):
        canvas.text(str(turn), (at(turn, 0)[0], bottom + 22), SMALL, FADED, align="centre")
    for seat, (x, y) in enumerate(ends):
        canvas.text(scene.names[seat], (x + 4, y), SMALL, SEATS[seat], BOLD, room=RIGHT - int(x) - 10)


def _draw_slip(canvas: Canvas, slip: Slip, y: float, _: Words) -> None:
    canvas.text(_("Round {round}", round=slip.round), (LEFT + 10, y), SMALL, FADED, room=_DICE - LEFT - 14)
    for place, face in enumerate(slip.dice):
        canvas.centre(die(face, 23, rim=FADED), _DICE + 11 + 24 * place, y)
    played, better = (on_button(move, slip.sheet, slip.dice, _) for move in (slip.played, slip.better))
    canvas.text(played, (_PLAYED, y), SMALL, INK, room=_MOVE_ROOM)
    canvas.centre(_arrow(), _BETTER - 15, y)
    canvas.text(better, (_BETTER, y), SMALL, GREEN, BOLD, room=_MOVE_ROOM)
    canvas.text(signed(-slip.cost, _), (RIGHT - 8, y), SMALL, RED, BOLD, "right", room=56)


@cache
def _arrow() -> Image.Image:
    pen = Pen(20, 16)
    pen.stroke([(2, 8), (17, 8)], GREEN, 2.5)
    pen.stroke([(11, 2), (17, 8), (11, 14)], GREEN, 2.5)
    return pen.done()


def _draw_balance(canvas: Canvas, scene: KniffelScene, seat: int, verdict: Verdict, y: float) -> None:
    _ = scene.words
    canvas.centre(plate(RIGHT - LEFT - 8, _LINE, 8, PAPER_DARK), WIDTH / 2, y)
    used = canvas.text(scene.names[seat], (LEFT + 10, y), SMALL, SEATS[seat], BLACK, room=230)
    canvas.text(_.number(verdict.course[-1]), (LEFT + 20 + used, y), SMALL, INK, BLACK)
    for right, name, points in ((510, _("Luck"), verdict.luck), (RIGHT - 8, _("Skill"), verdict.skill)):
        used = canvas.text(
            signed(points, _), (right, y), SMALL, RED if points < -0.05 else GREEN, BOLD, "right"
        )
        canvas.text(name, (right - used - 6, y), SMALL, FADED, align="right")


def draw_review(scene: KniffelScene, verdicts: Sequence[Verdict]) -> bytes:
    """At most square: the more players there are, the fewer of each one's slips it has room for."""
    _ = scene.words
    slips = min(COSTLIEST, _MOST_LINES // len(verdicts) - 1)
    listed = len(verdicts) * (1 + slips) * _LINE + 8
    chart_end = min(_TOP + _TALLEST_CHART, WIDTH - listed - 2 * _GAP)
    top = chart_end + _GAP
    canvas = tabletop("Kniffel", top + listed + _GAP)
    headline(canvas, _("Review"))
    _draw_chart(canvas, scene, verdicts, chart_end)
    lay_slab(canvas, (LEFT, top, RIGHT, top + listed), PAPER)
    for seat, verdict in enumerate(verdicts):
        y = top + 4 + (seat * (1 + slips) + 0.5) * _LINE
        _draw_balance(canvas, scene, seat, verdict, y)
        for line, slip in enumerate(verdict.slips[:slips], 1):
            _draw_slip(canvas, slip, y + line * _LINE, _)
        if not verdict.slips:
            canvas.text(_("The coach found nothing to fault."), (LEFT + 10, y + _LINE), SMALL, GREEN, BOLD)
    return canvas.png()
