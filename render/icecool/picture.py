"""The school with its penguins, the last flick's trail and the next one's aim."""

from collections.abc import Sequence
from math import dist

from PIL import Image

from engines.icecool.moves import Flick
from engines.icecool.school import DOORS, Point, Spot, ahead
from engines.icecool.state import Board, Shot
from render.canvas import Canvas, plate
from render.icecool import sprites
from render.icecool.floorplan import BOTTOM, FLOORS, NAME_AT, RIM, SIGNS, TOP, pixel, school
from render.icecool.names import PLACES, ROOM_NAMES, IcecoolScene, round_of, status
from render.icecool.pieces import draw_pieces, fish_pieces, penguin_pieces, won_pieces
from render.icecool.roster import draw_roster, roster_height
from render.icecool.trail import marks, slide_of
from render.lettering import BLACK, BOLD, line
from render.pieces import badge, crown, headline, tabletop
from render.theme import HEADER, INK, MARGIN, RED, SMALL, WHITE, WIDTH, Colour, mix

PALETTE = "icecool"
_STATUS = (HEADER + TOP - RIM) / 2 + 1
_ROOM_FOR_ARROW = 40
_LETTERING = [pixel((x + aside, y)) for x, y in NAME_AT for aside in (-36, 0, 36)]


def catcher_of(board: Board, shot: Shot) -> int:
    """Who was the catcher in that flick, which may have ended its round."""
    return (board.round - bool(shot.ending)) % board.players


def stage(scene: IcecoolScene, *, roster: bool) -> Canvas:
    """The title and the empty school."""
    _ = scene.words
    canvas = tabletop("ICECOOL", BOTTOM + (roster_height(len(scene.names)) if roster else _ROOM_FOR_ARROW))
    canvas.image.paste(school(), (0, TOP - RIM))
    for name, at, floor in zip(ROOM_NAMES, NAME_AT, FLOORS, strict=True):
        canvas.text(_(name), pixel(at), SMALL, mix(floor, sprites.NAVY, 0.62), BOLD, "centre", room=160)
    return canvas


def draw_status(canvas: Canvas, sign: Image.Image, text: str) -> None:
    canvas.centre(sign, MARGIN + 18, _STATUS)
    canvas.text(text, (MARGIN + 44, _STATUS), 26, WHITE, BOLD, room=WIDTH - 2 * MARGIN - 44)


def _shout(canvas: Canvas, text: str, spot: Spot, fill: Colour, crowd: list[Point]) -> None:
    """A call-out on the side of a penguin where it hides the least. It joins the crowd."""
    width, (x, y) = line(text, 22, BLACK).width + 20, pixel(spot)
    half = width / 2
    sides = ((x, y - 52), (x, y + 40), (x + half + 28, y - 6), (x - half - 28, y - 6))

    def hidden(at: Point) -> int:
        inside = half < at[0] < WIDTH - half and TOP + 6 < at[1] < BOTTOM - 16
        return sum(abs(at[0] - x) < half + 18 and -44 < at[1] - y < 34 for x, y in crowd) if inside else 99

    x, y = min(sides, key=hidden)
    canvas.centre(plate(width, 32, 16, fill, WHITE), x, y)
    canvas.text(text, (x, y), 22, WHITE, BLACK, "centre")
    crowd += [(x - half / 2, y), (x + half / 2, y)]


def _draw_compass(canvas: Canvas, seat: int, spot: Spot, crowd: Sequence[Point]) -> None:
    centre = pixel(spot)
    canvas.centre(sprites.compass(seat), *centre)
    for angle in range(0, 360, 90):
        x, y = at = ahead(centre, angle, sprites.COMPASS + (30 if angle % 180 else 20))
        if 40 < x < WIDTH - 40 and TOP + 8 < y < BOTTOM - 18 and all(dist(at, other) > 36 for other in crowd):
            canvas.centre(plate(22 + 11 * len(str(angle)), 22, 11, (*WHITE, 215)), x, y)
            canvas.text(f"{angle}°", at, SMALL, INK, BOLD, "centre")


def _draw_aim(canvas: Canvas, spot: Spot, aim: Flick) -> None:
    arrow = sprites.arrow(aim.technique).rotate(-aim.angle, Image.Resampling.BICUBIC, expand=True)
    canvas.centre(arrow, *ahead(pixel(spot), aim.angle, sprites.ARROW / 2))


def _draw_news(canvas: Canvas, scene: IcecoolScene, shot: Shot, crowd: list[Point]) -> None:
    _ = scene.words
    ends = shot.outcome.ends(shot.spots, shot.seat)
    for runner, end in enumerate(ends):
        if end and runner in shot.caught:
            _shout(canvas, _("Caught!"), end, RED, crowd)
    if shot.outcome.out:
        _shout(canvas, _("Out and back!"), (shot.outcome.x, shot.outcome.y), sprites.NAVY, crowd)


def still(scene: IcecoolScene, aim: Flick | None, *, roster: bool) -> Canvas:
    board, canvas = scene.view.board, stage(scene, roster=roster)
    headline(canvas, round_of(scene))
    draw_status(canvas, crown(34) if board.over else badge(board.seat, 34), status(scene))
    spots, fish, catcher, shot = board.spots, board.fish, board.catcher, board.last
    if shot and shot.ending:
        # A round's last flick stays in view until the next catcher takes a spot.
        spots, catcher = shot.outcome.ends(shot.spots, shot.seat), catcher_of(board, shot)
        fish = shot.fish_without(shot.won)
    flicking = not board.over and not board.placing
    if flicking:
        spots = board.spots_with(board.seat, board.start(board.seat))
    if shot and (slide := slide_of(shot, catcher)):
        draw_pieces(canvas, (piece for _time, piece in marks(slide, shot.seat)))
    at_doors = [*won_pieces(shot.won if shot else ()), *fish_pieces(fish, catcher)]
    crowd = [*(piece.centre for piece in at_doors), *(pixel(spot) for spot in spots if spot), *SIGNS]
    if flicking:
        start = board.start(board.seat)
        arrow = [ahead(pixel(start), aim.angle, sprites.COMPASS + 25)] if aim else []
        _draw_compass(canvas, board.seat, start, [*crowd, *arrow, *_LETTERING])
    draw_pieces(canvas, at_doors)
    if flicking and aim:
        _draw_aim(canvas, board.start(board.seat), aim)
    draw_pieces(canvas, penguin_pieces(((seat, spot) for seat, spot in enumerate(spots) if spot), catcher))
    if shot:
        _draw_news(canvas, scene, shot, crowd + [pixel((door.x, door.y)) for door in DOORS])
    if board.placing and not board.over:
        for sign, spot in PLACES.items():
            canvas.centre(sprites.tag(sign, sprites.NAVY, WHITE, 38), *pixel(spot))
    if roster:
        draw_roster(canvas, scene)
    return canvas


def draw(scene: IcecoolScene, aim: Flick | None, *, roster: bool) -> bytes:
    return still(scene, aim, roster=roster).png(PALETTE)
