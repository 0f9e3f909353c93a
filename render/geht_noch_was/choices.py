"""The letters that tie a player's cards in the picture to the buttons below it, and what is picked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase

from engines.geht_noch_was import simple
from engines.geht_noch_was.board import Board
from engines.geht_noch_was.ladder import Cards, Ladder, Step
from engines.geht_noch_was.plans import Plan, fits, neighbours, targets, to_move

LETTERS = ascii_uppercase
LUCK = "luck"


@dataclass(frozen=True)
class Choices:
    """The cards that a player has to decide about, in the order of their letters."""

    cards: Cards = ()
    # Where new or marked cards would go.
    plan: Plan = field(default_factory=dict)
    # The answer to a throw: a letter, or LUCK.
    pick: str = ""
    # On the touch table, the letter of the card that a tap on a level would move.
    held: str = ""

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip(LETTERS, self.cards, strict=False))

    def letter(self, card: str) -> str:
        return LETTERS[self.cards.index(card)] if card in self.cards else ""

    def movable(self, ladder: Ladder) -> list[str]:
        """The letters of the cards that could go elsewhere."""
        return [self.letter(card) for card in self.cards if self.plan and len(targets(ladder, card)) > 1]

    def draft(self, plan: Plan) -> str:
        """A digit for each card, and then the held letter."""
        return "".join(str(plan[card]) for card in self.cards) + self.held

    def sent(self, ladder: Ladder, card: str, place: int) -> Plan | None:
        """The plan with the card in that place, if need be in exchange for another."""
        return next(
            (plan for plan in (self.plan, *neighbours(ladder, self.plan)) if plan[card] == place), None
        )

    def answers(self, ladder: Ladder) -> dict[str, Ladder]:
        """Each possible pick, with the ladder that it would leave."""
        if ladder.step is not Step.ANSWER:
            return {}
        marks = {letter: ladder.mark(card) for letter, card in self.lettered.items()}
        return marks | ({LUCK: ladder.gain_luck(-1)} if ladder.luck else {})

    def after(self, ladder: Ladder) -> Ladder:
        """The ladder with which the player would stay or stop."""
        return self.answers(ladder).get(self.pick, ladder)


Seats = Mapping[int, Choices]


def choices_of(board: Board, seat: int, draft: str = "") -> Choices:
    ladder = board.ladders[seat]
    if ladder.step is Step.ANSWER:
        cards = simple.ranked_marks(ladder, board.dice)
        picks = Choices(cards).answers(ladder)
        return Choices(cards, pick=draft if draft in picks else next(iter(picks), ""))
    if not ladder.hand and ladder.step is not Step.SETTLE:
        return Choices()
    cards = to_move(ladder)
    plan = {card: int(digit) for card, digit in zip(cards, draft, strict=False) if digit in "012345"}
    usable = len(plan) == len(cards) and fits(ladder, plan)
    held = draft[len(cards) :] if draft[len(cards) :] in Choices(cards).lettered else ""
    return Choices(cards, plan if usable else simple.plan_for(board, ladder), held=held)


def all_choices(board: Board, drafts: Mapping[int, str]) -> dict[int, Choices]:
    return {seat: choices_of(board, seat, drafts.get(seat, "")) for seat in range(len(board.ladders))}
