"""What a seat may do, and why it may not do anything else."""

from engines.base import GAME_OVER, NOT_YOUR_TURN, Refusal
from engines.geht_noch_was.board import MOST_BUYS, Board
from engines.geht_noch_was.cards import CARDS, Deck
from engines.geht_noch_was.ladder import INSTALL_LEVELS, TOP, Ladder, Step
from engines.geht_noch_was.moves import Bank, Buy, Call, CardMove, Mark, Move, Place, Push, Redraw

_STEP_OF: dict[Call | type, Step] = {
    Call.BONUS_LUCK: Step.BONUS,
    Call.BONUS_CARD: Step.BONUS,
    Buy: Step.BUY,
    Redraw: Step.BUY,
    Call.DONE: Step.BUY,
    Place: Step.INSTALL,
    Call.ROLL: Step.READY,
    Mark: Step.ANSWER,
    Call.LUCK: Step.ANSWER,
    Call.BUST: Step.ANSWER,
    Call.STAY: Step.DECIDE,
    Call.STOP: Step.DECIDE,
    Bank: Step.SETTLE,
    Push: Step.SETTLE,
}


def swappable(board: Board, ladder: Ladder) -> list[str]:
    return [card for card in ladder.doubles if board.stock(CARDS[card].colour)]


def legal(board: Board, seat: int) -> list[Move]:
    ladder = board.ladders[seat]
    moves: list[Move]
    match ladder.step:
        case Step.BONUS:
            return [Call.BONUS_LUCK, Call.BONUS_CARD] if board.offers_card(ladder) else [Call.BONUS_LUCK]
        case Step.BUY:
            return [*map(Buy, board.on_sale(ladder)), *map(Redraw, swappable(board, ladder)), Call.DONE]
        case Step.INSTALL:
            return [
                Place(card, level) for card in ladder.hand for level in INSTALL_LEVELS if ladder.room(level)
            ]
        case Step.ANSWER:
            moves = [Mark(card) for card in ladder.markable(board.dice)]
            may_bust = ladder.mark_costs_luck or not moves
            return moves + [Call.LUCK] * bool(ladder.luck) + [Call.BUST] * may_bust
        case Step.DECIDE:
            return [Call.STAY, Call.STOP]
        case Step.SETTLE:
            return [*map(Bank, ladder.marks), *map(Push, filter(ladder.can_push, ladder.marks))]
    return [Call.ROLL] if seat == board.start_player and board.to_roll else []


def _no_card_from(board: Board, ladder: Ladder, deck: Deck) -> str | None:
    return "empty-deck" if not board.stock(deck) else None if ladder.can_take_card else "no-room"


def _card_fault(board: Board, ladder: Ladder, move: CardMove) -> str:
    card = move.card
    if card not in CARDS:
        return "no-such-card"
    if isinstance(move, Redraw | Place) and card not in ladder.hand:
        return "not-in-hand"
    if isinstance(move, Redraw):
        return "empty-deck" if card in ladder.doubles else "no-double"
    if isinstance(move, Place):
        return "level-full" if move.level in INSTALL_LEVELS else "which-level"
    if not (level := ladder.level_of(card)):
        return "not-open"
    if isinstance(move, Bank | Push):
        return "not-marked" if card not in ladder.marks else "top-level" if level == TOP else "no-room-above"
    if card in ladder.marks:
        return "marked-already"
    if level - ladder.height not in (0, 1):
        return "out-of-reach" if ladder.marks else "start-low"
    return "no-marker" if CARDS[card].task.met_by(board.dice) else "not-met"


def _fault(board: Board, ladder: Ladder, move: Move) -> str:
    if isinstance(move, CardMove):
        return _card_fault(board, ladder, move)
    if isinstance(move, Buy):
        return _no_card_from(board, ladder, move.deck) or (
            "four-bought" if ladder.bought == MOST_BUYS else "too-dear"
        )
    if move is Call.BONUS_CARD:
        return (board.bonus.deck and _no_card_from(board, ladder, board.bonus.deck)) or "luck-only"
    return "no-luck" if move is Call.LUCK else "must-mark"


def refusal(board: Board, seat: int, move: Move) -> Refusal:
    """For a move that is not legal. Its facts list the cards and levels that the move would be legal with."""
    if seat not in board.due:
        return NOT_YOUR_TURN if board.due else GAME_OVER
    ladder = board.ladders[seat]
    step = Step.READY if board.to_roll else ladder.step
    if _STEP_OF[move if isinstance(move, Call) else type(move)] is not step:
        return Refusal("not-now", {"step": step.value})
    kind = Mark if move is Call.BUST else type(move)
    cards = (
        other.card for other in legal(board, seat) if isinstance(other, CardMove) and type(other) is kind
    )
    facts = {
        "card": move.card if isinstance(move, CardMove) else "",
        "cards": list(dict.fromkeys(cards)),
        "levels": [level for level in INSTALL_LEVELS if ladder.room(level)],
        "purse": ladder.purse,
    }
    return Refusal(_fault(board, ladder, move), facts)
