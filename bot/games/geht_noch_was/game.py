"""Geht noch was? in the chat and on the touch table."""

from collections.abc import Mapping, Sequence

from PIL.Image import Image

from bot.chat import Keys
from bot.games.base import Face, Game, Order, Reaction, TouchFace
from bot.games.geht_noch_was import buttons, cautions, hints, presses, prompts, refusals, touch, wording
from bot.games.geht_noch_was.lesson import LESSON
from engines.base import Advice, Options, Refusal
from engines.geht_noch_was import GehtNochWas
from engines.geht_noch_was.board import Board
from engines.geht_noch_was.events import Event
from engines.geht_noch_was.ladder import Step
from engines.geht_noch_was.moves import Move
from engines.geht_noch_was.orders import PREPARE, SETTLE, STAY_ABOVE, UNLESS_AT_RISK
from render.geht_noch_was.choices import Choices, Seats, all_choices, choices_of
from render.geht_noch_was.emblem import emblem
from render.geht_noch_was.names import LadderScene
from render.geht_noch_was.picture import TITLE, draw_overview, draw_own, draw_shared
from render.geht_noch_was.twin import describe
from render.scene import Happening, Picture, Words

_THRESHOLDS = (30, 50, 70)
# By the number of players, fitted to benchmarks/estimates.py.
_WAITS = {1: 1, 2: 35, 3: 40, 4: 42}
_MINUTES = {1: 7, 2: 11, 3: 14, 4: 16}


def _only_person(scene: LadderScene) -> int | None:
    """Among computers only, the first seat is shown."""
    return 0 if len(scene.computers) == len(scene.names) else scene.only_person


def _picture(scene: LadderScene, seats: Seats) -> Picture:
    """The only person at a table has their own ladder large, and once out, watches the others climb."""
    seat, twin = _only_person(scene), describe(scene, seats)
    if seat is None or (len(seats) > 1 and scene.view.ladders[seat].step in (Step.STOPPED, Step.BUST)):
        return Picture(lambda: draw_shared(scene, seats), twin)
    return Picture(lambda: draw_own(scene, seat, seats[seat], rivals=True), twin)


def _own_face(scene: LadderScene, seat: int, choices: Choices, draft: str, picture: Picture) -> Face:
    keys = buttons.own(scene, seat, choices, draft) if scene.due else ()
    return Face(prompts.for_one(scene, seat, choices, draft), picture, keys)


def _shared_face(scene: LadderScene, seats: Seats, *, cart: bool) -> Face:
    keys = buttons.shared(scene, cart=cart, panel=_only_person(scene) is None) if scene.due else ()
    return Face(prompts.for_all(scene, cart=cart), _picture(scene, seats), keys)


class GehtNochWasGame(Game[Move, Board, Event]):
    title = TITLE
    engine = GehtNochWas()
    simultaneous = True
    lesson = LESSON

    def blurb(self, _: Words) -> str:
        return _("Seven dice for everyone: climb your ladder of tasks, and stop before you go bust.")

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return _WAITS[players]

    def left_by_orders(self, players: int) -> float:
        return 0.26

    def minutes(self, options: Options, players: int) -> int:
        return _MINUTES[players]

    def emblem(self, size: int) -> Image:
        return emblem(size)

    def board(self, scene: LadderScene, drafts: Mapping[int, str]) -> Face:
        seat, seats = _only_person(scene), all_choices(scene.view, drafts)
        if seat is None:
            return _shared_face(scene, seats, cart=False)
        return _own_face(scene, seat, seats[seat], drafts.get(seat, ""), _picture(scene, seats))

    def group_board(self, scene: LadderScene) -> Face:
        # One player's own keypad shows the draft in its labels, and so needs redrawing.
        return _shared_face(scene, all_choices(scene.view, {}), cart=True)

    def panel(self, scene: LadderScene, seat: int, draft: str) -> Face:
        choices = choices_of(scene.view, seat, draft)
        picture = Picture(
            lambda: draw_own(scene, seat, choices, rivals=False), describe(scene, {seat: choices})
        )
        return _own_face(scene, seat, choices, draft, picture)

    def touch(self, scene: LadderScene, seat: int | None, draft: str) -> TouchFace:
        return touch.onlooker(scene) if seat is None else touch.face(scene, seat, draft)

    def overview(self, scene: LadderScene) -> Picture:
        seats = all_choices(scene.view, {})
        return Picture(lambda: draw_overview(scene, seats), describe(scene, seats))

    def idle_keys(self, _: Words) -> Sequence[Keys]:
        return buttons.waiting(_)

    def press(self, scene: LadderScene, seat: int, draft: str, action: str) -> Reaction[Move]:
        return presses.react(scene, seat, draft, action)

    def warning(self, scene: LadderScene, seat: int, move: Move) -> str:
        return cautions.of_move(scene.view, scene.view.ladders[seat], move, scene.words)

    def tell(self, scene: LadderScene, happening: Happening[Event]) -> str:
        return wording.tell(scene, happening)

    def explain(self, refusal: Refusal, _: Words) -> str:
        return refusals.explain(refusal, _)

    def label(self, move: Move, _: Words) -> str:
        return wording.label(move, _)

    def reason(self, advice: Advice[Move], _: Words) -> str:
        return wording.reason(advice, _)

    def hint(self, scene: LadderScene, advice: Advice[Move]) -> str:
        return hints.hint(scene, advice.figures["seat"], advice)

    def notation(self, move: Move, _: Words) -> str:
        return wording.notation(move, _)

    def orders(self, _: Words) -> Sequence[Order]:
        return (
            Order(_("Mark for me, ask when I could go bust"), STAY_ABOVE, UNLESS_AT_RISK, suggested=True),
            *(
                Order(
                    _("Mark the best card, stay above {chance}", chance=_.percent(least / 100)),
                    STAY_ABOVE,
                    least,
                )
                for least in _THRESHOLDS
            ),
            Order(_("Bank and push for me"), SETTLE),
            Order(_("Choose bonus and cards for me"), PREPARE),
        )
