"""Geht noch was? in the chat."""

from collections.abc import Mapping, Sequence

from bot.chat import Keys
from bot.games.base import Face, Game, Order, Reaction
from bot.games.geht_noch_was import buttons, cautions, presses, prompts, refusals, wording
from engines.base import Advice, Options, Refusal
from engines.geht_noch_was import GehtNochWas
from engines.geht_noch_was.board import Board
from engines.geht_noch_was.events import Event
from engines.geht_noch_was.moves import Move
from engines.geht_noch_was.orders import PREPARE, SETTLE, STAY_ABOVE
from render.geht_noch_was.choices import Choices, shown
from render.geht_noch_was.names import LadderScene
from render.geht_noch_was.picture import TITLE, draw
from render.geht_noch_was.twin import describe
from render.scene import Happening, Picture, Words

_THRESHOLDS = (30, 50, 70)
# By the number of players, as benchmarks/returns.py counts them.
_WAITS = {1: 1, 2: 35, 3: 40, 4: 42}


def _picture(scene: LadderScene, seats: Mapping[int, Choices]) -> Picture:
    return Picture(lambda: draw(scene, seats), describe(scene, seats))


class GehtNochWasGame(Game[Move, Board, Event]):
    title = TITLE
    engine = GehtNochWas()

    def blurb(self, _: Words) -> str:
        return _("Seven dice for everyone: climb your ladder of tasks, and stop before you go bust.")

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return _WAITS[players]

    def board(self, scene: LadderScene, drafts: Mapping[int, str]) -> Face:
        seats = shown(scene.view, drafts)
        return Face(prompts.for_group(scene, seats), _picture(scene, seats), buttons.for_group(scene, seats))

    def panel(self, scene: LadderScene, seat: int, draft: str) -> Face:
        seats = shown(scene.view, {seat: draft}, only=seat)
        text, keys = prompts.for_one(scene, seat, seats[seat]), buttons.for_one(scene, seat, seats[seat])
        return Face(text, _picture(scene, seats), keys)

    def idle_keys(self, _: Words) -> Sequence[Keys]:
        return [Keys((buttons.my_ladder(_),))]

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

    def orders(self, _: Words) -> Sequence[Order]:
        return (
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
