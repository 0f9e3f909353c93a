"""ICECOOL's lesson: a round as a runner, then one as the catcher."""

from collections.abc import Callable
from math import dist
from typing import Any

from msgspec.structs import replace

from bot.games.lesson import Attempt, Lesson, Pointer, Step
from engines.icecool.moves import Place
from engines.icecool.school import DOORS, FISH_DOORS, RED_DOT, Spot
from engines.icecool.state import DECK, Board, Shot, State
from render.icecool.names import PLACES
from render.icecool.page import CARDS_BOX, KITCHEN_BOX
from render.icecool.plan import CHAT, PAGE, Plan
from render.icecool.roster import column_box
from render.scene import N_
from render.spots import Box

_A, _B, _C = FISH_DOORS
_DOOR_A, _DOOR_B, _DOOR_C = ((DOORS[door].x, DOORS[door].y) for door in FISH_DOORS)
_ROBO, _MIDDLE = (540, 520), PLACES["Y"]
_IN_REACH, _AT_THE_WALL, _HIDDEN = (510, 460), (300, 397), (300, 310)
_NEAR_THE_DOOR = 140


def _box(plan: Plan, spot: Spot) -> Box:
    x, y = map(round, plan.pixel(spot))
    return x - 22, y - 28, x + 22, y + 22


def _at(text: str, *spots: Spot) -> Pointer:
    return Pointer(text, [_box(CHAT, spot) for spot in spots], [_box(PAGE, spot) for spot in spots])


def _running(spot: Spot, *fish: int, **fields: Any) -> Callable[[State], State]:
    """The learner holds a card for each fish that is gone, whatever else their flicks have won."""
    board = Board((spot, _ROBO), (fish, ()), round=1, **fields)
    hand = tuple(range(len(FISH_DOORS) - len(fish)))
    return lambda state: replace(state, board=board, hands=(hand, ()))


def _catching(spot: Spot, runner: Spot, caught: tuple[int, ...] = ()) -> Callable[[State], State]:
    board = Board((spot, runner), ((), FISH_DOORS), round=2, turns=5, caught=caught)
    return lambda state: replace(state, board=board)


def _flick(met: Callable[[Shot], object]) -> Callable[[Attempt], bool]:
    """For a step that starts inside the red line, where a flick is the only move."""
    return lambda attempt: bool(met(attempt.after.board.last))


