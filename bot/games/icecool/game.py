"""ICECOOL in the chat and on the touch table."""

from collections.abc import Callable, Mapping, Sequence

from PIL.Image import Image

from bot.chat import Keys
from bot.games.base import Face, Game, Offer, Reaction, TouchFace
from bot.games.icecool import commentary, hints, keypad, presses, touch, wording
from bot.games.icecool.aim import aim_of
from bot.games.icecool.lesson import LESSON
from engines.base import Advice, Options, Refusal
from engines.icecool import Icecool
from engines.icecool.moves import Flick, Move
from engines.icecool.state import Event, View
from render.canvas import Canvas
from render.icecool import sprites
from render.icecool.animation import animate
from render.icecool.names import IcecoolScene, last_flick
from render.icecool.overview import overview
from render.icecool.picture import PALETTE, still
from render.icecool.twin import describe
from render.scene import Animation, Happening, Picture, Words

_TURNS_A_ROUND = 5
_FLICKS_A_ROUND, _FLICKS_A_COURSE, _SECONDS_A_MOVE = 4.5, 6, 15


def _rounds(players: int) -> int:
    return 4 if players == 2 else players


def _picture(scene: IcecoolScene, draw: Callable[[], Canvas], twin: str, *, animated: bool = True) -> Picture:
    animation = None
    if animated and (last := last_flick(scene)):
        number, shot = last
        animation = Animation(number, lambda: animate(scene, shot, draw()))
    return Picture(lambda: draw().png(PALETTE), twin, animation)


def _face(scene: IcecoolScene, aim: Flick | None) -> Face:
    picture = _picture(scene, lambda: still(scene, aim), describe(scene, aim))
    return Face(wording.prompt(scene), picture, keypad.keys(scene, aim))


class IcecoolGame(Game[Move, View, Event]):
    title = "ICECOOL"
    engine = Icecool()
    lesson = LESSON

    def blurb(self, _: Words) -> str:
        return _("Flick your penguin through the school for fish, and dodge the catcher.")

    def emblem(self, size: int) -> Image:
        return sprites.emblem(size)

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return _rounds(players) * players * _TURNS_A_ROUND

    def minutes(self, options: Options, players: int) -> int:
        if players == 1:
            return round(_FLICKS_A_COURSE * _SECONDS_A_MOVE / 60)
        return round(_rounds(players) * (1 + players * _FLICKS_A_ROUND) * _SECONDS_A_MOVE / 60)

    def lobby(self, options: Options, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
        if options.get("touch") == "any":
            note = _("Any touch counts: a runner who slides into the catcher is caught too.")
            catching = Offer(_("Only the catcher catches"), "touch", "catcher")
        else:
            note = _("Only the catcher's own flick catches.")
            catching = Offer(_("Any touch catches"), "touch", "any")
        if players > 1:
            return note, (catching,)
        if options.get("start") == "drawn":
            note += " " + _("Alone, you start at a random spot.")
            return note, (catching, Offer(_("Alone: red dot"), "start", "dot"))
        return note, (catching, Offer(_("Alone: random start"), "start", "drawn"))

    def board(self, scene: IcecoolScene, drafts: Mapping[int, str]) -> Face:
        board = scene.view.board
        # A computer shows no aim, as it would not keep to it.
        aiming = not (board.over or board.placing or board.seat in scene.computers)
        return _face(scene, aim_of(board, drafts.get(board.seat, "")) if aiming else None)

    def group_board(self, scene: IcecoolScene) -> Face:
        # An arrow or a tick would be wrong from the first press on.
        return _face(scene, None)

    def panel(self, scene: IcecoolScene, seat: int, draft: str) -> Face:
        if seat in scene.due:
            return self.board(scene, {seat: draft})
        _ = scene.words
        hand = scene.view.hands[seat]
        cards = wording.own_cards(hand, _) if hand.hidden is not None and not scene.view.board.alone else ""
        return Face(
            cards, _face(scene, None).picture, [] if scene.view.board.over else keypad.waiting_keys(_)
        )

    def touch(self, scene: IcecoolScene, seat: int | None, draft: str) -> TouchFace:
        return touch.face(scene, seat, draft)

    def overview(self, scene: IcecoolScene) -> Picture:
        return _picture(scene, lambda: overview(scene), describe(scene), animated=scene.view.board.over)

    def idle_keys(self, _: Words) -> Sequence[Keys]:
        return keypad.waiting_keys(_)

    def press(self, scene: IcecoolScene, seat: int, draft: str, action: str) -> Reaction[Move]:
        return presses.press(scene, seat, draft, action)

    def tell(self, scene: IcecoolScene, happening: Happening[Event]) -> str:
        return commentary.tell(scene, happening)

    def explain(self, refusal: Refusal, _: Words) -> str:
        return wording.explain(refusal, _)

    def label(self, move: Move, _: Words) -> str:
        return hints.label(move, _)

    def reason(self, advice: Advice[Move], _: Words) -> str:
        return hints.reason(advice, _)

    def hint(self, scene: IcecoolScene, advice: Advice[Move]) -> str:
        return hints.hint(scene, advice)

    def touch_hint(self, scene: IcecoolScene, advice: Advice[Move]) -> str:
        return hints.touch_hint(advice, scene.words)

    def notation(self, move: Move, _: Words) -> str:
        return hints.notation(move, _)
