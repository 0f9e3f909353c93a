"""The lesson of Geht noch was?: one good round, the shop, and a bust."""

from bot.games.lesson import LEARNER, Lesson, Pointer, Step
from engines.geht_noch_was.ladder import LEVELS
from render.geht_noch_was.choices import choices_of
from render.geht_noch_was.dock import DOCK_TOP, HEIGHT, SLOTS, slot_box
from render.geht_noch_was.ladder import GAP
from render.geht_noch_was.names import LadderScene
from render.geht_noch_was.picture import ALONE, OWN_TOP, dice_boxes, sidebar_box
from render.geht_noch_was.touch import TOUCH_ALONE, ladder_top
from render.scene import N_
from render.spots import Box, around
from render.theme import WIDTH

_ROLL = [(LEARNER, "roll")]
_LADDERS = (ALONE, OWN_TOP), (TOUCH_ALONE, ladder_top(TOUCH_ALONE))


def _grown(box: Box) -> Box:
    return box[0] - 4, box[1] - 2, box[2] + 4, box[3]


def _cards(text: str, *cards: str) -> Pointer:
    def on(surface: int, scene: LadderScene, draft: str) -> list[Box]:
        layout, top = _LADDERS[surface]
        boxes = layout.card_boxes(scene.view.ladders[LEARNER], choices_of(scene.view, LEARNER, draft), top)
        # A card shines beyond its place.
        return [_grown(boxes[card]) for card in cards if card in boxes]

    return Pointer(text, lambda scene, draft: on(0, scene, draft), lambda scene, draft: on(1, scene, draft))


def _rungs(text: str) -> Pointer:
    chat, touch = (
        around([layout.box(level, layout.bank_at - layout.rung, layout.bank_at, top) for level in LEVELS])
        for layout, top in _LADDERS
    )
    return Pointer(text, [chat], [touch])


