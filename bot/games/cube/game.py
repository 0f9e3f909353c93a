"""CUBE in the chat."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from PIL.Image import Image

from bot.chat import Keys
from bot.games.base import Face, Game, Offer, Order, Reaction, TouchFace
from bot.games.cube import buttons, hints, length, picking, tapping, touch, wording
from bot.games.cube.lesson import LESSON
from engines.base import NOT_YOUR_TURN, Advice, Options, Refusal
from engines.cube import Cube
from engines.cube.events import Event
from engines.cube.moves import Move
from engines.cube.orders import COLOUR, THROW, UNTIL_A_HIT
from engines.cube.state import State
from render.cube import art, picture
from render.cube.names import CubeScene
from render.scene import Happening, Picture, Words


class CubeGame(Game[Move, State, Event]):
    title = "CUBE"
    engine = Cube()
    lesson = LESSON
    suggested: ClassVar[Options] = {"target": "1"}

    def blurb(self, _: Words) -> str:
        return _("Fill your six cards stone by stone, and knock your rivals' stones away.")

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return length.turns(int(options["target"]), players)

    def left_by_orders(self, players: int) -> float:
        # About a third of the throws ask something, and one who is asked twice in a row is still there.
        return 0.36 * (players - 1) / players

    def minutes(self, options: Options, players: int) -> int:
        return length.minutes(int(options["target"]), players)

    def emblem(self, size: int) -> Image:
        return art.cube(size)

    def lobby(self, options: Options, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
        return length.lobby(int(options["target"]), players, _)

    def suggestion(self, options: Options, players: int, _: Words, *, slow: bool) -> Offer | None:
        return Offer(_("One round"), "target", "1") if slow and options["target"] != "1" else None

    def orders(self, _: Words) -> Sequence[Order]:
        return (
            Order(_("Throw for me"), THROW, COLOUR, suggested=True),
            Order(_("Ask me only on a 10, 11 or 12"), THROW, UNTIL_A_HIT),
        )

    def board(self, scene: CubeScene, drafts: Mapping[int, str]) -> Face:
        pick = picking.read(scene.view, drafts.get(scene.view.seat, ""))
        text = picking.question(scene, pick) if pick else wording.prompt(scene)
        return Face(text, picture.decision(scene, pick), buttons.keys(scene, pick))

    def group_board(self, scene: CubeScene) -> Face:
        return Face(
            wording.prompt(scene, group=True), picture.decision(scene), buttons.keys(scene, group=True)
        )

    def panel(self, scene: CubeScene, seat: int, draft: str) -> Face:
        if seat in scene.due:
            return self.board(scene, {seat: draft})
        return Face("", picture.decision(scene), self.idle_keys(scene.words) if scene.due else ())

    def touch(self, scene: CubeScene, seat: int | None, draft: str) -> TouchFace:
        return touch.face(scene, seat, draft)

    def overview(self, scene: CubeScene) -> Picture:
        return picture.overview(scene)

    def idle_keys(self, _: Words) -> Sequence[Keys]:
        return [buttons.colour_keys(_)]

    def press(self, scene: CubeScene, seat: int, draft: str, action: str) -> Reaction[Move]:
        if seat not in scene.due:
            return NOT_YOUR_TURN
        return tapping.press(scene, draft, action) or buttons.press(scene, draft, action)

    def tell(self, scene: CubeScene, happening: Happening[Event]) -> str:
        return wording.tell(scene, happening)

    def explain(self, refusal: Refusal, _: Words) -> str:
        return wording.explain(refusal, _)

    def label(self, move: Move, _: Words) -> str:
        return wording.label(move, _)

    def reason(self, advice: Advice[Move], _: Words) -> str:
        return wording.reason(advice, _)

    def hint(self, scene: CubeScene, advice: Advice[Move]) -> str:
        return hints.hint(scene, advice)

    def notation(self, move: Move, _: Words) -> str:
        return wording.notation(move, _)
