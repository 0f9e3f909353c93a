"""What each move does to a position."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from engines.base import GAME_OVER, NOT_YOUR_TURN, Refusal
from engines.chance import Chance
from engines.icecool.hand import trembled
from engines.icecool.moves import (
    AGAIN,
    BAD_SPOT,
    LINE,
    STRENGTHS,
    TECHNIQUES,
    Again,
    Flick,
    Line,
    Move,
    Place,
    flick_fault,
)
from engines.icecool.outcome import Outcome, outcome_of, unpacked
from engines.icecool.physics import slide_from
from engines.icecool.school import (
    FISH_DOORS,
    KITCHEN,
    RADIUS,
    RED_LINES,
    nearest_on_line,
    outside_line,
    room_of,
)
from engines.icecool.state import CARDS, DECK, TURNS, Board, Ending, Event, Hand, Shot, State, View

# One reason whether the moment or the cards are wrong, since a typed move's refusal may be read by all.
NO_EXTRA_FLICK = Refusal("no-extra-flick")
NOT_ON_COURSE = Refusal("not-on-course")
_NEAR_MISS = 2 * RADIUS + 15

_SOME_PLACES = tuple(Place(x, y) for y in (490, 430, 550) for x in (410, 270, 340, 490, 550))
_SOME_FLICKS = (
    *(Flick(angle, power) for power in STRENGTHS[1::2] for angle in range(0, 360, 15)),
    *(Flick(angle, STRENGTHS[2], technique) for technique in TECHNIQUES[1:] for angle in range(0, 360, 45)),
)


def _new_round(players: int, number: int) -> Board:
    fish = tuple(() if seat == number % players else FISH_DOORS for seat in range(players))
    return Board((None,) * players, fish, round=number)


def setup(players: int, any_touch: bool, chance: Chance) -> State:
    board = replace(_new_round(players, 0), any_touch=any_touch)
    return State(board, chance.shuffle(DECK, CARDS), ((),) * players)


def can_line(board: Board, seat: int) -> bool:
    return (spot := board.spots[seat]) is not None and outside_line(spot)


def _pair_to_turn(state: State, seat: int) -> tuple[int, ...]:
    ones = [card for card in state.hands[seat] if state.deck[card] == 1 and card not in state.turned]
    return tuple(ones[:2]) if len(ones) >= 2 and state.board.may_go_on == seat else ()


def legal(state: State, seat: int) -> Sequence[Move]:
    board = state.board
    if board.over or seat != board.seat:
        return (AGAIN,) if _pair_to_turn(state, seat) else ()
    if board.placing:
        return _SOME_PLACES
    return (LINE, *_SOME_FLICKS) if can_line(board, seat) else _SOME_FLICKS


def gains(board: Board, seat: int, outcome: Outcome) -> tuple[tuple[int, ...], tuple[int, ...], Ending]:
    """The doors whose fish the flick wins, the runners caught in it, and whether that ends the round."""
    won = tuple(door for door in outcome.doors if door in board.fish[seat])
    counts = seat == board.catcher or board.any_touch
    caught = tuple(runner for runner in board.wanted if counts and runner in outcome.touched)
    if won and len(won) == len(board.fish[seat]):
        return won, caught, "fish"
    # Two players need two catches, as three do.
    return won, caught, "caught" if len(board.caught + caught) == max(2, board.players - 1) else ""


def _draws_for_ids(board: Board) -> list[int]:
    runners = [seat for seat in range(board.players) if seat != board.catcher]
    kept = [seat for seat in runners if seat not in board.caught]
    return [board.round % board.players] * (board.players - len(kept)) + kept


def _deal(state: State, draws: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    # The longest game draws 44 cards, so the deck never runs out.
    hands = list(state.hands)
    for card, seat in enumerate(draws, sum(map(len, hands))):
        hands[seat] += (card,)
    return tuple(hands)


def _place_in_game(state: State) -> tuple[int, int, int]:
    """The next flick's round and turn, and which of the game's extra flicks it is, or 0."""
    board = state.board
    if board.going_on is None:
        return board.round + 1, board.turns + 1, 0
    return board.round + 1, board.turns, len(state.turned) // 2


def _flick(state: State, seat: int, flick: Flick, chance: Chance) -> State:
    before = state.board
    spots, tremor = before.spots_with(seat, before.start(seat)), chance.tremor(2, _place_in_game(state))

    def compute() -> tuple[int, ...]:
        slide = slide_from(spots, seat, trembled(flick, tremor))
        return outcome_of(slide, spots, seat, before.catcher).packed()

    outcome = unpacked(chance.settle(tuple[int, ...], compute), spots, seat, before.catcher)
    won, caught, ending = gains(before, seat, outcome)
    fish = list(before.fish)
    fish[seat] = tuple(door for door in fish[seat] if door not in won)
    regular = before.going_on is None
    board = replace(
        before,
        spots=outcome.ends(spots, seat),
        fish=tuple(fish),
        caught=before.caught + caught,
        turns=before.turns + regular,
        lap=before.lap + (before.alone or (regular and seat == before.catcher)),
        may_go_on=None if before.alone else seat,
        going_on=None,
    )
    if not ending and board.turns == TURNS * board.players:
        ending = "time"
    draws = [] if board.alone else [seat] * len(won)
    if ending and board.alone:
        # Fish and flicks stay as they are, since they make the score.
        board = replace(board, round=board.rounds)
    elif ending:
        draws += _draws_for_ids(board)
        board = replace(_new_round(board.players, board.round + 1), any_touch=board.any_touch, lap=board.lap)
    elif caught and board.players == 2:
        board = replace(board, spots=board.spots_with(caught[0], None), may_go_on=None)
    drawn = tuple(map(draws.count, range(board.players)))
    shot = Shot(seat, flick, tremor, spots, before.fish, outcome, won, caught, ending, drawn)
    return replace(state, board=replace(board, last=shot), hands=_deal(state, draws))


def apply(state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
    board = state.board
    if board.over:
        return GAME_OVER
    if board.alone and isinstance(move, Again | Place):
        return NOT_ON_COURSE
    if isinstance(move, Again):
        if not (pair := _pair_to_turn(state, seat)):
            return NO_EXTRA_FLICK
        return replace(state, board=replace(board, may_go_on=None, going_on=seat), turned=state.turned + pair)
    if seat != board.seat:
        return NOT_YOUR_TURN
    if isinstance(move, Place):
        if not board.placing:
            return Refusal("placed-already")
        if not RED_LINES[KITCHEN].holds((move.x, move.y)):
            return BAD_SPOT
        return replace(state, board=replace(board, spots=board.spots_with(seat, (move.x, move.y)), last=None))
    if board.placing:
        return Refusal("place-first")
    if isinstance(move, Line):
        if not can_line(board, seat):
            return Refusal("inside-line")
        spots = board.spots_with(seat, nearest_on_line(board.start(seat), board.others(seat)))
        return replace(state, board=replace(board, spots=spots, may_go_on=None))
    return flick_fault(move.angle, move.power) or _flick(state, seat, move, chance)


def view(state: State, viewer: int | None) -> View:
    def hand(seat: int, cards: tuple[int, ...]) -> Hand:
        hidden = [state.deck[card] for card in cards if card not in state.turned]
        known = seat == viewer or state.board.over or state.board.alone
        return Hand(len(cards), len(cards) - len(hidden), tuple(filter(None, hidden)) if known else None)

    return View(state.board, tuple(hand(seat, cards) for seat, cards in enumerate(state.hands)))


def event(before: Board, seat: int, move: Move, after: Board) -> Event:
    if isinstance(move, Again):
        return Event("again")
    if not isinstance(move, Flick) or after.last is None:
        return Event("place" if isinstance(move, Place) else "line", after.start(seat))
    shot, outcome = after.last, after.last.outcome
    spot, ends = (outcome.x, outcome.y), outcome.ends(shot.spots, seat)
    near = (
        runner
        for runner in before.wanted
        if (end := ends[runner]) and dist(end, spot) < _NEAR_MISS and room_of(end) == room_of(spot)
    )
    return Event(
        "flick",
        spot,
        move.technique,
        outcome.banks,
        shot.won,
        shot.caught,
        by_runner=bool(shot.caught) and seat != before.catcher,
        pushed=tuple(other for other, _x, _y in outcome.pushed),
        missed=next(near, None) if seat == before.catcher and not shot.caught else None,
        out=outcome.out,
        ending=shot.ending,
    )
