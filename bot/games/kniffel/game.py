"""Kniffel in the chat."""

from collections.abc import Mapping, Sequence

from PIL.Image import Image

from bot.games.base import Face, Game, Offer, Reaction, TouchFace
from bot.games.kniffel import buttons, keypad, presses, shared, touch, wording
from bot.games.kniffel.draft import Draft
from bot.games.kniffel.lesson import LESSON
from engines.base import Advice, Options, Refusal
from engines.kniffel import Kniffel, all_at_once
from engines.kniffel.moves import Move
from engines.kniffel.review import review
from engines.kniffel.rules import Event, State
from engines.kniffel.sheet import EMPTY_SHEETS
from render.kniffel.chart import draw_review
from render.kniffel.crowd import Choice, describe_crowd, draw_crowd
from render.kniffel.names import KniffelScene, label, own_turn
from render.kniffel.paper import draw_overview
from render.kniffel.picture import draw, emblem
from render.kniffel.twin import describe, describe_review
from render.scene import Happening, Picture, Words

# Nearly four moves, at six seconds each.
_SECONDS_A_TURN = 24
# All at once, a round waits for its slowest player, who is slower the more there are.
_SECONDS_A_RIVAL = 3
_ALL_AT_ONCE_FROM = 5


def _face(scene: KniffelScene, draft: Draft, *, group: bool = False) -> Face:
    ticks = draft.ticks(scene.view)
    codes = keypad.codes(scene.view) if group else {}
    picture = Picture(lambda: draw(scene, ticks, codes), describe(scene, ticks, codes))
    text = wording.group_prompt(scene) if group else wording.prompt(scene, paging=bool(draft.page))
    return Face(text, picture, buttons.keys(scene, draft, group=group))


def _crowd(scene: KniffelScene, drafts: Mapping[int, str]) -> Picture:
    choices = []
    for seat in range(len(scene.names)):
        state, draft = scene.view.turn_of(seat), Draft.read(drafts.get(seat, ""))
        choices.append(Choice(draft.ticks(state), keypad.chosen(state, draft.step)))
    return Picture(lambda: draw_crowd(scene, choices), describe_crowd(scene, choices))


def _board(scene: KniffelScene, drafts: Mapping[int, str], *, group: bool = False) -> Face:
    _ = scene.words
    alone = scene.only_person
    if shared.in_use(scene):
        return Face(wording.shared_prompt(_), _crowd(scene, drafts), shared.keys(_) if alone is None else ())
    scene = own_turn(scene, alone or 0)
    return _face(scene, Draft.read(drafts.get(scene.view.seat, "")), group=group)


class KniffelGame(Game[Move, State, Event]):
    title = "Kniffel"
    engine = Kniffel()
    reviews = True
    lesson = LESSON

    def blurb(self, _: Words) -> str:
        return _("Five dice, three throws: fill your sheet with pairs, straights and five of a kind.")

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return len(EMPTY_SHEETS[options["sheet"]].boxes) * (1 if all_at_once(options) else players)

    def together(self, options: Options) -> bool:
        return all_at_once(options)

    def minutes(self, options: Options, players: int) -> int:
        seconds = _SECONDS_A_TURN + _SECONDS_A_RIVAL * (players - 1) * all_at_once(options)
        return round(self.waits(options, players) * seconds / 60)

    def emblem(self, size: int) -> Image:
        return emblem(size)

    def lobby(self, options: Options, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
        offers = (
            Offer(_("18 boxes"), "sheet", "full"),
            Offer(_("Classic (13)"), "sheet", "classic"),
            Offer(_("In turn"), "turns", "order"),
            Offer(_("All at once"), "turns", "together"),
        )
        note = _("The big sheet: the 13 classic boxes and 5 more.")
        if options["sheet"] == "classic":
            note = _("The classic sheet, with 13 boxes and jokers.")
        if all_at_once(options):
            note += " " + _("All throw at once, each with their own dice.")
        return note, offers

    def suggestion(self, options: Options, players: int, _: Words, *, slow: bool) -> Offer | None:
        if all_at_once(options) or not (slow or players >= _ALL_AT_ONCE_FROM):
            return None
        return Offer(_("All at once: less waiting"), "turns", "together")

    def board(self, scene: KniffelScene, drafts: Mapping[int, str]) -> Face:
        return _board(scene, drafts)

    def group_board(self, scene: KniffelScene) -> Face:
        return _board(scene, {}, group=True)

    def panel(self, scene: KniffelScene, seat: int, draft: str) -> Face:
        scene = own_turn(scene, seat)
        if seat in scene.due:
            return _face(scene, Draft.read(draft))
        return Face("", _face(scene, Draft()).picture)

    def touch(self, scene: KniffelScene, seat: int | None, draft: str) -> TouchFace:
        if seat is None and scene.view.hands and scene.due:
            return TouchFace("", _crowd(scene, {}))
        return touch.face(own_turn(scene, seat or 0), seat, Draft.read(draft))

    def overview(self, scene: KniffelScene) -> Picture:
        if scene.view.hands and scene.due:
            return Picture(lambda: draw_overview(scene), _crowd(scene, {}).twin)
        return Picture(lambda: draw_overview(scene), describe(scene, Draft().ticks(scene.view), {}))

    def look_back(self, scene: KniffelScene) -> Picture | None:
        thrower = scene.events[-1].seat if scene.events else 0
        return _face(own_turn(scene, thrower), Draft()).picture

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
        return wording.hint(own_turn(scene, advice.figures["seat"]), advice)

    def notation(self, move: Move, _: Words) -> str:
        return wording.notation(move, _)

    def review(self, scene: KniffelScene, history: Sequence[tuple[State, int, Move]]) -> Face:
        verdicts = review(history, scene.view)
        picture = Picture(lambda: draw_review(scene, verdicts), describe_review(scene, verdicts))
        return Face(wording.review(scene, verdicts), picture)
