"""The band above the islands: the round, and the five dice with what they mean, or the winners."""

from engines.rungholt.dice import WHITE1, WHITE2
from render.canvas import Canvas
from render.lettering import BLACK, BOLD
from render.pieces import crown, die
from render.rungholt.marks import TYPE
from render.rungholt.names import SIDE_NAMES, RungholtScene, round_of, signed, thrower, water_sides
from render.theme import BLUE, FELT, FELT_DARK, GOLD, INK, PAPER, RED, WHITE, WIDTH

BAND = 82
_DIE, _DICE_AT, _CAPTION = 46, 27, 63
_WATER, _WHITE, _RED = 248, 444, 630


def felt(height: int) -> Canvas:
    """The table with the band's ground and the game's name, for a cached background."""
    canvas = Canvas.blank(WIDTH, height, FELT)
    canvas.fill((0, 0, WIDTH, BAND - 4), FELT_DARK)
    canvas.text("Rungholt", (10, 26), 28, GOLD, BLACK)
    return canvas


def _captions(scene: RungholtScene) -> tuple[str, str]:
    """What stands under the white dice, and under the red one."""
    _ = scene.words
    dice = scene.view.dice
    if not dice:
        return "", ""
    white = sum(dice[WHITE1 : WHITE2 + 1])
    if len(scene.names) == 1:
        return _("sum {sum}", sum=white), _("all three: {sum}", sum=sum(dice[WHITE1:]))
    return _("for all: sum {sum}", sum=white), _("only {name}", name=scene.names[thrower(scene.view)])


def _draw_dice(canvas: Canvas, scene: RungholtScene) -> None:
    _ = scene.words
    state = scene.view
    places = (
        (_WATER - 41, BLUE),
        (_WATER + 41, BLUE),
        (_WHITE - 26, WHITE),
        (_WHITE + 26, WHITE),
        (_RED, RED),
    )
    for index, (x, body) in enumerate(places):
        face = state.dice[index] if state.dice else 0
        canvas.centre(die(face, _DIE, body, INK if body == WHITE else WHITE), x, _DICE_AT)
    for caption, x, room in zip(_captions(scene), (_WHITE, _RED), (196, 168), strict=True):
        if caption:
            canvas.text(caption, (x, _CAPTION), TYPE, PAPER, BOLD, "centre", room=room)
    if state.dice and len(state.water) == 3:
        canvas.text(water_sides(state.dice, _), (_WATER, _CAPTION), TYPE, GOLD, BOLD, "centre")
    elif state.dice:
        for side, (x, _body) in zip(state.water, places, strict=False):
            canvas.text(_(SIDE_NAMES[side]), (x, _CAPTION), TYPE, GOLD, BOLD, "centre", room=78)


def _draw_winners(canvas: Canvas, scene: RungholtScene) -> None:
    _ = scene.words
    names = _.listed(scene.names[seat] for seat in scene.winners)
    score = scene.view.islands[scene.winners[0]].score
    points = _.plural("{points} point", "{points} points", abs(score), points=signed(score))
    width = canvas.text(names, (_WHITE + 24, 26), 32, WHITE, BLACK, "centre", room=460)
    canvas.centre(crown(44), _WHITE - width / 2 - 4, 23)
    canvas.text(points, (_WHITE, _CAPTION - 2), 24, GOLD, BOLD, "centre")


def draw_band(canvas: Canvas, scene: RungholtScene) -> None:
    canvas.text(round_of(scene), (10, _CAPTION), TYPE, PAPER, BOLD, room=150)
    (_draw_winners if scene.winners else _draw_dice)(canvas, scene)
