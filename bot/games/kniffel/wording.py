"""Kniffel's sentences."""

from collections.abc import Sequence

from bot.games.kniffel.likely import likely_keeps, prize
from bot.texts.catalogues import SOURCE
from engines.base import Advice, Refusal
from engines.kniffel.moves import Keep, Move, Roll, Score, Strike
from engines.kniffel.review import Verdict
from engines.kniffel.rules import THROWS_A_TURN, Event, entries, points_for
from engines.kniffel.sheet import LARGE_CHANCE, SMALL_CHANCE, STRIKABLE, earns_blub_bonus, is_joker
from render.kniffel.names import BOX_NAMES, KniffelScene, faces, label, on_button
from render.scene import Happening, Words


def rules(_: Words) -> str:
    return _(
        "Throw five dice up to three times, keeping any you like, then enter them in one free box. "
        "A throw that does not fit scores 0. When all sheets are full, the highest total wins.\n\n"
        "Ones to Sixes: the sum of that face. 63 or more in all earn a bonus of 35.\n"
        "Three or Four of a kind, Two pairs: all dice.\n"
        "Full house (three and two alike): 25.\n"
        "Elf/Dwarf: 25 for a sum of 11, 15 for less.\n"
        "Baustelle (five different): 30.\n"
        "Small straight (four in a row): 30. Large straight (five): 40.\n"
        "Blub (five alike): 50. After that, every further Blub earns 100 on top.\n"
        "Small and Large chance: the sum of all dice, but the large one must be the greater. "
        "You may strike either (✗) for 0; the other then takes any throw.\n"
        "Müllschlucker: 1 for each other free box.\n\n"
        "The classic sheet has 13 boxes. Once Blub is filled there, five alike are a joker: they go into "
        "their own upper box, else into any lower one for its full points, else into an upper one for 0.\n"
        "With turns=together, all throw at once.\n\n"
        "To type: /roll, /move keep 3 3 5, /move score full house"
    )


def how_to(_: Words) -> str:
    return _(
        "Roll five dice. Choose those you want to keep and throw the rest, up to twice. "
        "Then pick a free box: each shows what it would score. Each box is used once."
    )


def how_to_share(_: Words) -> str:
    return _(
        "Roll. Press Keep once for each die to keep, then throw the rest, up to twice. "
        "Press a ▸ key until it names the box you want, then ✍. “My sheet” gives you buttons of your own."
    )


def shared_prompt(_: Words) -> str:
    return _("The buttons act on your own dice. To score, choose a box with ▸, then press ✍.")


def prompt(scene: KniffelScene, *, paging: bool) -> str:
    _ = scene.words
    state = scene.view
    if state.over or state.throws == 0:
        return ""
    if is_joker(state.sheet, state.dice):
        return _("A joker! It goes into its own upper box, else a lower one for full points, else any.")
    if paging:
        return _("Pick a box. The number is what it scores.")
    if left := THROWS_A_TURN - state.throws:
        return _.plural(
            "One throw left: choose below which dice to keep, or pick a box.",
            "{count} throws left: choose below which dice to keep, or pick a box.",
            left,
        )
    return _("No throw left: pick a box.")


def group_prompt(scene: KniffelScene) -> str:
    _ = scene.words
    if not scene.view.throws:
        return ""
    how = _("For any box, press its letters, then ✍.")
    return f"{prompt(scene, paging=False)} {how}"


def touch_prompt(scene: KniffelScene, *, striking: bool) -> str:
    _ = scene.words
    state = scene.view
    if not state.throws:
        return _("Tap the dice to roll them.")
    if striking:
        return _("Tap a chance to strike it for 0. A struck chance sets no bound for the other.")
    if is_joker(state.sheet, state.dice):
        return prompt(scene, paging=False)
    if state.throws < THROWS_A_TURN:
        return _("Tap dice to keep them and throw the rest, or tap a box to take its points.")
    return _("No throw left: tap a box to take its points.")


def throw_question(scene: KniffelScene) -> str:
    _ = scene.words
    state = scene.view
    if not 0 < state.throws < THROWS_A_TURN or not (entry := prize(state)):
        return ""
    return _(
        "You have “{entry}” already, and another throw gives that up. Sure?",
        entry=on_button(entry, state.sheet, state.dice, _),
    )


def question(scene: KniffelScene, move: Score | Strike) -> str:
    """What to ask before an entry of 0, unless the turn can end in no other way."""
    _ = scene.words
    state = scene.view
    sheet, dice = state.sheet, state.dice
    offers = {entry: points_for(sheet, dice, entry) for entry in entries(sheet, dice)} if dice else {}
    if offers.get(move) != 0 or (state.throws == THROWS_A_TURN and not any(offers.values())):
        return ""
    box = _(BOX_NAMES[move.box])
    if earns_blub_bonus(sheet, dice):
        return _("That scores 0 besides the Blub bonus, and uses up {box}. Sure?", box=box)
    if move.box in STRIKABLE:
        other = sheet.points[SMALL_CHANCE if move.box == LARGE_CHANCE else LARGE_CHANCE]
        if other is None:
            return _(
                "That scores 0 in {box} on purpose, so that the other chance takes any throw. Sure?", box=box
            )
        if isinstance(move, Score):
            return _(
                "That scores 0: the large chance must beat the small one, and your other chance holds {points}. Sure?",
                points=other,
            )
    return _("That scores 0 and uses up {box}. Sure?", box=box)


