"""Which moves are allowed, and what they do."""

from msgspec.structs import asdict, replace

from engines.base import GAME_OVER, NOT_YOUR_TURN, Refusal
from engines.chance import Chance
from engines.rungholt.dice import DICE, FACES, READINGS, TURNABLE, turned
from engines.rungholt.grid import FIELDS, members
from engines.rungholt.island import BOXES, MOST_SHIPS, Island
from engines.rungholt.moves import (
    NO_TURN,
    PASS,
    PROTECT,
    RESCUE,
    ROLL,
    SHIP,
    Dam,
    Ditch,
    Flood,
    Move,
    Turn,
)
from engines.rungholt.state import State

MEASURES = ("dam", "rescue", "ship", "ditch", "protect")
_FLOODS = tuple(Flood(field) for field in range(FIELDS))
_DAMS = tuple(Dam(edge) for edge in range(2 * FIELDS))


def dams_in_hand(state: State, seat: int) -> int:
    """How many dams the seat could still build in this round."""
    island = state.islands[seat]
    if not state.rolled or island.done or not island.dam_sites:
        return 0
    return island.dams_left or state.allowance(seat).dams


def measures(state: State, seat: int) -> list[str]:
    """The names of the measures that dice and island allow, once the water is in and nobody is waited for."""
    island, allowed = state.islands[seat], state.allowance(seat)
    if island.dams_left:
        return ["dam"] if island.dam_sites else []
    possible = {
        "dam": allowed.dams and island.dam_sites,
        "rescue": allowed.rescue and island.rescued < island.ships,
        "ship": allowed.ship and island.ships < MOST_SHIPS,
        "ditch": allowed.ditch and island.ditch_sites,
        "protect": allowed.protect and island.boxes < BOXES,
    }
    return [name for name in MEASURES if possible[name]]


def turns(state: State) -> list[Turn]:
    return [Turn(die, face) for die in TURNABLE for face in FACES if face != state.dice[die]]


def legal(state: State, seat: int) -> list[Move]:
    if not state.is_due(seat):
        return []
    if not state.rolled:
        return [ROLL]
    island = state.islands[seat]
    moves: list[Move]
    if water := state.water_left(seat):
        moves = [_FLOODS[field] for field in members(island.front(water[0]))]
    else:
        names = measures(state, seat)
        moves = [move for move in (PROTECT, SHIP, RESCUE) if move.name in names]
        if "ditch" in names:
            moves += map(Ditch, members(island.ditch_sites))
        if "dam" in names:
            moves += [_DAMS[edge] for edge in members(island.dam_sites)]
        moves.append(PASS)
    return [*moves, *turns(state), NO_TURN] if state.can_turn(seat) else moves


def _roll(state: State, chance: Chance) -> State:
    islands = tuple(replace(island, crossed=(), done=False) for island in state.islands)
    state = replace(state, islands=islands, dice=chance.dice(DICE, (state.round + 1,)), rolled=True)
    drowned = tuple(seat for seat, island in enumerate(islands) if island.room <= len(state.water))
    return replace(state, drowned=drowned, may_turn=not drowned and islands[state.active].turns > 0)


def no_turn(state: State, seat: int) -> Refusal:
    if seat != state.active:
        return Refusal("not-active")
    return Refusal("too-late-to-turn" if state.islands[seat].turns else "no-turn-left")


def water_is_in(state: State, seat: int) -> Refusal:
    if state.held_up(seat):
        return Refusal("wait-for-turn")
    return Refusal("water-is-in", {"measures": measures(state, seat), "dams": dams_in_hand(state, seat)})


def _turn(state: State, seat: int, move: Move) -> State | Refusal:
    island = state.islands[seat]
    if not state.can_turn(seat):
        return no_turn(state, seat)
    if isinstance(move, Turn):
        if state.dice[move.die] == move.face:
            return Refusal("same-face", {"face": move.face})
        state = state.with_island(seat, replace(island, turns_used=island.turns_used + 1))
        state = replace(state, dice=turned(state.dice, move.die, move.face))
    return replace(state, may_turn=False)


