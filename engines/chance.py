"""Where an engine's luck comes from: a secret seed, a record, or a quick generator."""

import hmac
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

import msgspec

Card = TypeVar("Card", str, int)
Outcome = TypeVar("Outcome")

# Where in the game a draw is, such as turn and throw. No two draws of a game may share one.
Place = tuple[int, ...]

# The methods of `SeededChance`, one of which is stored with every table and record. The usual one counts
# through the game. The other keys each draw by its place, so that no choice changes a later draw.
METHOD, KEYED = METHODS = (1, 2)
TREMOR = 1000


class Chance(ABC):
    @abstractmethod
    def dice(self, count: int, place: Place = ()) -> tuple[int, ...]:
        """Throws six-sided dice."""

    @abstractmethod
    def shuffle(self, deck: str, cards: Sequence[Card]) -> tuple[Card | None, ...]:
        """The deck, top first. A card is None where a record of a running game hides it."""

    @abstractmethod
    def tremor(self, count: int, place: Place = ()) -> tuple[int, ...]:
        """Whole numbers, evenly spread from -TREMOR to TREMOR."""

    def settle(self, kind: type[Outcome], compute: Callable[[], Outcome]) -> Outcome:
        """An outcome that another machine might compute differently: kept in the log, read in a replay."""
        return compute()


class QuickChance(Chance):
    """For simulations and look-ahead."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def dice(self, count: int, place: Place = ()) -> tuple[int, ...]:
        random = self._rng.random
        return tuple([int(random() * 6) + 1 for _ in range(count)])

    def shuffle(self, deck: str, cards: Sequence[Card]) -> tuple[Card | None, ...]:
        return tuple(self._rng.sample(cards, len(cards)))

    def tremor(self, count: int, place: Place = ()) -> tuple[int, ...]:
        return tuple(self._rng.randint(-TREMOR, TREMOR) for _ in range(count))


class SeededChance(Chance):
    """A table's chance, which anyone can check once the seed is out. It notes what it hands over."""

    def __init__(
        self, seed: str, salt: str, counters: Mapping[str, int] | None = None, method: int = METHOD
    ) -> None:
        if method not in METHODS:
            raise ValueError(f"chance method {method} is newer than this release")
        self._seed, self._salt, self._method = seed, salt, method
        self.counters = dict(counters or {})
        self.thrown: list[int] = []
        self.tremors: list[int] = []
        self.decks: dict[str, list[str | int]] = {}
        self.outcome: Any = None

    def _below(self, stream: str, bound: int) -> int:
        while True:
            counter = self.counters.get(stream, 0)
            self.counters[stream] = counter + 1
            digest = hmac.digest(self._seed.encode(), f"{self._salt}:{stream}:{counter}".encode(), "sha256")
            number = int.from_bytes(digest[:4], "big")
            # The top, incomplete run of remainders would favour small results.
            if number < 2**32 - 2**32 % bound:
                return number % bound

    def _draw(self, stream: str, place: Place, count: int, bound: int) -> list[int]:
        if self._method != KEYED or not place:
            return [self._below(stream, bound) for _ in range(count)]
        # No draw depends on this counter, but a table tells by it that a move drew something.
        self.counters[stream] = self.counters.get(stream, 0) + count
        # A place's stream is used once, so its counter starts at 0 and need not be stored.
        fresh, keyed = SeededChance(self._seed, self._salt), "-".join(map(str, (stream, *place)))
        return [fresh._below(keyed, bound) for _ in range(count)]

    def dice(self, count: int, place: Place = ()) -> tuple[int, ...]:
        dice = tuple(number + 1 for number in self._draw("dice", place, count, 6))
        self.thrown += dice
        return dice

    def shuffle(self, deck: str, cards: Sequence[Card]) -> tuple[Card | None, ...]:
        # Sorted first, so that a checker needs the cards but not our order of them.
        rest = sorted(cards, key=str)
        drawn = [rest.pop(self._below(f"deck-{deck}", len(rest))) for _ in cards]
        self.decks[deck] = list(drawn)
        return tuple(drawn)

    def tremor(self, count: int, place: Place = ()) -> tuple[int, ...]:
        tremors = tuple(number - TREMOR for number in self._draw("tremor", place, count, 2 * TREMOR + 1))
        self.tremors += tremors
        return tremors

    def settle(self, kind: type[Outcome], compute: Callable[[], Outcome]) -> Outcome:
        outcome = compute()
        self.outcome = msgspec.to_builtins(outcome)
        return outcome


class ScriptError(Exception):
    """The script lacks, or gets wrong, something that the game draws."""


class ScriptedChance(Chance):
    """Chance as a record or a test lists it. Set `outcome` before a move that has one."""

    def __init__(
        self,
        dice: Sequence[int] = (),
        decks: Mapping[str, Sequence[str | int | None]] | None = None,
        tremors: Sequence[int] = (),
    ) -> None:
        self._dice = dice
        self._decks = decks or {}
        self._tremors = tremors
        self.dice_used = self.tremors_used = 0
        # The count and the place of each draw so far, from which a seed can give them again.
        self.dice_asked: list[tuple[int, Place]] = []
        self.tremors_asked: list[tuple[int, Place]] = []
        self.outcome: Any = None

    def dice(self, count: int, place: Place = ()) -> tuple[int, ...]:
        dice = tuple(self._dice[self.dice_used : self.dice_used + count])
        if len(dice) < count:
            raise ScriptError(f"the move throws {count} dice, but `dice` has only {len(dice)} left")
        self.dice_used += count
        self.dice_asked.append((count, place))
        return dice

    def shuffle(self, deck: str, cards: Sequence[Card]) -> tuple[Card | None, ...]:
        listed = self._decks.get(deck, ())
        if len(listed) > len(cards):
            raise ScriptError(f"deck `{deck}` lists {len(listed)} cards, but has {len(cards)}")
        rest = list(cards)
        top: list[Card | None] = []
        for name in listed:
            card = next((card for card in rest if str(card).lower() == str(name).strip().lower()), None)
            if card is not None:
                rest.remove(card)
            elif name is not None:
                raise ScriptError(f"deck `{deck}` lists {name!r} more often than it holds that card")
            top.append(card)
        top += [None] * (len(cards) - len(top))
        return tuple(top)

    def tremor(self, count: int, place: Place = ()) -> tuple[int, ...]:
        # A record without tremors is played with a steady hand.
        listed = self._tremors[self.tremors_used : self.tremors_used + count]
        self.tremors_used += count
        self.tremors_asked.append((count, place))
        return (*listed, *[0] * (count - len(listed)))

    def settle(self, kind: type[Outcome], compute: Callable[[], Outcome]) -> Outcome:
        if self.outcome is None:
            return compute()
        try:
            return msgspec.convert(self.outcome, kind)
        except msgspec.ValidationError as error:
            raise ScriptError(f"the move's outcome is malformed: {error}") from None