LESSON = Lesson(
    decks={"green": ["G1", "G5", "G17"]},
    steps=(
        Step(
            N_(
                "This is your ladder, and each card on it is a task for the dice. "
                "The higher a card lies, the more it scores: up to ×8."
            ),
            _rungs(N_("The five levels, from ×1 to ×8")),
        ),
        Step(
            N_(
                "You start each round on level 1, where this card shines because the throw has a 1. "
                "Press Stay to mark it and throw again."
            ),
            _cards(N_("Card A on level 1"), "A1"),
            prelude=_ROLL,
            dice=[1, 3, 3, 5, 2, 4, 6],
            moves=["mark A1", "stay"],
            presses=["go"],
            wrong=N_("There is no risk yet. Leave the shining card picked, and press Stay."),
        ),
        Step(
            N_(
                "On a card, a white die means any die, and a blue or red one only that colour. "
                "This card wants two blue dice that show 2, 4 or 6."
            ),
            _cards(N_("The card on level 1 that asks for two even blue dice"), "A2"),
            prelude=_ROLL,
            dice=[2, 4, 5, 6, 3, 6, 6],
        ),
        Step(
            N_(
                "You mark one card a throw, on the same level as the last or one above. "
                "Two fit now: pick the higher one, and Stay."
            ),
            _cards(N_("Card B on level 2, which asks for a 5"), "A3"),
            moves=["mark A3", "stay"],
            presses=["pick B", "go"],
            wrong=N_("That is allowed, but let us climb. Pick the 5 on level 2, then press Stay."),
        ),
        Step(
            N_(
                "No card within reach fits, which would cost you all your marks. "
                "One luck 🍀 saves you: Stay pays it, and throws again."
            ),
            Pointer(N_("Your one luck marker"), [sidebar_box(-76, -38)], [slot_box(SLOTS - 1)]),
            prelude=_ROLL,
            dice=[3, 5, 6, 6, 1, 4, 6],
            moves=["luck", "stay"],
            presses=["go"],
            wrong=N_("Do not give up yet: the yellow cards on level 3 are within reach. Press Stay."),
        ),
        Step(
            N_(
                "The red 5 fits and is marked, so 6 points are at stake, with no luck left. "
                "Look at the chance that the next throw fits: Stay or Stop?"
            ),
            Pointer(
                N_("The points at stake, and the chance that the next throw fits"),
                [sidebar_box(6, 232)],
                [(GAP, DOCK_TOP, WIDTH - GAP, HEIGHT)],
            ),
            prelude=_ROLL,
            dice=[1, 3, 6, 6, 4, 5, 6],
            moves=["stop"],
            presses=["out"],
            quiz=True,
            wrong=N_("Brave! But two throws in three would lose all 6 points, so Stop is wiser."),
        ),
        Step(
            N_(
                "Bank a marked card to score it now, or push it up for more in a later round. "
                "Press B to switch this card to bank, then Done."
            ),
            _cards(N_("Card B on level 2, which asks for a 5"), "A3"),
            touch_text=N_(
                "Bank a marked card to score it now, or push it up for more in a later round. "
                "Tap this card, then Bank beside it, then Done."
            ),
            moves=["push A5", "bank A3", "bank A1"],
            presses=["move B", "go"],
            taps=["hold B", "put B 0", "go"],
            wrong=N_(
                "That works too, but you will want coins. "
                "Set both green cards to bank, and only the yellow one to push."
            ),
        ),
        Step(
            N_(
                "Each of the five rounds starts with a bonus: luck or a free card. Your luck is spent, so take some."
            ),
            Pointer(N_("Your luck markers: none"), [sidebar_box(-76, -38)], ["bonus luck"]),
            moves=["bonus luck"],
            presses=["bonus luck"],
            wrong=N_("A card is tempting, but without luck one bad throw ends your round. Take the luck."),
        ),
        Step(
            N_(
                "Banked green cards pay coins every round, and you have 2. "
                "Yellow and red cards score more but are harder, so buy two green ones."
            ),
            Pointer(N_("Your 2 coins, and the green cards for 1 each"), [sidebar_box(6, 190)], ["buy green"]),
            moves=["buy green", "buy green"],
            presses=["buy green", "buy green"],
            wrong=N_("Your ladder needs easy cards at its foot. Buy green ones, for 1 coin each."),
        ),
        Step(
            N_(
                "A new card whose task you already have can be swapped for free. Swap the one that asks for a 1."
            ),
            _cards(N_("The new card that asks for a 1"), "G1"),
            touch_text=N_(
                "A new card whose task you already have can be swapped for free. Tap the one that asks for a 1."
            ),
            moves=["redraw G1"],
            presses=["swap"],
            taps=["swap G1"],
            wrong=N_("Swapping is up to you, but try it once: swap the card that asks for a 1."),
        ),
        Step(
            N_(
                "You have had the 5 before too, but it is easy and worth keeping. Press Done to end your buying."
            ),
            _cards(N_("The new card that asks for a 5"), "G5"),
            moves=["done"],
            presses=["go"],
            wrong=N_("Seven throws in ten show a 5, so keep that card. Press Done."),
        ),
        Step(
            N_(
                "New cards go on levels 1 to 3, and an empty level blocks all above it. "
                "Move them with their letters if you like, then press Done."
            ),
            _cards(N_("The two new cards"), "G5", "G17"),
            touch_text=N_(
                "New cards go on levels 1 to 3, and an empty level blocks all above it. "
                "Tap a card and then a level if you like, then press Done."
            ),
            moves=["place G5 2", "place G17 1"],
            presses=["go"],
            goal=lambda attempt: None if attempt.after.board.ladders[LEARNER].hand else True,
            done=N_(
                "Your ladder is ready. You have five markers a round, and each further mark costs one luck."
            ),
        ),
        Step(
            N_(
                "You have one mark, and this throw fits nothing. This time keep your luck, and see what Go bust does."
            ),
            Pointer(N_("The throw, which fits no card within reach"), [around(dice_boxes())], ["give up"]),
            prelude=[*_ROLL, (LEARNER, "mark A2"), (LEARNER, "stay"), *_ROLL],
            dice=[2, 2, 6, 6, 1, 3, 3, 4, 6, 6, 6, 1, 2, 3],
            moves=["bust"],
            presses=["bust"],
            taps=["give up"],
            wrong=N_("Paying luck is often right. For practice, choose Go bust this once."),
            done=N_(
                "The round is over and its mark is lost, but the card stays on your ladder. "
                "Without luck you have no choice, so stop in time."
            ),
        ),
    ),
    summary=N_(
        "After five rounds, your banked cards and your luck are your score. "
        "With friends, all share each throw, and whoever has stopped earns luck from the rest."
    ),
)
