"""A ladder in its landscape, or some levels of it: open cards left of the rungs, banked ones right."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from engines.geht_noch_was.cards import CARDS
from engines.geht_noch_was.ladder import (
    CARDS_A_LEVEL,
    LEVELS,
    MULTIPLIERS,
    STILL_IN,
    TOP,
    Cards,
    Ladder,
    Step,
)
from engines.geht_noch_was.plans import BANK
from render.canvas import Canvas, Pen, plate
from render.geht_noch_was import markers
from render.geht_noch_was.cards import card_dot, card_face, faded_face
from render.geht_noch_was.choices import Choices
from render.geht_noch_was.markers import chip
from render.geht_noch_was.names import LadderScene, phase_of
from render.geht_noch_was.scenery import NIGHT, SKY, scenery
from render.lettering import BLACK, BOLD
from render.pieces import dashed_ring
from render.spots import Box
from render.theme import GOLD, GOLD_PALE, INK, PAPER, RED, SMALL, WHITE, Colour, mix

_WOOD: Colour = (206, 150, 86)
GAP = 5
ALL_LEVELS = range(1, TOP + 1)


@dataclass(frozen=True)
class Layout:
    width: int
    row: int
    # A card's diameter, and the room that each of a level's four has.
    card: int
    pitch: int
    rung: int
    # Whether banked cards show their tasks, and open ones the ids that typed moves name.
    detailed: bool = False
    # Room that stays free left of a full level.
    gutter: int = 0

    @property
    def rungs_at(self) -> int:
        return self.gutter + CARDS_A_LEVEL * self.pitch + 6 + self.rung // 2

    @property
    def bank_at(self) -> int:
        return self.rungs_at + self.rung // 2

    def slot(self, at: int) -> float:
        """The middle of a level's card, counted from the rungs."""
        return self.rungs_at - (self.rung + self.pitch) / 2 - 1 - self.pitch * at

    def box(self, level: int, left: float, right: float, top: int) -> Box:
        """A stretch of a level, on a ladder at the picture's left edge."""
        upper = top + (TOP - level) * self.row
        return GAP + round(left), upper, GAP + round(right), upper + self.row

    def card_boxes(self, ladder: Ladder, choices: Choices, top: int) -> dict[str, Box]:
        half = self.pitch / 2
        return {
            card: self.box(level, self.slot(at) - half, self.slot(at) + half, top)
            for level in LEVELS
            for at, card in enumerate(cards_on(ladder, choices, level))
        }


def cards_on(ladder: Ladder, choices: Choices, level: int) -> Cards:
    """Hand cards lie where the plan would put them."""
    return *ladder.open[level - 1], *(card for card in ladder.hand if choices.plan[card] == level)


def rungs(width: int, row: int) -> Image.Image:
    """Slow: keep what is drawn with it."""
    height = TOP * row
    pen, stile, shade = Pen(width, height), width / 8, mix(_WOOD, INK, 0.4)
    for index in range(2 * TOP):
        y = (index + 0.5) * row / 2 + row / 10 * (1 if index % 2 else -1)
        pen.box((0, y - stile / 2, width, y + stile / 2), 0, _WOOD, shade, 0.8)
    for left in (0, width - stile):
        pen.box((left, -2, left + stile, height + 2), 0, _WOOD, shade, 0.8)
    for level in LEVELS:
        fill = mix(PAPER, GOLD, (level - 1) / (TOP - 1))
        pen.disc((width / 2, (TOP - level + 0.5) * row), width / 2, fill, shade, width / 22)
    return pen.done()


@lru_cache(maxsize=10)
def _blank(layout: Layout) -> Image.Image:
    canvas = Canvas(scenery(layout.width, layout.row), copy=False)
    bank = Image.new("RGBA", (layout.width - layout.rungs_at, TOP * layout.row), (*NIGHT, 120))
    canvas.put(bank, layout.rungs_at, 0)
    canvas.put(rungs(layout.rung, layout.row), layout.rungs_at - layout.rung / 2, 0)
    for level, multiplier in MULTIPLIERS.items():
        top, size = (TOP - level) * layout.row, max(SMALL, round(layout.rung * 0.54))
        canvas.text(f"×{multiplier}", (layout.rungs_at, top + layout.row / 2), size, INK, BLACK, "centre")
        canvas.text(str(level), (4, top + 15), SMALL, mix(SKY[level], WHITE, 0.6), BLACK)
    return canvas.image


