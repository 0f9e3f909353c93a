"""What a button does for whoever presses it."""

from dataclasses import replace

from bot.games.base import NO_SUCH_BUTTON, Choose, Open, Play, Reaction, Say
from bot.games.geht_noch_was import cautions, prompts
from bot.games.geht_noch_was.buttons import GO, OUT, OWN_BUTTON
from bot.games.geht_noch_was.cart import Cart
from engines.base import NOT_YOUR_TURN, Refusal
from engines.geht_noch_was import simple
from engines.geht_noch_was.cards import CARDS, DECKS
from engines.geht_noch_was.ladder import Step
from engines.geht_noch_was.legality import legal, refusal, swappable
from engines.geht_noch_was.moves import Buy, Call, Mark, Move, Redraw, parse
from engines.geht_noch_was.plans import Plan, bank_all, moves_of, targets
from render.geht_noch_was.choices import LUCK, choices_of
from render.geht_noch_was.names import LadderScene
from render.geht_noch_was.twin import choice_line


class _Press:
    def __init__(self, scene: LadderScene, seat: int, draft: str) -> None:
        self.board, self.seat, self.draft, self.words = scene.view, seat, draft, scene.words
        self.ladder, self.choices = self.board.ladders[seat], choices_of(self.board, seat, draft)
        self.step, self.cart = self.ladder.step, Cart.read(self.ladder, draft)
        self.not_now = Refusal("not-now", {"step": self.step.value})
        # While buying, only the pencil buttons of older messages can have sent a card elsewhere.
        self.levels_chosen = draft.isdigit() and bool(self.ladder.hand)

    def _no_such_pick(self, pick: str) -> Refusal:
        if pick == LUCK:
            return Refusal("no-luck")
        return Refusal("no-such-letter", {"letters": list(self.choices.lettered)})

    def pick(self, pick: str) -> Reaction[Move]:
        if self.step is not Step.ANSWER:
            return self.not_now
        if pick == "next" and (rest := list(self.choices.lettered)[OWN_BUTTON:]):
            pick = rest[(rest.index(self.draft) + 1) % len(rest) if self.draft in rest else 0]
        if pick not in self.choices.answers(self.ladder):
            return self._no_such_pick(pick)
        return Choose(pick, prompts.picked(self.ladder, replace(self.choices, pick=pick), self.words))

    def answer(self, call: Call, pick: str) -> Reaction[Move]:
        moves: list[Move] = []
        after, choices = self.ladder, replace(self.choices, pick=pick)
        # The table makes a forced mark itself, and then a button that names it still does what it says.
        if self.step is not Step.DECIDE or pick not in ("", "A"):
            if self.step is not Step.ANSWER or not pick:
                return self.not_now
            if pick not in choices.answers(self.ladder):
                return self._no_such_pick(pick)
            moves.append(Call.LUCK if pick == LUCK else Mark(choices.lettered[pick]))
            after = choices.after(self.ladder)
        if call is Call.STAY:
            return Play([*moves, call], ask=cautions.of_staying(after, self.words))
        return Play([*moves, call], ask=cautions.of_pick(self.board, self.ladder, choices, self.words))

    def follow(self, plan: Plan) -> Reaction[Move]:
        ask = cautions.of_plan(self.board, self.ladder, plan, self.words)
        if self.step is not Step.BUY:
            return Play(moves_of(self.ladder, plan), ask=ask)
        unspent = cautions.of_unspent(self.board, self.ladder, self.words)
        return Play([Call.DONE, *moves_of(self.ladder, plan)], ask=ask or unspent)

    def choose(self, plan: Plan, letter: str = "") -> Choose:
        choices = replace(self.choices, plan=plan)
        return Choose(choices.draft(plan), prompts.planned(self.ladder, choices, letter, self.words))

    def turn(self, letter: str) -> Reaction[Move]:
        """Sends a card to the next place that it can go, if need be in exchange for another."""
        if not self.choices.plan:
            return self.not_now
        if not (card := self.choices.lettered.get(letter)):
            return self._no_such_pick("")
        places = targets(self.ladder, card)
        at = places.index(self.choices.plan[card])
        for place in (*places[at + 1 :], *places[:at]):
            if plan := self.choices.sent(self.ladder, card, place):
                return self.choose(plan, letter)
        return Refusal("nowhere-else")

    def hold(self, letter: str, place: int | None = None) -> Reaction[Move]:
        """Takes a card up on the touch table, and with a place, sends it there."""
        if self.step not in (Step.INSTALL, Step.SETTLE):
            return self.not_now
        if not (card := self.choices.lettered.get(letter)):
            return self._no_such_pick("")
        if not (plan := self.choices.plan if place is None else self.choices.sent(self.ladder, card, place)):
            return Refusal("no-room-there")
        choices = replace(self.choices, plan=plan, held=letter)
        return Choose(choices.draft(plan), choice_line(self.ladder, choices, letter, self.words))

    def swap(self, card: str) -> Reaction[Move]:
        """It asks, because the cards move up, and another may come under the finger."""
        if Redraw(card) not in legal(self.board, self.seat):
            return refusal(self.board, self.seat, Redraw(card))
        return Play([Redraw(card)], ask=cautions.of_swap(card, self.words))

    def play(self, *moves: Move) -> Reaction[Move]:
        _ = self.words
        ask = cautions.of_move(self.board, self.ladder, moves[0], _)
        if moves[0] is Call.DONE:
            ask = ask or cautions.of_unspent(self.board, self.ladder, _)
        if self.levels_chosen and not ask:
            ask = _("The levels that you chose for your new cards will be forgotten. Go on?")
        return Play(moves, ask=ask)

    def shop(self, action: str) -> Reaction[Move]:
        if self.step is not Step.BUY:
            return self.not_now
        if action == "swap":
            doubles = swappable(self.board, self.ladder)
            return self.play(Redraw(doubles[0])) if doubles else Refusal("nothing-to-swap")
        decks = simple.basket(self.board, self.ladder)
        return self.play(*map(Buy, decks)) if decks else Refusal("nothing-to-buy")

    def _filled(self, item: str) -> Cart | Refusal:
        board, cart, seat = self.board, self.cart, self.seat
        bought = cart.bought(board, seat)
        if item in ("luck", "card"):
            if self.step is not Step.BONUS:
                return Refusal("bonus-taken")
            if item == "card" and item != cart.bonus and not bought.offers_card(bought.ladders[seat]):
                return (
                    Refusal("no-room")
                    if board.offers_card(self.ladder)
                    else refusal(board, seat, Call.BONUS_CARD)
                )
            return replace(cart, bonus=item)
        if item == "fill":
            decks = simple.basket(bought, bought.ladders[seat])
            return replace(cart, decks=(*cart.decks, *decks)) if decks else Refusal("nothing-to-buy")
        for deck in DECKS:
            if deck == item:
                if Buy(deck) not in legal(bought, seat):
                    return refusal(bought, seat, Buy(deck))
                return replace(cart, decks=(*cart.decks, deck))
        return Cart() if item == "clear" else NO_SUCH_BUTTON

    def collect(self, item: str) -> Reaction[Move]:
        if self.step not in (Step.BONUS, Step.BUY):
            return self.not_now
        if isinstance(cart := self._filled(item), Refusal):
            return cart
        return Choose(str(cart), prompts.collected(self.board, self.seat, cart, self.words))

    def go(self) -> Reaction[Move]:
        if self.step in (Step.ANSWER, Step.DECIDE):
            return self.answer(Call.STAY, self.choices.pick)
        if self.step is Step.BONUS and not self.cart.bonus:
            return self.not_now
        if self.cart.moves:
            return self.play(*self.cart.moves)
        if self.step is Step.BUY and not self.levels_chosen:
            return self.play(Call.DONE)
        return self.follow(self.choices.plan)


