"""What lies below the touch table's ladder in each phase."""

from collections.abc import Iterator

from bot.games.geht_noch_was import wording
from bot.games.geht_noch_was.cart import Cart
from engines.geht_noch_was.board import Board
from engines.geht_noch_was.cards import CARDS, DECKS, WORTH
from engines.geht_noch_was.ladder import BLACK_MARKERS, MULTIPLIERS, TOP, Ladder, Step
from engines.geht_noch_was.moves import Buy
from engines.geht_noch_was.odds import chance_of_any
from engines.geht_noch_was.plans import BANK
from render.geht_noch_was import markers
from render.geht_noch_was.cards import card_back
from render.geht_noch_was.choices import LUCK, Choices, choices_of
from render.geht_noch_was.dock import SIGN, SLOTS, Dock, Tile
from render.geht_noch_was.names import DECK_KINDS, LadderScene, coins_of, percent, points_of, task_of
from render.geht_noch_was.panes import standing
from render.geht_noch_was.sidebar import odds_colour
from render.geht_noch_was.twin import choice_line
from render.scene import Words
from render.theme import INK, RED

_FIRST_DECK = 2


def _bonus_tiles(board: Board, ladder: Ladder, cart: Cart, _: Words) -> Iterator[Tile]:
    verb, choosing = "cart" if cart.moves else "bonus", ladder.step is Step.BONUS
    luck, deck = _("+{count} luck", count=board.bonus.luck), board.bonus.deck or "green"
    offers = (
        ("luck", markers.clover(SIGN), luck, choosing),
        ("card", card_back(deck, SIGN), _("Free card"), choosing and board.offers_card(ladder)),
    )
    for slot, (item, sign, title, usable) in enumerate(offers):
        label = f"{_('Bonus')}: {title}"
        if item == "card":
            label += f" ({_(DECK_KINDS[deck])})"
        chosen = cart.bonus == item if cart.moves else None
        yield Tile(slot, sign, title, _("Bonus"), label, f"{verb} {item}" if usable else "", chosen)


def _shop(board: Board, seat: int, cart: Cart, _: Words) -> Dock:
    """A tap buys at once, unless a cart has been begun in the chat: then it adds to that."""
    bought = cart.bought(board, seat)
    ladder, tiles = bought.ladders[seat], list(_bonus_tiles(board, board.ladders[seat], cart, _))
    on_sale = bought.on_sale(ladder) if cart.moves or board.ladders[seat].step is Step.BUY else ()
    for slot, deck in enumerate(DECKS, _FIRST_DECK):
        kind, count, stock = _(DECK_KINDS[deck]), cart.decks.count(deck), board.stock(deck)
        title = f"{count}× {kind}" if count else kind
        price = coins_of(WORTH[deck], _) if stock else _("empty")
        label = _(
            "{buy} ({kind}): {price}, worth {points}",
            buy=wording.label(Buy(deck), _),
            kind=title,
            price=price,
            points=points_of(WORTH[deck], _),
        )
        action = f"{'cart' if cart.moves else 'buy'} {deck}" if deck in on_sale else ""
        tiles.append(Tile(slot, card_back(deck, SIGN), title, price, label, action, bool(count) or None))
    action = ("cart fill" if cart.moves else "basket") if on_sale else ""
    tiles.append(Tile(SLOTS - 1, markers.coin(SIGN), _("Auto"), "", _("Auto: spend my coins for me"), action))
    bonus = _("Choose a bonus") if board.ladders[seat].step is Step.BONUS else _("Bonus taken")
    return Dock({0: bonus, _FIRST_DECK: _("{coins} to spend", coins=coins_of(ladder.purse, _))}, tiles=tiles)


