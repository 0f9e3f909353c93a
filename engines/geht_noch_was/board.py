"""The position: what lies open on the table, and the decks."""

from msgspec import Struct

from engines.geht_noch_was.cards import DECK_CARDS, DECKS, WORTH, Deck, Dice
from engines.geht_noch_was.ladder import WAITING, Ladder, Step

ROUNDS, MOST_BUYS = 5, 4


class Bonus(Struct, frozen=True):
    luck: int
    deck: Deck | None


BONUSES = {
    1: Bonus(1, None),
    2: Bonus(1, "green"),
    3: Bonus(2, "yellow"),
    4: Bonus(2, "yellow"),
    5: Bonus(3, "red"),
}


class Board(Struct, frozen=True, omit_defaults=True):
    """All that anyone may know. Hands are open."""

    ladders: tuple[Ladder, ...]
    round: int = 1
    throws: int = 0
    # The latest throw. It stays in sight after its round.
    dice: Dice = ()
    # The number of cards taken from each deck.
    drawn: tuple[int, ...] = (0,) * len(DECKS)

    @property
    def start_player(self) -> int:
        return (self.round - 1) % len(self.ladders)

    @property
    def last_round(self) -> bool:
        return self.round == ROUNDS

    @property
    def bonus(self) -> Bonus:
        return BONUSES[self.round]

    @property
    def deciding(self) -> tuple[int, ...]:
        return tuple(seat for seat, ladder in enumerate(self.ladders) if ladder.step not in WAITING)

    @property
    def to_roll(self) -> bool:
        return not self.deciding and any(ladder.step is Step.READY for ladder in self.ladders)

    @property
    def due(self) -> tuple[int, ...]:
        return self.deciding or ((self.start_player,) if self.to_roll else ())

    def taken(self, deck: Deck) -> int:
        return self.drawn[DECKS.index(deck)]

    def stock(self, deck: Deck) -> int:
        return len(DECK_CARDS[deck]) - self.taken(deck)

    def offers_card(self, ladder: Ladder) -> bool:
        """Whether the player can take this round's bonus as a card."""
        deck = self.bonus.deck
        return deck is not None and self.stock(deck) > 0 and ladder.can_take_card

    def on_sale(self, ladder: Ladder) -> tuple[Deck, ...]:
        if ladder.bought == MOST_BUYS or not ladder.can_take_card:
            return ()
        purse = ladder.purse
        return tuple(deck for deck in DECKS if WORTH[deck] <= purse and self.stock(deck))


class State(Struct, frozen=True):
    board: Board
    # Whole and top first. A card is None where a record hides it.
    decks: dict[Deck, tuple[str | None, ...]]
