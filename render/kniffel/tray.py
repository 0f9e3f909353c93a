"""The touch table's dice. A kept die stays where it lay, and the others land around it."""

from collections.abc import Sequence

from engines.kniffel.rules import THROWS_A_TURN, Event
from engines.kniffel.sheet import DICE
from render.canvas import Canvas, plate
from render.kniffel.names import KniffelScene
from render.lettering import BLACK, BOLD
from render.pieces import die
from render.spots import Box
from render.theme import FELT_DARK, FELT_LIGHT, GOLD, HEADER, INK, SMALL, WIDTH

_STEP, _SIZE = 138, 92
TRAY: Box = (WIDTH - DICE * _STEP) // 2, HEADER, (WIDTH + DICE * _STEP) // 2, 196
PLACES = [(left, TRAY[1], left + _STEP, TRAY[3]) for left in range(TRAY[0], TRAY[2], _STEP)]


def die_box(place: Box) -> Box:
    left, top = place[0] + (_STEP - _SIZE) // 2, place[1] + 10
    return left, top, left + _SIZE, top + _SIZE


def _landed(before: Sequence[int], throw: Event) -> list[tuple[int, bool]]:
    """Each place's face, and whether it was kept. Of equal dice, the leftmost count as kept."""
    kept, fresh, row = list(throw.kept), list(throw.dice), []
    for face in kept:
        fresh.remove(face)
    for face in before:
        if held := face in kept:
            kept.remove(face)
        row.append((face if held else fresh.pop(0), held))
    return row


def laid_out(scene: KniffelScene) -> list[tuple[int, bool]]:
    """From left to right: each die's position in the state's dice, and whether the last throw left it lying."""
    state = scene.view
    if not state.dice:
        return []
    throws = [happening.event for happening in scene.events[-state.throws :]]
    last = Event(state.dice, state.kept)
    if (
        len(throws) < state.throws
        or (throws[-1].dice, throws[-1].kept) != (last.dice, last.kept)
        or throws[0].kept
    ):
        throws = [last]
    row = [(face, False) for face in throws[0].dice]
    for throw in throws:
        row = _landed([face for face, _held in row], throw)
    # Among equal dice, the state counts the first as the kept ones.
    order = sorted(range(DICE), key=lambda place: (row[place][0], not row[place][1]))
    return [(order.index(place), held) for place, (_face, held) in enumerate(row)]


def draw_tray(canvas: Canvas, scene: KniffelScene, ticks: Sequence[bool], *, live: bool) -> None:
    _ = scene.words
    state, middle, caption = scene.view, (TRAY[1] + TRAY[3]) / 2, TRAY[3] - 18
    if not state.dice:
        for place in PLACES:
            blank = die(0, _SIZE) if live else die(0, _SIZE, FELT_DARK, rim=FELT_LIGHT)
            canvas.put(blank, *die_box(place)[:2])
        if live:
            canvas.text(_("Tap to roll"), (WIDTH / 2, caption + 2), 24, GOLD, BLACK, "centre")
    for place, (position, _held) in zip(PLACES, laid_out(scene), strict=False):
        x = (place[0] + place[2]) / 2
        if ticks[position]:
            canvas.centre(plate(116, 124, 20, GOLD), x, middle)
            canvas.text(_("kept"), (x, caption), SMALL, INK, BOLD, "centre", room=104)
        elif live and state.throws < THROWS_A_TURN:
            canvas.text(_("keep?"), (x, caption), SMALL, FELT_LIGHT, BOLD, "centre", room=120)
        canvas.put(die(state.dice[position], _SIZE), *die_box(place)[:2])
