"""The band under the title: the five dice and what they mean, or the winners."""

from engines.rungholt.dice import SIDE_OF, WHITE1, WHITE2
from render.canvas import Canvas
from render.lettering import BLACK, BOLD
from render.pieces import badge, crown, die
from render.rungholt.names import SIDE_NAMES, RungholtScene, thrower
from render.theme import BLUE, GOLD, HEADER, INK, MARGIN, PAPER, RED, SMALL, WHITE, WIDTH

BAND = HEADER + 102
_DIE, _DICE_AT, _CAPTION = 60, HEADER + 40, HEADER + 85


def _draw_dice(canvas: Canvas, scene: RungholtScene) -> None:
    _, state = scene.words, scene.view
    places = ((66, BLUE), (166, BLUE), (326, WHITE), (394, WHITE), (604, RED))
    for index, (x, body) in enumerate(places):
        face = state.dice[index] if state.dice else 0
        canvas.centre(die(face, _DIE, body, INK if body == WHITE else WHITE), x, _DICE_AT)
    seat = thrower(state)
    canvas.centre(badge(seat, 30), 640, _DICE_AT + 14)
    name = _("only {name}", name=scene.names[seat])
    canvas.text(name, (604, _CAPTION), SMALL, PAPER, BOLD, "centre", room=196)
    if not state.dice:
        canvas.text(_("water"), (116, _CAPTION), SMALL, PAPER, BOLD, "centre")
        canvas.text(_("for everyone"), (360, _CAPTION), SMALL, PAPER, BOLD, "centre", room=230)
        return
    if len(state.water) == 3:
        side = _("3 × {side}", side=_(SIDE_NAMES[state.water[0]]))
        canvas.text(side, (116, _CAPTION), SMALL, GOLD, BOLD, "centre")
    else:
        for face, (x, _body) in zip(state.dice[:2], places, strict=False):
            canvas.text(_(SIDE_NAMES[SIDE_OF[face]]), (x, _CAPTION), SMALL, PAPER, BOLD, "centre", room=94)
    total = _("for everyone: sum {sum}", sum=state.dice[WHITE1] + state.dice[WHITE2])
    canvas.text(total, (360, _CAPTION), SMALL, PAPER, BOLD, "centre", room=250)


def _draw_winners(canvas: Canvas, scene: RungholtScene) -> None:
    _, y = scene.words, (HEADER + BAND) / 2
    names = _.listed(scene.names[seat] for seat in scene.winners)
    score = scene.view.islands[scene.winners[0]].score
    points = _.plural("{count} point", "{count} points", score)
    width = canvas.text(
        names, (WIDTH / 2 + 36, y - 16), 38, WHITE, BLACK, "centre", room=WIDTH - 2 * MARGIN - 90
    )
    canvas.centre(crown(64), WIDTH / 2 - width / 2 - 8, y - 18)
    canvas.text(points, (WIDTH / 2, y + 28), 24, GOLD, BOLD, "centre")


def draw_band(canvas: Canvas, scene: RungholtScene) -> None:
    (_draw_winners if scene.winners else _draw_dice)(canvas, scene)
