"""The 96 cards, and when a throw meets a card's task."""

import csv
from collections import Counter
from importlib.resources import files
from typing import Literal, get_args

import msgspec
from msgspec import Struct

# Four blue dice, then three red ones.
Dice = tuple[int, ...]
BLUE_DICE, DICE = 4, 7

Deck = Literal["green", "yellow", "red"]
DECKS: tuple[Deck, ...] = get_args(Deck)
# What a card is worth is also what it costs.
WORTH: dict[Deck, int] = {"green": 1, "yellow": 2, "red": 4}
ODD, EVEN = (1, 3, 5), (2, 4, 6)

Kind = Literal["show", "count", "none", "run", "alike", "pairs", "different", "twins", "atleast", "atmost"]
DiceColour = Literal["blue", "red", "any"]


class Task(Struct, frozen=True, cache_hash=True):
    kind: Kind
    colour: DiceColour
    number: int = 0
    faces: Dice = ()

    def met_by(self, throw: Dice) -> bool:
        dice = of_colour(throw, self.colour)
        match self.kind:
            case "show":
                return all(dice.count(face) >= self.faces.count(face) for face in self.faces)
            case "count":
                return sum(face in self.faces for face in dice) >= self.number
            case "none":
                return not set(self.faces) & set(dice)
            case "run":
                return any(set(range(low, low + self.number)) <= set(dice) for low in set(dice))
            case "alike":
                return max(Counter(dice).values()) >= self.number
            case "pairs":
                return sum(dice.count(face) >= 2 for face in set(dice)) >= self.number
            case "different":
                return len(set(dice)) >= self.number
            case "twins":
                return len(set(throw[:BLUE_DICE]) & set(throw[BLUE_DICE:])) >= self.number
            case "atleast":
                return sum(dice) >= self.number
            case "atmost":
                return sum(dice) <= self.number


class Card(Struct, frozen=True):
    colour: Deck
    task: Task
    # 0 for a card of a deck.
    start_level: int

    @property
    def worth(self) -> int:
        return WORTH[self.colour]


def of_colour(throw: Dice, colour: DiceColour) -> Dice:
    return throw if colour == "any" else throw[:BLUE_DICE] if colour == "blue" else throw[BLUE_DICE:]


def _faces(text: str) -> Dice:
    if text in ("odd", "even"):
        return ODD if text == "odd" else EVEN
    return tuple(range(int(text[0]), int(text[-1]) + 1))


def read_task(text: str) -> Task:
    kind, colour, *rest = text.split()
    number = 0 if kind in ("show", "none") else int(rest.pop(0))
    faces = [face for word in rest for face in _faces(word)]
    return msgspec.convert({"kind": kind, "colour": colour, "number": number, "faces": faces}, Task)


CARDS = {
    row["id"]: Card(
        msgspec.convert(row["colour"], Deck), read_task(row["task"]), int(row["start_level"] or 0)
    )
    for row in csv.DictReader((files(__package__) / "cards.csv").read_text("utf-8").splitlines())
}
DECK_CARDS = {
    deck: tuple(id for id, card in CARDS.items() if card.colour == deck and not card.start_level)
    for deck in DECKS
}
