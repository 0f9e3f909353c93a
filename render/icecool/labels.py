"""Labels in the school, each put where it hides the least."""

from collections.abc import Iterable, Sequence

from PIL import ImageDraw

from render.canvas import Canvas, Point, Rect, plate
from render.icecool.plan import Plan
from render.lettering import BOLD, line
from render.theme import SMALL, Colour

_HEIGHT = 28


class Labels:
    def __init__(self, canvas: Canvas, plan: Plan) -> None:
        self._canvas, self.plan = canvas, plan
        self._taken: list[tuple[Rect, float]] = []

    def avoid(self, centres: Iterable[Point], width: float, height: float, worth: float = 1) -> None:
        """Things that should stay in view, the more so the more they are worth."""
        across, up = width / 2, height / 2
        self._taken += [((x - across, y - up, x + across, y + up), worth) for x, y in centres]

    def _hidden(self, at: Point, width: int) -> float:
        left, top, right, bottom = (
            at[0] - width / 2,
            at[1] - _HEIGHT / 2,
            at[0] + width / 2,
            at[1] + _HEIGHT / 2,
        )
        return sum(
            worth * (min(right, far_x) - max(left, x)) * (min(bottom, far_y) - max(top, y))
            for (x, y, far_x, far_y), worth in self._taken
            if x < right and left < far_x and y < bottom and top < far_y
        )

    def write(
        self, text: str, places: Sequence[Point], fill: Colour, ink: Colour, *, tied_to: Point | None = None
    ) -> None:
        """Of equally free places it takes the first."""
        width = line(text, SMALL, BOLD).width + 14
        across, up = width / 2 + 2, _HEIGHT / 2 + 2
        left, top, right, bottom = self.plan.field
        inside = [
            (min(max(x, left + across), right - across), min(max(y, top + up), bottom - up))
            for x, y in places
        ]

        def cost(at: Point) -> float:
            if not tied_to:
                return self._hidden(at, width)
            # The tie should not cross another label.
            return self._hidden(at, width) + self._hidden(
                ((at[0] + tied_to[0]) / 2, (at[1] + tied_to[1]) / 2), 8
            )

        at = min(inside, key=cost)
        if tied_to:
            ImageDraw.Draw(self._canvas.image).line((tied_to, at), ink, 2)
        self._canvas.centre(plate(width, _HEIGHT, _HEIGHT // 2, fill, ink, 1), *at)
        self._canvas.text(text, at, SMALL, ink, BOLD, "centre")
        self.avoid([at], width + 4, _HEIGHT + 4, 3)
