"""Random ICECOOL flicks, and what must never come of one."""

from itertools import combinations, pairwise
from math import dist, hypot
from random import Random

from engines.chance import QuickChance
from engines.icecool.hand import trembled
from engines.icecool.moves import TECHNIQUES, Flick
from engines.icecool.school import CLEAR, RADIUS, SCHOOL, SIZE, WALLS, in_sight, is_free


def random_flicks(count, seed=1):
    """Seat 0 is flicked. Every other position is a huddle, where pushes and squeezes are common."""
    rng = Random(seed)
    for number in range(count):
        spots = []
        players = rng.randint(2, 4)
        while len(spots) < players:
            (x, y), span = (spots[0], 60) if spots and number % 2 else ((SIZE // 2, SIZE // 2), SIZE // 2)
            if is_free(spot := (x + rng.randint(-span, span), y + rng.randint(-span, span)), spots):
                spots.append(spot)
        flick = Flick(rng.randrange(360), rng.randint(1, 100), rng.choice(TECHNIQUES))
        yield spots, trembled(flick, QuickChance(rng).tremor(2))


def wall_distance(spot):
    x, y = spot
    return min(hypot(max(x1 - x, 0, x - x2), max(y1 - y, 0, y - y2)) for (x1, y1), (x2, y2) in WALLS)


def faults(spots, slide):
    ends = [end for end in slide.ends if end]
    if not all(SCHOOL.holds(end) for end in ends):
        yield "outside the school"
    if any(wall_distance(end) < CLEAR for end in ends):
        yield "inside a wall"
    if any(dist(*pair) < 2 * RADIUS for pair in combinations(ends, 2)):
        yield "on another penguin"
    for seat, start in enumerate(spots):
        path = [(0.0, start), *slide.paths.get(seat, ()), (slide.time + 1, ends[seat])]
        for (_, before), (at, after) in pairwise(path):
            jumping = seat == 0 and slide.flight and (slide.out or at == slide.flight[1])
            if not jumping and not in_sight(before, after, margin=0):
                yield "through a wall"
