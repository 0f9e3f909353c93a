"""Beside one player's ladder: what their decision is about, in figures and a few words."""

from engines.geht_noch_was.cards import DECKS, WORTH
from engines.geht_noch_was.ladder import BLACK_MARKERS, MOST_LUCK, MULTIPLIERS, STILL_IN, Step
from engines.geht_noch_was.plans import BANK, carried_out
from render.canvas import Canvas, Rect, plate
from render.geht_noch_was import markers
from render.geht_noch_was.cards import card_back
from render.geht_noch_was.choices import LUCK, Choices
from render.geht_noch_was.names import DECK_KINDS, LadderScene, percent, phase_of, points_of
from render.geht_noch_was.scenery import SKY
from render.lettering import BLACK, BOLD
from render.pieces import lay_slab
from render.theme import FADED, GOLD_PALE, GREEN, INK, PAPER, RED, RULE, SMALL, Colour, mix

_NOTE = mix(FADED, INK, 0.4)
_FOOT = 76


def odds_colour(chance: float) -> Colour:
    return GREEN if chance >= 0.5 else RED


class Sidebar:
    """Written from the top down."""

    def __init__(self, canvas: Canvas, scene: LadderScene, seat: int, choices: Choices, rect: Rect) -> None:
        self.canvas, self.scene, self.choices = canvas, scene, choices
        self.ladder = scene.view.ladders[seat]
        left, top, right, bottom = map(int, rect)
        lay_slab(canvas, (left, top, right, bottom), PAPER)
        self.left, self.right, self.y, self.bottom = left + 12, right - 12, top + 8, bottom

    def draw(self) -> None:
        ladder = self.ladder
        if ladder.step in (Step.BONUS, Step.BUY):
            self._shop()
        elif ladder.step is Step.INSTALL:
            self._placing()
        elif ladder.step is Step.SETTLE:
            self._settling()
        else:
            self._climb()

    def _line(self, text: str, size: int = SMALL, colour: Colour = _NOTE, weight: int = BOLD) -> None:
        height = round(size * 1.25)
        self.canvas.text(
            text, (self.left, self.y + height / 2), size, colour, weight, room=self.right - self.left
        )
        self.y += height

    def _rule(self) -> None:
        self.canvas.fill((self.left, self.y + 6, self.right, self.y + 8), RULE)
        self.y += 14

    def _rows(self, count: int, spare: int) -> list[float]:
        """The middles of that many rows, which move together where they must."""
        pitch = min(40, (self.bottom - spare - self.y) // max(count, 1))
        self.y += pitch * count
        return [self.y - pitch * (count - at - 0.5) for at in range(count)]

    def _climb(self) -> None:
        _ = self.scene.words
        ladder = self.ladder
        after, still_in = self.choices.after(ladder), ladder.step in STILL_IN
        if ladder.step is Step.BUST and self.scene.due:
            self._line(_("Lost this round"))
            self._line(points_of(ladder.lost or 0, _), 36, RED, BLACK)
        elif phase_of(self.scene.view) == "settle" or not self.scene.due:
            self._line(_("Your score"))
            self._line(points_of(ladder.score, _), 36, INK, BLACK)
        else:
            self._line(_("At stake") if still_in else _("Safe"))
            self._line(points_of(after.stake, _), 36, INK, BLACK)
        self._rule()
        if still_in:
            for line in _("Chance that the\nnext throw fits").splitlines():
                self._line(line)
            if len(self.choices.answers(ladder)) > 1 or self.choices.pick == LUCK:
                self._answers()
            else:
                self._line(percent(after.chance, _), 60, odds_colour(after.chance), BLACK)
            self._legend()
        self._held()

    def _legend(self) -> None:
        """Only where the answers leave room for it."""
        _ = self.scene.words
        top = self.bottom - _FOOT - 106
        if top < self.y:
            return
        lay_slab(self.canvas, (self.left - 6, top, self.right + 6, top + 106), SKY[2])
        legend = (
            (markers.burst(32), _("fits the dice")),
            (markers.tick(28), _("marked")),
            (markers.faded(28), _("out of reach")),
        )
        for at, (sign, text) in enumerate(legend):
            y = top + 20 + 33 * at
            self.canvas.centre(sign, self.left + 16, y)
            self.canvas.text(text, (self.left + 38, y), SMALL, PAPER, BOLD, room=self.right - self.left - 38)

    def _answers(self) -> None:
        _ = self.scene.words
        canvas, answers = self.canvas, self.choices.answers(self.ladder)
        self.y += 4
        for y, (pick, after) in zip(self._rows(len(answers), _FOOT), answers.items(), strict=True):
            if pick == self.choices.pick:
                canvas.put(plate(self.right - self.left + 12, 34, 10, GOLD_PALE, INK), self.left - 6, y - 17)
            canvas.centre(markers.clover(28) if pick == LUCK else markers.letter_tag(pick), self.left + 15, y)
            gain = (
                _("pay 1")
                if pick == LUCK
                else "+" + _.plural("{count} pt", "{count} pts", after.stake - self.ladder.stake)
            )
            canvas.text(gain, (self.left + 35, y), SMALL, INK, BOLD, room=88)
            colour = odds_colour(after.chance)
            canvas.text(percent(after.chance, _), (self.right - 2, y), 28, colour, BLACK, "right", 80)

    def _held(self) -> None:
        _ = self.scene.words
        canvas, ladder, y = self.canvas, self.ladder, self.bottom - _FOOT + 22
        canvas.text(_("Luck"), (self.left, y), SMALL, _NOTE, BOLD, room=84)
        for index in range(MOST_LUCK):
            canvas.centre(markers.clover(28, index < ladder.luck), self.right - 101 + 29 * index, y)
        canvas.text(_("Markers"), (self.left, y + 32), SMALL, _NOTE, BOLD, room=84)
        for index in range(BLACK_MARKERS):
            held = index < BLACK_MARKERS - len(ladder.marks)
            canvas.centre(markers.black_marker(19, held), self.right - 103 + 23 * index, y + 32)

    def _shop(self) -> None:
        _ = self.scene.words
        canvas, board = self.canvas, self.scene.view
        self._line(_("To spend"))
        canvas.centre(markers.coin(36), self.left + 18, self.y + 23)
        canvas.text(str(self.ladder.purse), (self.left + 44, self.y + 23), 36, INK, BLACK)
        self.y += 45
        self._rule()
        for deck in DECKS:
            y, x = self.y + 44, self.left + 68
            canvas.centre(card_back(deck, 60), self.left + 29, y)
            canvas.centre(markers.coin(24), x + 12, y - 27)
            canvas.text(
                f"{WORTH[deck]} · {_(DECK_KINDS[deck])}",
                (x + 28, y - 27),
                SMALL,
                INK,
                BLACK,
                room=self.right - x - 22,
            )
            canvas.text(points_of(WORTH[deck], _), (x, y), SMALL, _NOTE, BOLD)
            stock = board.stock(deck)
            canvas.text(_("{count} left", count=stock), (x, y + 25), SMALL, _NOTE if stock else RED)
            self.y += 96
        self._held()

    def _placing(self) -> None:
        _ = self.scene.words
        self._line(_("New cards"), 28, INK, BLACK)
        self._rule()
        for y, (letter, card) in zip(
            self._rows(len(self.choices.cards), _FOOT), self.choices.lettered.items(), strict=True
        ):
            level = self.choices.plan[card]
            self.canvas.centre(markers.letter_tag(letter), self.left + 15, y)
            self.canvas.text(_("level {level}", level=level), (self.left + 38, y), 24, INK, BOLD)
            self.canvas.text(f"×{MULTIPLIERS[level]}", (self.right, y), 24, INK, BLACK, "right")
        self._held()

    def _settling(self) -> None:
        _ = self.scene.words
        ladder, plan = self.ladder, self.choices.plan
        after = carried_out(ladder, plan)
        self._line(_("You bank"))
        self._line(points_of(after.score - ladder.score, _), 36, INK, BLACK)
        self._rule()
        for y, (letter, card) in zip(
            self._rows(len(plan), _FOOT), self.choices.lettered.items(), strict=True
        ):
            pushed = plan[card] != BANK
            self.canvas.centre(markers.letter_tag(letter), self.left + 12, y)
            self.canvas.centre(markers.arrow(28, pushed), self.left + 41, y)
            text = (
                _("push to ×{times}", times=MULTIPLIERS[plan[card]])
                if pushed
                else _("bank +{points}", points=ladder.points(card))
            )
            self.canvas.text(text, (self.left + 61, y), SMALL, INK, BOLD, room=self.right - self.left - 56)
        if not self.scene.view.last_round:
            self.y = self.bottom - _FOOT + 4
            self._line(_("Coins each round"))
            self.canvas.centre(markers.coin(28), self.left + 14, self.y + 18)
            self.canvas.text(str(after.income), (self.left + 35, self.y + 18), 28, INK, BLACK)
