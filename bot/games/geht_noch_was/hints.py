"""The strong player's advice as buttons to press, with what they give up."""

from bot.games.geht_noch_was import wording
from engines.base import Advice
from engines.geht_noch_was.board import Board
from engines.geht_noch_was.cards import WORTH
from engines.geht_noch_was.ladder import Ladder
from engines.geht_noch_was.moves import Bank, Buy, Call, Mark, Move, Place, Push, Redraw
from engines.geht_noch_was.plans import BANK, Plan
from render.geht_noch_was.choices import Choices, choices_of
from render.geht_noch_was.names import DECK_SIGNS, LadderScene, coins_of, percent, points_of, task_of
from render.scene import Words


def _stay_or_stop(ladder: Ladder, stay: bool, _: Words) -> str:
    chance, points = percent(ladder.chance, _), points_of(ladder.stake, _)
    if stay and ladder.luck:
        return _("Stay: the next throw fits with {chance}, and a miss costs only one luck.", chance=chance)
    if stay:
        return _(
            "Stay: the next throw fits with {chance}. That is worth risking {points}.",
            chance=chance,
            points=points,
        )
    if not ladder.in_reach:
        return _("Stop and keep {points}: no card is left within reach.", points=points)
    return _(
        "Stop and keep {points}. That gives up the {chance} chance of another mark.",
        points=points,
        chance=chance,
    )


def _plan(ladder: Ladder, choices: Choices, plan: Plan, _: Words) -> str:
    if ladder.hand:
        levels = ", ".join(f"{letter} → {plan[card]}" for letter, card in choices.lettered.items())
        return _("Set {levels}, then press Done.", levels=levels)
    pushed = [card for card in choices.cards if plan[card] != BANK]
    if not pushed:
        return _("Bank all, then Done: {points} now, and no card goes up.", points=points_of(ladder.stake, _))
    return _(
        "Push ⬆ {letters} and bank any others, then Done. That gives up {points} now, for more on a higher level.",
        letters=_.listed(map(choices.letter, pushed)),
        points=points_of(sum(map(ladder.points, pushed)), _),
    )


def _preparing(board: Board, ladder: Ladder, move: Move, _: Words) -> str:
    match move:
        case Call.BONUS_LUCK:
            return _("Take 🍀 +{count} luck, and give up the free card.", count=board.bonus.luck)
        case Call.BONUS_CARD:
            return _(
                "Take the free card, and give up {count} luck.",
                count=ladder.gain_luck(board.bonus.luck).luck - ladder.luck,
            )
        case Buy(deck):
            return _(
                "Buy {sign} for {coins}, which leaves {left}.",
                sign=DECK_SIGNS[deck],
                coins=WORTH[deck],
                left=coins_of(ladder.purse - WORTH[deck], _),
            )
        case Redraw(card):
            return _("Swap: give up your second “{task}” for a new card.", task=task_of(card, _))
    return _("Press Done, and leave {coins} unspent.", coins=coins_of(ladder.purse, _))


def hint(scene: LadderScene, seat: int, advice: Advice[Move]) -> str:
    _ = scene.words
    board, move = scene.view, advice.move
    ladder, choices = board.ladders[seat], choices_of(board, seat)
    stay = advice.reason == "then-stay" or move is Call.STAY
    match move:
        case Mark(card):
            first = _("Pick {letter} ({task}).", letter=choices.letter(card), task=task_of(card, _))
            return f"{first} {_stay_or_stop(ladder.mark(card), stay, _)}"
        case Call.LUCK:
            return f"{_('Pick 🍀 Pay luck.')} {_stay_or_stop(ladder.gain_luck(-1), stay, _)}"
        case Call.STAY | Call.STOP:
            return _stay_or_stop(ladder, stay, _)
        case Call.BUST:
            return _(
                "Go bust: that gives up {points}, but your luck is worth more.",
                points=points_of(ladder.stake, _),
            )
        case Bank() if board.last_round:
            return _(
                "Bank all: {points}. After the last round, a pushed card scores nothing.",
                points=points_of(ladder.stake, _),
            )
        case Bank() | Push() | Place():
            return _plan(ladder, choices, advice.figures["plan"], _)
        case Call.ROLL:
            return wording.reason(advice, _)
    return f"{_preparing(board, ladder, move, _)} {wording.reason(advice, _)}"
