"""A keypad for each phase. Letters name the picture's cards, so that one button serves every player.

The shared keypads depend on the phase and the round alone, so nobody's move can change them. In every phase
the bottom row begins with GO, and the rest of that row makes no move outside a throw: that is where
the second half of a double tap lands when a press ends a phase.
"""

from bot.chat import Button, Keys, Style
from bot.games.geht_noch_was import cautions
from bot.games.geht_noch_was.cart import Cart
from engines.geht_noch_was.board import MOST_BUYS, Board
from engines.geht_noch_was.cards import DECKS, WORTH, Deck
from engines.geht_noch_was.ladder import BLACK_MARKERS, MOST_LUCK, MULTIPLIERS, Ladder, Step
from engines.geht_noch_was.plans import BANK, to_move
from render.geht_noch_was.choices import LETTERS, LUCK, Choices
from render.geht_noch_was.names import DECK_SIGNS, LadderScene, percent, phase_of
from render.scene import Words

GO, OUT = "go", "out"
# A fifth shining card comes once in about 200 answers. It shares a button with any further ones.
OWN_BUTTON = 4
_IN_A_ROW = 5


def _key(sign: str, text: str, action: str, usable: bool = True, style: Style = "plain") -> Button:
    """Telegram cannot grey a button out, so one that is of no use now has a dot for its sign."""
    return Button(
        f"{sign if usable else '·'} {text}".strip(), action, style if usable else "plain", disabled=not usable
    )


def _row(*buttons: Button) -> Keys:
    return Keys(buttons, min(len(buttons), _IN_A_ROW))


def _explain(_: Words) -> Button:
    return _key("❓", _("Explain"), "explain")


def _buy(deck: Deck, action: str, usable: bool, _: Words) -> Button:
    sign, price = DECK_SIGNS[deck], WORTH[deck]
    return _key(sign, _("for {coins}", coins=price) if usable else f"{sign} {price}", action, usable)


def _shop_rows(board: Board, ladder: Ladder | None, cart: bool, _: Words) -> list[Keys]:
    """Decks that run out are left to the press to tell, since another player's purchase empties them."""
    choosing = ladder is None or ladder.step is Step.BONUS
    buying = ladder is None or (
        ladder.step is Step.BUY and ladder.bought < MOST_BUYS and ladder.can_take_card
    )
    purse = max(WORTH.values()) if ladder is None else ladder.purse
    swapping = ladder is None or (ladder.step is Step.BUY and bool(ladder.doubles))
    bonus, buy, basket = ("cart {}", "cart {}", "cart fill") if cart else ("bonus {}", "buy {}", "basket")
    deck = board.bonus.deck
    return [
        _row(
            _key("🍀", _("+{count} luck", count=board.bonus.luck), bonus.format("luck"), choosing),
            _key(DECK_SIGNS[deck or "green"], _("Free card"), bonus.format("card"), choosing and bool(deck)),
            _key("🔄", _("Swap"), "swap", swapping),
        ),
        _row(
            *(_buy(one, buy.format(one), buying and WORTH[one] <= purse, _) for one in DECKS),
            _key("🛒", _("Auto"), basket, buying and purse > 0),
        ),
    ]


def shared(scene: LadderScene, *, cart: bool, panel: bool) -> list[Keys]:
    """With `cart`, purchases are collected for one move. Without `panel`, nobody needs a second picture."""
    _ = scene.words
    board, phase = scene.view, phase_of(scene.view)
    aside = _key("🔍", _("My ladder"), "panel") if panel else _explain(_)
    if phase == "throw":
        letters = (_key("", letter, f"pick {letter}") for letter in LETTERS[:OWN_BUTTON])
        return [
            _row(*letters, _key("", f"{LETTERS[OWN_BUTTON]}…", "pick next")),
            _row(_key("🍀", _("Pay luck"), f"pick {LUCK}"), _key("💥", _("Go bust"), "bust"), aside),
            _row(_key("🎲", _("Stay"), GO), _key("✋", _("Stop"), OUT)),
        ]
    if phase == "settle":
        if board.last_round:
            return [_row(_key("💰", _("Bank all"), GO), aside)]
        letters = (_key("↕️", letter, f"move {letter}") for letter in LETTERS[: BLACK_MARKERS + MOST_LUCK])
        return [_row(*letters), _row(_key("✓", _("Done"), GO), _key("💰", _("Bank all"), "all"), aside)]
    clear = [_key("🗑", _("Clear"), "cart clear")] if cart else []
    return [
        *_shop_rows(board, None, cart, _),
        _row(*(_key("↕️", letter, f"move {letter}") for letter in LETTERS[: MOST_BUYS + 1])),
        _row(_key("✓", _("Done"), GO), *clear, aside),
    ]


def waiting(_: Words) -> list[Keys]:
    """As high as a throw's keypad, so that the picture stays where it is."""
    return [
        _row(_key("", _("Please wait"), "pick A", False)),
        _row(_key("", _("Stay"), GO, False), _key("", _("Stop"), OUT, False)),
    ]


