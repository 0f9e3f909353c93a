"""One player's unfolded cube, large, between the pool, the standings and the dice."""

from functools import lru_cache

from PIL import Image

from engines.cube import hits
from engines.cube.net import COLOURS, Colour, Field, card_of, number_of
from engines.cube.state import State
from render.canvas import Canvas, plate
from render.cube import art, latest, parts
from render.cube.art import PINK, Size
from render.cube.names import CubeScene, Pick, SeatField, power_of, round_of
from render.cube.parts import HEIGHT, UNFOLDED, Marks, cell, fields_of
from render.cube.touch_layout import centred
from render.lettering import BLACK, BOLD
from render.pieces import badge, headline, lay_slab, tabletop
from render.scene import Words
from render.spots import Box
from render.theme import FELT_DARK, FELT_LIGHT, GOLD, HEADER, SMALL, WHITE, WIDTH

CARD = Size(44, 33, 28)
CORNER = 8, HEADER + 5
_RIGHT, _BOTTOM = WIDTH - 8, HEIGHT - 5
_STANDINGS = cell(CORNER, CARD, 3, 0)[0] + 6
_POOL_TOP = cell(CORNER, CARD, 0, 2)[1] + 4
_TRAY = cell(CORNER, CARD, 2, 2)[0] + 4, _POOL_TOP
_TRAY_MIDDLE, _TRAY_ROOM = (_TRAY[0] + _RIGHT) // 2, _RIGHT - _TRAY[0] - 20
# By the number of players. Two leave room for what the dice do.
_PLATE_STEP = {2: 56, 3: 88, 4: 66}


def card_box(card: Colour) -> Box:
    left, top = cell(CORNER, CARD, *UNFOLDED[card])
    return left, top, left + CARD.width, top + CARD.height


def plate_box(players: int, seat: int) -> Box:
    top = CORNER[1] + seat * _PLATE_STEP[players]
    return _STANDINGS, top, _RIGHT, top + _PLATE_STEP[players] - 5


def field_box(field: Field) -> Box:
    (left, top, _right, _bottom), (x, y) = card_box(card_of(field)), CARD.centre(number_of(field))
    return centred((left + x, top + y), CARD.column, CARD.row)


@lru_cache(maxsize=4)
def _background(_: Words, *, throws: bool) -> Image.Image:
    canvas, (left, top) = tabletop("CUBE", HEIGHT), CORNER
    parts.draw_cards(canvas, CORNER, CARD, _)
    lay_slab(canvas, (left, _POOL_TOP, left + CARD.width - 4, _BOTTOM), FELT_DARK)
    at = left + CARD.width / 2 - 2, _POOL_TOP + 18
    canvas.text(_("Pool"), at, SMALL, FELT_LIGHT, BOLD, "centre", CARD.width - 12)
    lay_slab(canvas, (*_TRAY, _RIGHT, _BOTTOM), FELT_DARK)
    x = cell(CORNER, CARD, 2, 0)[0] + 6
    parts.draw_key(canvas, (x, top + 42), (x, top + 86), CARD.width - 6, _)
    if throws:
        parts.draw_throws(canvas, (_STANDINGS + 2, top + 131), 29, _RIGHT - _STANDINGS, _)
    return canvas.background("cube")


def _draw_pool(canvas: Canvas, state: State) -> None:
    for colour in range(len(COLOURS)):
        stones, y = state.pool[colour], _POOL_TOP + 52 + 37 * colour
        canvas.centre(art.emblem(colour, 35, gone=not stones), CORNER[0] + 36, y)
        canvas.text(f"×{stones}", (CORNER[0] + 62, y), 26, WHITE if stones else FELT_LIGHT, BLACK)


def _draw_table(scene: CubeScene, state: State, seat: int, marks: Marks) -> Canvas:
    """All but the tray, with this seat's stones and the pool as they are in `state`."""
    players, (left, top) = len(scene.names), CORNER
    canvas = Canvas(_background(scene.words, throws=players == 2))
    headline(canvas, round_of(scene))
    canvas.centre(badge(seat, 52), left + CARD.width / 2, top + 44)
    canvas.text(
        scene.names[seat], (left + CARD.width / 2, top + 94), 26, WHITE, BLACK, "centre", CARD.width - 4
    )
    parts.draw_net(canvas, CORNER, CARD, state.nets[seat], marks)
    _draw_pool(canvas, state)
    for each in range(players):
        x, y, right, bottom = plate_box(players, each)
        parts.draw_plate(canvas, scene, each, (x, y, right - x, bottom - y))
    return canvas


