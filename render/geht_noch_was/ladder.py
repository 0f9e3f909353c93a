"""One player's ladder: open cards left of the rungs, banked ones right."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from engines.geht_noch_was.ladder import (
    BLACK_MARKERS,
    LEVELS,
    MOST_LUCK,
    MULTIPLIERS,
    PREPARING,
    STILL_IN,
    TOP,
    Step,
)
from engines.geht_noch_was.plans import BANK
from render.canvas import Canvas, Pen, plate
from render.geht_noch_was import markers
from render.geht_noch_was.cards import card_face
from render.geht_noch_was.choices import Choices
from render.geht_noch_was.markers import chip
from render.geht_noch_was.names import LadderScene, coins_of, percent
from render.geht_noch_was.scenery import NIGHT, SKY, scenery
from render.lettering import BLACK, BOLD
from render.pieces import badge, crown, dashed_ring
from render.theme import FADED, FELT, GOLD, GOLD_PALE, GREEN, INK, PAPER, RED, SMALL, WHITE, Colour, mix

_WOOD: Colour = (206, 150, 86)
_HEAD, _FOOT = 44, 38


@dataclass(frozen=True)
class Layout:
    width: int
    row: int
    # The middle of the rungs, and their length.
    rungs_at: int
    rung: int
    # A card's diameter, by the number of cards on its level, and in the bank.
    cards: tuple[int, ...]
    banked: int

    @property
    def height(self) -> int:
        return _HEAD + TOP * self.row + _FOOT

    def middle(self, level: int) -> float:
        return _HEAD + (TOP - level + 0.5) * self.row


LARGE = Layout(704, 128, 482, 68, (110, 110, 110, 110, 102), 84)
TALL = Layout(350, 100, 262, 44, (88, 88, 88, 70, 62), 62)
COMPACT = Layout(350, 74, 262, 44, (70, 70, 70, 70, 62), 62)


def _rungs(layout: Layout) -> Image.Image:
    width, height = layout.rung, TOP * layout.row
    pen, stile, shade = Pen(width, height), width / 8, mix(_WOOD, INK, 0.4)
    for index in range(2 * TOP):
        y = (index + 0.5) * layout.row / 2 + layout.row / 4 * (1 if index % 2 else -1) * 0.4
        pen.box((0, y - stile / 2, width, y + stile / 2), 0, _WOOD, shade, 0.8)
    for left in (0, width - stile):
        pen.box((left, -2, left + stile, height + 2), 0, _WOOD, shade, 0.8)
    for level in LEVELS:
        fill = mix(PAPER, GOLD, (level - 1) / (TOP - 1))
        pen.disc((width / 2, layout.middle(level) - _HEAD), width / 2, fill, shade, width / 22)
    return pen.done()


@lru_cache(maxsize=3)
def _blank(layout: Layout) -> Image.Image:
    canvas = Canvas.blank(layout.width, layout.height, FELT)
    for top in (0, layout.height - 2 * _FOOT):
        canvas.put(plate(layout.width, 2 * _FOOT, 14, PAPER), 0, top)
    canvas.image.paste(scenery(layout.width, layout.row), (0, _HEAD))
    bank = Image.new("RGBA", (layout.width - layout.rungs_at, TOP * layout.row), (*NIGHT, 120))
    canvas.put(bank, layout.rungs_at, _HEAD)
    canvas.put(_rungs(layout), layout.rungs_at - layout.rung / 2, _HEAD)
    for level, multiplier in MULTIPLIERS.items():
        at = layout.rungs_at, layout.middle(level)
        canvas.text(f"×{multiplier}", at, round(layout.rung * 0.54), INK, BLACK, "centre")
        corner = 5, layout.middle(level) - layout.row / 2 + 14
        canvas.text(str(level), corner, SMALL, mix(SKY[level], WHITE, 0.6), BLACK)
    return canvas.image


class _Drawing:
    def __init__(self, scene: LadderScene, seat: int, choices: Choices, layout: Layout) -> None:
        self.scene, self.seat, self.choices, self.layout = scene, seat, choices, layout
        self.ladder, self.canvas = scene.view.ladders[seat], Canvas(_blank(layout))

    def head(self) -> None:
        _ = self.scene.words
        canvas, width, y = self.canvas, self.layout.width, _HEAD / 2
        if self.seat in self.scene.view.deciding + self.scene.winners:
            canvas.put(plate(width - 6, _HEAD - 6, 11, GOLD), 3, 3)
        canvas.centre(badge(self.seat, 30), 23, y)
        canvas.text(self.scene.names[self.seat], (44, y), 24, INK, BOLD, room=width - 184)
        canvas.text(str(self.ladder.score), (width - 12, y), 28, INK, BLACK, "right")
        if self.seat in self.scene.winners:
            canvas.centre(plate(40, 32, 10, INK), width - 88, y)
            canvas.centre(crown(26), width - 88, y)
        elif self.scene.due and self.ladder.step not in PREPARING:
            still_in, bust = self.ladder.step in STILL_IN, self.ladder.step is Step.BUST
            word, fill = (_("IN"), GREEN) if still_in else (_("OUT"), RED if bust else FADED)
            chip(canvas, word, width - 98, y, fill, WHITE)

    def _status(self) -> str:
        _ = self.scene.words
        ladder = self.ladder
        if ladder.step in (Step.BONUS, Step.BUY):
            return coins_of(ladder.purse, _)
        if ladder.step in (Step.DECIDE, Step.READY):
            return _("{stake} at stake · {chance}", stake=ladder.stake, chance=percent(ladder.chance, _))
        if ladder.step is Step.ANSWER:
            return _("{stake} at stake", stake=ladder.stake)
        return _("{stake} safe", stake=ladder.stake) if ladder.marks else ""

    def foot(self) -> None:
        canvas, layout, y = self.canvas, self.layout, self.layout.height - _FOOT / 2
        for index in range(MOST_LUCK):
            canvas.centre(markers.clover(27, index < self.ladder.luck), 21 + 27 * index, y)
        for index in range(BLACK_MARKERS):
            held = index < BLACK_MARKERS - len(self.ladder.marks)
            canvas.centre(markers.black_marker(12, held), 128 + 13 * index, y)
        if status := self._status():
            canvas.text(status, (layout.width - 9, y), SMALL + 1, INK, BOLD, "right", layout.width - 200)

    def _open_cards(self, level: int) -> list[tuple[str, float, float, int]]:
        """Each with its place and size. Hand cards lie where the plan would put them."""
        layout, ladder = self.layout, self.ladder
        cards = [*ladder.open[level - 1], *(card for card in ladder.hand if self.choices.plan[card] == level)]
        size = layout.cards[len(cards)]
        right = layout.rungs_at - (layout.rung + size) / 2 - 5
        pitch = min(size + 12, (right - size / 2 - 3) / max(len(cards) - 1, 1))
        # Where they would touch, they step up and down as far as the level allows.
        sway = min(layout.row - size - 6, 24) / 2 if pitch < size else 0
        y = layout.middle(level)
        return [(card, right - pitch * at, y + sway * (-1) ** at, size) for at, card in enumerate(cards)]

    def _tags(self, card: str, x: float, y: float, size: int) -> None:
        canvas, plan, off = self.canvas, self.choices.plan, size * 0.37
        piece = 36 if self.layout is LARGE else 27
        if card in self.ladder.marks:
            marker = markers.arrow(piece, plan[card] != BANK) if plan else markers.tick(piece)
            canvas.centre(marker, x + off, y - off)
        if letter := self.choices.letter(card):
            chip(canvas, letter, x - off, y - off, GOLD, INK, piece - 7)
        if self.layout is LARGE:
            chip(canvas, card, x - off + 8, y + off + 5, PAPER, INK)

    def open_side(self) -> None:
        _ = self.scene.words
        canvas, ladder = self.canvas, self.ladder
        cards = [placed for level in LEVELS for placed in self._open_cards(level)]
        for card, x, y, size in cards:
            if card in ladder.hand:
                canvas.centre(dashed_ring(size + 10, WHITE, dashes=15, width=3.5), x, y)
            elif ladder.step is Step.ANSWER and card in self.choices.cards:
                canvas.centre(markers.burst(round(size * 1.26)), x, y)
        for card, x, y, size in cards:
            canvas.centre(card_face(card, size), x, y)
        for placed in cards:
            self._tags(*placed)
        if (gap := ladder.gap) and self.scene.due and not self._open_cards(gap):
            y, right = self.layout.middle(gap), self.layout.rungs_at - self.layout.rung / 2
            canvas.centre(markers.no_entry(40), right - 34, y)
            canvas.text(_("blocked"), (right - 62, y), 24, WHITE, BOLD, "right", room=170)

    def banked_side(self) -> None:
        layout, size = self.layout, self.layout.banked
        left = layout.rungs_at + (layout.rung + size) / 2 + (10 if layout is LARGE else 2)
        for level, cards in enumerate(self.ladder.banked, 1):
            y, spare = layout.middle(level), max(len(cards) - 1, 1)
            # A wide bank fans its cards out, and a narrow one piles them up.
            right = min(size * 0.7, (layout.width - left - size / 2 - 8) / spare) if layout is LARGE else 0
            rise = 0 if layout is LARGE else min(6, (layout.row - size - 2) / spare)
            for at, card in enumerate(cards):
                self.canvas.centre(
                    card_face(card, size), left + right * at, y - rise * (at - (len(cards) - 1) / 2)
                )
            if cards:
                points = f"+{self.ladder.banked_points(level)}"
                x = layout.width - 9 - 6 * len(points)
                chip(self.canvas, points, x, y + min(layout.row / 2 - 14, size * 0.5), GOLD_PALE, INK)

    def bust(self) -> None:
        _ = self.scene.words
        ladder = self.ladder
        if ladder.lost is not None and ladder.step in (Step.BUST, Step.BONUS):
            note = _.plural("{count} point lost", "{count} points lost", ladder.lost)
            # The top levels are the emptiest.
            at = min(self.layout.width / 2, self.layout.rungs_at - 90), _HEAD + 48
            self.canvas.centre(markers.stamp(_("BUST!"), note), *at)


def draw_ladder(scene: LadderScene, seat: int, choices: Choices, layout: Layout) -> Image.Image:
    drawing = _Drawing(scene, seat, choices, layout)
    for part in (drawing.head, drawing.foot, drawing.banked_side, drawing.open_side, drawing.bust):
        part()
    return drawing.canvas.image
