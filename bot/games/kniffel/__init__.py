"""Kniffel in the chat."""

from collections.abc import Mapping

from bot.games.base import Face, Game, Reaction
from bot.games.kniffel import buttons, wording
from engines.base import Advice, Options, Refusal
from engines.kniffel import Kniffel
from engines.kniffel.moves import Move
from engines.kniffel.rules import Event, State
from engines.kniffel.sheet import BOXES
from render.kniffel.names import KniffelScene
from render.kniffel.picture import draw
from render.kniffel.twin import describe
from render.scene import Happening, Picture, Words


class KniffelGame(Game[Move, State, Event]):
    title = "Kniffel"
    engine = Kniffel()

    def blurb(self, _: Words) -> str:
        return _("Five dice, three throws: fill your sheet with pairs, straights and Blubs.")

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return len(BOXES) * players

    def board(self, scene: KniffelScene, drafts: Mapping[int, str]) -> Face:
        picture = Picture(lambda: draw(scene), describe(scene))
        return Face(wording.prompt(scene), picture, buttons.keys(scene, drafts.get(scene.view.seat, "")))

    def press(self, scene: KniffelScene, seat: int, draft: str, action: str) -> Reaction[Move]:
        return buttons.press(scene, draft, action)

    def tell(self, scene: KniffelScene, happening: Happening[Event]) -> str:
        return wording.tell(scene, happening)

    def explain(self, refusal: Refusal, _: Words) -> str:
        return wording.explain(refusal, _)

    def label(self, move: Move, _: Words) -> str:
        return wording.label(move, _)

    def reason(self, advice: Advice[Move], _: Words) -> str:
        return _("About {gain} points against a usual turn.", gain=_.number(advice.figures["gain"], 1))
