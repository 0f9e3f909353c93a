"""ICECOOL's physics under random flicks, and the figures that it is tuned to.

python -m benchmarks.icecool [flicks] [doors] [tricks] [rounds] [strong]
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import product
from random import Random
from statistics import mean, median, quantiles

from engines.base import Refusal
from engines.chance import QuickChance
from engines.icecool import Icecool
from engines.icecool.aiming import door_target
from engines.icecool.hand import trembled
from engines.icecool.moves import STRENGTHS, Flick, Technique
from engines.icecool.physics import Ice, Slide
from engines.icecool.school import (
    DOORS,
    DOORS_OF,
    RED_LINES,
    ROOMS,
    Spot,
    ahead,
    room_of,
)
from engines.icecool.simple import strength_for
from engines.simulate import computer_move, play
from tests.support.flicks import faults, random_flicks


def _timed(spots: list[Spot], flick: Flick) -> tuple[Slide, float]:
    started = time.thread_time()
    slide = Ice(spots).flick(spots, 0, flick)
    return slide, (time.thread_time() - started) * 1000


def flicks(count: int = 20_000) -> None:
    found: Counter[str] = Counter()
    millis = []
    Ice([])
    for spots, flick in random_flicks(count):
        slide, taken = _timed(spots, flick)
        millis.append(taken)
        found.update(faults(spots, slide))
    # One timing may include a garbage collection, which is not the flick's doing.
    slow = sorted(millis)[-100]
    again = max(
        median(_timed(*case)[1] for _ in range(3))
        for case, taken in zip(random_flicks(count), millis, strict=True)
        if taken >= slow
    )
    print(f"{count} random flicks, faults: {dict(found) or 'none'}")
    print(
        f"CPU a flick: median {median(millis):.1f} ms, p99 {quantiles(millis, n=100)[-1]:.1f} ms, "
        f"slowest {max(millis):.1f} ms; the slowest 100 timed again: at most {again:.1f} ms"
    )
    if found:
        raise SystemExit(1)


def doors(count: int = 2000) -> None:
    """The door's button and a fitting strength, from up to 45° to either side of the door."""
    rng, ice = Random(1), Ice([(0, 0)])
    for nearest, furthest in ((50, 100), (100, 200), (200, 320)):
        passed = tried = 0
        while tried < count:
            index = rng.randrange(len(DOORS))
            door, side = DOORS[index], rng.randrange(2)
            straight_on = (270 if door.upright else 0) + 180 * side
            x, y = ahead(door.at(0, 0), straight_on + rng.uniform(-45, 45), rng.uniform(nearest, furthest))
            if RED_LINES[door.rooms[side]].holds(spot := (round(x), round(y))):
                target = door_target(spot, index)
                flick = trembled(Flick(target.angle, strength_for(target)), QuickChance(rng).tremor(2))
                passed, tried = passed + (index in ice.flick([spot], 0, flick).doors), tried + 1
        print(f"a door {nearest} to {furthest} mm away is passed in {passed / tried:.0%} of {tried} flicks")


def _reached(ice: Ice, spot: Spot, techniques: tuple[Technique, ...]) -> tuple[set[int], set[int]]:
    """The doors passed without a bounce, and the rooms stopped in, by any steady flick."""
    passed, rooms = set(), set()
    for flick in (Flick(a, p, t) for t in techniques for p in STRENGTHS for a in range(0, 360, 3)):
        slide = ice.flick([spot], 0, flick)
        knock = slide.bumps[0].time if slide.bumps else slide.time
        passed |= {door for door, at in slide.doors.items() if at <= knock}
        rooms.add(room_of(slide.ends[0] or spot))
    return passed, rooms


def tricks(count: int = 40) -> None:
    rng, ice = Random(1), Ice([(0, 0)])
    own = straight = curved = curve_only = jump_only = 0
    for _ in range(count):
        line = RED_LINES[room := rng.randrange(len(ROOMS))]
        spot = rng.randint(line.left, line.right), rng.randint(line.top, line.bottom)
        plain, plain_rooms = _reached(ice, spot, ("",))
        bent = _reached(ice, spot, ("left", "right"))[0]
        own += len(DOORS_OF[room])
        straight += len(plain & set(DOORS_OF[room]))
        curved += len((plain | bent) & set(DOORS_OF[room]))
        curve_only += bool(bent - plain)
        jump_only += bool(_reached(ice, spot, ("jump",))[1] - plain_rooms)
    print(
        f"of a room's doors, {straight / own:.0%} can be passed cleanly straight, {curved / own:.0%} with curves"
    )
    print(f"from {curve_only} of {count} spots a curve cleanly passes a door that no straight flick does")
    print(f"from {jump_only} of {count} spots a jump ends in a room that no straight flick or bank does")


def rounds(level: str = "simple", games: int = 200) -> None:
    engine, rng = Icecool(), Random(1)
    chance = QuickChance(rng)
    for players in engine.seats[1:]:
        endings: Counter[str] = Counter()
        made, thinking = 0, []
        for _ in range(games):
            state = engine.setup(players, engine.defaults(), chance)
            while due := engine.due(state):
                seat, started = state.board.may_go_on, time.thread_time()
                if seat is None or not (move := engine.volunteer(engine.view(state, seat), seat)):
                    seat, move = due[0], computer_move(engine, level, state, due[0], rng)
                    thinking.append((time.thread_time() - started) * 1000)
                after = engine.apply(state, seat, move, chance)
                assert not isinstance(after, Refusal), move
                state = after
                if isinstance(move, Flick) and state.board.last:
                    made += 1
                    endings.update(filter(None, [state.board.last.ending]))
        total = endings.total()
        print(
            f"{players} {level} players, {total} rounds: ended by a runner {endings['fish'] / total:.0%}, "
            f"the catcher {endings['caught'] / total:.0%}, the turn limit {endings['time'] / total:.0%}; "
            f"{made / total / players:.1f} flicks a player; "
            f"thinking {mean(thinking):.1f} ms a move, at most {max(thinking):.0f} ms"
        )


def course(games: int = 50) -> None:
    engine = Icecool()
    for level, start in product(("simple", "strong"), ("dot", "drawn")):
        options, rng = engine.defaults() | {"start": start}, Random(1)
        ends = [play(engine, [level], options, rng)[0] for _ in range(games)]
        scores = [engine.scores(state)[0] for state in ends]
        print(
            f"{level}, start={start}: {mean(scores):.1f} points ({min(scores)} to {max(scores)}) "
            f"in {mean(state.board.turns for state in ends):.1f} flicks, over {games} courses"
        )


PARTS: dict[str, Callable[[], None]] = {
    "flicks": flicks,
    "doors": doors,
    "tricks": tricks,
    "rounds": rounds,
    "strong": lambda: rounds("strong", 12),
    "course": course,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        raise SystemExit(f"there is no part {unknown.pop()!r}; the parts are {', '.join(PARTS)}")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