@dataclass(frozen=True)
class Drawing:
    canvas: Canvas
    scene: LadderScene
    seat: int
    choices: Choices
    layout: Layout
    left: int
    top: int
    levels: range = ALL_LEVELS

    def draw(self) -> None:
        layout = self.layout
        rows = (TOP - self.levels[-1]) * layout.row, (TOP + 1 - self.levels[0]) * layout.row
        self.canvas.image.paste(
            _blank(layout).crop((0, rows[0], layout.width, rows[1])), (self.left, self.top)
        )
        if layout.width - layout.bank_at > 40:
            for level in self.levels:
                self._banked(level)
        self._open_side()
        self._bust()

    def _middle(self, level: int) -> float:
        return self.top + (self.levels[-1] - level + 0.5) * self.layout.row

    def _open_cards(self, level: int) -> list[tuple[str, float, float]]:
        """Each with its place, which leaves room for its id."""
        layout, cards = self.layout, cards_on(self.scene.view.ladders[self.seat], self.choices, level)
        lift = min(8, (layout.row - layout.card) / 2) if layout.detailed and self.scene.due else 0
        return [
            (card, self.left + layout.slot(at), self._middle(level) - lift) for at, card in enumerate(cards)
        ]

    def _open_side(self) -> None:
        _ = self.scene.words
        canvas, ladder, size = self.canvas, self.scene.view.ladders[self.seat], self.layout.card
        cards = [placed for level in self.levels for placed in self._open_cards(level)]
        climbing = (
            ladder.step in STILL_IN and phase_of(self.scene.view) == "throw" and not self.layout.detailed
        )
        bright = {*ladder.in_reach, *ladder.marks}
        for card, x, y in cards:
            if card in ladder.hand:
                canvas.centre(dashed_ring(size + 8, WHITE, dashes=15, width=3.5), x, y)
            elif ladder.step is Step.ANSWER and card in self.choices.cards:
                canvas.centre(markers.burst(round(size * (1.15 if self.layout.detailed else 1.36))), x, y)
        for card, x, y in cards:
            canvas.centre((faded_face if climbing and card not in bright else card_face)(card, size), x, y)
            if self.layout.detailed and self.scene.due:
                below = y + min(size / 2 + 9, self.layout.row - size / 2 - 10)
                canvas.centre(plate(50, 20, 8, NIGHT), x - 8, below)
                canvas.text(card, (x - 8, below), SMALL, WHITE, BOLD, "centre")
        for card, x, y in cards:
            self._tags(card, x, y)
        if (gap := ladder.gap) in self.levels and self.scene.due and not self._open_cards(gap):
            right, y = self.left + self.layout.rungs_at - self.layout.rung / 2, self._middle(gap)
            canvas.centre(markers.no_entry(40), right - 34, y)
            canvas.text(_("empty: blocked"), (right - 62, y), 24, WHITE, BOLD, "right", room=170)

    def _tags(self, card: str, x: float, y: float) -> None:
        ladder, letter = self.scene.view.ladders[self.seat], self.choices.letter(card)
        # New cards cannot be moved until buying is over.
        if letter and ladder.step is not Step.BUY:
            up = self.choices.plan[card] != BANK if ladder.step is Step.SETTLE else None
            markers.tag(self.canvas, markers.letter_tag(letter), (x, y), self.layout.card, up)
        elif card in ladder.marks:
            markers.tag(self.canvas, markers.tick(28), (x, y), self.layout.card)

    def _banked(self, level: int) -> None:
        layout, ladder = self.layout, self.scene.view.ladders[self.seat]
        if not (cards := ladder.banked[level - 1]):
            return
        room, y = layout.width - layout.bank_at, self._middle(level)
        size = min(layout.card, room - 4, layout.row - 20) if layout.detailed else max(28, room // 3)
        step = min(size * 0.7, (room - size - 4) / max(len(cards) - 1, 1))
        middle = self.left + layout.bank_at + room / 2
        for at, card in enumerate(cards):
            sprite = card_face(card, size) if layout.detailed else card_dot(CARDS[card].colour, size)
            self.canvas.centre(sprite, middle + step * (at - (len(cards) - 1) / 2), y - 12)
        chip(self.canvas, f"+{ladder.banked_points(level)}", middle, y + size / 2 - 4, GOLD_PALE, INK)

    def _bust(self) -> None:
        _ = self.scene.words
        ladder = self.scene.view.ladders[self.seat]
        if ladder.lost is None or ladder.step not in (Step.BUST, Step.BONUS) or not self.scene.due:
            return
        # While its owner chooses a bonus, the stamp may cover only the top level, which is the emptiest.
        if ladder.step is Step.BUST or TOP in self.levels:
            note = _.plural("{count} point lost", "{count} points lost", ladder.lost)
            x = self.left + max(self.layout.rungs_at / 2, 140)
            self.canvas.centre(markers.stamp(_("BUST!"), note), x, self.top + 54)
        else:
            # An empty level has its own sign.
            y = self._middle(max(self.levels, key=lambda level: ladder.room(level) % CARDS_A_LEVEL))
            chip(self.canvas, _("Bust!"), self.left + 52, y + 12, RED, WHITE)