def _answer_tiles(board: Board, ladder: Ladder, choices: Choices, _: Words) -> Iterator[Tile]:
    if ladder.step is not Step.ANSWER or not ladder.luck:
        return
    label, picked = choice_line(ladder, choices, LUCK, _), choices.pick == LUCK
    yield Tile(SLOTS - 1, markers.clover(SIGN), _("Luck"), _("pay 1"), label, f"pick {LUCK}", picked)
    if not ladder.must_mark(board.dice):
        lost = points_of(ladder.stake, _)
        label = _("Go bust and lose {points}", points=lost)
        note = f"−{lost}" if ladder.stake else ""
        yield Tile(SLOTS - 2, markers.no_entry(SIGN), _("Go bust"), note, label, "give up")


def _throw(board: Board, ladder: Ladder, choices: Choices, _: Words) -> Dock:
    after = choices.after(ladder)
    card = choices.lettered.get(choices.pick, "")
    if card:
        gain = "+" + points_of(ladder.points(card), _)
        if ladder.mark_costs_luck:
            gain += ", −" + _("{count} luck", count=1)
        lines = [(task_of(card, _), INK), (gain, INK)]
    elif ladder.step is Step.ANSWER:
        lines = [(_("You mark nothing."), INK) if choices.cards else (_("No card fits the dice."), RED)]
    elif ladder.marks:
        card = ladder.marks[-1]
        lines = [(_("Last marked: {task}", task=task_of(card, _)), INK)]
    else:
        lines = []
    lines.append((_("Next throw fits: {chance}", chance=percent(after.chance, _)), odds_colour(after.chance)))
    headings = {
        0: _("{points} at stake", points=points_of(after.stake, _)),
        SLOTS - 2: _("Markers left: {count}", count=max(BLACK_MARKERS - len(after.marks), 0)),
    }
    return Dock(headings, lines, card, list(_answer_tiles(board, ladder, choices, _)))


def _moving(scene: LadderScene, seat: int, choices: Choices) -> Dock:
    _ = scene.words
    ladder, (first, second) = scene.view.ladders[seat], standing(scene, seat, choices)
    headings = {0: first, SLOTS // 2: second}
    if not (card := choices.lettered.get(choices.held)):
        return Dock(headings, [(_("That was the last round: bank your marked cards."), INK)])
    place = choices.plan[card]
    if place == BANK:
        goal = _("Banked, it scores {points} now.", points=points_of(ladder.points(card), _))
    else:
        worth = points_of(CARDS[card].worth * MULTIPLIERS[place], _)
        goal = _("On level {level} it can score {points}.", level=place, points=worth)
    lines = [(task_of(card, _), INK), (goal, INK)]
    if ladder.hand or choices.sent(ladder, card, ladder.level_of(card) + 1):
        chance = chance_of_any([card])
        lines.append((_("A throw meets it with {chance}.", chance=percent(chance, _)), odds_colour(chance)))
    else:
        why = _("This is the top level.") if ladder.level_of(card) == TOP else _("The level above is full.")
        lines.append((why, RED))
    return Dock(headings, lines, card)


def _waiting(scene: LadderScene, seat: int, choices: Choices) -> Dock:
    """How the others stand, since there is nothing to do."""
    first, second = standing(scene, seat, choices)
    lines = [
        (f"{name} · " + " · ".join(filter(None, standing(scene, other, choices_of(scene.view, other)))), INK)
        for other, name in enumerate(scene.names)
        if other != seat
    ]
    return Dock({0: first, SLOTS // 2: second}, lines)


def dock_of(scene: LadderScene, seat: int, choices: Choices, cart: Cart) -> Dock:
    board, ladder = scene.view, scene.view.ladders[seat]
    if ladder.step in (Step.BONUS, Step.BUY):
        return _shop(board, seat, cart, scene.words)
    if ladder.step in (Step.INSTALL, Step.SETTLE):
        return _moving(scene, seat, choices)
    if seat in board.deciding or (ladder.step is Step.READY and len(scene.names) == 1):
        return _throw(board, ladder, choices, scene.words)
    return _waiting(scene, seat, choices)
