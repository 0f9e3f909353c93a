"""Kniffel's lesson: five turns on the big sheet."""

from bot.games.lesson import LEARNER, Lesson, Pointer, Step
from engines.kniffel.sheet import (
    DICE,
    LARGE_CHANCE,
    LARGE_STRAIGHT,
    MUELLSCHLUCKER,
    SMALL_CHANCE,
    UPPER,
)
from render.kniffel.pad import cells
from render.kniffel.picture import dice_box
from render.kniffel.sheet import board_cells
from render.kniffel.tray import PLACES
from render.scene import N_
from render.spots import around

_FOURS = 3
_ROLL = (LEARNER, "roll")


def _dice(text: str, first: int, last: int) -> Pointer:
    return Pointer(text, [dice_box(first, last)], [around(PLACES[first : last + 1])])


def _boxes(text: str, first: int, last: int | None = None) -> Pointer:
    ends = first, first if last is None else last
    chat, touch = (around([layout(False)[box] for box in ends]) for layout in (board_cells, cells))
    return Pointer(text, [chat], [touch])


LESSON = Lesson(
    steps=(
        Step(
            N_("Each turn you throw five dice, and enter them in one box of your sheet. Start with a roll."),
            _dice(N_("The five dice, not yet thrown"), 0, DICE - 1),
            moves=["roll"],
            presses=["roll"],
            dice=[1, 4, 4, 4, 6],
        ),
        Step(
            N_(
                "You have up to three throws, and keep any dice you like. Choose the three 4s, then throw the rest."
            ),
            _dice(N_("The three 4s"), 1, 3),
            moves=["keep 4 4 4"],
            presses=["die 1", "die 2", "die 3", "roll"],
            dice=[2, 4],
            wrong=N_(
                "You could, but three alike are a fine start. Keep just the three 4s, and throw the rest."
            ),
        ),
        Step(
            N_("A fourth 4! Keep it with the others, and use your last throw."),
            _dice(N_("The four 4s"), 1, 4),
            moves=["keep 4 4 4 4"],
            presses=["die 4", "roll"],
            dice=[5],
            wrong=N_("One more throw cannot hurt here. Keep all four 4s, and throw only the 2."),
        ),
        Step(
            N_(
                "Now pick a box: each shows what it would score. Ones to Sixes add up their own face, so take Fours."
            ),
            _boxes(N_("The box Fours, worth 16"), _FOURS),
            moves=["score fours"],
            presses=["score fours"],
            wrong=N_("That box would take it too. Pick Fours this time, and you will see why in a moment."),
        ),
        Step(
            N_(
                "Each box is used only once, and 63 in these six (three of each face) earn 35 more. "
                "Roll for your next turn."
            ),
            _boxes(N_("The boxes Ones to Sixes"), 0, UPPER - 1),
            moves=["roll"],
            presses=["roll"],
            dice=[2, 3, 4, 5, 5],
        ),
        Step(
            N_(
                "Most other boxes need a pattern, shown under their name. "
                "You have four in a row: keep them, and try for five."
            ),
            _boxes(N_("The box Large straight, which needs five in a row"), LARGE_STRAIGHT),
            moves=["keep 2 3 4 5"],
            presses=["likely 0"],
            taps=["die 0", "die 1", "die 2", "die 3", "roll"],
            dice=[6],
            wrong=N_("Nearly. Keep 2, 3, 4 and one 5: then a 1 or a 6 makes five in a row."),
        ),
        Step(
            N_("It worked, and you need not use all three throws. Which box pays the most now?"),
            _dice(N_("The dice: five in a row"), 0, DICE - 1),
            moves=["score large-straight"],
            presses=["score large-straight"],
            quiz=True,
            wrong=N_("There is more to be had: five in a row score 40 as a Large straight."),
        ),
        Step(
            N_(
                "I have thrown your next turn for you, and no pattern came. A box must still be filled, "
                "if need be with 0: take Müllschlucker, which pays 1 for each other free box."
            ),
            _boxes(N_("The box Müllschlucker, worth 15"), MUELLSCHLUCKER),
            prelude=[_ROLL] * 3,
            moves=["score muellschlucker"],
            presses=["score muellschlucker"],
            dice=[1, 2, 4, 6, 6, 1, 3, 3, 4, 6, 1, 2, 2, 4, 6],
            wrong=N_(
                "Save that box for a better throw. The Müllschlucker takes any dice, and pays most early on."
            ),
        ),
        Step(
            N_(
                "The two chances also take any throw, and score its sum. "
                "But the Large chance has to beat the Small one, or the second of them scores 0."
            ),
            _boxes(N_("The boxes Small chance and Large chance"), SMALL_CHANCE, LARGE_CHANCE),
            prelude=[_ROLL] * 3,
            dice=[2, 3, 3, 5, 6, 1, 2, 4, 4, 6, 1, 1, 2, 4, 6],
        ),
        Step(
            N_(
                "Strike one chance for 0, and the other is free of that rule. "
                "It is seldom needed, but try it: “✗ Small chance” is under “All boxes…”."
            ),
            _boxes(N_("The box Small chance"), SMALL_CHANCE),
            touch_text=N_(
                "Strike one chance for 0, and the other is free of that rule. "
                "It is seldom needed, but try it: press “Strike a chance…”, then tap the Small chance."
            ),
            moves=["strike small-chance"],
            presses=["list", "more", "more", "strike small-chance"],
            taps=["striking", "strike small-chance"],
            wrong=N_("In a real game that may well be better. For practice, strike the Small chance with ✗."),
        ),
        Step(
            N_("Five alike, the best throw there is! Find the box for it."),
            _dice(N_("The dice: five 6s"), 0, DICE - 1),
            prelude=[_ROLL],
            moves=["score blub"],
            presses=["score blub"],
            dice=[6] * DICE,
            quiz=True,
            wrong=N_("Five alike are rare, so make the most of them: they score 50 as a Blub."),
        ),
    ),
    summary=N_(
        "That is 50 points, and every further Blub earns 100 on top. When all boxes are filled, the highest total wins."
    ),
)
