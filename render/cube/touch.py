"""The touch table's picture. What can be tapped is light, and has a rim."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial, reduce
from typing import NamedTuple

from PIL import Image

from engines.cube import hits
from engines.cube.net import COLOURS, OPPOSITE, Field, Net, card_of, number_of
from engines.cube.state import EITHER, State
from render.canvas import Canvas, plate
from render.cube import art, latest, parts, strips
from render.cube import touch_layout as layout
from render.cube.art import PINK, Size
from render.cube.names import COLOUR_NAMES, CubeScene, Pick, field_name, power_of, signed
from render.cube.parts import Marks, fields_of
from render.cube.touch_layout import CARD, MAT, POOL, TRAY
from render.cube.twin import describe
from render.lettering import BLACK, BOLD
from render.pieces import badge, dashed_ring, die, lay_slab
from render.scene import Picture, Words
from render.spots import Box
from render.theme import (
    FELT,
    FELT_DARK,
    FELT_LIGHT,
    GOLD,
    GOLD_PALE,
    INK,
    PAPER,
    RULE,
    SEATS,
    SMALL,
    WHITE,
    WIDTH,
    Colour,
)

_SMALL_CARD = Size(34, 27, 3)
_INSET = 8
_TEXT_LEFT = 194
# Of the sum and of the double.
_ANSWER_PAINTS = GOLD, PINK


class Answer(NamedTuple):
    title: str
    fields: str
    points: str


@dataclass(frozen=True)
class Offers:
    """What the player who is due is asked, and can tap."""

    text: str
    answers: Sequence[Answer] = ()
    pick: Pick | None = None
    # Where a tap on each field leads, and the seats whose cards can be opened.
    taps: Mapping[Field, Pick] = field(default_factory=dict)
    seats: Collection[int] = ()


def _lay(canvas: Canvas, box: Box, fill: Colour | None, rim: Colour | None = None, width: int = 4) -> None:
    canvas.put(plate(box[2] - box[0], box[3] - box[1], 12, fill, rim, width), *box[:2])


def _bare() -> Canvas:
    canvas = Canvas.blank(WIDTH, layout.HEIGHT, FELT)
    lay_slab(canvas, TRAY, FELT_DARK)
    return canvas


@lru_cache(maxsize=8)
def _background(owner: int, _: Words) -> Image.Image:
    canvas = _bare()
    lay_slab(canvas, MAT, SEATS[owner])
    canvas.fill((5, MAT[1] + 4, WIDTH - 5, MAT[3] - 4), FELT_DARK)
    parts.draw_cards(canvas, layout.CORNER, CARD, _, parts.PAIRED)
    return canvas.background("cube")


def _draw_tabs(canvas: Canvas, scene: CubeScene, owner: int, offers: Offers | None) -> None:
    """The owner's tab is joined to the mat."""
    state, pick = scene.view, offers and offers.pick
    for seat, name in enumerate(scene.names):
        left, top, right, bottom = box = layout.tab(len(scene.names), seat)
        if seat == owner:
            fill, ink, rim = SEATS[seat], WHITE, None
            canvas.fill((left, bottom - 12, right, MAT[1] + 4), fill)
        else:
            fill, ink, rim = (
                (PAPER, INK, GOLD) if offers and seat in offers.seats else (FELT_DARK, WHITE, None)
            )
        _lay(canvas, box, fill, rim)
        canvas.centre(badge(seat, 36), left + 25, top + 25)
        canvas.text(name, (left + 48, top + 25), 26, ink, BOLD, room=right - left - 56)
        used = canvas.text(str(state.standing(seat)), (left + 10, top + 59), 30, ink, BLACK)
        damage = pick and not pick.begun and seat in latest.rivals(state) and hits.worst_for(state, seat)[1]
        if damage:
            canvas.centre(plate(88, 30, 15, PINK), right - 52, top + 58)
            canvas.centre(art.burst(28), right - 81, top + 58)
            canvas.text(signed(-damage), (right - 39, top + 58), 24, INK, BLACK, "centre")
        else:
            if state.target > 1:
                canvas.text(f"/ {state.target}", (left + used + 15, top + 61), SMALL, ink)
            if seat in scene.due:
                canvas.centre(die(5, 30, GOLD), right - 24, top + 57)
        parts.draw_bar(canvas, state, seat, left + 10, top + 76, right - 10, WHITE if fill == PAPER else INK)


def _draw_stones(canvas: Canvas, net: Net) -> None:
    for colour in range(len(COLOURS)):
        parts.draw_stones(canvas, layout.card(colour), CARD, colour, net, Marks(), _INSET)


