"""Why a move is not allowed, and what is."""

from engines.base import Refusal
from engines.geht_noch_was.ladder import Step
from render.geht_noch_was.names import task_of
from render.scene import N_, Words

_TO_DO = {
    Step.BONUS: N_("First choose your bonus: luck or a card."),
    Step.BUY: N_("You are buying cards: buy one, or press Done. Placing them comes next."),
    Step.INSTALL: N_("Buying is over. Place your new cards on levels 1 to 3, then press Done."),
    Step.READY: N_("The dice have to be thrown first."),
    Step.ANSWER: N_("First answer this throw: mark a card, pay luck or go bust."),
    Step.DECIDE: N_("You have answered this throw. Now stay or stop."),
    Step.SETTLE: N_("The throws are over. Now bank or push your marked cards."),
}
_REASONS = {
    "which-bonus": N_("Say which bonus: luck or card."),
    "which-deck": N_("Say which card to buy: green, yellow or red."),
    "luck-only": N_("The first round's bonus is luck only."),
    "empty-deck": N_("That deck is empty."),
    "no-room": N_("Levels 1 to 3 have no room for another card."),
    "four-bought": N_("You can buy only four cards a round."),
    "too-dear": N_("You have {purse} to spend; green costs 1, yellow 2 and red 4."),
    "nothing-to-buy": N_("There is no card that you can buy now."),
    "nothing-to-swap": N_("You hold no new card that can be swapped."),
    "bonus-taken": N_("You have had this round's bonus."),
    "no-luck": N_("You have no luck marker."),
    "must-mark": N_("You cannot go bust while you can mark a card."),
    "no-such-card": N_("There is no such card."),
    "not-in-hand": N_("{card} is not in your hand."),
    "no-double": N_("You can swap {card} only if you have its task twice."),
    "which-level": N_("Name a level with room for {card}: {levels}."),
    "level-full": N_("That level holds four cards already. There is room on {levels}."),
    "not-open": N_("{card} is not among your open cards."),
    "not-marked": N_("{card} has no mark."),
    "top-level": N_("Level 5 is the top, so {card} can only be banked."),
    "no-room-above": N_("The level above {card} is full."),
    "nowhere-else": N_("There is no room for that card anywhere else."),
    "no-room-there": N_("That card cannot go there."),
    "marked-already": N_("{card} is marked already."),
    "start-low": N_("The first mark of a round goes on level 1."),
    "out-of-reach": N_("A mark goes on the level of your last mark, or one above."),
    "no-marker": N_("Your five black markers are used, and you have no luck marker."),
    "not-met": N_("This throw does not meet {card}."),
}
# For these, other cards are no way out.
_NOT_ABOUT_CARDS = frozenset({"which-level", "level-full"})
_SPELLED_OUT = 2


def explain(refusal: Refusal, _: Words) -> str:
    facts = refusal.facts
    if refusal.reason == "not-now":
        return _(_TO_DO[Step(facts["step"])])
    if refusal.reason == "no-such-letter":
        if not facts["letters"]:
            return _("This throw meets none of your cards within reach: pay luck or go bust.")
        return _("You have no card with that letter, only {letters}.", letters=_.listed(facts["letters"]))
    levels = ", ".join(map(str, facts.get("levels", ())))
    text = _(_REASONS[refusal.reason], **{**facts, "levels": levels})
    cards = facts.get("cards")
    if not cards or refusal.reason in _NOT_ABOUT_CARDS:
        return text
    named = [f"{card} ({task_of(card, _)})" for card in cards] if len(cards) <= _SPELLED_OUT else cards
    return text + " " + _("Possible: {cards}.", cards=", ".join(named))
