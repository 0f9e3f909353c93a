"""Kniffel's sentences."""

from engines.base import Refusal
from engines.kniffel.moves import Keep, Move, Roll, Score
from engines.kniffel.rules import THROWS_A_TURN, Event
from render.kniffel.names import BOX_NAMES, KniffelScene, faces
from render.scene import Happening, Words


def rules(_: Words) -> str:
    return _(
        "Throw five dice up to three times, keeping any you like, then enter them in one free box. "
        "A throw that does not fit scores 0. When all sheets are full, the highest total wins.\n\n"
        "Ones to Sixes: the dice of that face. 63 or more in these six earn a bonus of 35.\n"
        "Three of a kind, Four of a kind, Two pairs: all dice.\n"
        "Full house (three and two alike): 25.\n"
        "Elf/Dwarf: 25 for a sum of 11, 15 for less.\n"
        "Baustelle (five different): 30.\n"
        "Small straight (four in a row): 30. Large straight (five): 40.\n"
        "Blub (five alike): 50. After that, every further Blub earns 100 on top.\n"
        "Small and Large chance: all dice, but the large one must be the greater.\n"
        "Müllschlucker: takes any throw, for 1 point per box still free.\n\n"
        "To type: /roll, /move keep 3 3 5, /move score full house"
    )


def prompt(scene: KniffelScene) -> str:
    _, state = scene.words, scene.view
    if state.over or state.throws == 0:
        return ""
    if state.throws == THROWS_A_TURN:
        return _("No throw left: pick a box for {dice}.", dice=faces(state.dice))
    return _.plural(
        "One throw left: tap the dice to keep and throw the rest, or pick a box.",
        "{count} throws left: tap the dice to keep and throw the rest, or pick a box.",
        THROWS_A_TURN - state.throws,
    )


def tell(scene: KniffelScene, happening: Happening[Event]) -> str:
    _, event = scene.words, happening.event
    name, dice = scene.names[happening.seat], faces(event.dice)
    if event.box is None:
        if event.kept:
            return _("{name} kept {kept} and now has {dice}", name=name, kept=faces(event.kept), dice=dice)
        return _("{name} threw {dice}", name=name, dice=dice)
    facts = {"name": name, "dice": dice, "box": _(BOX_NAMES[event.box]), "points": event.points}
    if event.bonus:
        return _(
            "{name} entered {dice} as {box}: {points}, and a bonus of {bonus}!", bonus=event.bonus, **facts
        )
    return _("{name} entered {dice} as {box}: {points}", **facts)


def label(move: Move, _: Words) -> str:
    if isinstance(move, Roll):
        return _("Throw all five")
    if isinstance(move, Keep):
        return _("Keep {dice}", dice=faces(move.faces))
    if isinstance(move, Score):
        return _("Enter as {box}", box=_(BOX_NAMES[move.box]))
    return _("Strike {box}", box=_(BOX_NAMES[move.box]))


def explain(refusal: Refusal, _: Words) -> str:
    facts = refusal.facts
    match refusal.reason:
        case "roll-first":
            return _("Roll first: there are no dice on the table yet.")
        case "no-throw-left":
            return _("You have used all three throws, so pick a box.")
        case "keep-one-to-four":
            return _("Keep one to four dice; to keep all five, pick a box.")
        case "not-thrown":
            return _("You can keep only dice that you have: {dice}.", dice=faces(facts["dice"]))
        case "no-such-face":
            return _("Name the dice to keep by their faces, 1 to 6.")
        case "box-filled":
            return _("{box} is filled already, so pick a free box.", box=_(BOX_NAMES[facts["box"]]))
        case "which-box" if 1 < len(facts["boxes"]) < 6:
            boxes = _.listed(_(BOX_NAMES[box]) for box in facts["boxes"])
            return _("That fits {boxes}, so type more of the name.", boxes=boxes)
        case "which-box":
            return _("The sheet has no such box.")
        case "strike-chance-only":
            return _("Only a chance can be struck; any other box scores 0 by itself if the dice do not fit.")
    raise ValueError(refusal.reason)
