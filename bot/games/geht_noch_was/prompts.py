"""The caption above the buttons, and the answers to presses that only choose."""

from bot.games.geht_noch_was import refusals
from bot.games.geht_noch_was.cart import Cart
from engines.base import Refusal
from engines.geht_noch_was.board import Board
from engines.geht_noch_was.cards import CARDS
from engines.geht_noch_was.ladder import MOST_LUCK, PREPARING, Ladder, Step
from engines.geht_noch_was.legality import refusal, swappable
from engines.geht_noch_was.moves import Mark
from engines.geht_noch_was.odds import chance_of_any
from engines.geht_noch_was.plans import carried_out
from render.geht_noch_was.choices import LUCK, Choices
from render.geht_noch_was.names import LadderScene, coins_of, percent, phase_of, points_of, task_of
from render.geht_noch_was.twin import choice_line
from render.scene import Words


def _outlook(ladder: Ladder, _: Words) -> str:
    """What staying would mean."""
    if not ladder.in_reach:
        return _("No card is left within reach, so stop.")
    chance = percent(ladder.chance, _)
    if ladder.luck:
        return _("Stay: {chance} to fit again. A miss costs one 🍀.", chance=chance)
    if not ladder.marks:
        return _("Stay: {chance} to fit again. A miss ends your round.", chance=chance)
    return _(
        "Stay: {chance} to fit again. A miss loses {points}.",
        chance=chance,
        points=points_of(ladder.stake, _),
    )


def _answering(ladder: Ladder, choices: Choices, _: Words) -> str:
    if not choices.pick:
        return _("No card fits the dice.")
    if not choices.cards:
        first = _("No card fits the dice. Stay and Stop both pay one 🍀 to save you.")
    elif choices.pick == LUCK:
        first = _("You pay one 🍀 and mark nothing.")
    else:
        task = task_of(choices.lettered[choices.pick], _)
        first = (
            _("You mark {letter} for one 🍀: {task}.", letter=choices.pick, task=task)
            if ladder.mark_costs_luck
            else _("Shining cards fit the dice. You mark {letter}: {task}.", letter=choices.pick, task=task)
        )
    return f"{first}\n{_outlook(choices.after(ladder), _)}"


def _blocked(ladder: Ladder, _: Words) -> str:
    return _("⛔ Level {level} is empty and blocks your ladder.", level=ladder.gap)


def _shopping(board: Board, ladder: Ladder, cart: Cart, _: Words) -> str:
    if cart.moves:
        return _("Chosen: {items}. Done takes it.", items=cart.listed(_))
    if ladder.step is Step.BONUS:
        text = (
            _("Take your bonus: a free card, since you cannot hold more luck.")
            if ladder.luck == MOST_LUCK
            else _("Take your bonus: luck 🍀 saves you when no card fits, and a card can score.")
        )
    elif doubles := swappable(board, ladder):
        text = _("You have “{task}” twice: Swap is free. Done ends your buying.", task=task_of(doubles[0], _))
    else:
        text = _("Buy up to four cards, then press Done. Coins cannot be saved.")
    if ladder.gap and not ladder.hand:
        text += "\n" + _blocked(ladder, _)
    return text


def for_one(scene: LadderScene, seat: int, choices: Choices, draft: str) -> str:
    _ = scene.words
    board, ladder = scene.view, scene.view.ladders[seat]
    match ladder.step:
        case Step.ANSWER:
            return _answering(ladder, choices, _)
        case Step.DECIDE:
            return _("Stop keeps the points of your ticked cards.") + "\n" + _outlook(ladder, _)
        case Step.BONUS | Step.BUY:
            return _shopping(board, ladder, Cart.read(ladder, draft), _)
        case Step.INSTALL if choices.movable(ladder):
            return _(
                "A letter moves that new card to another level. Higher ones score more, but are harder to reach."
            )
        case Step.INSTALL:
            return _("Your new cards have only one place to go. Press Done.")
        case Step.SETTLE:
            return for_all(scene, cart=False)
    return ""


def for_all(scene: LadderScene, *, cart: bool) -> str:
    _ = scene.words
    board, phase = scene.view, phase_of(scene.view)
    if not board.deciding:
        return ""
    if phase == "throw":
        return _(
            "Shining cards fit the dice. Pick one (A is preset), then Stay or Stop. "
            "% = chance to fit again. A miss costs a 🍀, or else your stake."
        )
    if phase == "settle":
        if board.last_round:
            return _("That was the last round: bank your marked cards.")
        return _(
            "➡ Bank a card to score it now, or ⬆ push it up to score more in a later round. "
            "Its letter switches that. Then Done."
        )
    if cart:
        return _(
            "Pick a bonus and cards to buy (🟢 easy to 🔴 hard), then Done. "
            "Next, a letter moves that new card to another level; then Done again."
        )
    return _(
        "Take a bonus, buy cards (🟢 easy to 🔴 hard), then Done. "
        "Next, a letter moves that new card to another level; then Done again."
    )


