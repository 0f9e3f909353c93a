"""One player's ladder, hand and markers. Levels count from 1."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from engines.geht_noch_was.cards import CARDS, Dice
from engines.geht_noch_was.odds import chance_of_any

MULTIPLIERS = {1: 1, 2: 1, 3: 2, 4: 4, 5: 8}
LEVELS, TOP = tuple(MULTIPLIERS), 5
INSTALL_LEVELS = (1, 2, 3)
CARDS_A_LEVEL, BLACK_MARKERS, MOST_LUCK = 4, 5, 4

Cards = tuple[str, ...]
# One side of a ladder, lowest level first.
Side = tuple[Cards, ...]
_BARE: Side = ((),) * TOP


class Step(StrEnum):
    """Where a player stands in the round."""

    BONUS = "bonus"
    BUY = "buy"
    INSTALL = "install"
    READY = "ready"
    ANSWER = "answer"
    DECIDE = "decide"
    STOPPED = "stopped"
    BUST = "bust"
    SETTLE = "settle"


PREPARING = frozenset({Step.BONUS, Step.BUY, Step.INSTALL})
STILL_IN = frozenset({Step.READY, Step.ANSWER, Step.DECIDE})
WAITING = frozenset({Step.READY, Step.STOPPED, Step.BUST})


def _with(side: Side, level: int, card: str) -> Side:
    return (*side[: level - 1], (*side[level - 1], card), *side[level:])


def without(cards: Cards, card: str) -> Cards:
    return tuple(other for other in cards if other != card)


class Ladder(Struct, frozen=True, omit_defaults=True):
    open: Side
    banked: Side = _BARE
    step: Step = Step.BONUS
    luck: int = 0
    # In the order in which they were made, so the last is on the highest level.
    marks: Cards = ()
    hand: Cards = ()
    bought: int = 0
    spent: int = 0
    # The points that a bust cost. It is kept until the next round's first throw, so that nobody misses it.
    lost: int | None = None

    def level_of(self, card: str) -> int:
        """0 for a card that is not open here."""
        for level, cards in enumerate(self.open, 1):
            if card in cards:
                return level
        return 0

    def points(self, card: str) -> int:
        """What an open card would score if it were banked."""
        return CARDS[card].worth * MULTIPLIERS[self.level_of(card)]

    def banked_points(self, level: int) -> int:
        return MULTIPLIERS[level] * sum(CARDS[card].worth for card in self.banked[level - 1])

    @property
    def score(self) -> int:
        return sum(map(self.banked_points, LEVELS)) + self.luck

    @property
    def stake(self) -> int:
        return sum(map(self.points, self.marks))

    @property
    def income(self) -> int:
        return sum(
            MULTIPLIERS[level]
            for level, cards in enumerate(self.banked, 1)
            for card in cards
            if CARDS[card].colour == "green"
        )

    @property
    def purse(self) -> int:
        return self.income - self.spent

    def room(self, level: int) -> int:
        return CARDS_A_LEVEL - len(self.open[level - 1])

    @property
    def can_take_card(self) -> bool:
        return sum(map(self.room, INSTALL_LEVELS)) > len(self.hand)

    @property
    def doubles(self) -> Cards:
        """The hand cards whose task the player has on another card too."""
        tasks = [CARDS[card].task for cards in (*self.open, *self.banked, self.hand) for card in cards]
        return tuple(card for card in self.hand if tasks.count(CARDS[card].task) > 1)

    @property
    def gap(self) -> int:
        """The empty level that blocks the ladder, or 0. Above the highest card, empty levels block nothing."""
        empty = next((level for level in LEVELS if not self.open[level - 1]), 0)
        return empty if empty == 1 or any(self.open[empty:]) else 0

    @property
    def height(self) -> int:
        """The level of the last mark, or 0."""
        return self.level_of(self.marks[-1]) if self.marks else 0

    @property
    def mark_costs_luck(self) -> bool:
        return len(self.marks) >= BLACK_MARKERS

    @property
    def in_reach(self) -> Cards:
        """The cards that the next mark could go on."""
        if self.mark_costs_luck and not self.luck:
            return ()
        height = self.height
        levels = self.open[max(height - 1, 0) : height + 1]
        return tuple(card for cards in levels for card in cards if card not in self.marks)

    @property
    def chance(self) -> float:
        """That the next throw gives a mark."""
        return chance_of_any(self.in_reach)

    def markable(self, dice: Dice) -> Cards:
        return tuple(card for card in self.in_reach if CARDS[card].task.met_by(dice))

    def must_mark(self, dice: Dice) -> bool:
        """Whether a black marker could be placed, which rules out going bust."""
        return not self.mark_costs_luck and bool(self.markable(dice))

    def can_push(self, card: str) -> bool:
        level = self.level_of(card)
        return level < TOP and self.room(level + 1) > 0

    def gain_luck(self, markers: int) -> "Ladder":
        return replace(self, luck=min(self.luck + markers, MOST_LUCK))

    def mark(self, card: str) -> "Ladder":
        return replace(self, marks=(*self.marks, card), luck=self.luck - self.mark_costs_luck)

    def place(self, card: str, level: int) -> "Ladder":
        return replace(self, open=_with(self.open, level, card), hand=without(self.hand, card))

    def _lift(self, card: str) -> "Ladder":
        side = tuple(without(cards, card) if card in cards else cards for cards in self.open)
        return replace(self, open=side, marks=without(self.marks, card))

    def bank(self, card: str) -> "Ladder":
        return replace(self._lift(card), banked=_with(self.banked, self.level_of(card), card))

    def push(self, card: str) -> "Ladder":
        return self._lift(card).place(card, self.level_of(card) + 1)


def start_ladder(seat: int) -> Ladder:
    own = [id for id, card in CARDS.items() if card.start_level and id[0] == "ABCD"[seat]]
    return Ladder(tuple(tuple(id for id in own if CARDS[id].start_level == level) for level in LEVELS))
