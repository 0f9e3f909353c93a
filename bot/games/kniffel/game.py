"""Kniffel in the chat."""

from collections.abc import Mapping, Sequence

from PIL.Image import Image

from bot.games.base import Face, Game, Offer, Reaction, TouchFace
from bot.games.kniffel import buttons, keypad, presses, touch, wording
from bot.games.kniffel.draft import Draft
from engines.base import Advice, Options, Refusal
from engines.kniffel import Kniffel, all_at_once
from engines.kniffel.moves import Move
from engines.kniffel.review import review
from engines.kniffel.rules import Event, State
from engines.kniffel.sheet import EMPTY_SHEETS
from render.kniffel.chart import draw_review
from render.kniffel.names import KniffelScene, label
from render.kniffel.paper import draw_overview
from render.kniffel.picture import draw, emblem
from render.kniffel.twin import describe, describe_review
from render.scene import Happening, Picture, Words

# Nearly four moves, at six seconds each.
_SECONDS_A_TURN = 24


def _face(scene: KniffelScene, draft: Draft, *, group: bool = False) -> Face:
    ticks = draft.ticks(scene.view)
    codes = keypad.codes(scene.view) if group else {}
    picture = Picture(lambda: draw(scene, ticks, codes), describe(scene, ticks, codes))
    text = wording.group_prompt(scene) if group else wording.prompt(scene, paging=bool(draft.page))
    return Face(text, picture, buttons.keys(scene, draft, group=group))


class KniffelGame(Game[Move, State, Event]):
    title = "Kniffel"
    engine = Kniffel()
    reviews = True

    def blurb(self, _: Words) -> str:
        return _("Five dice, three throws: fill your sheet with pairs, straights and five of a kind.")

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return len(EMPTY_SHEETS[options["sheet"]].boxes) * (1 if all_at_once(options) else players)

    def together(self, options: Options) -> bool:
        return all_at_once(options)

    def minutes(self, options: Options, players: int) -> int:
        return round(self.waits(options, players) * _SECONDS_A_TURN / 60)

    def emblem(self, size: int) -> Image:
        return emblem(size)

    def lobby(self, options: Options, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
        offers = Offer(_("18 boxes"), "sheet", "full"), Offer(_("Classic (13)"), "sheet", "classic")
        if options["sheet"] == "classic":
            return _("The classic sheet, with 13 boxes and jokers."), offers
        return _("The big sheet: the 13 classic boxes and 5 more."), offers

    def board(self, scene: KniffelScene, drafts: Mapping[int, str]) -> Face:
        return _face(scene, Draft.read(drafts.get(scene.view.seat, "")))

    def group_board(self, scene: KniffelScene) -> Face:
        return _face(scene, Draft(), group=True)

    def panel(self, scene: KniffelScene, seat: int, draft: str) -> Face:
        if seat in scene.due:
            return _face(scene, Draft.read(draft))
        return Face("", _face(scene, Draft()).picture)

    def touch(self, scene: KniffelScene, seat: int | None, draft: str) -> TouchFace:
        return touch.face(scene, seat, Draft.read(draft))

    def overview(self, scene: KniffelScene) -> Picture:
        return Picture(lambda: draw_overview(scene), describe(scene, Draft().ticks(scene.view), {}))

    def look_back(self, scene: KniffelScene) -> Picture | None:
        return self.board(scene, {}).picture

    def press(self, scene: KniffelScene, seat: int, draft: str, action: str) -> Reaction[Move]:
        return presses.react(scene, seat, Draft.read(draft), action)

    def tell(self, scene: KniffelScene, happening: Happening[Event]) -> str:
        return wording.tell(scene, happening)

    def explain(self, refusal: Refusal, _: Words) -> str:
        return wording.explain(refusal, _)

    def label(self, move: Move, _: Words) -> str:
        return label(move, _)

    def reason(self, advice: Advice[Move], _: Words) -> str:
        return wording.reason(advice, _)

    def hint(self, scene: KniffelScene, advice: Advice[Move]) -> str:
        return wording.hint(scene, advice)

    def notation(self, move: Move, _: Words) -> str:
        return wording.notation(move, _)

    def review(self, scene: KniffelScene, history: Sequence[tuple[State, int, Move]]) -> Face:
        verdicts = review(history, scene.view)
        picture = Picture(lambda: draw_review(scene, verdicts), describe_review(scene, verdicts))
        return Face(wording.review(scene, verdicts), picture)