def _light(canvas: Canvas, field: Field, fill: Colour, rim: Colour | None = INK) -> None:
    _lay(canvas, layout.field(field), fill, rim, 3)


def _number(canvas: Canvas, field: Field, rise: int = 0) -> None:
    x, y = layout.middle(layout.field(field))
    canvas.text(str(number_of(field)), (x, y - rise), 32, INK, BOLD, "centre")


def _mark_changed(canvas: Canvas, net: Net, fields: Collection[Field]) -> None:
    for each in fields:
        if net.holds(each):
            _light(canvas, each, GOLD)
        else:
            ring = dashed_ring(CARD.column - 2 * _INSET, INK, dashes=8, width=4)
            canvas.centre(ring, *layout.middle(layout.field(each)))


def _draw_own(canvas: Canvas, scene: CubeScene, seat: int, offers: Offers | None) -> None:
    state = scene.view
    if offers and offers.answers:
        for stones, paint in zip(latest.answers(state), _ANSWER_PAINTS, strict=True):
            for each in latest.scoring(stones):
                _light(canvas, each, paint)
                _number(canvas, each)
    else:
        _mark_changed(canvas, state.nets[seat], latest.news_for(scene, seat))
    _draw_stones(canvas, state.nets[seat])


def _draw_picking(canvas: Canvas, state: State, pick: Pick, taps: Mapping[Field, Pick]) -> None:
    """The owner's cards as the picked hits would leave them. Each place for a stone has what it does to the points."""
    ahead = pick.ahead(state)
    net = ahead.nets[pick.owner]
    moving = pick.source is not None
    places = {each: after.hits[-1] for each, after in taps.items() if moving and after.hits != pick.hits}
    pink = {pick.source} if pick.begun else fields_of(pick.owner, latest.threatened(state))
    for each in taps:
        if each in pink or each in places or not moving:
            _light(canvas, each, PINK if each in pink else PAPER)
        if not net.holds(each):
            _number(canvas, each, 14 if each in places else 0)
    _mark_changed(canvas, net, fields_of(pick.owner, latest.fields_hit(pick.hits)) - places.keys() - pink)
    _draw_stones(canvas, reduce(Net.without, places, net))
    most = max((hits.damage(ahead, hit) for hit in places.values()), default=0)
    for each, hit in places.items():
        (x, y), damage = layout.middle(layout.field(each)), hits.damage(ahead, hit)
        # A stone that would be pushed out makes room for the figure.
        if points := net.points_on(each):
            canvas.centre(art.matching_stone(card_of(each), points, 42), x, y - 14)
        elif net.holds(each):
            canvas.centre(art.wrong_stone(OPPOSITE[card_of(each)], 42), x, y - 14)
        canvas.centre(
            plate(58, 27, 13, RULE if damage <= 0 else PINK if damage == most else GOLD_PALE), x, y + 21
        )
        canvas.text(signed(hits.change(ahead, hit)), (x, y + 21), SMALL, INK, BLACK, "centre")


def _draw_small_card(canvas: Canvas, scene: CubeScene, seat: int, colour: int, left: int, row: Box) -> None:
    corner = left, (row[1] + row[3] - _SMALL_CARD.height) // 2
    canvas.put(art.card(colour, _SMALL_CARD, scene.words), *corner)
    marks = Marks(fields_of(seat, latest.touched(scene)))
    parts.draw_stones(canvas, corner, _SMALL_CARD, colour, scene.view.nets[seat], marks)


def _write(canvas: Canvas, title: str, lines: Sequence[str], right: int = TRAY[2]) -> None:
    size, step = (28, 38) if len(lines) == 1 else (24, 29)
    y, room = layout.DICE[1] - step * len(lines) / 2, right - _TEXT_LEFT - 8
    canvas.text(title, (_TEXT_LEFT, y), size - 2, WHITE, BOLD, room=room)
    for index, line in enumerate(lines, 1):
        canvas.text(line, (_TEXT_LEFT, y + step * index), size, GOLD, BOLD, room=room)


def _draw_throw(canvas: Canvas, scene: CubeScene, owner: int) -> None:
    """What came of the dice, with the card that they changed if it is somebody else's."""
    _ = scene.words
    if not scene.events:
        _write(canvas, scene.names[scene.view.seat], [_("Pick a colour")])
        return
    right = TRAY[2]
    for seat, place in [each for each in latest.touched(scene) if each[0] != owner][:1]:
        right -= _SMALL_CARD.width + 8
        _draw_small_card(canvas, scene, seat, card_of(place), right, TRAY)
        canvas.centre(badge(seat, 36), right - 22, TRAY[1] + 24)
        right -= 36
    _write(
        canvas, _("{name} threw", name=scene.names[scene.events[-1].seat]), latest.outcome(scene)[:2], right
    )