def on_page(scene: LadderScene, seat: int, choices: Choices, cart: Cart) -> str:
    _ = scene.words
    board, ladder = scene.view, scene.view.ladders[seat]
    match ladder.step:
        case Step.ANSWER if len(choices.cards) > 1 or (choices.cards and choices.pick == LUCK):
            return f"{_('Tap a shining card to mark it.')} {_outlook(choices.after(ladder), _)}"
        case Step.ANSWER if choices.cards:
            return f"{_('You mark the card that fits.')} {_outlook(choices.after(ladder), _)}"
        case Step.DECIDE:
            return _outlook(ladder, _)
        case Step.BONUS if ladder.gap and not cart.moves:
            return f"{_('Tap your bonus.')} {_blocked(ladder, _)}"
        case Step.BUY if not cart.moves and swappable(board, ladder):
            return _("You have a task twice: tap the card with the arrows to swap it for free.")
        case Step.INSTALL if choices.movable(ladder):
            return _("Tap a new card, then a level. Higher ones score more, but are harder to reach.")
        case Step.SETTLE if not board.last_round:
            return _(
                "Tap a marked card. Then bank it to score now, or push it up to score more in a later round."
            )
    # The page has few lines, so no sentence begins a new one.
    return for_one(scene, seat, choices, str(cart)).replace("\n", " ")


def about(board: Board, seat: int, card: str, _: Words) -> str:
    """A card's symbols in words."""
    ladder = board.ladders[seat]
    text = _(
        "“{task}”: a throw meets this with {chance}. It is worth {points}.",
        task=task_of(card, _),
        chance=percent(chance_of_any([card]), _),
        points=points_of(ladder.points(card) if ladder.level_of(card) else CARDS[card].worth, _),
    )
    if ladder.step is Step.ANSWER:
        why = refusal(board, seat, Mark(card)).reason
        if why in ("start-low", "out-of-reach"):
            return f"{text} {refusals.explain(Refusal(why), _)}"
    return text


def explanation(scene: LadderScene, seat: int) -> str:
    _ = scene.words
    step = scene.view.ladders[seat].step
    if step is Step.INSTALL:
        return _(
            "You climb from level 1, one level at a time, so keep easy cards low and leave no level empty. "
            "A banked card scores its worth times its level's factor."
        )
    if step in PREPARING:
        return _(
            "Take luck or a free card. Then buy: 🟢 easy, 🟡 harder, 🔴 hard, each worth its price. "
            "Auto buys for you. Swap replaces a new card whose task you have twice."
        )
    if step is Step.SETTLE:
        return _(
            "A banked card scores its worth times its level's factor, and a green one pays coins every round. "
            "A pushed card goes up a level, and scores only if you mark it again."
        )
    return _(
        "Mark one shining card a throw: first on level 1, then on the same level or one above. "
        "Their points are at stake until you stop. If none fits, pay one luck or lose them."
    )


def picked(ladder: Ladder, choices: Choices, _: Words) -> str:
    after = choices.after(ladder)
    if choices.pick == LUCK:
        first = _("You pay one 🍀 and mark nothing.")
    else:
        card = choices.lettered[choices.pick]
        first = f"{choices.pick}: {task_of(card, _)} (+{ladder.points(card)}{', −1 🍀' * ladder.mark_costs_luck})."
    then = _(
        "Now press Stay ({chance} to fit again), or Stop and keep {points}.",
        chance=percent(after.chance, _),
        points=points_of(after.stake, _),
    )
    return f"{first} {then}"


def planned(ladder: Ladder, choices: Choices, letter: str, _: Words) -> str:
    """With no letter, all cards have been changed."""
    first = f"{choice_line(ladder, choices, letter, _)}. " if letter else ""
    if ladder.hand:
        levels = ", ".join(f"{one} → {choices.plan[card]}" for one, card in choices.lettered.items())
        return first + _("Levels: {levels}. Press a letter to change it, or Done.", levels=levels)
    points = points_of(carried_out(ladder, choices.plan).score - ladder.score, _)
    return first + _("You bank {points} in all. Press a letter to change it, or Done.", points=points)


def collected(board: Board, seat: int, cart: Cart, _: Words) -> str:
    bought = cart.bought(board, seat)
    ladder = bought.ladders[seat]
    chosen = _("Chosen: {items}.", items=cart.listed(_)) if cart.moves else _("Nothing is chosen.")
    if board.ladders[seat].step is Step.BONUS and not cart.bonus:
        return chosen + " " + _("Now choose your bonus: luck or a free card.")
    if bought.on_sale(ladder):
        return chosen + " " + _("{coins} left: add a card, or press Done.", coins=coins_of(ladder.purse, _))
    return chosen + " " + _("Now press Done.")
