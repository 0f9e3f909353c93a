"""Rungholt's lesson: moments from one game, from the first wave to the last."""

from collections.abc import Callable, Sequence

from bot.games.lesson import LEARNER, Attempt, Lesson, Pointer, Step
from bot.games.rungholt.places import FIELD_AT
from engines.rungholt.dice import RED, WHITE1
from engines.rungholt.grid import COLUMN, EVERYWHERE, ROW, edges_of, outline
from engines.rungholt.island import Island
from engines.rungholt.moves import NO_TURN
from engines.rungholt.state import State
from render.rungholt import closeup, throw, tiles, touch
from render.scene import N_
from render.spots import Box, around

_MAP = "".join(
    (
        "~~~~~~~",
        "~~~S.~~",
        "~.B:W.~",
        "~~:WS.~",
        "~B:CS:~",
        "~W:.W.~",
        "~.S:B~~",
        "~~.B~~~",
        "~~~~~~~",
    )
)
_ROLL = (LEARNER, "roll")
_CLEAR = 18


def _fields(names: str) -> int:
    return sum(1 << FIELD_AT[name] for name in names.split())


def _ring(names: str) -> int:
    return outline(_fields(names))


def _position(rounds: int, island: Island) -> Callable[[State], State]:
    return lambda _reached: State((island,), round=rounds)


def _watered(*fields: str) -> list[tuple[int, str]]:
    return [_ROLL, *((LEARNER, f"flood {field}") for field in fields)]


def _round(met: Callable[[Island, Island], object]) -> Callable[[Attempt], bool | None]:
    """A goal that compares the island from before the round with the one after it."""

    def goal(attempt: Attempt) -> bool | None:
        before, after = attempt.before.islands[LEARNER], attempt.after.islands[LEARNER]
        if NO_TURN in attempt.moves:
            return False
        return bool(met(before, after)) if after.done else None

    return goal


def _area(field_box: Callable[[int], Box], corners: str) -> Box:
    """With room for the dams around it."""
    left, top, right, bottom = around([field_box(FIELD_AT[name]) for name in corners.split()])
    return left - _CLEAR, top - _CLEAR, right + _CLEAR, bottom + _CLEAR


def _blue_dice(tray: throw.Tray) -> Box:
    """With the words under them."""
    left, _top, right, _bottom = around(tray.boxes[:WHITE1])
    return left - _CLEAR, 0, right + _CLEAR, tray.caption + _CLEAR


def _on_map(text: str, corners: str, spots: Sequence[str] = ()) -> Pointer:
    """On the touch table, the spots with these actions take the area's place."""
    return Pointer(text, [_area(closeup.field_box, corners)], spots or [_area(touch.field_box, corners)])


def _beside_map(text: str, chat: Box, measure: str) -> Pointer:
    return Pointer(text, [chat], [tiles.TILES[measure]])


def _then_done(verb: str, things: Sequence[str]) -> list[str]:
    return [*(f"{verb} {thing}" for thing in things), "done"]


_FIRST_WATER, _LAST_WATER = ("flood D1", "flood A5"), ("flood B4", "flood C4", "flood F4")
# A ring around the city and the sheep that lacks its two ends, and later the rings below and above it.
_HALF_RING = _ring("D5 E5") & ~_ring("C5") & ~_ring("F5")
_LATE_DAMS = _ring("D5 E5") | _ring("D6 E6") | _ring("D4 E4") & ~_ring("F4")
_LATE_LOST = EVERYWHERE & ~sum(ROW[3:6]) | COLUMN[0] | COLUMN[-1]

