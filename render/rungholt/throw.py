"""The band above the islands: the round, and the five dice with what they mean, or the winners."""

from dataclasses import dataclass

from PIL.Image import Image

from engines.rungholt.dice import WHITE1, WHITE2
from render.canvas import Canvas
from render.lettering import BLACK, BOLD
from render.pieces import crown, die
from render.rungholt.names import SIDE_NAMES, RungholtScene, round_of, signed, thrower, water_sides
from render.spots import Box
from render.theme import BLUE, FELT, FELT_DARK, GOLD, INK, PAPER, RED, SMALL, WHITE, WIDTH

BAND = 82
_CAPTION, _WHITE = 63, 444
_BODIES = (BLUE, BLUE, WHITE, WHITE, RED)


@dataclass(frozen=True)
class Tray:
    """Where the five dice lie: their size, their centres, and the height of the words under them."""

    size: int
    across: tuple[int, ...]
    down: int
    caption: int

    @property
    def boxes(self) -> list[Box]:
        half = self.size // 2
        return [(x - half, self.down - half, x + half, self.down + half) for x in self.across]


TRAY = Tray(46, (207, 289, 418, 470, 630), 27, _CAPTION)


def thrown_die(index: int, face: int, size: int) -> Image:
    body = _BODIES[index]
    return die(face, size, body, INK if body == WHITE else WHITE)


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


def draw_dice(canvas: Canvas, scene: RungholtScene, tray: Tray) -> None:
    _ = scene.words
    state = scene.view
    for index, x in enumerate(tray.across):
        canvas.centre(thrown_die(index, state.dice[index] if state.dice else 0, tray.size), x, tray.down)
    water, white, red = sum(tray.across[:WHITE1]) / 2, sum(tray.across[WHITE1:-1]) / 2, tray.across[-1]
    for caption, middle, room in zip(
        _captions(scene), (white, red), (196, 2 * (WIDTH - red) - 12), strict=True
    ):
        if caption:
            canvas.text(caption, (middle, tray.caption), SMALL, PAPER, BOLD, "centre", room=room)
    if state.dice and len(state.water) == 3:
        canvas.text(water_sides(state.dice, _), (water, tray.caption), SMALL, GOLD, BOLD, "centre")
    elif state.dice:
        for side, x in zip(state.water, tray.across, strict=False):
            canvas.text(_(SIDE_NAMES[side]), (x, tray.caption), SMALL, GOLD, BOLD, "centre", room=78)


def _draw_winners(canvas: Canvas, scene: RungholtScene) -> None:
    _ = scene.words
    names = _.listed(scene.names[seat] for seat in scene.winners)
    score = scene.view.islands[scene.winners[0]].score
    points = _.plural("{points} point", "{points} points", abs(score), points=signed(score))
    width = canvas.text(names, (_WHITE + 24, 26), 32, WHITE, BLACK, "centre", room=460)
    canvas.centre(crown(44), _WHITE - width / 2 - 4, 23)
    canvas.text(points, (_WHITE, _CAPTION - 2), 24, GOLD, BOLD, "centre")


def draw_band(canvas: Canvas, scene: RungholtScene) -> None:
    canvas.text(round_of(scene), (10, _CAPTION), SMALL, PAPER, BOLD, room=150)
    if scene.winners:
        _draw_winners(canvas, scene)
    else:
        draw_dice(canvas, scene, TRAY)
