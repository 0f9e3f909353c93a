"""Name plates: who a ladder belongs to, what they hold, and how they stand."""

from engines.geht_noch_was.ladder import STILL_IN, Step
from render.canvas import Canvas, plate
from render.geht_noch_was import markers
from render.geht_noch_was.markers import chip
from render.geht_noch_was.names import LadderScene, phase_of
from render.lettering import BLACK, BOLD
from render.pieces import badge, crown
from render.theme import FADED, FELT_DARK, GOLD, GREEN, INK, PAPER, RED, SMALL, WHITE

HEAD = 37


def name_plate(canvas: Canvas, scene: LadderScene, seat: int, left: int, top: int, width: int) -> None:
    """Its lower corners are square, since a ladder is drawn below it."""
    _ = scene.words
    ladder, y = scene.view.ladders[seat], top + HEAD / 2
    lit = seat in scene.view.deciding + scene.winners
    canvas.put(plate(width, HEAD + 14, 12, GOLD if lit else PAPER), left, top)
    canvas.centre(badge(seat, 35), left + 19, y)
    right = left + width - 8
    right -= (
        canvas.text(_.plural("{count} pt", "{count} pts", ladder.score), (right, y), 24, INK, BLACK, "right")
        + 8
    )
    held = [(markers.clover(24), ladder.luck)]
    if ladder.step in (Step.BONUS, Step.BUY):
        held.append((markers.coin(24), ladder.purse))
    for sign, count in held:
        right -= canvas.text(str(count), (right, y), SMALL, INK, BOLD, "right") + 26
        canvas.put(sign, right, y - 12)
        right -= 6
    if seat in scene.winners:
        canvas.centre(plate(36, 30, 10, INK), right - 20, y)
        canvas.centre(crown(24), right - 20, y)
        right -= 42
    canvas.text(scene.names[seat], (left + 41, y), 24, INK, BOLD, room=right - left - 41)


def rival(canvas: Canvas, scene: LadderScene, seat: int, left: int, top: int, width: int) -> None:
    """A player whose ladder the picture has no room for."""
    _ = scene.words
    ladder, y = scene.view.ladders[seat], top + 20
    canvas.put(plate(width, 40, 12, FELT_DARK), left, top)
    canvas.centre(badge(seat, 35), left + 20, y)
    right = left + width - 8
    right -= canvas.text(str(ladder.score), (right, y), 24, WHITE, BLACK, "right") + 4
    if phase_of(scene.view) == "throw":
        if ladder.step in STILL_IN:
            word, fill = _("in"), GREEN
        else:
            word, fill = _("out"), RED if ladder.step is Step.BUST else FADED
        chip(canvas, word, right - 30, y, fill, WHITE)
        right -= 62
    canvas.text(scene.names[seat], (left + 42, y), SMALL, PAPER, BOLD, room=right - left - 42)
