"""CUBE in the chat."""

from collections.abc import Mapping, Sequence

from bot.games.base import Face, Game, Offer, Reaction
from bot.games.cube import buttons, length, steps, wording
from engines.base import NOT_YOUR_TURN, Advice, Options, Refusal
from engines.cube import Cube
from engines.cube.events import Event
from engines.cube.moves import Move
from engines.cube.state import State
from render.cube.names import CubeScene, Focus
from render.cube.picture import draw
from render.cube.twin import describe
from render.scene import Happening, Picture, Words


def _picture(scene: CubeScene, focus: Focus | None = None) -> Picture:
    return Picture(lambda: draw(scene, focus), describe(scene, focus))


class CubeGame(Game[Move, State, Event]):
    title = "CUBE"
    engine = Cube()

    def blurb(self, _: Words) -> str:
        return _("Build up six business areas stone by stone, and knock your rivals' stones away.")

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return length.turns(int(options["target"]), players)

    def lobby(self, options: Options, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
        return length.lobby(int(options["target"]), players, _)

    def board(self, scene: CubeScene, drafts: Mapping[int, str]) -> Face:
        return Face(wording.prompt(scene), _picture(scene), buttons.keys(scene))

    def panel(self, scene: CubeScene, seat: int, draft: str) -> Face:
        if seat not in scene.due:
            return Face("", _picture(scene))
        if scene.view.phase != "hit":
            return self.board(scene, {})
        pick = steps.read(scene.view, draft)
        text = f"{wording.prompt(scene)}\n{steps.question(scene, pick)}"
        focus = None if pick.owner is None else Focus(pick.owner, pick.source)
        return Face(text, _picture(scene, focus), steps.keys(scene, pick))

    def press(self, scene: CubeScene, seat: int, draft: str, action: str) -> Reaction[Move]:
        return buttons.press(scene, action) if seat in scene.due else NOT_YOUR_TURN

    def tell(self, scene: CubeScene, happening: Happening[Event]) -> str:
        return wording.tell(scene, happening)

    def explain(self, refusal: Refusal, _: Words) -> str:
        return wording.explain(refusal, _)

    def label(self, move: Move, _: Words) -> str:
        return wording.label(move, _)

    def reason(self, advice: Advice[Move], _: Words) -> str:
        return wording.reason(advice, _)