def react(scene: LadderScene, seat: int, draft: str, action: str) -> Reaction[Move]:
    if action == "panel":
        return Open()
    if action == "explain":
        return Say(prompts.explanation(scene, seat))
    if action.startswith("look ") and (card := action.removeprefix("look ")) in CARDS:
        return Say(prompts.about(scene.view, seat, card, scene.words))
    if seat not in scene.view.deciding:
        return NOT_YOUR_TURN
    press = _Press(scene, seat, draft)
    step = press.step
    if action == GO:
        return press.go()
    if action == OUT:
        return press.answer(Call.STOP, press.choices.pick)
    match action.split():
        case ["pick", pick]:
            return press.pick(pick)
        case ["cart", item]:
            return press.collect(item)
        case ["move", letter]:
            # A purchase would wipe the draft, so levels are chosen only once buying is over.
            return press.not_now if step is Step.BUY else press.turn(letter)
        case ["all"] if step is Step.SETTLE:
            return press.choose(bank_all(press.ladder))
        case ["basket" | "swap"]:
            return press.shop(action)
        case ["bust"]:
            return Play([Call.BUST], ask=cautions.of_bust(press.ladder, scene.words))
        case ["hold", letter]:
            return press.hold(letter)
        case ["put", letter, "0" | "1" | "2" | "3" | "4" | "5" as place]:
            return press.hold(letter, int(place))
        case ["swap", card]:
            return press.swap(card)
        # On the touch table it lies where the shop does, so it always asks.
        case ["give", "up"]:
            return Play([Call.BUST], ask=cautions.of_giving_up(press.ladder, scene.words))
        # No keypad has these four, but older messages do.
        case ["stay" | "stop" as call, *pick_named]:
            return press.answer(Call(call), "".join(pick_named))
        case ["turn", letter]:
            return press.turn(letter)
        case ["plan"] if press.choices.plan or step is Step.BUY:
            return press.follow(press.choices.plan)
        case ["bank", "all"] if step is Step.SETTLE:
            return press.follow(bank_all(press.ladder))
        case ["plan" | "all"] | ["bank", "all"]:
            return press.not_now
    move = parse(action)
    return press.play(move) if isinstance(move, Call | Buy) else NO_SUCH_BUTTON