def _what_follows(throw: int, _: Words) -> str:
    """On a shared board the answer to a throw has to say it, since the caption speaks to everyone."""
    if left := THROWS_A_TURN - throw:
        return _.plural("{count} throw left", "{count} throws left", left)
    return _("next: a box")


def tell(scene: KniffelScene, happening: Happening[Event]) -> str:
    _ = scene.words
    event = happening.event
    name, dice = scene.names[happening.seat], faces(event.dice)
    if event.box is None:
        line = _("{name} threw {dice}", name=name, dice=dice)
        if event.kept:
            line = _("{name} kept {kept} and now has {dice}", name=name, kept=faces(event.kept), dice=dice)
        return f"{line} · {_what_follows(event.throw, _)}" if event.throw else line
    facts = {"name": name, "dice": dice, "box": _(BOX_NAMES[event.box]), "points": event.points}
    if event.bonus:
        return _(
            "{name} entered {dice} as {box}: {points}, and a bonus of {bonus}!", bonus=event.bonus, **facts
        )
    return _("{name} entered {dice} as {box}: {points}", **facts)


def notation(move: Move, _: Words) -> str:
    if _.language == SOURCE:
        return str(move)
    if isinstance(move, Roll):
        return _("roll")
    if isinstance(move, Keep):
        return _("keep {dice}", dice=faces(move.faces))
    box = _(BOX_NAMES[move.box])
    return _("score {box}", box=box) if isinstance(move, Score) else _("strike {box}", box=box)


def _outlook(advice: Advice[Move], second: str, _: Words) -> str:
    figures = advice.figures
    expected = _.number(figures["expected"], 1)
    if advice.reason == "only":
        return _("With best play, expect {expected} points in the end.", expected=expected)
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


def reason(advice: Advice[Move], _: Words) -> str:
    figures = advice.figures
    outlook = _outlook(advice, label(figures["second"], _) if "second" in figures else "", _)
    return f"{_('That gives the box up for 0.')} {outlook}" if figures["zero"] else outlook


def _presses(scene: KniffelScene, move: Move) -> str:
    _ = scene.words
    state = scene.view
    if not state.throws:
        return _("Press “{button}”.", button=_("🎲 Roll"))
    words, throw = on_button(move, state.sheet, state.dice, _), _("🎲 Throw the rest")
    if isinstance(move, Roll):
        return _("Keep none: press “{button}” with no die ticked.", button=throw)
    if isinstance(move, Keep):
        if move in likely_keeps(state.sheet, state.dice):
            # That is a button in the chat, and what to do with the dice on the touch table.
            return _("“{keep}”, and throw the rest.", keep=words)
        return _("Tick only {dice}, then press “{button}”.", dice=faces(move.faces), button=throw)
    pick = _("Pick “{entry}”.", entry=words)
    return (
        pick if points_for(state.sheet, state.dice, move) else f"{pick} {_('That gives the box up for 0.')}"
    )


def hint(scene: KniffelScene, advice: Advice[Move]) -> str:
    _ = scene.words
    state, second = scene.view, advice.figures.get("second")
    other = on_button(second, state.sheet, state.dice, _) if second else ""
    return f"{_presses(scene, advice.move)}\n{_outlook(advice, other, _)}"


def review(scene: KniffelScene, verdicts: Sequence[Verdict]) -> str:
    _ = scene.words
    return _(
        "Best play averages {points} points. Luck is what the dice added to that, skill what decisions cost.",
        points=_.number(verdicts[0].course[0], 1),
    )


def explain(refusal: Refusal, _: Words) -> str:
    facts = refusal.facts
    match refusal.reason:
        case "roll-first":
            return _("Roll first: there are no dice on the table yet.")
        case "no-throw-left":
            return _("You have used all three throws, so pick a box.")
        case "no-box-chosen":
            return _(
                "First press the letters that the picture shows in your box: for BB, press B twice. Then press ✍."
            )
        case "no-kind-chosen":
            return _("First choose a box with one of the ▸ keys. Then press ✍.")
        case "kind-filled":
            return _("You have no box of that kind for these dice. Try another ▸ key.")
        case "thrown-already":
            return _(
                "You have {dice} already. Keep some and throw the rest, or choose a box with ▸.",
                dice=faces(facts["dice"]),
            )
        case "entered-already":
            return _("You are done for this round. The next begins when all have entered.")
        case "no-box-there":
            return _("This key has nothing to offer now. The picture shows each free box's letters.")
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
