"""The strong player: weighs every throw by its odds, and judges where it leads with `prospect`."""

from engines.base import Advice
from engines.cube import hits
from engines.cube.moves import DONE, DOUBLE, ROLLS, SUM, Hit, Move
from engines.cube.net import Colour, Net, Pool, place, place_double
from engines.cube.outlook import prospect
from engines.cube.rules import colours_left
from engines.cube.simple import double_gain, sum_gain
from engines.cube.state import MOVE, State, with_net

# Of 36 throws, those without a double that show each sum.
_PLAIN_WAYS = {3: 2, 4: 2, 5: 4, 6: 4, 7: 6, 8: 4, 9: 4}
_FIRST_HITS, _SECOND_HITS = 8, 16


def _after_placing(state: State, net: Net, pool: Pool) -> float:
    return prospect(state, with_net(state.nets, state.seat, net), pool)


def _rate_colour(state: State, colour: Colour) -> tuple[float, float, float]:
    """Prospect, mean points and the chance of any points, over the throws that can place a stone.

    The prospect leaves out the sums from 10 up: they hit the same stones whatever the colour.
    """
    net, pool = state.nets[state.seat], state.pool
    held = net.points

    def rate(placed: Net, left: Pool, _landing: object) -> tuple[float, int]:
        return _after_placing(state, placed, left), placed.points - held

    sums = {number: rate(*place(net, pool, colour, number)) for number in range(2, MOVE)}
    throws = [(ways, *sums[number]) for number, ways in _PLAIN_WAYS.items()]
    throws += [(1, *max(sums[2 * die], rate(*place_double(net, pool, colour, die)))) for die in range(1, 5)]
    throws += [(1, 0, place_double(net, pool, colour, die)[0].points - held) for die in (5, 6)]
    return (
        sum(ways * value for ways, value, _ in throws),
        round(sum(ways * points for ways, _, points in throws) / 36, 1),
        sum(ways for ways, _, points in throws if points) / 36,
    )


def _choose_colour(state: State) -> Advice[Move]:
    rated = {colour: _rate_colour(state, colour) for colour in colours_left(state)}
    colour = max(rated, key=rated.__getitem__)
    _, points, odds = rated[colour]
    most = max(rating[1] for rating in rated.values())
    figures = {"points": points, "odds": odds, "most": most, "left": state.pool[colour]}
    return Advice(ROLLS[colour], "colour" if points == most else "colour-ahead", figures)


def plan_hits(state: State) -> tuple[float, int, list[Hit]]:
    """The best prospect that the turn's remaining hits reach, their damage, and the hits."""
    plans: list[tuple[float, int, list[Hit]]] = [(prospect(state, state.nets, state.pool), 0, [])]
    for hit in _candidates(state):
        after, damage = hits.carry_out(state, hit), hits.damage(state, hit)
        value, more, rest = (
            (prospect(after, after.nets, after.pool), 0, []) if state.first_hit else plan_hits(after)
        )
        plans.append((value, damage + more, [hit, *rest]))
    return max(plans, key=lambda plan: plan[:2])


def _candidates(state: State) -> list[Hit]:
    """The most damaging hits on each seat. A 12 allows a thousand, too many to pair up."""
    owners, found = hits.owners(state), []
    each = (_SECOND_HITS if state.first_hit else _FIRST_HITS) // len(owners)
    for owner in owners:
        ranked = hits.ranked(state, list(hits.hits_on(state, owner)))
        found += ranked[:each]
    return found


def _answer_double(state: State) -> Advice[Move]:
    net, pool, colour = state.nets[state.seat], state.pool, state.colour
    as_double = _after_placing(state, *place_double(net, pool, colour, state.dice[0])[:2]), double_gain(state)
    if state.thrown >= MOVE:
        as_sum = plan_hits(state)[:2]
    else:
        as_sum = _after_placing(state, *place(net, pool, colour, state.thrown)[:2]), sum_gain(state)
    taken, other = max(as_sum, as_double), min(as_sum, as_double)
    reason = "answer" if taken[1] >= other[1] else "answer-ahead"
    return Advice(SUM if taken is as_sum else DOUBLE, reason, {"points": taken[1], "other": other[1]})


def advise(state: State) -> Advice[Move]:
    if state.phase == "roll":
        return _choose_colour(state)
    if state.phase == "double":
        return _answer_double(state)
    _, damage, plan = plan_hits(state)
    if not plan:
        return Advice(DONE, "no-hit", {"left": sum(state.pool)})
    points = hits.damage(state, plan[0])
    if points <= 0:
        return Advice(plan[0], "hit-ahead", {"left": sum(state.pool)})
    return Advice(plan[0], "hit", {"points": points, "both": damage})
