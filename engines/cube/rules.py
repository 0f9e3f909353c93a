"""A turn of CUBE, and the end of a round."""

from collections.abc import Sequence

from msgspec.structs import replace

from engines.base import GAME_OVER, NOT_YOUR_TURN, Refusal
from engines.chance import Chance
from engines.cube import hits
from engines.cube.moves import DONE, DOUBLE, ROLLS, SUM, Done, Double, Hit, Move, Roll, Sum
from engines.cube.net import Net, Pool, full_pool, place, place_double
from engines.cube.state import MOVE, State, ends_round, with_net


def opening(players: int, target: int) -> State:
    return State((Net(),) * players, full_pool(players), (0,) * players, target)


def colours_left(state: State) -> list[int]:
    return [colour for colour, stones in enumerate(state.pool) if stones]


def legal(state: State, seat: int) -> Sequence[Move]:
    if seat != state.seat or state.phase == "over":
        return ()
    if state.phase == "roll":
        return [ROLLS[colour] for colour in colours_left(state)]
    return (SUM, DOUBLE) if state.phase == "double" else [*hits.all_hits(state), DONE]


def apply(state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
    if state.phase == "over":
        return GAME_OVER
    if seat != state.seat:
        return NOT_YOUR_TURN
    if state.phase == "roll":
        return _roll(state, move, chance) if isinstance(move, Roll) else Refusal("roll-first")
    if state.phase == "double":
        if isinstance(move, Double):
            net, pool, _ = place_double(state.nets[seat], state.pool, state.colour, state.dice[0])
            return _end_turn(state, with_net(state.nets, seat, net), pool)
        return _take_sum(state) if isinstance(move, Sum) else Refusal("sum-or-double")
    if isinstance(move, Done):
        return _end_turn(state, state.nets, state.pool)
    if not isinstance(move, Hit):
        return Refusal("hit-or-done", {"sum": state.thrown})
    if refusal := hits.refusal(state, move):
        return refusal
    after = hits.carry_out(state, move)
    return _end_turn(state, after.nets, after.pool) if state.first_hit else after


def _roll(state: State, move: Roll, chance: Chance) -> State | Refusal:
    if not state.pool[move.colour]:
        return Refusal("colour-gone", {"colours": colours_left(state)})
    dice = chance.dice(2)
    state = replace(state, dice=dice, colour=move.colour, phase="double")
    return state if dice[0] == dice[1] else _take_sum(state)


def _take_sum(state: State) -> State:
    if state.thrown >= MOVE:
        return replace(state, phase="hit")
    net, pool, _ = place(state.nets[state.seat], state.pool, state.colour, state.thrown)
    return _end_turn(state, with_net(state.nets, state.seat, net), pool)


def _end_turn(state: State, nets: tuple[Net, ...], pool: Pool) -> State:
    players = len(nets)
    had_turn = state.had_turn | 1 << state.seat
    lap_over = had_turn.bit_count() == players
    state = replace(
        state,
        nets=nets,
        pool=pool,
        seat=(state.seat + 1) % players,
        phase="roll",
        first_hit=None,
        lap=state.lap + lap_over,
        had_turn=0 if lap_over else had_turn,
    )
    return _end_round(state) if ends_round(nets, pool) else state


def _end_round(state: State) -> State:
    players = len(state.nets)
    totals = tuple(state.standing(seat) for seat in range(players))
    if max(totals) >= state.target:
        return replace(state, totals=totals, phase="over")
    return replace(
        state,
        nets=(Net(),) * players,
        pool=full_pool(players),
        totals=totals,
        round=state.round + 1,
        seat=state.round % players,
    )
