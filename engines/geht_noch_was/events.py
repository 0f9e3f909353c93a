"""What everyone sees happen."""

from typing import Literal

from msgspec import Struct

from engines.geht_noch_was.board import Board
from engines.geht_noch_was.cards import Dice
from engines.geht_noch_was.moves import Bank, Buy, Call, Mark, Move, Place, Push, Redraw

Kind = Literal[
    "bonus-luck",
    "bonus-card",
    "buy",
    "redraw",
    "place",
    "roll",
    "mark",
    "luck",
    "bust",
    "stop",
    "bank",
    "push",
]


class Event(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    card: str = ""
    # Points, luck markers, a level or the throw's number, as the kind suggests.
    number: int = 0
    dice: Dice = ()
    # The empty level that blocks the ladder, once the player's last card has been moved.
    gap: int = 0


def event(before: Board, seat: int, move: Move, after: Board) -> Event | None:
    old, new = before.ladders[seat], after.ladders[seat]
    gap = 0 if new.marks or new.hand else new.gap
    match move:
        case Call.BONUS_LUCK if before.round > 1:
            return Event("bonus-luck", number=new.luck)
        case Call.BONUS_CARD:
            return Event("bonus-card", new.hand[-1])
        case Buy():
            return Event("buy", new.hand[-1])
        case Redraw():
            return Event("redraw", new.hand[-1])
        case Place(card, level):
            return Event("place", card, level, gap=gap)
        case Call.ROLL:
            return Event("roll", number=after.throws, dice=after.dice)
        case Mark(card):
            return Event("mark", card, old.level_of(card))
        case Call.LUCK:
            return Event("luck", number=new.luck)
        case Call.BUST:
            return Event("bust", number=old.stake, dice=before.dice)
        case Call.STOP:
            return Event("stop", number=old.stake)
        case Bank(card):
            return Event("bank", card, old.points(card), gap=0 if before.last_round else gap)
        case Push(card):
            return Event("push", card, new.level_of(card), gap=0 if before.last_round else gap)
    return None
