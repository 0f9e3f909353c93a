"""Kniffel's sentences."""

from collections.abc import Sequence

from engines.base import Advice, Refusal
from engines.kniffel.moves import Move
from engines.kniffel.review import Verdict
from engines.kniffel.rules import THROWS_A_TURN, Event
from engines.kniffel.sheet import is_joker
from render.kniffel.names import BOX_NAMES, KniffelScene, faces, label
from render.kniffel.twin import balance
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
        "The classic sheet (/play kniffel sheet=classic) has 13 boxes: one plain Chance, and no Two pairs, "
        "Elf/Dwarf, Baustelle or Müllschlucker. Once Blub is filled there, five alike are a joker: they go into "
        "their own upper box, else into any lower one for its full points.\n\n"
        "To type: /roll, /move keep 3 3 5, /move score full house"
    )


def prompt(scene: KniffelScene) -> str:
    _, state = scene.words, scene.view
    if state.over or state.throws == 0:
        return ""
    if is_joker(state.sheet, state.dice):
        return _(
            "A joker! Five alike go into their own upper box, else into a lower one for its full points."
        )
    if state.throws == THROWS_A_TURN:
        return _("No throw left: pick a box.")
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


def reason(advice: Advice[Move], _: Words) -> str:
    figures = advice.figures
    expected = _.number(figures["expected"], 1)
    if advice.reason == "only":
        return _("With best play, expect {expected} points in the end.", expected=expected)
    second = label(figures["second"], _)
    if figures["lead"] < 0.05:
        return _(
            "Expect {expected} points in the end. “{second}” is as good.", expected=expected, second=second
        )
    return _(
        "Expect {expected} points in the end, {lead} more than with “{second}”.",
        expected=expected,
        lead=_.number(figures["lead"], 1),
        second=second,
    )


def review(scene: KniffelScene, verdicts: Sequence[Verdict]) -> str:
    _ = scene.words
    start = _(
        "Best play averages {points} points. Luck is what the dice added to that, skill what decisions cost.",
        points=_.number(verdicts[0].course[0], 1),
    )
    return "\n".join([start, "", *(balance(*pair, _) for pair in zip(scene.names, verdicts, strict=True))])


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
        case "not-on-sheet":
            return _(
                "The classic sheet has no {box}, so pick one of its free boxes.",
                box=_(BOX_NAMES[facts["box"]]),
            )
        case "joker":
            boxes = ", ".join(_(BOX_NAMES[box]) for box in facts["boxes"])
            return _("These five alike are a joker, which can go only here: {boxes}.", boxes=boxes)
        case "which-box" if 1 < len(facts["boxes"]) < 6:
            boxes = _.listed(_(BOX_NAMES[box]) for box in facts["boxes"])
            return _("That fits {boxes}, so type more of the name.", boxes=boxes)
        case "which-box":
            return _("Name one of the sheet's boxes, such as Sixes or Full house.")
        case "strike-chance-only":
            return _(
                "Only the small and the large chance can be struck; other boxes score 0 if the dice do not fit."
            )
    raise ValueError(refusal.reason)