def _among(allowed: int, place: int | None) -> bool:
    return place is not None and bool(allowed >> place & 1)


def _flood(state: State, seat: int, field: int | None) -> State | Refusal:
    island, water = state.islands[seat], state.water_left(seat)
    if not water:
        return water_is_in(state, seat)
    front = island.front(water[0])
    if field is not None and _among(front, field):
        return state.with_island(seat, island.flooded(field))
    reason = (
        "no-such-field" if field is None else "not-at-front" if _among(island.open, field) else "not-open"
    )
    return Refusal(reason, {"field": field, "side": water[0], "fields": list(members(front))})


def not_possible(state: State, seat: int, name: str) -> Refusal:
    island, allowed = state.islands[seat], state.allowance(seat)
    if island.dams_left and name != "dam":
        return Refusal("dams-under-way")
    dice_allow = allowed.dams if name == "dam" else getattr(allowed, name)
    facts = {"measure": name, "measures": measures(state, seat), "dams": dams_in_hand(state, seat)}
    if dice_allow:
        return Refusal("used-up", facts)
    return Refusal("wrong-dice", facts | {"values": allowed.values} | asdict(READINGS[state.numbers]))


def _dam(state: State, seat: int, edge: int | None) -> Island | Refusal:
    island = state.islands[seat]
    if edge is not None and _among(island.dam_sites, edge):
        left = dams_in_hand(state, seat) - 1
        return replace(island.dammed(edge), dams_left=left, done=not left)
    reason = "no-such-edge" if edge is None else "dam-stands" if _among(island.dams, edge) else "dam-in-water"
    return Refusal(reason, {"fields": list(members(island.chart.land & ~island.lost))})


def _measure(state: State, seat: int, move: Move) -> Island | Refusal:
    island = state.islands[seat]
    if move == PASS:
        return replace(island, dams_left=0, done=True)
    if (name := str(move).split()[0]) not in measures(state, seat):
        return not_possible(state, seat, name)
    if isinstance(move, Dam):
        return _dam(state, seat, move.edge)
    if isinstance(move, Ditch):
        if move.field is None or not _among(island.ditch_sites, move.field):
            return Refusal(
                "no-ditch-there", {"field": move.field, "fields": list(members(island.ditch_sites))}
            )
        return replace(island.ditched(move.field), done=True)
    if move == PROTECT:
        return replace(island, boxes=island.boxes + 1, done=True)
    if move == SHIP:
        return replace(island, ships=island.ships + 1, done=True)
    return replace(island, rescued=island.rescued + 1, done=True)


def _end_round(state: State) -> State:
    if drowned := tuple(seat for seat, island in enumerate(state.islands) if not island.open):
        return replace(state, drowned=drowned)
    return replace(state, round=state.round + 1, rolled=False)


def apply(state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
    if state.drowned:
        return GAME_OVER
    if not state.rolled:
        if seat != state.active:
            return NOT_YOUR_TURN
        return _roll(state, chance) if move == ROLL else Refusal("roll-first")
    return Refusal("rolled-already") if move == ROLL else answer(state, seat, move)


def answer(state: State, seat: int, move: Move) -> State | Refusal:
    """A move that answers the throw on the table."""
    if state.islands[seat].done:
        return Refusal("round-done")
    if isinstance(move, Flood):
        return _flood(state, seat, move.field)
    if isinstance(move, Turn) or move == NO_TURN:
        return _turn(state, seat, move)
    if water := state.water_left(seat):
        front = list(members(state.islands[seat].front(water[0])))
        return Refusal("water-first", {"side": water[0], "fields": front})
    if state.held_up(seat):
        return Refusal("wait-for-turn")
    if isinstance(island := _measure(state, seat, move), Refusal):
        return island
    state = state.with_island(seat, island)
    if state.may_turn:
        state = replace(state, may_turn=False)
    return _end_round(state) if all(island.done for island in state.islands) else state
