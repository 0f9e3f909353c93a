"""What a 10, 11 or 12 lets a player do to stones, and how much that hurts."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from engines.base import Refusal
from engines.cube.moves import Hit
from engines.cube.net import OPPOSITE, Field, card_of, number_of, pair_of, restock, worth
from engines.cube.state import EITHER, MOVE, REMOVE, State, with_net


def owners(state: State) -> list[int]:
    """The seats whose stones may be hit."""
    if state.thrown == EITHER:
        return list(range(len(state.nets)))
    if state.first_hit:
        return [state.first_hit.owner]
    return [seat for seat in range(len(state.nets)) if seat != state.seat]


def _just_moved(state: State, owner: int, field: Field) -> bool:
    first = state.first_hit
    return first is not None and (first.owner, first.target) == (owner, field)


def hits_on(state: State, owner: int) -> Iterator[Hit]:
    net, thrown = state.nets[owner], state.thrown
    for source in net.occupied():
        if _just_moved(state, owner, source):
            continue
        if thrown != MOVE:
            yield Hit(owner, source)
        if thrown != REMOVE:
            for target in pair_of(source):
                if target != source and (thrown == EITHER or not net.holds(target)):
                    yield Hit(owner, source, target)


def all_hits(state: State) -> list[Hit]:
    return [hit for owner in owners(state) for hit in hits_on(state, owner)]


def refusal(state: State, hit: Hit) -> Refusal | None:
    if state.thrown == (MOVE if hit.target is None else REMOVE):
        return Refusal("only-move" if state.thrown == MOVE else "only-remove")
    if hit.owner not in (seats := owners(state)):
        same = state.first_hit and state.thrown != EITHER
        return Refusal("same-opponent" if same else "wrong-seat", {"seats": seats})
    net = state.nets[hit.owner]
    if not net.holds(hit.source):
        return Refusal("no-stone", {"field": hit.source, "seat": hit.owner})
    if _just_moved(state, hit.owner, hit.source):
        return Refusal("just-moved")
    if hit.target is None:
        return None
    if hit.target == hit.source or hit.target not in pair_of(hit.source):
        card = card_of(hit.source)
        return Refusal("other-field", {"cards": (card, OPPOSITE[card])})
    if state.thrown == MOVE and net.holds(hit.target):
        return Refusal("field-taken", {"field": hit.target})
    return None


def carry_out(state: State, hit: Hit) -> State:
    """The position with the hit made, and the turn still open."""
    net = state.nets[hit.owner]
    stone = net.stone(hit.source)
    assert stone is not None
    returned, net = stone if hit.target is None else net.stone(hit.target), net.without(hit.source)
    if hit.target is not None:
        net = net.with_stone(stone, hit.target)
    pool = state.pool if returned is None else restock(state.pool, returned)
    return replace(state, nets=with_net(state.nets, hit.owner, net), pool=pool, first_hit=hit)


def change(state: State, hit: Hit) -> int:
    """By how much the owner's points rise."""
    net = state.nets[hit.owner]
    stone = net.stone(hit.source)
    if stone is None or hit.target is None:
        return -net.points_on(hit.source)
    return worth(stone, hit.target) - net.points_on(hit.target) - net.points_on(hit.source)


def damage(state: State, hit: Hit) -> int:
    """What an opponent loses, or the player gains."""
    return change(state, hit) * (1 if hit.owner == state.seat else -1)


def ranked(state: State, hits: list[Hit]) -> list[Hit]:
    """The most damaging first; among equals, those on the leader, then removals, then low targets."""
    standings = [state.standing(seat) for seat in range(len(state.nets))]

    def rank(hit: Hit) -> tuple[int, int, int]:
        return -damage(state, hit), -standings[hit.owner], 0 if hit.target is None else number_of(hit.target)

    return sorted(hits, key=rank)


def worst_for(state: State, owner: int) -> tuple[list[Hit], int]:
    """The turn's remaining hits, each the most damaging on this seat, and their damage."""
    hits, total = _worst_for(state, owner)
    return list(hits), total


# Every tap of a turn, and every picture of it, asks this of the same position.
@lru_cache(maxsize=128)
def _worst_for(state: State, owner: int) -> tuple[tuple[Hit, ...], int]:
    hits, total = [], 0
    for _ in range(1 if state.first_hit else 2):
        hit = next(iter(ranked(state, list(hits_on(state, owner)))), None)
        if hit is None or damage(state, hit) <= 0:
            break
        hits.append(hit)
        total, state = total + damage(state, hit), carry_out(state, hit)
    return tuple(hits), total
