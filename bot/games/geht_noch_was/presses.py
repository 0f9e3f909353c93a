"""What a button does for whoever presses it."""

from collections.abc import Sequence

from bot.games.base import NO_SUCH_BUTTON, Choose, Open, Play, Reaction
from bot.games.geht_noch_was import cautions
from engines.base import NOT_YOUR_TURN, Refusal
from engines.geht_noch_was import simple
from engines.geht_noch_was.board import Board
from engines.geht_noch_was.ladder import Ladder, Step
from engines.geht_noch_was.legality import swappable
from engines.geht_noch_was.moves import Buy, Call, Mark, Move, Redraw, parse
from engines.geht_noch_was.plans import Plan, bank_all, carried_out, moves_of, neighbours, targets
from render.geht_noch_was.choices import Choices, choices_of
from render.geht_noch_was.names import LadderScene
from render.geht_noch_was.twin import choice_lines
from render.scene import Words


def _not_now(ladder: Ladder) -> Refusal:
    return Refusal("not-now", {"step": ladder.step.value})


def _go_on(moves: list[Move], after: Ladder, call: Call, _: Words) -> Reaction[Move]:
    doomed = call is Call.STAY and not after.luck and not after.in_reach
    question = _("You have nothing left to mark and no luck, so the next throw is a sure bust. Stay anyway?")
    return Play([*moves, call], ask=question if doomed else "")


def _answer(ladder: Ladder, choices: Choices, call: Call, what: str, _: Words) -> Reaction[Move]:
    # The table makes a forced mark itself, and then the first row still does what it says.
    if ladder.step is Step.DECIDE and what in ("", "A"):
        return _go_on([], ladder, call, _)
    if ladder.step is not Step.ANSWER or not what:
        return _not_now(ladder)
    if what == "luck":
        return _go_on([Call.LUCK], ladder.gain_luck(-1), call, _)
    if card := choices.lettered.get(what):
        return _go_on([Mark(card)], ladder.mark(card), call, _)
    return Refusal("no-such-letter", {"letters": list(choices.lettered)})


def _follow(scene: LadderScene, ladder: Ladder, plan: Plan) -> Reaction[Move]:
    done: Sequence[Move] = [Call.DONE] if ladder.step is Step.BUY else []
    ask = cautions.of_change(scene.view, ladder, carried_out(ladder, plan), scene.words)
    return Play([*done, *moves_of(ladder, plan)], ask=ask)


def _turn(ladder: Ladder, choices: Choices, letter: str, _: Words) -> Reaction[Move]:
    """Sends a card to the next place that it can go, if need be in exchange for another."""
    if not choices.plan:
        return _not_now(ladder)
    if not (card := choices.lettered.get(letter)):
        return NO_SUCH_BUTTON
    places = targets(ladder, card)
    at = places.index(choices.plan[card])
    for place in (*places[at + 1 :], *places[:at]):
        for plan in neighbours(ladder, choices.plan):
            if plan[card] == place:
                lines = choice_lines(ladder, Choices(choices.cards, plan), _)
                return Choose(choices.draft(plan), lines[choices.cards.index(card)])
    return Refusal("nowhere-else")


def _shop(board: Board, ladder: Ladder, action: str) -> Reaction[Move]:
    if ladder.step is not Step.BUY:
        return _not_now(ladder)
    if action == "swap":
        doubles = swappable(board, ladder)
        return Play([Redraw(doubles[0])]) if doubles else Refusal("nothing-to-swap")
    decks = simple.basket(board, ladder)
    return Play([Buy(deck) for deck in decks]) if decks else Refusal("nothing-to-buy")


def _bust(ladder: Ladder, _: Words) -> Reaction[Move]:
    avoidable = ladder.luck and ladder.marks
    question = _.plural(
        "You would lose {count} point, which one luck marker can save. Sure?",
        "You would lose {count} points, which one luck marker can save. Sure?",
        ladder.stake,
    )
    return Play([Call.BUST], ask=question if avoidable else "")


def react(scene: LadderScene, seat: int, draft: str, action: str) -> Reaction[Move]:
    _ = scene.words
    board = scene.view
    if action == "panel":
        return Open()
    if seat not in board.deciding:
        return NOT_YOUR_TURN
    ladder, choices = board.ladders[seat], choices_of(board, seat, draft)
    match action.split():
        case ["stay" | "stop" as call, *what]:
            return _answer(ladder, choices, Call(call), "".join(what), _)
        case ["turn", letter]:
            return _turn(ladder, choices, letter, _)
        case ["plan"] if choices.plan or ladder.step is Step.BUY:
            return _follow(scene, ladder, choices.plan)
        case ["bank", "all"] if ladder.step is Step.SETTLE:
            return _follow(scene, ladder, bank_all(ladder))
        case ["plan"] | ["bank", "all"]:
            return _not_now(ladder)
        case ["basket" | "swap"]:
            return _shop(board, ladder, action)
        case ["bust"]:
            return _bust(ladder, _)
    move = parse(action)
    if not isinstance(move, Call | Buy):
        return NO_SUCH_BUTTON
    return Play([move], ask=cautions.of_move(board, ladder, move, _))
