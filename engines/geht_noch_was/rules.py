"""What a legal move does."""

from msgspec.structs import replace

from engines.base import Refusal
from engines.chance import Chance, ScriptError
from engines.geht_noch_was.board import Board, State
from engines.geht_noch_was.cards import CARDS, DECK_CARDS, DECKS, DICE, WORTH, Deck, Dice
from engines.geht_noch_was.ladder import Ladder, Step, start_ladder, without
from engines.geht_noch_was.legality import legal, refusal
from engines.geht_noch_was.moves import Bank, Buy, Call, Mark, Move, Place, Push, Redraw


def setup(players: int, chance: Chance) -> State:
    decks = {deck: chance.shuffle(deck, cards) for deck, cards in DECK_CARDS.items()}
    return State(Board(tuple(map(start_ladder, range(players)))), decks)


def draws_from(board: Board, move: Move) -> Deck | None:
    if isinstance(move, Redraw):
        return CARDS[move.card].colour
    return move.deck if isinstance(move, Buy) else board.bonus.deck if move is Call.BONUS_CARD else None


def _draw(state: State, deck: Deck) -> tuple[Board, str]:
    board = state.board
    if (card := state.decks[deck][board.taken(deck)]) is None:
        raise ScriptError(
            f"the move draws card {board.taken(deck) + 1} of deck `{deck}`, which is not listed"
        )
    return replace(board, drawn=tuple(board.taken(other) + (other == deck) for other in DECKS)), card


def _roll(board: Board, dice: Dice) -> Board:
    def thrown_for(ladder: Ladder) -> Ladder:
        if ladder.step is Step.READY:
            return replace(ladder, step=Step.ANSWER, lost=None)
        return ladder.gain_luck(1) if ladder.step is Step.STOPPED else ladder

    return replace(board, ladders=tuple(map(thrown_for, board.ladders)), throws=board.throws + 1, dice=dice)


def _installing(ladder: Ladder) -> Ladder:
    return replace(ladder, step=Step.INSTALL if ladder.hand else Step.READY, bought=0, spent=0)


def _settling(ladder: Ladder) -> Ladder:
    return replace(ladder, step=Step.SETTLE if ladder.marks else Step.STOPPED)


def _moved(board: Board, ladder: Ladder, move: Move) -> Ladder:
    """The mover's ladder, but for the card that the move draws."""
    match move:
        case Call.BONUS_LUCK:
            return replace(
                ladder.gain_luck(board.bonus.luck), step=Step.BUY if board.round > 1 else Step.READY
            )
        case Call.BONUS_CARD:
            return replace(ladder, step=Step.BUY)
        case Buy(deck):
            return replace(ladder, bought=ladder.bought + 1, spent=ladder.spent + WORTH[deck])
        case Redraw(card):
            return replace(ladder, hand=without(ladder.hand, card))
        case Call.DONE:
            return _installing(ladder)
        case Place(card, level):
            return _installing(ladder.place(card, level))
        case Mark(card):
            return replace(ladder.mark(card), step=Step.DECIDE)
        case Call.LUCK:
            return replace(ladder, step=Step.DECIDE, luck=ladder.luck - 1)
        case Call.BUST:
            return replace(ladder, step=Step.BUST, marks=(), lost=ladder.stake)
        case Bank(card):
            return _settling(ladder.bank(card))
        case Push(card):
            return _settling(ladder.push(card))
    return replace(ladder, step=Step.READY if move is Call.STAY else Step.STOPPED)


def _next_phase(board: Board) -> Board:
    """For a board on which everyone is out."""
    if any(ladder.marks for ladder in board.ladders):
        return replace(board, ladders=tuple(_settling(one) if one.marks else one for one in board.ladders))
    if board.last_round:
        return board
    ladders = tuple(replace(ladder, step=Step.BONUS) for ladder in board.ladders)
    return replace(board, ladders=ladders, round=board.round + 1, throws=0)


def apply(state: State, seat: int, move: Move, chance: Chance) -> State | Refusal:
    board = state.board
    if move not in legal(board, seat):
        return refusal(board, seat, move)
    if move is Call.ROLL:
        return State(_roll(board, chance.dice(DICE, (board.round, board.throws + 1))), state.decks)
    ladder = _moved(board, board.ladders[seat], move)
    if deck := draws_from(board, move):
        board, card = _draw(state, deck)
        ladder = replace(ladder, hand=(*ladder.hand, card))
    board = replace(board, ladders=(*board.ladders[:seat], ladder, *board.ladders[seat + 1 :]))
    return State(board if board.due else _next_phase(board), state.decks)
