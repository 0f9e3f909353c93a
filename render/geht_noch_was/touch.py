"""The touch table's picture: one ladder across the whole width, and where its cards and levels lie."""

from dataclasses import dataclass

from engines.geht_noch_was.ladder import MULTIPLIERS, TOP, Ladder, Step
from engines.geht_noch_was.legality import swappable
from engines.geht_noch_was.plans import BANK, targets
from render.canvas import Canvas, plate
from render.geht_noch_was import markers
from render.geht_noch_was.cards import card_face
from render.geht_noch_was.choices import Choices
from render.geht_noch_was.dock import CARD, DOCK_TOP, HEIGHT, Dock, draw_dock
from render.geht_noch_was.ladder import GAP, Drawing, Layout, cards_on
from render.geht_noch_was.names import LadderScene, percent
from render.geht_noch_was.picture import PALETTE, TRAY, draw_rivals, table
from render.geht_noch_was.plates import HEAD, name_plate
from render.geht_noch_was.scenery import NIGHT
from render.lettering import BLACK
from render.spots import Box
from render.theme import BLUE, GOLD, GOLD_PALE, INK, SMALL, WHITE, Colour

TOUCH_ALONE, _WITH_RIVALS = (Layout(710, row, CARD, 108, 58, gutter=96) for row in (112, 103))


def ladder_top(layout: Layout) -> int:
    return DOCK_TOP - TOP * layout.row


@dataclass(frozen=True)
class Target:
    """Where the held card can go: the free end of a level, or the bank beside it."""

    place: int
    box: Box
    chosen: bool


@dataclass(frozen=True)
class TouchLadder:
    """Where things lie on one seat's picture."""

    scene: LadderScene
    seat: int
    choices: Choices

    @property
    def ladder(self) -> Ladder:
        return self.scene.view.ladders[self.seat]

    @property
    def layout(self) -> Layout:
        return TOUCH_ALONE if len(self.scene.names) == 1 else _WITH_RIVALS

    @property
    def top(self) -> int:
        return ladder_top(self.layout)

    def cards(self) -> dict[str, Box]:
        return self.layout.card_boxes(self.ladder, self.choices, self.top)

    def targets(self) -> list[Target]:
        layout, ladder, choices, found = self.layout, self.ladder, self.choices, []
        card = choices.lettered.get(choices.held)
        if card is None:
            return []
        for place in targets(ladder, card):
            if place == BANK:
                box = layout.box(ladder.level_of(card), layout.bank_at, layout.width, self.top)
            else:
                end = layout.slot(len(cards_on(ladder, choices, place))) + layout.pitch / 2
                box = layout.box(place, 0, end, self.top)
            if choices.sent(ladder, card, place):
                found.append(Target(place, box, choices.plan[card] == place))
        return found


def _pill(canvas: Canvas, text: str, x: float, y: float, fill: Colour, width: int) -> None:
    """On the lower rim of the card around that point."""
    canvas.centre(plate(width, 26, 13, fill, INK, 1), x, y + 39)
    canvas.text(text, (x, y + 39), SMALL, WHITE if fill == BLUE else INK, BLACK, "centre", width - 8)


class _TouchDrawing(Drawing):
    def _tags(self, card: str, x: float, y: float) -> None:
        board, canvas, choices = self.scene.view, self.canvas, self.choices
        ladder, letter = board.ladders[self.seat], choices.letter(card)
        chosen = bool(letter) and letter in (choices.pick, choices.held)
        if chosen:
            canvas.centre(markers.halo(CARD + 24), x, y)
            canvas.centre(card_face(card, CARD), x, y)
        if letter and ladder.step is Step.ANSWER:
            odds = "".join(percent(ladder.mark(card).chance, self.scene.words).split())
            _pill(canvas, f"+{ladder.points(card)} · {odds}", x, y, BLUE if chosen else WHITE, 106)
            if chosen:
                canvas.centre(markers.tick(36), x - 34, y - 33)
        elif letter and ladder.step is Step.SETTLE:
            level = choices.plan[card]
            text = f"+{ladder.points(card)}" if level == BANK else f"×{MULTIPLIERS[level]}"
            _pill(canvas, text, x, y, GOLD_PALE if level == BANK else WHITE, 52)
        elif ladder.step is Step.BUY and card in swappable(board, ladder):
            markers.tag(canvas, markers.swap_sign(40), (x - 4, y + 4), CARD)
        super()._tags(card, x, y)


def _draw_target(canvas: Canvas, shown: TouchLadder, target: Target) -> None:
    _ = shown.scene.words
    ladder, (left, top, right, bottom) = shown.ladder, target.box
    if target.place == BANK:
        title, note = _("Bank"), f"+{ladder.points(shown.choices.lettered[shown.choices.held])}"
    else:
        title = _("Level {level}", level=target.place) if ladder.hand else _("Push")
        note = f"×{MULTIPLIERS[target.place]}"
    width, x, y = right - left - 10, (left + right) / 2, (top + bottom) / 2
    # An empty level may have a warning at its right.
    words_at = min(x, left + 200)
    veil = (*NIGHT, 230 if target.place == BANK else 110)
    fill, rim, ink = (GOLD, WHITE, INK) if target.chosen else (veil, GOLD, WHITE)
    canvas.centre(plate(width, bottom - top - 14, 16, fill, rim, 3), x, y)
    canvas.text(title, (words_at, y - 17), 26, ink, BLACK, "centre", width - 12)
    canvas.text(note, (words_at + 16 * target.chosen, y + 18), 26, ink, BLACK, "centre")
    if target.chosen:
        canvas.centre(markers.tick(28), words_at - 25, y + 18)


def draw_touch(shown: TouchLadder, dock: Dock) -> bytes:
    scene, seat, layout = shown.scene, shown.seat, shown.layout
    canvas = table(scene, HEIGHT)
    draw_rivals(canvas, scene, [other for other in range(len(scene.names)) if other != seat], TRAY + 2)
    name_plate(canvas, scene, seat, GAP, shown.top - HEAD, layout.width)
    _TouchDrawing(canvas, scene, seat, shown.choices, layout, GAP, shown.top).draw()
    for target in shown.targets():
        _draw_target(canvas, shown, target)
    draw_dock(canvas, dock)
    return canvas.png(PALETTE)
