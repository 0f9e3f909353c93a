"""One player's unfolded cube: six cards of nine fields, and how a stone is placed on it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

COLOURS = ("green", "white", "blue", "yellow", "red", "orange")
OPPOSITE = (2, 3, 0, 1, 5, 4)
NUMBERS = range(1, 10)
FULL_CARD = 0b111_111_111

# A colour is an index into COLOURS. The 54 fields are counted card by card, from 0.
Colour = int
Field = int
Pool = tuple[int, ...]
# Where a placed stone ends up: on a free field, in place of a wrong stone, on the opposite card, or nowhere.
Landing = Literal["free", "replaces", "opposite", "pool"]

_CARD_POINTS = tuple(sum(n for n in NUMBERS if card >> n - 1 & 1) for card in range(FULL_CARD + 1))


def field_at(card: Colour, number: int) -> Field:
    return card * 9 + number - 1


def card_of(field: Field) -> Colour:
    return field // 9


def number_of(field: Field) -> int:
    return field % 9 + 1


def notation(field: Field) -> str:
    return f"{COLOURS[card_of(field)]}{number_of(field)}"


def pair_of(field: Field) -> tuple[Field, ...]:
    """The 18 fields on which this field's stone may lie."""
    return _PAIRS[card_of(field)]


_PAIRS = tuple(
    tuple(field_at(card, number) for card in sorted((colour, opposite)) for number in NUMBERS)
    for colour, opposite in enumerate(OPPOSITE)
)


def worth(stone: Colour, field: Field) -> int:
    return number_of(field) if stone == card_of(field) else 0


class Net(Struct, frozen=True, gc=False):
    """A bit for each field. A wrong stone always has the colour opposite to its card's."""

    matching: int = 0
    wrong: int = 0

    def stone(self, field: Field) -> Colour | None:
        if self.matching >> field & 1:
            return card_of(field)
        return OPPOSITE[card_of(field)] if self.wrong >> field & 1 else None

    def holds(self, field: Field) -> bool:
        return bool((self.matching | self.wrong) >> field & 1)

    def occupied(self) -> Iterator[Field]:
        taken = self.matching | self.wrong
        return (field for field in range(taken.bit_length()) if taken >> field & 1)

    def points_on(self, field: Field) -> int:
        return number_of(field) if self.matching >> field & 1 else 0

    def with_stone(self, stone: Colour, field: Field) -> "Net":
        bit = 1 << field
        if stone == card_of(field):
            return Net(self.matching | bit, self.wrong & ~bit)
        return Net(self.matching & ~bit, self.wrong | bit)

    def without(self, field: Field) -> "Net":
        return Net(self.matching & ~(1 << field), self.wrong & ~(1 << field))

    @property
    def cards(self) -> list[int]:
        """The nine `matching` bits of each card."""
        return [self.matching >> shift & FULL_CARD for shift in range(0, 54, 9)]

    @property
    def points(self) -> int:
        return sum([_CARD_POINTS[card] for card in self.cards])


def full_pool(players: int) -> Pool:
    return (7 + players,) * len(COLOURS)


def restock(pool: Pool, colour: Colour, stones: int = 1) -> Pool:
    return (*pool[:colour], pool[colour] + stones, *pool[colour + 1 :])


def place(net: Net, pool: Pool, colour: Colour, number: int) -> tuple[Net, Pool, Landing]:
    field, opposite = field_at(colour, number), OPPOSITE[colour]
    there, taken = net.stone(field), restock(pool, colour, -1)
    if there is None:
        return net.with_stone(colour, field), taken, "free"
    if there == opposite:
        return net.with_stone(colour, field), restock(taken, opposite), "replaces"
    if net.holds(field := field_at(opposite, number)):
        return net, pool, "pool"
    return net.with_stone(colour, field), taken, "opposite"


def place_double(net: Net, pool: Pool, colour: Colour, number: int) -> tuple[Net, Pool, tuple[Landing, ...]]:
    net, pool, first = place(net, pool, colour, number)
    if not pool[OPPOSITE[colour]]:
        return net, pool, (first,)
    net, pool, second = place(net, pool, OPPOSITE[colour], number)
    return net, pool, (first, second)
