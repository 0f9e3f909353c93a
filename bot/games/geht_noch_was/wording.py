"""Rules, events, moves and reasons in words."""

from engines.base import Advice
from engines.geht_noch_was.cards import CARDS
from engines.geht_noch_was.events import Event
from engines.geht_noch_was.moves import Bank, Buy, Call, Mark, Move, Place, Push, Redraw
from render.geht_noch_was.names import DECK_SIGNS, LadderScene, dice_of, percent, points_of, task_of
from render.scene import N_, Happening, Words

_EVENTS = {
    "bonus-luck": N_("🍀 {name} takes luck and now has {number}."),
    "bonus-card": N_("{sign} {name} takes “{task}”."),
    "buy": N_("{sign} {name} buys “{task}”."),
    "redraw": N_("{sign} {name} swaps a card for “{task}”."),
    "place": N_("{name} puts “{task}” on level {number}."),
    "roll": N_("🎲 Throw {number}: {dice}"),
    "mark": N_("✓ {name} marks “{task}” on level {number}."),
    "luck": N_("🍀 {name} pays one luck and has {number} left."),
    "bust": N_("💥 {name} goes bust on {dice} and loses {points}."),
    "stop": N_("✋ {name} stops with {points} safe."),
    "bank": N_("💰 {name} banks “{task}” for {points}."),
    "push": N_("⬆ {name} pushes “{task}” to level {number}."),
}
_CALLS = {
    Call.BONUS_LUCK: N_("Take luck as the bonus"),
    Call.BONUS_CARD: N_("Take a card as the bonus"),
    Call.DONE: N_("Buy no more"),
    Call.ROLL: N_("Throw the dice"),
    Call.LUCK: N_("Pay one luck"),
    Call.BUST: N_("Go bust"),
    Call.STAY: N_("Stay for another throw"),
    Call.STOP: N_("Stop and keep the marks"),
}
_BUYS = {"green": N_("Buy a green card"), "yellow": N_("Buy a yellow card"), "red": N_("Buy a red card")}
_ON_A_CARD = {
    Redraw: N_("Swap “{task}”"),
    Place: N_("Put “{task}” on level {level}"),
    Mark: N_("Mark “{task}”"),
    Bank: N_("Bank “{task}”"),
    Push: N_("Push “{task}” up"),
}
_REASONS = {
    "then-stay": N_("Then stay: the next throw fits with {chance}. The round is worth about {value} points."),
    "then-stop": N_("Then stop: the next throw fits with {chance}. The round is worth about {value} points."),
    "bust": N_("With {stake} at stake and {luck} luck in hand, nothing else is worth more."),
    "decide": N_("The next throw fits with {chance}. Staying is worth about {stay} points, stopping {stop}."),
    "last-round": N_("In the last round only banking scores. Points still to bank: {stake}."),
    "lead": N_("By my estimate that is {lead} points better than the next best choice."),
    "only": N_("There is no other choice for that."),
    "roll": N_("Everyone is ready. Still in: {players}."),
}
# These always have a decimal, so that their "points" is never a wrong plural.
_ESTIMATES = frozenset({"value", "stay", "stop", "lead"})

# What the parser reads for each move's first words.
_TYPED = {
    "bonus luck": N_("bonus luck"),
    "bonus card": N_("bonus card"),
    "buy green": N_("buy green"),
    "buy yellow": N_("buy yellow"),
    "buy red": N_("buy red"),
    "done": N_("done"),
    "roll": N_("roll"),
    "luck": N_("luck"),
    "bust": N_("bust"),
    "stay": N_("stay"),
    "stop": N_("stop"),
    "redraw": N_("redraw"),
    "place": N_("place"),
    "mark": N_("mark"),
    "bank": N_("bank"),
    "push": N_("push"),
}


def rules(_: Words) -> str:
    return _(
        "Five rounds. Every throw counts for everyone.\n"
        "🎲 Mark one card that fits the dice: first on level 1, then on the same level or one above. "
        "Then stay, or stop and keep your marks. If none fits, pay one luck 🍀 or lose them. "
        "From the sixth on, a mark costs one luck. Once you stop, each throw earns you one, up to four.\n"
        "💰 Bank a marked card for its worth (🟢 1, 🟡 2, 🔴 4) times its level's factor, "
        "or push it up to mark it again later. A level holds four cards; an empty one blocks the way.\n"
        "🛒 Each round, take a bonus and buy up to four cards for levels 1 to 3. "
        "Each banked green card pays its factor in coins, which cannot be saved.\n"
        "🏆 Each luck is a point. Most points win; in a tie, more open cards on level 5.\n"
        "On cards: white = either colour · 2× 1–3 = two dice from 1 to 3 · 0× = none · "
        "stairs = in a row · ≥ ≤ = total\n"
        "/move mark A1 · luck · bust · stay · stop · bank A1 · push A1 · bonus card · buy green · "
        "redraw G7 · done · place G7 2 (“Table” shows the ids)"
    )


def tell(scene: LadderScene, happening: Happening[Event]) -> str:
    _ = scene.words
    event = happening.event
    text = _(
        _EVENTS[event.kind],
        name=scene.names[happening.seat],
        number=event.number,
        points=points_of(event.number, _),
        dice=event.dice and dice_of(event.dice, _),
        task=event.card and task_of(event.card, _),
        sign=event.card and DECK_SIGNS[CARDS[event.card].colour],
    )
    return text + " " + _("⛔ Level {level} is empty.", level=event.gap) if event.gap else text


def label(move: Move, _: Words) -> str:
    if isinstance(move, Call):
        return _(_CALLS[move])
    if isinstance(move, Buy):
        return _(_BUYS[move.deck])
    level = move.level if isinstance(move, Place) else 0
    return _(_ON_A_CARD[type(move)], task=task_of(move.card, _), level=level)


def reason(advice: Advice[Move], _: Words) -> str:
    figures = {
        name: percent(value, _) if name == "chance" else _.number(value, name in _ESTIMATES)
        for name, value in advice.figures.items()
        if name != "plan"
    }
    return _(_REASONS[advice.reason], **figures)


def notation(move: Move, _: Words) -> str:
    if isinstance(move, Call | Buy):
        return _(_TYPED[str(move)])
    verb, rest = str(move).split(maxsplit=1)
    return f"{_(_TYPED[verb])} {rest}"
