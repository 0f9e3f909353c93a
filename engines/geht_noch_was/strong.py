"""The strong player: each choice is played out, and rated by the points that it leads to expect."""

from collections.abc import Callable

from msgspec.structs import replace

from engines.base import Advice
from engines.geht_noch_was import simple
from engines.geht_noch_was.board import Board
from engines.geht_noch_was.cards import CARDS, WORTH, Deck
from engines.geht_noch_was.climb import Climb
from engines.geht_noch_was.ladder import MOST_LUCK, STILL_IN, Ladder, Step, without
from engines.geht_noch_was.legality import swappable
from engines.geht_noch_was.moves import Bank, Buy, Call, Mark, Move, Redraw
from engines.geht_noch_was.outlook import luck_value, outlook, prizes
from engines.geht_noch_was.plans import Plan, carried_out, moves_of, neighbours

_USUAL_THROWS = 6
# Examples for cards that are still to be drawn: of middling chance for their deck, and unlike each other.
_TYPICAL: dict[Deck, tuple[str, ...]] = {
    "green": ("G32", "G24", "G35", "G22", "G14", "G19", "G26", "G16"),
    "yellow": ("Y14", "Y17", "Y21", "Y15", "Y3", "Y10", "Y20", "Y13"),
    "red": ("R7", "R13", "R8", "R3", "R11", "R14", "R9", "R15"),
}


def _climb(board: Board, seat: int) -> Climb:
    ladder = board.ladders[seat]
    others_in = any(other.step in STILL_IN for at, other in enumerate(board.ladders) if at != seat)
    throws_left = max(_USUAL_THROWS - board.throws, 1) if others_in else 0

    def parting(marks: int, luck: int) -> float:
        # Stopping pays one luck for each throw that the others still make.
        throws_used = max(marks - len(ladder.marks) + ladder.luck - luck - (ladder.step is Step.ANSWER), 0)
        return luck_value(min(luck + max(throws_left - throws_used, 0), MOST_LUCK), board.round)

    return Climb(ladder.open, prizes(ladder.open, board.round), parting)


def _answer(board: Board, seat: int) -> Advice[Move]:
    ladder, climb = board.ladders[seat], _climb(board, seat)
    after: dict[Move, Ladder] = {Mark(card): ladder.mark(card) for card in ladder.markable(board.dice)}
    if ladder.luck:
        after[Call.LUCK] = ladder.gain_luck(-1)
    values = {move: max(climb.stopping(then), climb.staying(then)) for move, then in after.items()}
    if not ladder.must_mark(board.dice):
        values[Call.BUST] = luck_value(ladder.luck, board.round)
    move = max(values, key=values.__getitem__)
    if move is Call.BUST:
        return Advice(move, "bust", {"stake": ladder.stake, "luck": ladder.luck})
    then = after[move]
    reason = "then-stay" if climb.staying(then) > climb.stopping(then) else "then-stop"
    return Advice(move, reason, {"value": values[move], "chance": then.chance})


def _decide(board: Board, seat: int) -> Advice[Move]:
    ladder, climb = board.ladders[seat], _climb(board, seat)
    stay, stop = climb.staying(ladder), climb.stopping(ladder)
    figures = {"chance": ladder.chance, "stay": stay, "stop": stop}
    return Advice(Call.STAY if stay > stop else Call.STOP, "decide", figures)


def _with_typical(ladder: Ladder, deck: Deck) -> Ladder:
    held = {card for cards in (*ladder.open, ladder.hand) for card in cards}
    card = next((card for card in _TYPICAL[deck] if card not in held), None)
    return replace(ladder, hand=(*ladder.hand, card)) if card else ladder


def _installed(board: Board, ladder: Ladder) -> float:
    return outlook(carried_out(ladder, simple.plan_for(board, ladder)), board.round)


def _shopped(board: Board, ladder: Ladder) -> float:
    """The outlook if the rest of the preparation goes by rule of thumb."""
    for deck in simple.basket(board, ladder):
        ladder = _with_typical(ladder, deck)
    return _installed(board, ladder)


def _bonuses(board: Board, ladder: Ladder) -> dict[Move, float]:
    values: dict[Move, float] = {Call.BONUS_LUCK: _shopped(board, ladder.gain_luck(board.bonus.luck))}
    if board.bonus.deck and board.offers_card(ladder):
        values[Call.BONUS_CARD] = _shopped(board, _with_typical(ladder, board.bonus.deck))
    return values


def _purchases(board: Board, ladder: Ladder) -> dict[Move, float]:
    values: dict[Move, float] = {Call.DONE: _installed(board, ladder)}
    for deck in board.on_sale(ladder):
        paid = replace(ladder, bought=ladder.bought + 1, spent=ladder.spent + WORTH[deck])
        values[Buy(deck)] = _shopped(board, _with_typical(paid, deck))
    for card in swappable(board, ladder):
        fresh = _with_typical(ladder, CARDS[card].colour)
        values[Redraw(card)] = _shopped(board, replace(fresh, hand=without(fresh.hand, card)))
    return values


def _best(values: dict[Move, float]) -> Advice[Move]:
    move, *others = sorted(values, key=values.__getitem__, reverse=True)
    return (
        Advice(move, "lead", {"lead": values[move] - values[others[0]]}) if others else Advice(move, "only")
    )


def _arrange(ladder: Ladder, plan: Plan, rate: Callable[[Ladder], float]) -> Advice[Move]:
    """Changes the plan one card at a time for as long as that helps."""
    value = rate(carried_out(ladder, plan))
    while True:
        values: dict[Move, float] = {moves_of(ladder, plan)[0]: value}
        for changed in neighbours(ladder, plan):
            if (rating := rate(carried_out(ladder, changed))) > value:
                plan, value = changed, rating
                break
            first = moves_of(ladder, changed)[0]
            values[first] = max(rating, values.get(first, rating))
        else:
            advice = _best(values)
            return replace(advice, figures={**advice.figures, "plan": plan})


def _settle(board: Board, ladder: Ladder) -> Advice[Move]:
    if board.last_round:
        return Advice(Bank(ladder.marks[-1]), "last-round", {"stake": ladder.stake})
    coming = replace(board, round=board.round + 1)
    return _arrange(
        ladder, simple.plan_for(board, ladder), lambda after: max(_bonuses(coming, after).values())
    )


def _advice(board: Board, seat: int) -> Advice[Move]:
    ladder = board.ladders[seat]
    match ladder.step:
        case Step.BONUS:
            return _best(_bonuses(board, ladder))
        case Step.BUY:
            return _best(_purchases(board, ladder))
        case Step.INSTALL:
            return _arrange(ladder, simple.plan_for(board, ladder), lambda after: outlook(after, board.round))
        case Step.SETTLE:
            return _settle(board, ladder)
        case Step.ANSWER:
            return _answer(board, seat)
        case Step.DECIDE:
            return _decide(board, seat)
    return Advice(Call.ROLL, "roll", {"players": sum(other.step is Step.READY for other in board.ladders)})


def advise(board: Board, seat: int) -> Advice[Move]:
    """Several seats can be due, so the figures name the one that is advised."""
    advice = _advice(board, seat)
    return replace(advice, figures={**advice.figures, "seat": seat})
