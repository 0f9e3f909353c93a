"""The band under the title: the five dice and what they mean, or the winners."""

from engines.rungholt.dice import WHITE1, WHITE2
from render.canvas import Canvas
from render.lettering import BLACK, BOLD
from render.pieces import crown, die
from render.rungholt.names import SIDE_NAMES, RungholtScene, thrower, water_sides
from render.theme import BLUE, GOLD, HEADER, INK, MARGIN, PAPER, RED, SMALL, WHITE, WIDTH

BAND = HEADER + 102
_DIE, _DICE_AT, _CAPTION = 60, HEADER + 40, HEADER + 85


def _captions(scene: RungholtScene) -> tuple[str, str]:
    """What stands under the white dice, and under the red one."""
    _ = scene.words
    dice = scene.view.dice
    white = sum(dice[WHITE1 : WHITE2 + 1])
    if len(scene.names) == 1:
        return (
            (_("sum {sum}", sum=white), _("all three: {sum}", sum=sum(dice[WHITE1:]))) if dice else ("", "")
        )
    shared = _("for everyone: sum {sum}", sum=white) if dice else _("for everyone")
    return shared, _("only {name}", name=scene.names[thrower(scene.view)])


def _draw_dice(canvas: Canvas, scene: RungholtScene) -> None:
    _ = scene.words
    state = scene.view
    places = ((66, BLUE), (166, BLUE), (326, WHITE), (394, WHITE), (604, RED))
    for index, (x, body) in enumerate(places):
        face = state.dice[index] if state.dice else 0
        canvas.centre(die(face, _DIE, body, INK if body == WHITE else WHITE), x, _DICE_AT)
    for caption, x, room in zip(_captions(scene), (360, 604), (250, 196), strict=True):
        if caption:
            canvas.text(caption, (x, _CAPTION), SMALL, PAPER, BOLD, "centre", room=room)
    if not state.dice:
        canvas.text(_("water"), (116, _CAPTION), SMALL, PAPER, BOLD, "centre")
    elif len(state.water) == 3:
        canvas.text(water_sides(state.dice, _), (116, _CAPTION), SMALL, GOLD, BOLD, "centre")
    else:
        for side, (x, _body) in zip(state.water, places, strict=False):
            canvas.text(_(SIDE_NAMES[side]), (x, _CAPTION), SMALL, PAPER, BOLD, "centre", room=94)


def _draw_winners(canvas: Canvas, scene: RungholtScene) -> None:
    _ = scene.words
    y = (HEADER + BAND) / 2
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
