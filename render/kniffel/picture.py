"""The dice on the felt, above everyone's sheet."""

from functools import lru_cache

from PIL import Image

from engines.kniffel.rules import THROWS_A_TURN
from engines.kniffel.sheet import DICE
from render.canvas import Canvas, Pen, plate
from render.kniffel.names import KniffelScene, kept_marks, round_of
from render.kniffel.paper import Layout, draw_sheets, empty_sheets
from render.lettering import BLACK, BOLD
from render.pieces import badge, crown, die, headline
from render.theme import FELT_DARK, FELT_LIGHT, GOLD, INK, MARGIN, PAPER, SMALL, WHITE, WIDTH


@lru_cache(maxsize=2)
def _throw_mark(used: bool) -> Image.Image:
    pen = Pen(20, 20)
    pen.disc((10, 10), 9, GOLD if used else None, GOLD if used else FELT_LIGHT, 2.5)
    return pen.done()


def _draw_turn(canvas: Canvas, scene: KniffelScene) -> None:
    _ = scene.words
    state = scene.view
    canvas.centre(badge(state.seat, 36), MARGIN + 18, 92)
    canvas.text(scene.names[state.seat], (MARGIN + 46, 92), 28, WHITE, BOLD, room=380)
    throw = _("Throw {throw} of 3", throw=state.throws) if state.throws else _("Ready to roll")
    canvas.text(throw, (WIDTH - MARGIN - 84, 92), 22, PAPER, align="right", room=190)
    for index in range(THROWS_A_TURN):
        canvas.centre(_throw_mark(index < state.throws), WIDTH - MARGIN - 62 + 26 * index, 92)
    kept = kept_marks(state)
    for index, face in enumerate(state.dice or (0,) * DICE):
        x = WIDTH // 2 + (index - 2) * 134
        if face and kept[index]:
            canvas.centre(plate(116, 130, 22, GOLD), x, 181)
            canvas.text(_("kept"), (x, 232), SMALL, INK, BOLD, "centre", room=104)
            canvas.centre(die(face, 96), x, 172)
        else:
            canvas.centre(die(face, 104) if face else die(0, 104, FELT_DARK, rim=FELT_LIGHT), x, 180)


def _draw_winners(canvas: Canvas, scene: KniffelScene) -> None:
    _ = scene.words
    canvas.centre(crown(76), WIDTH / 2, 112)
    names = _.listed(scene.names[seat] for seat in scene.winners)
    canvas.text(names, (WIDTH / 2, 178), 42, WHITE, BLACK, "centre", room=WIDTH - 2 * MARGIN)
    total = scene.view.sheets[scene.winners[0]].total
    points = _.plural("{count} point", "{count} points", total)
    canvas.text(points, (WIDTH / 2, 224), 26, GOLD, BOLD, "centre")


def draw(scene: KniffelScene) -> bytes:
    layout = Layout(scene.view.sheet.boxes, len(scene.names))
    canvas = Canvas(empty_sheets(layout, scene.words))
    headline(canvas, round_of(scene))
    (_draw_winners if scene.winners else _draw_turn)(canvas, scene)
    draw_sheets(canvas, layout, scene)
    return canvas.png("kniffel")
