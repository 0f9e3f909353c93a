"""CUBE's lesson: one round against a rival, with every kind of throw."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.games.cube import picking
from bot.games.lesson import LEARNER, Attempt, Lesson, Places, Pointer, Step
from engines.cube.net import COLOURS, Field, Net, field_at, full_pool, restock
from engines.cube.state import State
from render.cube import closeup
from render.cube import touch_layout as layout
from render.cube.names import CubeScene
from render.scene import N_
from render.spots import Box

_PLAYERS, _RIVAL, _GREEN = 2, 1, COLOURS.index("green")


def _field(name: str) -> Field:
    return field_at(COLOURS.index(name[:-1]), int(name[-1]))


def _bits(names: str) -> int:
    return sum(1 << _field(name) for name in names.split())


def _position(own: Net, rival: Net) -> Callable[[State], State]:
    """It is the learner's turn, and the pool has the stones that are on no card."""
    pool = full_pool(_PLAYERS)
    for net in (own, rival):
        for field in net.occupied():
            stone = net.stone(field)
            assert stone is not None
            pool = restock(pool, stone, -1)
    return lambda reached: replace(reached, nets=(own, rival), pool=pool, seat=LEARNER, phase="roll", dice=())


def _turn(met: Callable[[State, State], bool]) -> Callable[[Attempt], bool | None]:
    """A goal that compares the state from before the hits with the one after them."""
    return lambda attempt: None if attempt.after.phase == "hit" else met(attempt.before, attempt.after)


def _at_fields(text: str, *names: str, spot: str = "") -> Pointer:
    """On the touch table, the spot with that action comes first."""
    fields = list(map(_field, names))
    return Pointer(
        text, [*map(closeup.field_box, fields)], [*filter(None, [spot]), *map(layout.field, fields)]
    )


def _at_own_fields(text: str, *names: str) -> Pointer:
    """While the rival's cards lie open, it points at the learner's name."""

    def places(field_box: Callable[[Field], Box], name: Box) -> Places:
        def find(scene: CubeScene, draft: str) -> list[Box]:
            pick = picking.read(scene.view, draft)
            return [field_box(_field(each)) for each in names] if pick and pick.owner == LEARNER else [name]

        return find

    return Pointer(
        text,
        places(closeup.field_box, closeup.plate_box(_PLAYERS, LEARNER)),
        places(layout.field, layout.tab(_PLAYERS, LEARNER)),
    )


_OWN = _bits("green9 blue9 white4 yellow4")

