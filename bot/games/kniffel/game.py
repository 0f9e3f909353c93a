"""Kniffel in the chat."""

from collections.abc import Mapping, Sequence

from bot.games.base import Face, Game, Offer, Reaction
from bot.games.kniffel import buttons, wording
from engines.base import Advice, Options, Refusal
from engines.kniffel import Kniffel
from engines.kniffel.moves import Move
from engines.kniffel.review import review
from engines.kniffel.rules import Event, State
from engines.kniffel.sheet import EMPTY_SHEETS
from render.kniffel.chart import draw_review
from render.kniffel.names import KniffelScene, label
from render.kniffel.picture import draw
from render.kniffel.twin import describe, describe_review
from render.scene import Happening, Picture, Words


def _picture(scene: KniffelScene) -> Picture:
    return Picture(lambda: draw(scene), describe(scene))


class KniffelGame(Game[Move, State, Event]):
    title = "Kniffel"
    engine = Kniffel()
    reviews = True

    def blurb(self, _: Words) -> str:
        return _("Five dice, three throws: fill your sheet with pairs, straights and five of a kind.")

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return len(EMPTY_SHEETS[options["sheet"]].boxes) * players

    def lobby(self, options: Options, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
        offers = Offer(_("18 boxes"), "sheet", "full"), Offer(_("Classic (13)"), "sheet", "classic")
        if options["sheet"] == "classic":
            return _("The classic sheet, with 13 boxes and jokers."), offers
        return _("The big sheet: the 13 classic boxes and 5 more."), offers

    def board(self, scene: KniffelScene, drafts: Mapping[int, str]) -> Face:
        keys = buttons.board_keys(scene, drafts.get(scene.view.seat, ""))
        return Face(wording.prompt(scene), _picture(scene), keys)

    def panel(self, scene: KniffelScene, seat: int, draft: str) -> Face:
        text = wording.prompt(scene) if seat in scene.due else ""
        return Face(text, _picture(scene), buttons.panel_keys(scene, seat, draft))

    def press(self, scene: KniffelScene, seat: int, draft: str, action: str) -> Reaction[Move]:
        return buttons.press(scene, seat, draft, action)

    def tell(self, scene: KniffelScene, happening: Happening[Event]) -> str:
        return wording.tell(scene, happening)

    def explain(self, refusal: Refusal, _: Words) -> str:
        return wording.explain(refusal, _)

    def label(self, move: Move, _: Words) -> str:
        return label(move, _)

    def reason(self, advice: Advice[Move], _: Words) -> str:
        return wording.reason(advice, _)

    def review(self, scene: KniffelScene, history: Sequence[tuple[State, int, Move]]) -> Face:
        verdicts = review(history, scene.view)
        picture = Picture(lambda: draw_review(scene, verdicts), describe_review(scene, verdicts))
        return Face(wording.review(scene, verdicts), picture)
