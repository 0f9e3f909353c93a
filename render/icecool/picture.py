"""The board: the school with its penguins, the last flick's trail, and the next one's aim and reach."""

from PIL import Image

from engines.icecool.moves import Flick
from engines.icecool.school import DOORS, Spot, ahead
from engines.icecool.state import Shot
from render.canvas import Canvas
from render.icecool import sprites
from render.icecool.crowd import Crowd
from render.icecool.floorplan import NAME_AT, SIDE, SIGNS, draw_signs, pixel, school
from render.icecool.names import PLACES, IcecoolScene, catcher_of
from render.icecool.pieces import draw_pieces, fish_pieces, penguin_pieces, won_pieces
from render.icecool.reach import draw_names, draw_scale
from render.icecool.roster import draw_roster
from render.icecool.trail import marks, slide_of
from render.scene import Words
from render.theme import FELT, RED, WHITE, WIDTH, Colour

PALETTE = "icecool"


def stage(scene: IcecoolScene) -> Canvas:
    """The empty school, with room for the roster on its right."""
    canvas = Canvas.blank(WIDTH, SIDE, FELT)
    canvas.image.paste(school(scene.words))
    return canvas


def _shout(crowd: Crowd, text: str, spot: Spot, fill: Colour) -> None:
    x, y = pixel(spot)
    crowd.label(text, ((x, y - 46), (x, y + 36), (x + 84, y - 6), (x - 84, y - 6)), fill, WHITE)


def _draw_news(crowd: Crowd, shot: Shot, _: Words) -> None:
    for runner, end in enumerate(shot.outcome.ends(shot.spots, shot.seat)):
        if end and runner in shot.caught:
            _shout(crowd, _("Caught!"), end, RED)
    if shot.outcome.out:
        _shout(crowd, _("Out and back!"), (shot.outcome.x, shot.outcome.y), sprites.NAVY)


def draw_school(canvas: Canvas, scene: IcecoolScene, aim: Flick | None, *, scale: bool) -> None:
    """All that stands on the stage."""
    board, crowd = scene.view.board, Crowd(canvas)
    spots, fish, catcher, shot = board.spots, board.fish, board.catcher, board.last
    if shot and shot.ending:
        # A round's last flick stays in view until the next catcher takes a spot.
        spots, catcher = shot.outcome.ends(shot.spots, shot.seat), catcher_of(board, shot)
        fish = shot.fish_without(shot.won)
    start = None if board.over or board.placing else board.start(board.seat)
    if shot and (slide := slide_of(shot, catcher)):
        draw_pieces(canvas, (piece for _time, piece in marks(slide, shot.seat)))
    if start:
        spots = board.spots_with(board.seat, start)
        if scale:
            draw_scale(canvas, start, aim)
        canvas.centre(sprites.compass(board.seat), *pixel(start))
        crowd.add([pixel(start)], 2 * sprites.COMPASS, 2 * sprites.COMPASS)
        crowd.add((pixel(ahead(start, aim.angle, far)) for far in range(40, 240, 20) if aim), 16, 16, 2)
    draw_signs(canvas)
    standing = [(seat, spot) for seat, spot in enumerate(spots) if spot]
    won = list(won_pieces(shot.won if shot else ()))
    draw_pieces(canvas, (*won, *fish_pieces(fish, catcher), *penguin_pieces(standing, catcher)))
    if start and aim:
        canvas.centre(sprites.arrow().rotate(-aim.angle, Image.Resampling.BICUBIC), *pixel(start))
        crowd.add([ahead(pixel(start), aim.angle, sprites.ARROW - 12)], 28, 28, 20)
    crowd.add((pixel((x, y - 8)) for _seat, (x, y) in standing), 44, 56, 20)
    crowd.add((*SIGNS, *(piece.centre for piece in won)), 36, 36, 8)
    crowd.add((pixel((door.x, door.y)) for door in DOORS), 52, 56, 3)
    crowd.add(map(pixel, NAME_AT), 124, 24, 0.3)
    if board.placing and not board.over:
        for sign, spot in PLACES.items():
            canvas.centre(sprites.tag(sign, sprites.NAVY, WHITE, 40), *pixel(spot))
        crowd.add(map(pixel, PLACES.values()), 44, 44, 20)
    if shot:
        _draw_news(crowd, shot, scene.words)
    if start and scale:
        draw_names(crowd, start, aim, scene.words)


def still(scene: IcecoolScene, aim: Flick | None) -> Canvas:
    canvas = stage(scene)
    draw_roster(canvas, scene)
    draw_school(canvas, scene, aim, scale=True)
    return canvas