LESSON = Lesson(
    steps=(
        Step(
            N_(
                "You collect stones on six cards. "
                "Each turn you pick a colour, and two dice say where on that card its stone goes: pick green."
            ),
            Pointer(N_("Your green card"), [closeup.card_box(_GREEN)], [layout.bowl(_GREEN)]),
            touch_text=N_(
                "You collect stones on six cards. Each turn you pick a colour, and two dice say where on "
                "that card its stone goes: tap green in the pool below."
            ),
            moves=["roll green"],
            presses=["roll green"],
            dice=[4, 5],
            wrong=N_("Any colour is fine in a real game. Take green for now."),
            done=N_(
                "4 + 5 puts it on green 9. On the card of its own colour, a stone scores its field: 9 points."
            ),
        ),
        Step(
            N_("Robo has had a turn too. Pick green again, and see what happens when a field is taken."),
            _at_fields(N_("Your stone on green 9"), "green9", spot="roll green"),
            prelude=[(_RIVAL, "roll red")],
            dice=[4, 5, 3, 6],
            moves=["roll green"],
            presses=["roll green"],
            wrong=N_("A new colour would be the wiser pick. But take green once more, to see why."),
            done=N_(
                "Another 9, so the stone lands on the opposite card, where it is wrong and scores nothing. "
                "Opposite are green and blue, white and yellow, red and orange."
            ),
        ),
        Step(
            N_(
                "A stone of the card’s own colour pushes a wrong one out. Which colour could clear this field?"
            ),
            _at_fields(N_("The wrong stone on blue 9"), "blue9"),
            prelude=[(_RIVAL, "roll yellow")],
            dice=[3, 5, 6, 3],
            moves=["roll blue"],
            presses=["roll blue"],
            quiz=True,
            wrong=N_("Look at the card, not at the stone: it lies on the blue card, so pick blue."),
            done=N_("Lucky, a 9 again! Blue scores, and the green stone is back in the pool."),
        ),
        Step(
            N_(
                "I picked white for you, and you threw a double. "
                "It can place two stones on the number shown, here white 4 and its opposite yellow 4: take the double."
            ),
            _at_fields(N_("The fields white 4 and yellow 4"), "white4", "yellow4", spot="double"),
            prelude=[(_RIVAL, "roll orange"), (LEARNER, "roll white")],
            dice=[3, 4, 4, 4],
            moves=["double"],
            presses=["double"],
            wrong=N_("The sum scores as much, and comes next. Try the double first."),
        ),
        Step(
            N_(
                "A double can also count as its sum, and 10, 11 and 12 attack a rival. "
                "Here that costs Robo more than you would gain, so take the sum."
            ),
            Pointer(N_("Robo’s 30 points"), [closeup.plate_box(_PLAYERS, _RIVAL)], ["sum"]),
            prelude=[(_RIVAL, "roll blue"), (LEARNER, "roll white")],
            dice=[2, 4, 5, 5],
            moves=["sum"],
            presses=["sum"],
            wrong=N_("The double brings you 10, but the sum can cost Robo 17. Take the sum."),
        ),
        Step(
            N_(
                "You now see Robo’s cards, where a 10 moves up to two stones, each on its card or to the opposite one. "
                "Follow 👉 to move red 9 to orange 1."
            ),
            _at_fields(N_("Robo’s stone on red 9, and the field orange 1"), "red9", "orange1"),
            touch_text=N_(
                "You now see Robo’s cards, where a 10 moves up to two stones, each on its card or to the opposite one. "
                "Tap red 9, then orange 1, then ✅."
            ),
            moves=["move 2 red9 orange1", "done"],
            presses=["hand 2", "card 4", "field 9", "card 5", "field 1", "hit"],
            taps=["tap 2 red9", "tap 2 orange1", "hit"],
            goal=_turn(lambda before, after: after.standing(_RIVAL) < before.standing(_RIVAL)),
            wrong=N_("That costs Robo nothing. Move the stone from red 9 to the orange card."),
            done=N_(
                "That hurt! A moved stone scores its new field, and nothing at all on the opposite card."
            ),
        ),
        Step(
            N_(
                "An 11 sends up to two of a rival’s stones back to the pool. "
                "💥 takes the most valuable ones in one press."
            ),
            _at_fields(N_("Robo’s stones on yellow 8 and orange 7"), "yellow8", "orange7"),
            position=_position(Net(_OWN), Net(_bits("yellow8 orange7 blue6"), _bits("orange1"))),
            prelude=[(LEARNER, "roll red")],
            dice=[5, 6],
            moves=["remove 2 yellow8", "remove 2 orange7"],
            presses=["twice 2"],
            wrong=N_("You can do more harm: the 8 and the 7 are worth 15. Press 💥."),
            done=N_("15 points gone! Your rivals will do the same to you."),
        ),
        Step(
            N_(
                "Robo has pushed your green 9 to blue 1, but your 12 moves or removes any two stones, your own too. "
                "Follow 👉 to bring it back."
            ),
            _at_own_fields(N_("Your wrong stone on blue 1, and the field green 9"), "blue1", "green9"),
            touch_text=N_(
                "Robo has pushed your green 9 to blue 1, but your 12 moves or removes any two stones, your own too. "
                "Tap your name, the stone and green 9, then ✅."
            ),
            prelude=[
                (_RIVAL, "roll green"),
                (_RIVAL, "move 1 green9 blue1"),
                (_RIVAL, "done"),
                (LEARNER, "roll red"),
                (LEARNER, "sum"),
            ],
            dice=[4, 6, 6, 6],
            moves=["move 1 blue1 green9", "done"],
            presses=["hand 1", "card 2", "field 1", "card 0", "field 9", "hit"],
            taps=["look 1", "tap 1 blue1", "tap 1 green9", "hit"],
            goal=_turn(lambda before, after: after.standing(LEARNER) > before.standing(LEARNER)),
            wrong=N_("You may, but help yourself this time: move your own stone from blue 1 to green 9."),
            done=N_("Back on its own card, your stone scores again."),
        ),
        Step(
            N_(
                "You never have to hit. "
                "Robo has only a wrong stone left, which scores nothing anyway, so end your turn."
            ),
            _at_fields(N_("Robo’s wrong stone on orange 1"), "orange1"),
            position=_position(Net(_OWN), Net(0, _bits("orange1"))),
            prelude=[(LEARNER, "roll red")],
            dice=[6, 4],
            moves=["done"],
            presses=["done"],
            wrong=N_("Moving that stone could only help Robo. Press End turn."),
            done=N_("Right. Now let us skip to the end of the round."),
        ),
        Step(
            N_(
                "A round ends when the pool is empty, or somebody has nine scoring stones on one card. "
                "Which colour could end it now?"
            ),
            _at_fields(N_("The free field green 7"), "green7"),
            position=_position(
                Net(_OWN | _bits("green1 green2 green3 green4 green5 green6 green8 red7 orange6")),
                Net(_bits("white7 white8 blue6 blue7 yellow4 yellow8 red6 red9 orange7"), _bits("orange1")),
            ),
            moves=["roll green"],
            presses=["roll green"],
            dice=[3, 4],
            quiz=True,
            wrong=N_("Your green card lacks just one stone. Pick green, and hope for a 7."),
            done=N_("A 7, and the card is full! Everyone adds up their scoring stones, and you win."),
        ),
    ),
    summary=N_(
        "A short game is one round, and a long one adds up rounds until somebody reaches the target. "
        "Pick colours that still have 6, 7 and 8 free, as those come up most."
    ),
    players=_PLAYERS,
    options={"target": "1"},
)
