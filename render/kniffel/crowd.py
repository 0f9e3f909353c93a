"""The board where all play at once: a card for each player, with their dice and their free boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

from PIL import Image

from engines.kniffel.moves import Score, Strike
from engines.kniffel.rules import THROWS_A_TURN, State
from engines.kniffel.sheet import BLUB_BONUS, DICE, earns_blub_bonus, open_to, worth
from render.canvas import Canvas, plate
from render.kniffel.names import BOX_NAMES, KniffelScene, faces, newest_box, on_button, own_turn, round_of
from render.kniffel.sheet import LEFT, RIGHT
from render.kniffel.twin import bonuses, totals
from render.lettering import BLACK, BOLD
from render.pieces import badge, die, headline, tabletop
from render.theme import (
    FADED,
    FELT_DARK,
    GOLD,
    GREEN,
    HEADER,
    INK,
    PAPER,
    PAPER_DARK,
    RULE,
    SEATS,
    SMALL,
    WHITE,
)

_LINE, _GAP, _ACROSS = 29, 5, 3
_WIDE = (RIGHT - LEFT - 14) // _ACROSS
# By the number of players: the size of a die, and the lines of boxes under the dice.
_SIZES = {2: (62, 6), 3: (58, 3), 4: (52, 2), 5: (52, 1), 6: (44, 1), 7: (38, 1), 8: (34, 1)}


@dataclass(frozen=True)
class Choice:
    """What a seat has chosen since its last throw."""

    ticks: Sequence[bool]
    entry: Score | Strike | None


def _card_height(players: int) -> int:
    size, lines = _SIZES[players]
    return size + 12 + lines * _LINE


@lru_cache(maxsize=4)
def _background(players: int) -> Image.Image:
    return tabletop("Kniffel", HEADER + players * (_card_height(players) + _GAP) - _GAP + LEFT).background(
        "kniffel"
    )


def _done(scene: KniffelScene, seat: int) -> str:
    _ = scene.words
    if (box := newest_box(own_turn(scene, seat), seat)) is None:
        return _("Done for now")
    return f"{_(BOX_NAMES[box])} · {scene.view.sheets[seat].points[box]}"


def _draw_dice(canvas: Canvas, scene: KniffelScene, state: State, choice: Choice, y: float) -> None:
    _ = scene.words
    size = _SIZES[len(scene.names)][0]
    step = min(size + 14, 68)
    for place, face in enumerate(state.dice or (0,) * DICE):
        ground = GOLD if face and choice.ticks[place] else WHITE if face else PAPER_DARK
        canvas.centre(die(face, size, ground, rim=INK if face else RULE), 450 + (place - 2) * step, y)
    canvas.text(f"{state.throws}/{THROWS_A_TURN}", (RIGHT - 14, y), 24, FADED, BOLD, "right")


def _draw_boxes(canvas: Canvas, scene: KniffelScene, state: State, choice: Choice, top: int) -> None:
    """As many as there is room for: the chosen one, and then those with the most points."""
    _ = scene.words
    sheet, dice, room = state.sheet, state.dice, _ACROSS * _SIZES[len(scene.names)][1]
    offers = (
        {box: worth(sheet, dice, box) for box in open_to(sheet, dice)}
        if dice
        else dict.fromkeys(sheet.free, 0)
    )
    chosen = choice.entry.box if choice.entry else None
    boxes = sorted(offers, key=lambda box: -offers[box])[:room]
    if chosen is not None and chosen not in boxes:
        boxes[-1] = chosen
    if not dice and len(offers) > room:
        free = _.plural("{count} free box", "{count} free boxes", len(offers))
        canvas.text(free, (LEFT + 16, top + _LINE / 2), SMALL, FADED, BOLD)
        return
    for place, box in enumerate(boxes):
        left, y = LEFT + 7 + place % _ACROSS * _WIDE, top + (place // _ACROSS + 0.5) * _LINE
        fill, ink = (GOLD, INK) if box == chosen else (GREEN, WHITE) if offers[box] else (PAPER_DARK, FADED)
        canvas.centre(plate(_WIDE - 4, _LINE - 2, 9, fill), left + _WIDE / 2, y)
        canvas.text(_(BOX_NAMES[box]), (left + 9, y), SMALL, ink, BOLD, room=_WIDE - 54)
        if dice:
            points = "×" if box == chosen and isinstance(choice.entry, Strike) else str(offers[box])
            canvas.text(points, (left + _WIDE - 9, y), SMALL, ink, BLACK, "right")


def _draw_card(canvas: Canvas, scene: KniffelScene, seat: int, choice: Choice) -> None:
    state, due = scene.view.turn_of(seat), seat in scene.due
    height, size = _card_height(len(scene.names)), _SIZES[len(scene.names)][0]
    top = HEADER + seat * (height + _GAP)
    y, ink = top + (size / 2 + 5 if due else height / 2), INK if due else PAPER
    canvas.put(plate(RIGHT - LEFT, height, 14, PAPER if due else FELT_DARK, SEATS[seat], 3), LEFT, top)
    canvas.centre(badge(seat, 36), LEFT + 27, y)
    used = canvas.text(scene.names[seat], (LEFT + 50, y), 26, ink, BOLD, room=150)
    canvas.text(str(state.sheet.total), (LEFT + 60 + used, y), 26, ink, BLACK)
    if due:
        _draw_dice(canvas, scene, state, choice, y)
        _draw_boxes(canvas, scene, state, choice, top + size + 7)
    else:
        canvas.text(_done(scene, seat), (RIGHT - 16, y), 26, GOLD, BOLD, "right", room=390)


def draw_crowd(scene: KniffelScene, choices: Sequence[Choice]) -> bytes:
    canvas = Canvas(_background(len(choices)))
    headline(canvas, round_of(scene))
    for seat, choice in enumerate(choices):
        _draw_card(canvas, scene, seat, choice)
    return canvas.png("kniffel")


def _hand(scene: KniffelScene, seat: int, choice: Choice) -> Iterator[str]:
    _ = scene.words
    state, name = scene.view.turn_of(seat), scene.names[seat]
    if seat not in scene.due:
        yield f"{name}: ✓ {_done(scene, seat)}"
    elif not state.dice:
        yield f"{name}: {_('Ready to roll')}"
    else:
        yield _("{name}, throw {throw} of 3: {dice}", name=name, throw=state.throws, dice=faces(state.dice))
        if kept := tuple(compress(state.dice, choice.ticks)):
            yield _("Kept: {dice}", dice=faces(kept))
        if choice.entry:
            yield f"✍ {on_button(choice.entry, state.sheet, state.dice, _)}"
        if earns_blub_bonus(state.sheet, state.dice):
            yield _("Blub bonus: +{bonus} in any box", bonus=BLUB_BONUS)


def _box(scene: KniffelScene, seat: int, box: int) -> str:
    _ = scene.words
    state = scene.view.turn_of(seat)
    if (points := state.sheet.points[box]) is not None:
        return str(points)
    if state.dice and box in open_to(state.sheet, state.dice):
        return f"+{worth(state.sheet, state.dice, box)}"
    return _("free")


def describe_crowd(scene: KniffelScene, choices: Sequence[Choice]) -> str:
    _ = scene.words
    seats = range(len(choices))
    hands = (" · ".join(_hand(scene, seat, choices[seat])) for seat in seats)
    heading = _("Boxes of {names} (with +, what the dice would score):", names=" / ".join(scene.names))
    boxes = (
        f"{_(BOX_NAMES[box])}: {' / '.join(_box(scene, seat, box) for seat in seats)}"
        for box in scene.view.sheet.boxes
    )
    return "\n".join([round_of(scene), *hands, heading, *boxes, *bonuses(scene), *totals(scene)])
