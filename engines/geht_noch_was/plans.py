"""A whole phase as one decision: a level for each hand card, or for each marked card whether it goes up."""

from collections.abc import Iterator, Mapping
from itertools import product

from engines.geht_noch_was.ladder import CARDS_A_LEVEL, INSTALL_LEVELS, TOP, Cards, Ladder
from engines.geht_noch_was.moves import Bank, Place, Push

# Where each card goes: to the left of that level, or to the bank.
Plan = Mapping[str, int]
BANK = 0


def to_move(ladder: Ladder) -> Cards:
    """The hand, or else the marked cards from the top down, so that each makes room for the next."""
    return ladder.hand or ladder.marks[::-1]


def targets(ladder: Ladder, card: str) -> tuple[int, ...]:
    """Where the card could go if no other card needed the room."""
    if ladder.hand:
        return tuple(level for level in INSTALL_LEVELS if ladder.room(level))
    level = ladder.level_of(card)
    return (BANK, level + 1) if level < TOP and _room_left(ladder, level + 1) else (BANK,)


def _room_left(ladder: Ladder, level: int) -> int:
    return CARDS_A_LEVEL - sum(card not in ladder.marks for card in ladder.open[level - 1])


def fits(ladder: Ladder, plan: Plan) -> bool:
    levels = [level for level in plan.values() if level != BANK]
    return all(level in targets(ladder, card) for card, level in plan.items()) and all(
        levels.count(level) <= _room_left(ladder, level) for level in levels
    )


def bank_all(ladder: Ladder) -> dict[str, int]:
    return dict.fromkeys(to_move(ladder), BANK)


def neighbours(ladder: Ladder, plan: Plan) -> Iterator[Plan]:
    """The plans that send one card elsewhere, or let two hand cards change places."""
    for card, level in plan.items():
        for other in targets(ladder, card):
            if other != level and fits(ladder, changed := {**plan, card: other}):
                yield changed
    for first, second in product(ladder.hand, repeat=2):
        if plan[first] < plan[second]:
            yield {**plan, first: plan[second], second: plan[first]}


def moves_of(ladder: Ladder, plan: Plan) -> list[Place | Bank | Push]:
    if ladder.hand:
        return [Place(card, plan[card]) for card in ladder.hand]
    return [Bank(card) if plan[card] == BANK else Push(card) for card in to_move(ladder)]


def carried_out(ladder: Ladder, plan: Plan) -> Ladder:
    for move in moves_of(ladder, plan):
        if isinstance(move, Place):
            ladder = ladder.place(move.card, move.level)
        else:
            ladder = ladder.bank(move.card) if isinstance(move, Bank) else ladder.push(move.card)
    return ladder
