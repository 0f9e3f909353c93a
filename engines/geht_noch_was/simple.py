"""Rules of thumb. They are the stand-in, the standing orders, and what the buttons suggest."""

from engines.geht_noch_was.board import MOST_BUYS, Board
from engines.geht_noch_was.cards import CARDS, WORTH, Deck, Dice
from engines.geht_noch_was.ladder import INSTALL_LEVELS, LEVELS, MOST_LUCK, Cards, Ladder, Step
from engines.geht_noch_was.legality import swappable
from engines.geht_noch_was.moves import Buy, Call, Mark, Move, Redraw
from engines.geht_noch_was.odds import chance_of_any
from engines.geht_noch_was.plans import Plan, bank_all, fits, moves_of, to_move

# In points: what a certain mark on the next throw is taken to be worth.
_NEXT_MARK = 6
# Below this chance, staying in costs more luck than it is likely to earn.
_WORTH_LUCK = 0.3


def ranked_marks(ladder: Ladder, dice: Dice) -> Cards:
    """The cards that can be marked, best first: by their points and by the chance that they leave."""
    return tuple(
        sorted(
            ladder.markable(dice),
            key=lambda card: -ladder.points(card) - _NEXT_MARK * ladder.mark(card).chance,
        )
    )


def _answer(board: Board, ladder: Ladder) -> Move:
    if cards := ranked_marks(ladder, board.dice):
        return Mark(cards[0])
    return Call.LUCK if ladder.luck and (ladder.marks or ladder.in_reach) else Call.BUST


def _stays(ladder: Ladder) -> bool:
    chance = ladder.chance
    if ladder.luck:
        return chance >= _WORTH_LUCK
    gain = max(map(ladder.points, ladder.in_reach), default=0)
    return chance * (gain + 1) > (1 - chance) * ladder.stake


def _bare_levels(ladder: Ladder) -> int:
    """How many more cards it takes to have one on each of the lower levels."""
    return sum(not ladder.open[level - 1] for level in INSTALL_LEVELS) - len(ladder.hand)


def _bonus(board: Board, ladder: Ladder) -> Move:
    short_of_cards = bool(ladder.gap) and _bare_levels(ladder) > ladder.income
    takes_card = short_of_cards or ladder.luck == MOST_LUCK
    return Call.BONUS_CARD if takes_card and board.offers_card(ladder) else Call.BONUS_LUCK


def basket(board: Board, ladder: Ladder) -> list[Deck]:
    """What to buy: green cards while the lowest two levels are thin, then yellow ones."""
    decks: list[Deck] = []
    purse, thin = ladder.purse, sum(max(2 - len(cards), 0) for cards in ladder.open[:2])
    thin -= sum(CARDS[card].colour == "green" for card in ladder.hand)
    room = sum(map(ladder.room, INSTALL_LEVELS)) - len(ladder.hand)
    for _ in range(min(MOST_BUYS - ladder.bought, room)):
        wishes: tuple[Deck, ...] = ("green", "yellow", "red") if thin > 0 else ("yellow", "green", "red")
        deck = next(
            (one for one in wishes if WORTH[one] <= purse and board.stock(one) > decks.count(one)), None
        )
        if deck is None:
            break
        decks.append(deck)
        purse, thin = purse - WORTH[deck], thin - (deck == "green")
    return decks


def _shop(board: Board, ladder: Ladder) -> Move:
    if decks := basket(board, ladder):
        return Buy(decks[0])
    return next(map(Redraw, swappable(board, ladder)), Call.DONE)


def _installing(ladder: Ladder) -> Plan:
    """The easiest cards mend the lowest thin levels, and the rest go as high as they can."""
    plan = {}
    for card in sorted(ladder.hand, key=lambda card: -chance_of_any([card])):
        free = [level for level in INSTALL_LEVELS if ladder.room(level)]
        bare = [level for level in free if not ladder.open[level - 1]]
        thin = [level for level in free if len(ladder.open[level - 1]) < 2 and CARDS[card].colour == "green"]
        plan[card] = (bare or thin or free[::-1])[0]
        ladder = ladder.place(card, plan[card])
    return plan


def _settling(board: Board, ladder: Ladder) -> Plan:
    """Level 1 is banked for income unless the level above needs a card. Others go up while they stay in reach."""
    plan = bank_all(ladder)
    if board.last_round:
        return plan
    staying = {level: sum(card not in ladder.marks for card in ladder.open[level - 1]) for level in LEVELS}
    for card in reversed(to_move(ladder)):
        level = ladder.level_of(card)
        reachable = all(staying[lower] for lower in range(2, level + 1))
        wanted = bool(staying[1] and not staying[2]) if level == 1 else reachable and level < 4
        if wanted and fits(ladder, {**plan, card: level + 1}):
            plan[card] = level + 1
            staying[level + 1] += 1
    return plan


def plan_for(board: Board, ladder: Ladder) -> Plan:
    return _installing(ladder) if ladder.hand else _settling(board, ladder)


def best_move(board: Board, seat: int) -> Move:
    ladder = board.ladders[seat]
    match ladder.step:
        case Step.BONUS:
            return _bonus(board, ladder)
        case Step.BUY:
            return _shop(board, ladder)
        case Step.INSTALL | Step.SETTLE:
            return moves_of(ladder, plan_for(board, ladder))[0]
        case Step.ANSWER:
            return _answer(board, ladder)
        case Step.DECIDE:
            return Call.STAY if _stays(ladder) else Call.STOP
    return Call.ROLL