def _draw_answers(canvas: Canvas, answers: Sequence[Answer]) -> None:
    for box, answer, paint in zip(layout.ANSWERS, answers, _ANSWER_PAINTS, strict=True):
        left, top, right = box[0] + 14, box[1], box[2] - 14
        _lay(canvas, box, paint, PAPER)
        used = canvas.text(answer.points, (right, top + 30), 34, INK, BLACK, "right")
        canvas.text(answer.title, (left, top + 30), 28, INK, BLACK, room=right - left - used - 6)
        canvas.text(answer.fields, (left, top + 66), 24, INK, BOLD, room=right - left)


def _draw_pool(canvas: Canvas, state: State, _: Words, *, offered: bool) -> None:
    for colour, stones in enumerate(state.pool):
        left, top, right, _bottom = box = layout.bowl(colour)
        lit, chosen = offered and stones, state.phase == "double" and colour == state.colour
        _lay(canvas, box, PAPER if lit else FELT_DARK, GOLD if lit else FELT_LIGHT if chosen else None)
        ink = INK if lit else WHITE if stones else FELT_LIGHT
        canvas.centre(art.emblem(colour, 54, gone=not stones), left + 35, top + 35)
        canvas.text(f"×{stones}", (left + 86, top + 35), 26, ink, BLACK, "centre", 48)
        canvas.text(_(COLOUR_NAMES[colour]), ((left + right) / 2, top + 76), SMALL, ink, BOLD, "centre")


def _draw_below_picking(canvas: Canvas, scene: CubeScene, pick: Pick) -> None:
    _ = scene.words
    state = scene.view
    ask = _("Tap one of {name}'s stones", name=scene.names[pick.owner])
    _write(canvas, power_of(state.thrown, _), latest.pick_lines(scene, pick) or [ask])
    if pick.source is not None and state.thrown == EITHER:
        points = signed(-pick.ahead(state).nets[pick.owner].points_on(pick.source))
        _lay(canvas, POOL, PAPER, GOLD)
        text = f"{_('Return it to the pool')} · {points}"
        canvas.text(text, layout.middle(POOL), 32, INK, BLACK, "centre", WIDTH - 40)
    elif pick.begun or pick.owner == state.seat:
        _draw_pool(canvas, pick.ahead(state), _, offered=False)
    else:
        # The player's own cards stay in sight, also for those who look at their board.
        lay_slab(canvas, POOL, FELT_DARK)
        canvas.centre(badge(state.seat, 36), POOL[0] + 24, layout.middle(POOL)[1])
        for index, colour in enumerate(layout.POOL_ORDER):
            _draw_small_card(canvas, scene, state.seat, colour, 50 + index * (_SMALL_CARD.width + 2), POOL)


def _draw(scene: CubeScene, owner: int, offers: Offers | None) -> bytes:
    state, pick = scene.view, offers and offers.pick
    if turn := latest.closing_turn(scene):
        canvas = _bare()
        canvas.image.paste(strips.count(scene, turn).image)
    else:
        canvas = Canvas(_background(owner, scene.words))
        _draw_tabs(canvas, scene, owner, offers)
        if offers and pick:
            _draw_picking(canvas, state, pick, offers.taps)
        else:
            _draw_own(canvas, scene, owner, offers)
    parts.draw_dice(canvas, state.dice, layout.DICE, layout.DIE)
    if pick:
        _draw_below_picking(canvas, scene, pick)
        return canvas.png("cube")
    if offers and offers.answers:
        _draw_answers(canvas, offers.answers)
    else:
        _draw_throw(canvas, scene, owner)
    _draw_pool(canvas, state, scene.words, offered=bool(offers) and state.phase == "roll")
    return canvas.png("cube")


def plates(scene: CubeScene) -> list[Box]:
    """Where each seat's name stands."""
    box, players = strips.strip if latest.closing_turn(scene) else layout.tab, len(scene.names)
    return [box(players, seat) for seat in range(players)]


def picture(scene: CubeScene, seat: int, offers: Offers | None = None) -> Picture:
    """This seat's cards, or those that it is picking stones from."""
    _ = scene.words
    pick = offers.pick if offers else None
    owner = pick.owner if pick else seat
    lines = [
        _("{name}'s cards", name=f"{owner + 1}. {scene.names[owner]}"),
        *([offers.text] if offers else []),
    ]
    lines.append(describe(scene, pick if pick and pick.begun else None))
    if news := [field_name(each, _) for each in latest.news_for(scene, owner) if not pick]:
        lines.append(_("Marked: {fields}", fields=", ".join(news)))
    return Picture(partial(_draw, scene, owner, offers), "\n".join(lines))
