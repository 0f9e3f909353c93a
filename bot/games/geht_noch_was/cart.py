"""A bonus and purchases, collected as a draft where the board cannot be redrawn after each."""

from dataclasses import dataclass

from msgspec.structs import replace

from engines.geht_noch_was.board import Board
from engines.geht_noch_was.cards import DECK_CARDS, DECKS, WORTH, Deck
from engines.geht_noch_was.ladder import Ladder, Step
from engines.geht_noch_was.moves import Buy, Call, Move
from render.geht_noch_was.names import DECK_SIGNS
from render.scene import Words

_BONUSES = {"luck": Call.BONUS_LUCK, "card": Call.BONUS_CARD}


@dataclass(frozen=True)
class Cart:
    bonus: str = ""
    decks: tuple[Deck, ...] = ()

    @classmethod
    def read(cls, ladder: Ladder, draft: str) -> "Cart":
        words = draft.split() if ladder.step in (Step.BONUS, Step.BUY) else []
        bonus = next((word for word in words if word in _BONUSES and ladder.step is Step.BONUS), "")
        return cls(bonus, tuple(deck for word in words for deck in DECKS if deck == word))

    def __str__(self) -> str:
        return " ".join(filter(None, (self.bonus, *self.decks)))

    @property
    def moves(self) -> list[Move]:
        return [*([_BONUSES[self.bonus]] if self.bonus else []), *map(Buy, self.decks)]

    def bought(self, board: Board, seat: int) -> Board:
        """The board on which the player would go on buying. Any card of its deck stands for one not yet drawn."""
        ladder = board.ladders[seat]
        free = (board.bonus.deck,) if self.bonus == "card" and board.bonus.deck else ()
        taken = (*free, *self.decks)
        ladder = replace(
            ladder,
            step=Step.BUY,
            hand=(*ladder.hand, *(DECK_CARDS[deck][0] for deck in taken)),
            bought=ladder.bought + len(self.decks),
            spent=ladder.spent + sum(WORTH[deck] for deck in self.decks),
        )
        drawn = tuple(min(board.taken(deck) + taken.count(deck), len(DECK_CARDS[deck])) for deck in DECKS)
        return replace(
            board, ladders=(*board.ladders[:seat], ladder, *board.ladders[seat + 1 :]), drawn=drawn
        )

    def listed(self, _: Words) -> str:
        bonus = {"luck": _("🍀 luck"), "card": _("free card")}.get(self.bonus, "")
        return " + ".join(filter(None, (bonus, "".join(DECK_SIGNS[deck] for deck in self.decks))))