def _draw_tray(
    canvas: Canvas, scene: CubeScene, title: str, lines: list[str], places: list[SeatField]
) -> None:
    """The dice beside the cards of these places, so that a throw's effect is seen whoever is next."""
    state, top = scene.view, _TRAY[1]
    canvas.text(title, (_TRAY_MIDDLE, top + 24), 26, WHITE, BOLD, "centre", _TRAY_ROOM)
    cards = list(dict.fromkeys((owner, card_of(field)) for owner, field in places))[:2]
    left = _RIGHT - (28, 28, 10)[len(cards)] - len(cards) * (CARD.width + 6)
    middle = (_TRAY[0] + left) / 2 if cards else _TRAY_MIDDLE, top + 48 + CARD.height / 2
    parts.draw_dice(canvas, state.dice, middle, (104, 88, 60)[len(cards)], stacked=len(cards) == 2)
    for index, (owner, card) in enumerate(cards):
        corner = left + index * (CARD.width + 6), top + 48
        canvas.put(art.card(card, CARD, scene.words), *corner)
        marks = Marks(fields_of(owner, latest.touched(scene)))
        parts.draw_stones(canvas, corner, CARD, card, state.nets[owner], marks)
    for index, line in enumerate(lines[:2]):
        at = _TRAY_MIDDLE, top + (218 if len(lines) == 1 else 202 + 33 * index)
        canvas.text(line, at, 26, GOLD, BOLD, "centre", _TRAY_ROOM)


def draw_throw(scene: CubeScene) -> bytes:
    """The cards of the player who is due. While a computer thinks, those of the last one to throw stay."""
    _ = scene.words
    state, places = scene.view, latest.touched(scene)
    thrower = scene.events[-1].seat if scene.events else state.seat
    seat = thrower if state.seat in scene.computers else state.seat
    choices = (
        [stone for answer in latest.answers(state) for stone in answer] if state.phase == "double" else []
    )
    canvas = _draw_table(scene, state, seat, Marks(fields_of(seat, places), latest.scoring(choices)))
    # Where a stone came from says more than where it went.
    sources = [(hit.owner, hit.source) for each in latest.turn_of(scene.events) if (hit := each.event.hit)]
    if scene.events:
        title = _("{name} threw", name=scene.names[thrower])
        _draw_tray(canvas, scene, title, latest.outcome(scene), places and sources + places)
    else:
        _draw_tray(canvas, scene, scene.names[seat], [_("Pick a colour")], [])
    return canvas.png("cube")


def draw_threat(scene: CubeScene, owner: int) -> bytes:
    """The only rival's cards, with the stones that the most damaging hits would cost."""
    _ = scene.words
    state = scene.view
    marks = Marks(fields_of(owner, latest.touched(scene)), fields_of(owner, latest.threatened(state)))
    canvas = _draw_table(scene, state, owner, marks)
    worst = Pick(owner, tuple(hits.worst_for(state, owner)[0]))
    _draw_tray(canvas, scene, power_of(state.thrown, _), latest.pick_lines(scene, worst), [])
    return canvas.png("cube")


def draw_pick(scene: CubeScene, pick: Pick) -> bytes:
    """The owner's cards as the picked hits would leave them."""
    _ = scene.words
    aimed = [] if pick.source is None else [pick.source]
    marks = Marks(fields_of(pick.owner, latest.fields_hit(pick.hits)), aimed)
    canvas = _draw_table(scene, pick.ahead(scene.view), pick.owner, marks)
    if pick.card is not None:
        x, y = cell(CORNER, CARD, *UNFOLDED[pick.card])
        canvas.put(plate(CARD.width + 8, CARD.height + 8, 12, None, PINK, 6), x - 4, y - 4)
    lines = latest.pick_lines(scene, pick)
    _draw_tray(canvas, scene, power_of(scene.view.thrown, _), lines or [_("Pick a stone")], [])
    return canvas.png("cube")