def _picks(board: Board, ladder: Ladder, choices: Choices, _: Words) -> Keys:
    if ladder.step is Step.DECIDE:
        return _row(_key("", _("Nothing more to mark"), "pick A", False))
    answers, keys = choices.answers(ladder), []
    may_bust = not ladder.must_mark(board.dice)
    roomy = len(answers) + may_bust <= 3
    luck = f"🍀 {_('Pay luck')}" if roomy else "🍀"
    for pick, after in answers.items():
        text = luck if pick == LUCK else f"{pick} +{after.stake - ladder.stake}"
        picked = pick == choices.pick
        keys.append(_key("✓" * picked, text, f"pick {pick}", style="chosen" if picked else "plain"))
    if may_bust:
        keys.append(_key("💥", _("Go bust") if roomy else "", "bust", style="danger"))
    return _row(*keys)


def _stay_or_stop(board: Board, ladder: Ladder, choices: Choices, _: Words) -> Keys:
    after = choices.after(ladder)
    sound = not cautions.of_pick(board, ladder, choices, _)
    stay: Style = "primary" if sound and after.chance >= 0.5 else "plain"
    stop: Style = "primary" if sound and after.stake and not after.chance else "plain"
    return _row(
        _key("🎲", _("Stay · {chance}", chance=percent(after.chance, _)), GO, style=stay),
        _key("✋", _("Stop · keep {points}", points=after.stake), OUT, style=stop),
    )


def _goal(ladder: Ladder, card: str, level: int, _: Words) -> str:
    """In words, where the row has room for them."""
    roomy = len(to_move(ladder)) <= 2
    if ladder.hand:
        return f"→ {_('level {level}', level=level) if roomy else level}"
    if level == BANK:
        return (
            f"💰 {_('bank +{points}', points=ladder.points(card))}" if roomy else f"💰{ladder.points(card)}"
        )
    return f"⬆ {_('push to ×{times}', times=MULTIPLIERS[level])}" if roomy else f"⬆×{MULTIPLIERS[level]}"


def _movers(ladder: Ladder, choices: Choices, _: Words) -> Keys:
    keys, movable = [], choices.movable(ladder)
    for letter, card in choices.lettered.items():
        goal = _goal(ladder, card, choices.plan[card], _)
        keys.append(_key("", f"{letter} {goal}", f"move {letter}", letter in movable))
    return _row(*keys)


def _done(board: Board, ladder: Ladder, choices: Choices, _: Words) -> Button:
    harmful = cautions.of_plan(board, ladder, choices.plan, _)
    return _key("✓", _("Done"), GO, style="plain" if harmful else "primary")


def _done_buying(ladder: Ladder, cart: Cart, _: Words) -> Button:
    usable = ladder.step is Step.BUY or bool(cart.bonus)
    return _key("✓", _("Done"), GO, usable, "plain" if ladder.purse else "primary")


def _done_settling(board: Board, ladder: Ladder, choices: Choices, _: Words) -> Keys:
    return _row(_done(board, ladder, choices, _), _key("💰", _("Bank all"), "all"), _explain(_))


def _bank_last(_: Words) -> Keys:
    """After the last round only banking scores, so one press does it."""
    return _row(_key("💰", _("Bank all"), GO, style="primary"), _explain(_))


def _own_preparing(board: Board, ladder: Ladder, choices: Choices, draft: str, _: Words) -> list[Keys]:
    rows = _shop_rows(board, ladder, False, _)
    if ladder.step is Step.INSTALL:
        return [*rows, _movers(ladder, choices, _), _row(_done(board, ladder, choices, _), _explain(_))]
    done = _done_buying(ladder, Cart.read(ladder, draft), _)
    return [*rows, _row(_key("", _("Then place your new cards"), "move A", False)), _row(done, _explain(_))]


def own(scene: LadderScene, seat: int, choices: Choices, draft: str) -> list[Keys]:
    _ = scene.words
    board, ladder = scene.view, scene.view.ladders[seat]
    if seat not in board.deciding:
        return waiting(_)
    if ladder.step in (Step.ANSWER, Step.DECIDE):
        return [_picks(board, ladder, choices, _), _stay_or_stop(board, ladder, choices, _)]
    if ladder.step is not Step.SETTLE:
        return _own_preparing(board, ladder, choices, draft, _)
    if board.last_round:
        return [_bank_last(_)]
    return [_movers(ladder, choices, _), _done_settling(board, ladder, choices, _)]


def on_page(scene: LadderScene, seat: int, choices: Choices, cart: Cart) -> Keys:
    """The touch table's one row: what ends a decision."""
    _ = scene.words
    board, ladder = scene.view, scene.view.ladders[seat]
    if seat not in board.deciding:
        return _row(_explain(_))
    if ladder.step in (Step.ANSWER, Step.DECIDE):
        return _stay_or_stop(board, ladder, choices, _)
    if ladder.step in (Step.BONUS, Step.BUY):
        aside = _key("🗑", _("Clear"), "cart clear") if cart.moves else _explain(_)
        return _row(_done_buying(ladder, cart, _), aside)
    if board.last_round and set(choices.plan.values()) == {BANK}:
        return _bank_last(_)
    if board.last_round or ladder.step is Step.INSTALL:
        return _row(_done(board, ladder, choices, _), _explain(_))
    return _done_settling(board, ladder, choices, _)
