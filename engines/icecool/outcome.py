"""What the rules need to know of a flick. It goes into the log, so a replay needs no physics."""

from msgspec import Struct

from engines.chance import ScriptError
from engines.icecool.physics import Slide, Spots
from engines.icecool.school import FISH_DOORS, Spot, is_free

# The bits of a packed outcome's marks: the fish doors, then the seats touched, then a jump out of the school.
_TOUCHED, _OUT = 3, 7


class Outcome(Struct, frozen=True, array_like=True):
    # Where the flicked penguin stops.
    x: int
    y: int
    # How often it bounced off a wall or a door frame.
    banks: int = 0
    # The fish doors that it slid wholly through.
    doors: tuple[int, ...] = ()
    # Seat, x and y of every other penguin that moved.
    pushed: tuple[tuple[int, int, int], ...] = ()
    # The runners who were in touch with the catcher.
    touched: tuple[int, ...] = ()
    # It jumped out of the school.
    out: bool = False

    def ends(self, spots: Spots, seat: int) -> tuple[Spot | None, ...]:
        moved = {other: (x, y) for other, x, y in self.pushed} | {seat: (self.x, self.y)}
        return tuple(moved.get(index, spot) for index, spot in enumerate(spots))

    def packed(self) -> tuple[int, ...]:
        """`x, y, banks, marks`, then `seat, x, y` for each penguin pushed."""
        bits = (*self.doors, *(_TOUCHED + seat for seat in self.touched), *[_OUT] * self.out)
        pushed = (number for push in self.pushed for number in push)
        return self.x, self.y, self.banks, sum(1 << bit for bit in bits), *pushed


def outcome_of(slide: Slide, spots: Spots, seat: int, catcher: int | None) -> Outcome:
    ends = {index: end for index, end in enumerate(slide.ends) if end}
    pairs = [(bump.seat, bump.other) for bump in slide.bumps if bump.other is not None]
    return Outcome(
        *ends[seat],
        banks=sum(bump.seat == seat and bump.other is None for bump in slide.bumps),
        doors=tuple(door for door in FISH_DOORS if door in slide.doors),
        pushed=tuple((other, *end) for other, end in ends.items() if other != seat and end != spots[other]),
        touched=tuple(sorted({runner for pair in pairs if catcher in pair for runner in pair} - {catcher})),
        out=slide.out,
    )


def _some_of(chosen: list[int] | tuple[int, ...], allowed: set[int]) -> bool:
    return len(set(chosen) & allowed) == len(chosen)


def _fault_in(outcome: Outcome, spots: Spots, seat: int, catcher: int | None) -> str:
    present = {index for index, spot in enumerate(spots) if spot}
    if not _some_of([other for other, _x, _y in outcome.pushed], present - {seat}):
        return "only other penguins in the school can be pushed, each once"
    if not _some_of(outcome.touched, set() if catcher is None else present - {catcher}):
        return "only runners in the school can be touched, each once"
    if outcome.out and (
        (outcome.x, outcome.y) != spots[seat] or outcome.doors or outcome.pushed or outcome.touched
    ):
        return "a jump out of the school changes nothing"
    ends = [end for end in outcome.ends(spots, seat) if end]
    if not all(is_free(end, ends[:index]) for index, end in enumerate(ends)):
        return "a penguin ends in a wall, on another penguin or outside the school"
    return ""


def unpacked(numbers: tuple[int, ...], spots: Spots, seat: int, catcher: int | None) -> Outcome:
    """The numbers may come from a record, and then be anything."""
    if (
        len(numbers) < 4
        or len(numbers) % 3 != 1
        or not all(0 <= number < 1000 for number in numbers)
        or numbers[3] >> _OUT > 1
    ):
        raise ScriptError("a flick's outcome is [x, y, banks, marks], then seat, x, y of each penguin pushed")
    x, y, banks, marks, *rest = numbers
    outcome = Outcome(
        x,
        y,
        banks,
        doors=tuple(door for door in FISH_DOORS if marks >> door & 1),
        pushed=tuple(zip(rest[::3], rest[1::3], rest[2::3], strict=True)),
        touched=tuple(bit - _TOUCHED for bit in range(_TOUCHED, _OUT) if marks >> bit & 1),
        out=bool(marks >> _OUT),
    )
    if fault := _fault_in(outcome, spots, seat, catcher):
        raise ScriptError(f"the flick's outcome is impossible: {fault}")
    return outcome