LESSON = Lesson(
    steps=(
        Step(
            N_(
                "The sea is coming for your island, and only land with dams all around it will score. "
                "Save your city above all: without a ring it costs 5 points."
            ),
            _on_map(N_("The city, on D5"), "D5"),
            position=_position(0, Island(_MAP)),
        ),
        Step(
            N_(
                "Each round starts with water: each blue die floods a field from its side. "
                "Give up a gold field at the top and one on the left, then press Done."
            ),
            Pointer(
                N_("The blue dice: 1 floods in row 1, and 6 in column A"),
                [_blue_dice(throw.TRAY)],
                [_blue_dice(touch.TRAY)],
            ),
            prelude=[_ROLL],
            dice=[1, 6, 1, 2, 3],
            moves=[*_FIRST_WATER, "pass"],
            presses=_then_done("put", _FIRST_WATER),
            taps=_then_done("tap", _FIRST_WATER),
            goal=_round(lambda _before, _after: True),
            done=N_(
                "Those two fields are lost. "
                "After the water you may take one measure with the other dice, or pass by just pressing Done."
            ),
        ),
        Step(
            N_(
                "From here I do the water, and you use the white and red dice, alone or added. "
                "3 + 4 = 7 builds a dam: pick a numbered side of your city, then Done."
            ),
            _on_map(N_("The four sides of the city, D5"), "D5"),
            touch_text=N_(
                "From here I do the water, and you use the white and red dice, alone or added. "
                "3 + 4 = 7 builds a dam: tap a side of your city, then Done."
            ),
            prelude=_watered("D9", "G5"),
            dice=[2, 5, 3, 4, 2],
            moves=["dam D5n"],
            presses=["put dam D5n", "done"],
            taps=["tap dam D5n", "done"],
            goal=_round(lambda _before, after: after.dams & edges_of(after.chart.city)),
            wrong=N_("The city comes first. Put the dam on one of the four sides of D5."),
            done=N_("A start! But dams hold no water back until their ring is closed."),
        ),
        Step(
            N_(
                "Some rounds later, the ring around city and sheep lacks only its two ends. "
                "5 + 3 + 4 = 12 builds two dams, so close it!"
            ),
            _on_map(
                N_("The left side of D5, and the right side of E5"), "D5 E5", ["tap dam D5w", "tap dam F5w"]
            ),
            position=_position(
                7, Island(_MAP, ROW[0] | ROW[-1] | _fields("A2"), dams=_HALF_RING, boxes=2, rescued=2)
            ),
            prelude=_watered("A3", "G2"),
            dice=[6, 5, 5, 3, 4],
            moves=["dam D5w", "dam E5e"],
            presses=_then_done("put", ("dam D5w", "dam E5e")),
            taps=_then_done("tap", ("dam D5w", "dam F5w")),
            wrong=N_("That leaves a gap. Put one dam left of the city, and one right of the sheep."),
            done=N_(
                "Safe for good, and the city no longer costs 5! "
                "In a ring, a field with sheep, bush or wheat scores 2, and any other 1."
            ),
        ),
        Step(
            N_(
                "People score too: 10 or more puts an inhabitant on an empty ship, for 3 points. "
                "Press Rescue, then Done."
            ),
            _beside_map(N_("Your ships: two are full, and one is empty"), closeup.SHIPS, "rescue"),
            prelude=_watered("B2", "A4"),
            dice=[1, 6, 4, 5, 1],
            moves=["rescue"],
            presses=["take rescue", "done"],
            taps=["tap rescue", "done"],
            wrong=N_("You could, but 4 + 5 + 1 makes 10, and a rescue is 3 points for certain."),
        ),
        Step(
            N_("Now all your ships are full. Two equal dice build another one, up to six."),
            _beside_map(N_("Your ships: all three are full"), closeup.SHIPS, "ship"),
            prelude=_watered("A8", "G8"),
            dice=[2, 3, 2, 2, 1],
            moves=["ship"],
            presses=["take ship", "done"],
            taps=["tap ship", "done"],
            wrong=N_("Without an empty ship you can rescue nobody. Use the two 2s, and press Ship."),
        ),
        Step(
            N_(
                "A value of 8 to 12 digs a ditch on a dotted field, which the water then has to hit twice. "
                "Dig one on D3, and press Done."
            ),
            _on_map(N_("The inland field D3"), "D3"),
            prelude=_watered("C2", "G3"),
            dice=[4, 5, 3, 5, 1],
            moves=["ditch D3"],
            presses=["put ditch D3", "done"],
            taps=["tap ditch D3", "done"],
            goal=_round(lambda _before, after: after.ditches),
            wrong=N_("That would do too, but try a ditch this time: choose a dotted field, then Done."),
        ),
        Step(
            N_(
                "The ditch has also ticked a box, and a 3, 4 or 5 ticks another. Press Protect for your fourth."
            ),
            _beside_map(N_("Your boxes: three are ticked"), closeup.BOX_GROUPS, "protect"),
            prelude=_watered("F8", "A5"),
            dice=[3, 6, 1, 3, 2],
            moves=["protect"],
            presses=["take protect", "done"],
            taps=["tap protect", "done"],
            wrong=N_("Passing gains you nothing here. Press Protect, then Done."),
        ),
        Step(
            N_(
                "Four boxes let you turn a die once. "
                "Turn the red one to 6, as 18 builds four dams, then press Dam to have them placed."
            ),
            Pointer(N_("The red die"), [throw.TRAY.boxes[RED]], ["tap turn red 6", f"tap turn {RED}"]),
            touch_text=N_(
                "Four boxes let you turn a die once. "
                "Tap the red one and turn it to 6, as 18 builds four dams, then press Place for me."
            ),
            prelude=_watered("A6", "G4"),
            dice=[6, 5, 6, 6, 1],
            moves=["turn red 6", "dam D6w", "dam D6s", "dam E6s", "dam E6e"],
            presses=["aim turn", "put turn red 6", "take dam", "done"],
            taps=[f"tap turn {RED}", "tap turn red 6", "suggest", "done"],
            goal=_round(lambda before, after: (after.dams & ~before.dams).bit_count() == 4),
            wrong=N_("Not quite. Turn the red die to 6 first, and then build all four dams."),
            done=N_(
                "Four dams at once! Build on next to your first ring, since two rings can share their dams."
            ),
        ),
        Step(
            N_(
                "Now play a late round by yourself, where equal blue dice flood three fields. "
                "Spare the wheat and the sheep, and close their ring."
            ),
            _on_map(N_("The wheat on D4 and the sheep on E4"), "D4 E4"),
            position=_position(
                18, Island(_MAP, _LATE_LOST, dams=_LATE_DAMS, boxes=6, turns_used=1, ships=5, rescued=4)
            ),
            prelude=[_ROLL],
            dice=[1, 1, 2, 5, 1],
            moves=[*_LAST_WATER, "dam E4e"],
            presses=_then_done("put", (*_LAST_WATER, "dam E4e")),
            taps=_then_done("tap", (*_LAST_WATER, "dam F4w")),
            quiz=True,
            wrong=N_("Nearly. Flood B4, C4 and F4, then use your 7 for a dam right of the sheep on E4."),
            done=N_("Just in time: 4 more points."),
        ),
        Step(
            N_(
                "The game ends when the water finds no more room on an island. "
                "Your rings score 9, and four rescued inhabitants 12."
            ),
            _on_map(N_("The six secured fields, D4 to E6"), "D4 E6"),
            position=_position(
                21,
                Island(
                    _MAP,
                    EVERYWHERE & ~_fields("D4 E4 C5 D5 E5 D6 E6"),
                    dams=_LATE_DAMS | _ring("D4 E4"),
                    boxes=7,
                    turns_used=1,
                    ships=5,
                    rescued=4,
                ),
            ),
            prelude=[_ROLL],
            dice=[2, 6, 1, 4, 3],
        ),
    ),
    summary=N_(
        "With others, everyone plays each throw on their own island, but only the thrower has the red die. "
        "Short of time, just pick a measure, and the water is placed for you."
    ),
)
