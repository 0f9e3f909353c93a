"""The strong player and the hint: flicks tried through the physics, the best again and again with tremor.

It looks at the board alone, so that no hint can depend on anyone's cards.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from engines.base import Advice
from engines.chance import TREMOR
from engines.icecool.aiming import door_target, flicks_for_fish, flicks_to_touch, hit_chance, targets
from engines.icecool.hand import trembled
from engines.icecool.moves import LINE, STRENGTHS, Flick, Move, Place
from engines.icecool.outcome import Outcome, outcome_of
from engines.icecool.physics import Ice
from engines.icecool.rules import can_line, gains
from engines.icecool.school import RED_DOT, Spot, nearest_on_line
from engines.icecool.simple import jump_strengths, strength_for
from engines.icecool.state import Board

# Worth is counted in fish cards. A flick less to go is worth this much of one.
_FLICK = 0.4
_CANDIDATES = 66
# How many flicks stay in the running after the steady trial, and how many trembling trials each then gets.
_HEATS = ((12, 3), (5, 5), (2, 12))
# A curve has to start this far to the other side of where it is to arrive.
_LEADS = (25, 45)
# At the door to the gym, where most runners' first fish leads them.
AMBUSH = Place(490, 430)
_MIDDLE_OF_GYM = (490, 190)


@dataclass
class _Plan:
    start: Spot
    flick: Flick
    steady: float = 0
    trials: int = 0
    worth: float = 0
    hits: int = 0
    risk: float = 0

    @property
    def mean(self) -> float:
        return (self.steady + self.worth) / (1 + self.trials)


def _prospect(board: Board, seat: int, outcome: Outcome) -> tuple[float, bool, float]:
    """What the flick gains and leaves, whether it wins a fish or an ID, and the catcher's chance afterwards."""
    won, caught, ending = gains(board, seat, outcome)
    ends = outcome.ends(board.spots, seat)
    spot = (outcome.x, outcome.y)
    to_go = _FLICK * flicks_for_fish(spot, tuple(door for door in board.fish[seat] if door not in won))
    if board.catcher is None:
        # The course is a race, in which a fish is worth only the flicks that it saves.
        return -to_go, bool(won), 0
    # With two players, an ID that one loses is the only rival's gain.
    id_worth = 2.0 if board.players == 2 else 1.4
    if seat == board.catcher:
        left = [ends[runner] or RED_DOT for runner in board.wanted if runner not in caught]
        # The runners move before the catcher does, so a good place is worth less to them.
        ways = sorted(flicks_to_touch(spot, runner) for runner in left) or [1.0]
        return id_worth * len(caught) - _FLICK * (0.7 * ways[0] + 0.3 * ways[-1]), bool(caught), 0
    worth = len(won) - id_worth * (seat in caught)
    if ending == "fish":
        return worth + _FLICK, True, 0
    worth -= to_go
    risk = hit_chance(catcher, spot) if seat in board.wanted and (catcher := ends[board.catcher]) else 0
    return worth - id_worth * risk / len(board.wanted) ** 0.5 * 0.7, bool(won), risk


def _aimed(board: Board, seat: int, start: Spot) -> Iterator[Flick]:
    """Flicks with an idea behind them, the plainest first."""
    near = targets(board, seat, start)[:4]
    far = [door_target(start, door) for door in board.fish[seat]]
    for target in near:
        enough = STRENGTHS.index(strength_for(target))
        yield from (Flick(target.angle, power) for power in STRENGTHS[max(0, enough - 1) : enough + 3])
    for target in near + far:
        powers = jump_strengths(target)[:2] if target.door is None else STRENGTHS[2:]
        yield from (Flick(target.angle, power, "jump") for power in powers)
    for lead in _LEADS:
        for target in near[:2]:
            for power in STRENGTHS[1:3]:
                yield Flick((target.angle + lead) % 360, power, "left")
                yield Flick((target.angle - lead) % 360, power, "right")


def _plans(board: Board, seat: int, rng: Random) -> list[_Plan]:
    starts = [board.start(seat)]
    if can_line(board, seat):
        starts.append(nearest_on_line(starts[0], board.others(seat)))
    plans, share = [], _CANDIDATES // len(starts)
    for start in starts:
        flicks = list(dict.fromkeys(_aimed(board, seat, start)))[: share * 2 // 3]
        # The rest go all round the compass, and find the banks.
        spare, offset = share - len(flicks), rng.random()
        flicks += [
            Flick(int((step + offset) * 360 / spare), rng.choice(STRENGTHS[1:])) for step in range(spare)
        ]
        plans += [_Plan(start, flick) for flick in flicks]
    return plans


def _tremors(count: int, rng: Random) -> list[tuple[int, int]]:
    """Spread evenly in both angle and power, which says more than as many drawn by chance."""
    steps = [round(TREMOR * ((2 * step + 1) / count - 1)) for step in range(count)]
    return list(zip(steps, rng.sample(steps, count), strict=True))


def advise(board: Board, seat: int, rng: Random) -> Advice[Move]:
    if board.placing:
        return Advice(AMBUSH, "place", {"chance": hit_chance((AMBUSH.x, AMBUSH.y), _MIDDLE_OF_GYM)})
    ice = Ice(board.spots_with(seat, board.start(seat)))

    def trial(plan: _Plan, flick: Flick) -> tuple[float, bool, float]:
        spots = board.spots_with(seat, plan.start)
        return _prospect(board, seat, outcome_of(ice.flick(spots, seat, flick), spots, seat, board.catcher))

    plans = _plans(board, seat, rng)
    for plan in plans:
        plan.steady = trial(plan, plan.flick)[0]
    # A steady hand flatters trick shots, so the plainest flicks always get a trembling trial too.
    plain = [next(plan for plan in plans if plan.start == start) for start in {plan.start for plan in plans}]
    for staying, trials in _HEATS:
        plans = sorted(plans, key=lambda plan: -plan.mean)[:staying]
        plans += [plan for plan in plain if not plan.trials and plan not in plans]
        for tremor in _tremors(trials, rng):
            for plan in plans:
                worth, hit, risk = trial(plan, trembled(plan.flick, tremor))
                plan.trials, plan.worth, plan.hits = plan.trials + 1, plan.worth + worth, plan.hits + hit
                plan.risk += risk
    best = max(plans, key=lambda plan: plan.mean)
    move: Move = best.flick if best.start == board.start(seat) else LINE
    scoring = "catch" if seat == board.catcher else "fish"
    figures = {"hits": best.hits, "trials": best.trials, "risk": best.risk / best.trials}
    return Advice(move, scoring if best.hits else "position", figures)