LESSON = Lesson(
    players=2,
    decks={DECK: (1, 1, 3, 2, 2, 3, 2)},
    steps=(
        Step(
            N_("You are a runner, and start on the red dot. Robo is the catcher, and will hunt you."),
            _at(N_("You in the classroom, and Robo in the kitchen"), RED_DOT, _ROBO),
            # It is Robo's turn, so that the picture invites no flick yet.
            position=_running(RED_DOT, _A, _B, _C, turns=1),
        ),
        Step(
            N_("The rings show how far each strength slides. You are aiming at door A, so tap Soft."),
            _at(N_("The floor in front of door A"), (320, 110)),
            touch_text=N_(
                "Pull back from your penguin, to the left, and let go. About power 22 takes you to the violet ring."
            ),
            position=_running(RED_DOT, _A, _B, _C),
            moves=["flick 90 22"],
            presses=["power 22"],
            taps=["flick 90 22 straight"],
            goal=_flick(lambda shot: dist((shot.outcome.x, shot.outcome.y), _DOOR_A) < _NEAR_THE_DOOR),
            shows_misses=True,
            wrong=N_(
                "A fine slide, but it ended far from door A. Flick to the right, softly: 90°, power 22."
            ),
            done=N_("That is a flick: an aim and a strength. Everyone has one a turn."),
        ),
        Step(
            N_("Your fish hang in the doors A, B and C. Slide all the way through A to take one."),
            _at(N_("Door A, with your fish"), _DOOR_A),
            position=_running((310, 110), _A, _B, _C, turns=2),
            moves=["flick 90 22"],
            presses=[f"door {_A}", "power 22"],
            taps=["flick 90 22 straight"],
            goal=_flick(lambda shot: _A in shot.won),
            shows_misses=True,
            wrong=N_("No fish yet: you have to come out on the other side of A. Try 90°, power 22."),
            done=N_("Each fish earns a secret card of 1 to 3 points. Yours is a 1."),
        ),
        Step(
            N_("Penguins bounce. Turn your aim to the wall with ↺ 30°, three times, then flick Firm."),
            _at(N_("Door B, by way of the wall above you"), _DOOR_B),
            touch_text=N_(
                "Penguins bounce. Flick up at the wall, and off it through door B: about 31°, power 40."
            ),
            position=_running((150, 260), _B, _C, turns=4),
            moves=["flick 27 38"],
            presses=["nudge -30", "nudge -30", "nudge -30", "power 38"],
            taps=["flick 31 40 straight"],
            goal=_flick(lambda shot: shot.won == (_B,) and shot.outcome.banks),
            shows_misses=True,
            wrong=N_("This one is tricky: first off the wall, then through B. Try 25° to 35°, power 38."),
            done=N_("Off the wall and through! This card is a 1 as well."),
        ),
        Step(
            N_("Right after your turn, two 1s buy an extra flick, and still score. Take it now."),
            Pointer(N_("Your two cards, both 1s"), [column_box(0)], [CARDS_BOX]),
            moves=["again"],
            presses=["again"],
            done=N_("You go again. In a real game, press it before the next player moves."),
        ),
        Step(
            N_("A curve bends as it slows. Aim past door C with ↺ 30°, pick Curve ↱, then flick Soft."),
            _at(N_("Door C, with your last fish"), _DOOR_C),
            touch_text=N_(
                "A curve bends as it slows. Pick Curve ↱, and aim below door C: about 232°, power 24."
            ),
            position=_running((330, 450), _C, turns=5, going_on=0),
            moves=["flick 221 22 right"],
            presses=["nudge -30", "right", "power 22"],
            taps=["flick 232 24 right"],
            goal=_flick(lambda shot: shot.won and shot.flick.technique),
            shows_misses=True,
            wrong=N_("Curves take some feel. Pick Curve ↱, then try 220° to 240°, power 22."),
            done=N_("The third fish ends the round. Everyone who still has their ID draws one more card."),
        ),
        Step(
            N_("Now you are the catcher. Choose where in the kitchen you start."),
            Pointer(N_("The kitchen, with the spots X, Y and Z"), [(240, 380, 554, 554)], [KITCHEN_BOX]),
            moves=[str(Place(*_MIDDLE))],
            presses=[str(Place(*_MIDDLE))],
            goal=lambda attempt: True,
            done=N_("Any spot will do. The runners flick first, and the catcher last."),
        ),
        Step(
            N_("A little later, Robo slides into your kitchen. Touch Robo with your flick."),
            _at(N_("Robo, in the kitchen"), _IN_REACH),
            position=_catching(_MIDDLE, _IN_REACH),
            moves=["flick 59 22"],
            presses=["seat 1", "power 22"],
            taps=["flick 59 22 straight"],
            goal=_flick(lambda shot: shot.caught),
            shows_misses=True,
            wrong=N_("Robo got away. Aim straight at Robo: 59°, power 22."),
            done=N_(
                "You take Robo’s ID, which is worth a card. With just one runner, you have to catch twice."
            ),
        ),
        Step(
            N_("Robo hides behind the wall, and you are stuck against it. Line moves you off it, for free."),
            Pointer(N_("You, between the wall and the red line"), [_box(CHAT, _AT_THE_WALL)], ["line"]),
            position=_catching(_AT_THE_WALL, _HIDDEN, caught=(1,)),
            moves=["line"],
            presses=["line"],
            wrong=N_("You may flick from here, but a jump needs room. Press Line first."),
        ),
        Step(
            N_("A jump clears walls, but wins no fish. Aim at Robo, pick Jump, then flick Soft."),
            _at(N_("Robo, behind the wall"), _HIDDEN),
            touch_text=N_(
                "A jump clears walls, but wins no fish. Pick Jump, and flick at Robo: 0°, power 22."
            ),
            moves=["flick 0 22 jump"],
            presses=["seat 1", "jump", "power 22"],
            taps=["flick 0 22 jump"],
            goal=_flick(lambda shot: shot.caught),
            shows_misses=True,
            wrong=N_("Robo is still free. Pick Jump, then try 0°, power 22."),
            done=N_("The last catch ends the round, and each ID that you hold earns a card."),
        ),
    ),
    summary=N_(
        "Once everyone has been the catcher, the most points on cards win. "
        "In a real game your hand trembles a little, and more on hard flicks."
    ),
)
