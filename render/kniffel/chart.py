"""The review's picture: everyone's expected final score turn by turn, above luck, skill and slips."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor

from PIL import Image, ImageDraw

from engines.kniffel.moves import Move, Score
from engines.kniffel.review import COSTLIEST, Slip, Verdict
from render.canvas import Canvas, Point
from render.kniffel.names import BOX_NAMES, KniffelScene, label, signed
from render.kniffel.paper import LEFT, RIGHT
from render.lettering import BLACK, BOLD
from render.pieces import badge, die, headline, lay_slab, tabletop
from render.scene import Words
from render.theme import FADED, GREEN, HEADER, INK, PAPER, PAPER_DARK, RED, RULE, SEATS, SMALL, Colour

_TOP, _GAP, _HEAD, _LINE, _BADGE, _FINE = HEADER + 12, 10, 32, 25, 26, 2
_CARD = COSTLIEST * _LINE + 8
_PLOT_LEFT, _PLOT_RIGHT = LEFT + 58, RIGHT - 104
# Where the columns of a slip start.
_ROUND, _DICE, _PLAYED, _BETTER, _MOVE_ROOM = 186, 208, 334, 492, 152


def _grid_values(verdicts: Sequence[Verdict]) -> range:
    points = [value for verdict in verdicts for value in verdict.course]
    low, high = min(points), max(points)
    step = next((step for step in (10, 20, 25, 50, 100, 200) if high - low <= 5 * step), 500)
    return range(floor(low / step) * step, ceil((high + 1) / step) * step + 1, step)


def _spread(heights: Sequence[float], bottom: float) -> list[float]:
    """The heights, moved apart so far that a badge fits at each."""
    order, spread = sorted(range(len(heights)), key=heights.__getitem__), list(heights)
    for above, below in pairwise(order):
        spread[below] = max(spread[below], spread[above] + _BADGE)
    for place in reversed(order):
        spread[place] = min(spread[place], bottom)
        bottom = spread[place] - _BADGE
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


def _draw_chart(canvas: Canvas, verdicts: Sequence[Verdict], end: int, _: Words) -> None:
    lay_slab(canvas, (LEFT, _TOP, RIGHT, end), PAPER)
    canvas.text(_("Expected final score after each round"), (LEFT + 12, _TOP + 22), 23, INK, BOLD, room=670)
    top, bottom, grid, rounds = _TOP + 56, end - 40, _grid_values(verdicts), len(verdicts[0].course) - 1

    def at(turn: int, points: float) -> Point:
        share = (points - grid[0]) / (grid[-1] - grid[0])
        return _PLOT_LEFT + (_PLOT_RIGHT - _PLOT_LEFT) * turn / rounds, bottom - (bottom - top) * share

    courses = [[at(*point) for point in enumerate(verdict.course)] for verdict in verdicts]
    ends = [(_PLOT_RIGHT + 34, y) for y in _spread([course[-1][1] for course in courses], bottom + 8)]
    rules = [([at(0, points), at(rounds, points)], RULE, 1.0) for points in grid]
    leaders = [([course[-1], ends[seat]], SEATS[seat], 1.5) for seat, course in enumerate(courses)]
    lines = [(course, SEATS[seat], 3.5) for seat, course in enumerate(courses)]
    _draw_lines(canvas, rules + leaders + lines, (_PLOT_LEFT - 4, top - 14, _PLOT_RIGHT + 36, bottom + 12))
    for points in grid:
        canvas.text(str(points), (_PLOT_LEFT - 8, at(0, points)[1]), SMALL, FADED, align="right")
    for turn in range(rounds % 2, rounds + 1, 2):
        canvas.text(str(turn), (at(turn, 0)[0], bottom + 22), SMALL, FADED, align="centre")
    for seat, (x, y) in enumerate(ends):
        canvas.centre(badge(seat, _BADGE), x, y)
        canvas.text(_.number(verdicts[seat].course[-1]), (x + 17, y), 21, INK, BLACK, room=48)


def _short(move: Move, _: Words) -> str:
    return _(BOX_NAMES[move.box]) if isinstance(move, Score) else label(move, _)


def _draw_slip(canvas: Canvas, slip: Slip, y: float, _: Words) -> None:
    canvas.text(str(slip.round), (_ROUND + 2, y), SMALL, FADED, align="centre")
    for place, face in enumerate(slip.dice):
        canvas.centre(die(face, 23, rim=FADED), _DICE + 11 + 24 * place, y)
    canvas.text(_short(slip.played, _), (_PLAYED, y), SMALL, INK, room=_MOVE_ROOM)
    canvas.text(_short(slip.better, _), (_BETTER, y), SMALL, GREEN, BOLD, room=_MOVE_ROOM)
    canvas.text(_.number(slip.cost, 1), (RIGHT - 10, y), SMALL, RED, BOLD, "right", room=52)


def _draw_card(canvas: Canvas, scene: KniffelScene, seat: int, verdict: Verdict, top: int) -> None:
    _ = scene.words
    left, right = LEFT + 10, _ROUND - 24
    first, *others = ys = [top + 17 + line * _LINE for line in range(COSTLIEST)]
    canvas.fill((LEFT, top, RIGHT, top + 1), FADED)
    canvas.centre(badge(seat, 24), left + 11, first)
    canvas.text(scene.names[seat], (left + 28, first), 21, INK, BOLD, room=right - left - 28)
    for y, name, points in zip(others, (_("Luck"), _("Skill")), (verdict.luck, verdict.skill), strict=True):
        canvas.text(name, (left, y), SMALL, FADED, room=70)
        canvas.text(
            signed(points, _), (right, y), SMALL, RED if points < -0.05 else GREEN, BOLD, "right", room=68
        )
    for y, slip in zip(ys, verdict.slips, strict=False):
        _draw_slip(canvas, slip, y, _)
    if not verdict.slips:
        canvas.text(_("The coach found nothing to fault."), (_DICE, ys[1]), 21, GREEN, BOLD, room=490)


def draw_review(scene: KniffelScene, verdicts: Sequence[Verdict]) -> bytes:
    _ = scene.words
    chart_end = _TOP + (420 if len(verdicts) < 7 else 304)
    top = chart_end + _GAP
    bottom = top + _HEAD + len(verdicts) * _CARD
    canvas = tabletop("Kniffel", bottom + LEFT)
    headline(canvas, _("Review"))
    _draw_chart(canvas, verdicts, chart_end, _)
    lay_slab(canvas, (LEFT, top, RIGHT, bottom), PAPER)
    canvas.fill((_ROUND - 16, top, _ROUND - 15, bottom), PAPER_DARK)
    y = top + _HEAD / 2 + 1
    for x, title in ((_ROUND - 10, _("Round, dice")), (_PLAYED, _("Played")), (_BETTER, _("Better"))):
        canvas.text(title, (x, y), SMALL, INK, BOLD, room=_MOVE_ROOM)
    canvas.text(_("Cost"), (RIGHT - 10, y), SMALL, INK, BOLD, "right", room=80)
    for seat, verdict in enumerate(verdicts):
        _draw_card(canvas, scene, seat, verdict, top + _HEAD + seat * _CARD)
    return canvas.png()
