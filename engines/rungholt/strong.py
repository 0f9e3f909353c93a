"""The strong player: it puts a worth in points on every answer to the throw."""

from functools import lru_cache

from msgspec.structs import asdict, replace

from engines.base import Advice
from engines.rungholt import odds, rules
from engines.rungholt.dice import RED, Allowance, turned
from engines.rungholt.gaps import gaps
from engines.rungholt.grid import edges_of, members, outline
from engines.rungholt.island import BOXES, BOXES_A_TURN, RESCUE_POINTS
from engines.rungholt.moves import NO_TURN, PASS, PROTECT, RESCUE, ROLL, SHIP, Dam, Ditch, Flood, Move
from engines.rungholt.plans import Planner
from engines.rungholt.state import State

# In points: a turn of a die, and a dam that a turn hands to the others.
_TURN, _GIFT = 2.0, 0.9
# A field outside the best plans still counts for this share of its points, by the dams on its sides.
_KEPT = (0.05, 0.06, 0.2, 0.6)

Rated = tuple[float, Advice[Move]]


def _best(rated: list[Rated]) -> Rated:
    return max(rated, key=lambda each: each[0])


@lru_cache(maxsize=16)
@lru_cache(maxsize=32)
def least_harmful(state: State, seat: int) -> int:
    """The field for the seat's next cross."""
    island, (side, *later) = state.islands[seat], state.water_left(seat)
    front = island.front(side)
    # Nobody would forgive a helper that gave up land while there was sea to give.
    fields = list(members(front & ~island.chart.land or front))
    if len(fields) == 1:
        return fields[0]
    in_hand = rules.dams_in_hand(state, seat)
    planner = Planner(state, seat, in_hand)

    def left(field: int) -> float:
        after = island.flooded(field)
        points = island.chart.points(after.lost & ~island.lost & island.chart.land)
        harm = points and points * _KEPT[(edges_of(1 << field) & island.dams).bit_count()]
        return planner.outlook(after, in_hand, tuple(later)) - harm

    return max(fields, key=left)


class Counsel:
    """What each measure would add for a seat whose water is in."""

    def __init__(self, state: State, seat: int) -> None:
        self._state, self._seat, self._island = state, seat, state.islands[seat]
        self._planner = Planner(state, seat)
        self._rounds = round(self._planner.rounds_left)
        self._outlook = self._planner.outlook(self._island)

    def _harbour(self, ships: int, rescued: int) -> float:
        state, island = self._state, self._island
        seat = state.numbers, len(state.islands), self._planner.wait, self._rounds
        return odds.harbour(*seat, ships, rescued) - odds.harbour(*seat, island.ships, island.rescued)

    def _turns_ahead(self) -> int:
        """How often the seat will be active while a dam can still be of use."""
        players = len(self._state.islands)
        return len(range(self._planner.wait or players, self._rounds - 1, players))

    def _box(self) -> float:
        island = self._island
        needed = BOXES_A_TURN - island.boxes % BOXES_A_TURN
        if island.boxes == BOXES or self._turns_ahead() <= island.turns or self._rounds < 2 * needed:
            return 0.01
        return _TURN / BOXES_A_TURN

    def _dam(self, count: int) -> Rated:
        island, planner = self._island, Planner(self._state, self._seat, count)
        edges = {gaps(island)[0].edge}
        for plan in planner.ranked(island, count):
            edges.update(members(outline(plan.area) & island.dam_sites))
        worth, edge = max((planner.outlook(island.dammed(edge), count - 1), edge) for edge in edges)
        after, gain = island.dammed(edge), worth - self._outlook
        if after.score > island.score:
            return gain, Advice(Dam(edge), "closes", {"points": after.score - island.score})
        for plan in planner.ranked(after, count - 1):
            if outline(plan.area) >> edge & 1:
                return gain, Advice(Dam(edge), "plan", asdict(plan))
        return gain, Advice(Dam(edge), "long-shot", {"rounds": self._rounds})

    def _ditch(self) -> Rated:
        island = self._island
        worth, field = max(
            (self._planner.outlook(island.ditched(at)), at) for at in members(island.ditch_sites)
        )
        gain = worth - self._outlook + self._box()
        return gain, Advice(Ditch(field), "ditch", {"gain": gain, "boxes": island.ditched(field).boxes})

    def rate(self, measure: str, dams: int) -> Rated:
        island = self._island
        match measure:
            case "dam":
                return self._dam(dams)
            case "ditch":
                return self._ditch()
            case "protect":
                return self._box(), Advice(PROTECT, "box", {"boxes": island.boxes + 1})
            case "ship":
                gain = self._harbour(island.ships + 1, island.rescued)
                return gain, Advice(SHIP, "ship", {"gain": gain, "rounds": self._rounds})
        return RESCUE_POINTS + self._harbour(island.ships, island.rescued + 1), Advice(RESCUE, "rescue")

    def measure(self) -> Rated:
        dams = rules.dams_in_hand(self._state, self._seat)
        rated = [self.rate(name, dams) for name in rules.measures(self._state, self._seat)]
        return _best(rated) if rated else (0, Advice(PASS, "nothing", {"rounds": self._rounds}))

    def turn(self) -> Rated:
        """The best turn of a die, less what it gives the others and what keeping it is worth."""
        state, seat = self._state, self._seat
        rival = (seat + 1) % len(state.islands)
        known: dict[tuple[str, int], float] = {}
        rated: list[Rated] = []
        for move in rules.turns(state):
            after = replace(state, dice=turned(state.dice, move.die, move.face))
            dams = after.allowance(seat).dams
            options = [(name, dams * (name == "dam")) for name in rules.measures(after, seat)]
            known |= {option: self.rate(*option)[0] for option in options if option not in known}
            if options:
                best = max(options, key=known.__getitem__)
                worth = known[best]
                if rival != seat and move.die != RED:
                    worth -= _gift(after.allowance(rival)) - _gift(state.allowance(rival))
                rated.append(
                    (worth, Advice(move, "turn", {"measure": best[0], "dams": dams, "gain": known[best]}))
                )
        if not rated:
            return 0, Advice(NO_TURN, "nothing", {"rounds": self._rounds})
        worth, advice = _best(rated)
        spare = max(0, self._turns_ahead() - self._island.turns + 1)
        return worth - _TURN * spare / (spare + 3), advice


def _gift(allowed: Allowance) -> float:
    return _GIFT * max(allowed.dams, 2 * allowed.rescue)


def _water_advice(state: State, seat: int) -> Advice[Move]:
    island, field = state.islands[seat], least_harmful(state, seat)
    in_hand = rules.dams_in_hand(state, seat)
    planner = Planner(state, seat, in_hand)
    for plan in planner.ranked(island.flooded(field), in_hand, state.water_left(seat)[1:]):
        return Advice(Flood(field), "spares", asdict(plan))
    return Advice(Flood(field), "no-plan", {"rounds": round(planner.rounds_left)})


def advise(state: State, seat: int) -> Advice[Move]:
    if not state.rolled:
        return Advice(ROLL, "roll", {"room": min(island.room for island in state.islands)})
    if state.water_left(seat):
        return _water_advice(state, seat)
    counsel = Counsel(state, seat)
    return _best([counsel.measure(), *([counsel.turn()] if state.can_turn(seat) else [])])[1]
