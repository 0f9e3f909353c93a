"""The board: the school with its penguins, the last flick's trail, and the next one's aim and reach."""

from PIL import Image

from engines.icecool.moves import Flick
from engines.icecool.school import DOORS, Spot, ahead
from engines.icecool.state import Shot
from render.canvas import Canvas
from render.icecool import sprites
from render.icecool.floorplan import NAME_AT, draw_signs, school
from render.icecool.labels import Labels
from render.icecool.names import PLACES, STRENGTH_NAMES, IcecoolScene, catcher_of
from render.icecool.pieces import draw_pieces, fish_pieces, penguin_pieces, won_pieces
from render.icecool.plan import CHAT, Plan
from render.icecool.reach import Scale, draw_names, draw_scale
from render.icecool.roster import draw_column, roster_of
from render.icecool.trail import marks, slide_of
from render.scene import Words
from render.theme import RED, WHITE, Colour

PALETTE = "icecool"


def stage(plan: Plan, scene: IcecoolScene) -> Canvas:
    """The empty school, with room for the roster."""
    return Canvas(school(plan, scene.words))


def _shout(labels: Labels, text: str, spot: Spot, fill: Colour) -> None:
    x, y = labels.plan.pixel(spot)
    labels.write(text, ((x, y - 46), (x, y + 36), (x + 84, y - 6), (x - 84, y - 6)), fill, WHITE)


def _draw_news(labels: Labels, shot: Shot, _: Words) -> None:
    for runner, end in enumerate(shot.outcome.ends(shot.spots, shot.seat)):
        if end and runner in shot.caught:
            _shout(labels, _("Caught!"), end, RED)
    if shot.outcome.out:
        _shout(labels, _("Out and back!"), (shot.outcome.x, shot.outcome.y), sprites.NAVY)


def draw_school(canvas: Canvas, plan: Plan, scene: IcecoolScene, aim: Flick | None, scale: Scale) -> Labels:
    """All that stands on the stage. What it returns finds room for further labels."""
    board, labels = scene.view.board, Labels(canvas, plan)
    spots, fish, catcher, shot = board.spots, board.fish, board.catcher, board.last
    if shot and shot.ending:
        # A round's last flick stays in view until the next catcher takes a spot.
        spots, catcher = shot.outcome.ends(shot.spots, shot.seat), catcher_of(board, shot)
        fish = shot.fish_without(shot.won)
    start = None if board.over or board.placing else board.start(board.seat)
    if shot and (slide := slide_of(shot, catcher)):
        draw_pieces(canvas, (piece for _time, piece in marks(plan, slide, shot.seat)))
    if start:
        spots = board.spots_with(board.seat, start)
        if scale:
            draw_scale(canvas, plan, start, aim, scale)
        canvas.centre(sprites.compass(board.seat), *plan.pixel(start))
        labels.avoid([plan.pixel(start)], 2 * sprites.COMPASS, 2 * sprites.COMPASS)
        labels.avoid(
            (plan.pixel(ahead(start, aim.angle, far)) for far in range(40, 240, 20) if aim), 16, 16, 2
        )
    draw_signs(canvas, plan)
    standing = [(seat, spot) for seat, spot in enumerate(spots) if spot]
    won = list(won_pieces(plan, shot.won if shot else ()))
    draw_pieces(canvas, (*won, *fish_pieces(plan, fish, catcher), *penguin_pieces(plan, standing, catcher)))
    if start and aim:
        canvas.centre(sprites.arrow().rotate(-aim.angle, Image.Resampling.BICUBIC), *plan.pixel(start))
        labels.avoid([ahead(plan.pixel(start), aim.angle, sprites.ARROW - 12)], 28, 28, 20)
    labels.avoid((plan.pixel((x, y - 8)) for _seat, (x, y) in standing), 44, 56, 20)
    labels.avoid((*plan.signs, *(piece.centre for piece in won)), 36, 36, 8)
    labels.avoid((plan.pixel((door.x, door.y)) for door in DOORS), 52, 56, 3)
    labels.avoid(map(plan.pixel, NAME_AT), 124, 24, 0.3)
    if board.placing and not board.over:
        for sign, spot in PLACES.items():
            canvas.centre(sprites.tag(sign, sprites.NAVY, WHITE, 40), *plan.pixel(spot))
        labels.avoid(map(plan.pixel, PLACES.values()), 44, 44, 20)
    if shot:
        _draw_news(labels, shot, scene.words)
    if start and scale:
        draw_names(labels, start, aim, scale)
    return labels


def still(scene: IcecoolScene, aim: Flick | None) -> Canvas:
    _ = scene.words
    canvas = stage(CHAT, scene)
    draw_column(canvas, roster_of(scene), _)
    draw_school(canvas, CHAT, scene, aim, {power: _(name) for power, name in STRENGTH_NAMES.items()})
    return canvas
