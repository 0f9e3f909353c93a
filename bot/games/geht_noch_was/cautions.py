"""The questions before moves that block the ladder, or waste luck, coins or points."""

from engines.geht_noch_was.board import Board
from engines.geht_noch_was.ladder import INSTALL_LEVELS, MOST_LUCK, Ladder, Step
from engines.geht_noch_was.moves import Bank, Call, Move, Place, Push
from engines.geht_noch_was.plans import Plan, carried_out
from render.geht_noch_was.choices import LUCK, Choices
from render.geht_noch_was.names import coins_of, points_of, task_of
from render.scene import N_, Words


def _lasting_gap(ladder: Ladder) -> int:
    """The gap, unless a marked card could still be pushed into it."""
    return 0 if any(ladder.level_of(card) + 1 == ladder.gap for card in ladder.marks) else ladder.gap


def of_change(board: Board, before: Ladder, after: Ladder, _: Words) -> str:
    """Nobody is asked about a gap that they could not have avoided."""
    if not (gap := _lasting_gap(after)):
        return ""
    if before.step is Step.SETTLE:
        if board.last_round or gap == _lasting_gap(before):
            return ""
        if gap == 1 and set(before.open[0]) <= set(before.marks):
            return _(
                "All of level 1 is marked, so any choice leaves level 1 empty. "
                "You need a new card there next round, or your ladder is blocked. Go on?"
            )
        text = (
            N_(
                "That leaves level {level} empty. Your ladder is blocked until you put a new card there. Sure?"
            )
            if gap in INSTALL_LEVELS
            else N_("That leaves level {level} empty, so the cards above it are out of reach. Sure?")
        )
        return _(text, level=gap)
    card_to_be_had = board.offers_card(before) if before.step is Step.BONUS else board.on_sale(before)
    if gap in INSTALL_LEVELS and (before.hand or card_to_be_had):
        return _("Level {level} stays empty, so you cannot climb past it this round. Sure?", level=gap)
    return ""


def of_plan(board: Board, ladder: Ladder, plan: Plan, _: Words) -> str:
    after = carried_out(ladder, plan)
    if board.last_round and (lost := ladder.score + ladder.stake - after.score):
        return _(
            "After the last round a pushed card scores nothing, so you would lose {points}. Sure?",
            points=points_of(lost, _),
        )
    return of_change(board, ladder, after, _)


def of_swap(card: str, _: Words) -> str:
    return _("You have “{task}” twice. Swap this one for a new card, for free?", task=task_of(card, _))


def _of_bonus_luck(board: Board, ladder: Ladder, _: Words) -> str:
    wasted = ladder.luck + board.bonus.luck - MOST_LUCK
    if wasted <= 0 or not board.offers_card(ladder):
        return ""
    return _(
        "You can hold only four luck, so {wasted} of the {count} would be lost. Take it instead of the free card?",
        wasted=wasted,
        count=board.bonus.luck,
    )


def of_staying(ladder: Ladder, _: Words) -> str:
    if ladder.in_reach:
        return ""
    if ladder.luck:
        return _("No card is left within reach, so the next throw is sure to cost you one luck. Stay anyway?")
    return _(
        "No card is left within reach and you have no luck: the next throw is a sure bust, and costs {points}. Stay anyway?",
        points=points_of(ladder.stake, _),
    )


def of_pick(board: Board, ladder: Ladder, choices: Choices, _: Words) -> str:
    """For stopping: luck buys only the right to go on, and a free mark gives that too."""
    if choices.pick != LUCK or not ladder.must_mark(board.dice):
        return ""
    return _(
        "That costs one luck, although you could mark A for free and keep {points} more. Sure?",
        points=points_of(ladder.points(choices.cards[0]), _),
    )


def of_unspent(board: Board, ladder: Ladder, _: Words) -> str:
    if not board.on_sale(ladder):
        return ""
    return _(
        "You would lose {coins}, because coins cannot be saved. Stop buying?", coins=coins_of(ladder.purse, _)
    )


def of_bust(ladder: Ladder, _: Words) -> str:
    if not (ladder.luck and ladder.marks):
        return ""
    return _.plural(
        "You would lose {count} point, which one luck marker can save. Sure?",
        "You would lose {count} points, which one luck marker can save. Sure?",
        ladder.stake,
    )


def of_giving_up(ladder: Ladder, _: Words) -> str:
    return of_bust(ladder, _) or _("Going bust ends your round, with no card marked. Sure?")


def of_move(board: Board, ladder: Ladder, move: Move, _: Words) -> str:
    """A single move blocks the ladder only once no later move of the phase can fill the gap."""
    match move:
        case Bank(card):
            after = ladder.bank(card)
        case Push(card):
            after = ladder.push(card)
        case Place(card, level) if ladder.hand == (card,):
            after = ladder.place(card, level)
        case Call.DONE if not ladder.hand:
            after = ladder
        case Call.BONUS_LUCK:
            blocked = "" if board.on_sale(ladder) else of_change(board, ladder, ladder, _)
            return blocked or _of_bonus_luck(board, ladder, _)
        case Call.STAY:
            return of_staying(ladder, _)
        case _:
            return ""
    return of_change(board, ladder, after, _)
