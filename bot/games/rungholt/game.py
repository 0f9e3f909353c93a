"""Rungholt in the chat."""

from collections.abc import Mapping, Sequence
from math import log2
from typing import ClassVar

from PIL.Image import Image

from bot.games.base import Face, Game, Offer, Order, Reaction, TouchFace
from bot.games.rungholt import board, hints, panel, presses, refusals, touch, wording
from bot.games.rungholt.lesson import LESSON
from engines.base import Advice, Options, Refusal
from engines.rungholt import Rungholt
from engines.rungholt.events import Event
from engines.rungholt.island import MAPS
from engines.rungholt.moves import Move
from engines.rungholt.orders import ASK, FLOOD, FOR_CLOSING, FOR_DAMS
from engines.rungholt.state import State
from render.rungholt.key import emblem
from render.rungholt.names import RungholtScene
from render.scene import Happening, Picture, Words

# Fitted to benchmarks/estimates.py. Whenever the active player may turn a die, the others come back twice.
_WAITS, _TURNS_A_PLAYER, _MOST_TURNS = 23, 3, 11
# A round lasts as long as its slowest player takes. Fitted to benchmarks/group_wait.py.
_ROUNDS, _SECONDS_ALONE, _SECONDS_A_DOUBLING = 25, 18, 5


class RungholtGame(Game[Move, State, Event]):
    title = "Rungholt"
    engine = Rungholt()
    lesson = LESSON
    simultaneous = True
    suggested: ClassVar[Options] = {"map": "new"}

    def blurb(self, _: Words) -> str:
        return _("The flood is coming: ring your land and your city with dams before it takes them.")

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return _WAITS + min(_TURNS_A_PLAYER * players, _MOST_TURNS)

    def left_by_orders(self, players: int) -> float:
        return 0.5 + 0.3 / players

    def minutes(self, options: Options, players: int) -> int:
        return round(_ROUNDS * (_SECONDS_ALONE + _SECONDS_A_DOUBLING * log2(players)) / 60)

    def board(self, scene: RungholtScene, drafts: Mapping[int, str]) -> Face:
        return board.face(scene, drafts)

    def group_board(self, scene: RungholtScene) -> Face:
        return board.keypad_face(scene)

    def panel(self, scene: RungholtScene, seat: int, draft: str) -> Face:
        return panel.face(scene, seat, draft)

    def touch(self, scene: RungholtScene, seat: int | None, draft: str) -> TouchFace:
        return touch.face(scene, seat, draft)

    def overview(self, scene: RungholtScene) -> Picture:
        return board.overview(scene)

    def emblem(self, size: int) -> Image:
        return emblem(size)

    def press(self, scene: RungholtScene, seat: int, draft: str, action: str) -> Reaction[Move]:
        return presses.press(scene, seat, draft, action)

    def hint(self, scene: RungholtScene, advice: Advice[Move]) -> str:
        return hints.hint(scene, advice)

    def notation(self, move: Move, _: Words) -> str:
        return wording.notation(move, _)

    def tell(self, scene: RungholtScene, happening: Happening[Event]) -> str:
        return wording.tell(scene, happening)

    def explain(self, refusal: Refusal, _: Words) -> str:
        return refusals.explain(refusal, _)

    def label(self, move: Move, _: Words) -> str:
        return wording.label(move, _)

    def reason(self, advice: Advice[Move], _: Words) -> str:
        return hints.reason(advice, _)

    def lobby(self, options: Options, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
        maps = {
            "new": _("Everyone plays on the same new island, with the city inland."),
            "mixed": _("The seats get the maps 1, 2 and 3 in turn."),
        }.get(options["map"]) or _("Everyone plays on map {map}.", map=options["map"])
        if options["numbers"] == "printed":
            numbers = _("A dam needs a throw of 7, a ditch 8 to 12.")
            other = Offer(_("Dam at 6"), "numbers", "shifted")
        else:
            numbers = _("A dam needs a throw of 6, a ditch 7 to 12. That makes for more dams.")
            other = Offer(_("Dam at 7"), "numbers", "printed")
        return f"{maps}\n{numbers}", (
            Offer(_("New island"), "map", "new"),
            *(Offer(_("Map {map}", map=number), "map", str(number)) for number in MAPS),
            Offer(_("Mixed maps"), "map", "mixed"),
            other,
        )

    def suggestion(self, options: Options, players: int, _: Words, *, slow: bool) -> Offer | None:
        return None if options["map"] == "new" else Offer(_("Play on a new island"), "map", "new")

    def orders(self, _: Words) -> Sequence[Order]:
        return (
            Order(_("Always flood for me"), FLOOD),
            Order(_("Ask me only when I can build a dam"), ASK, FOR_DAMS, suggested=True),
            Order(_("Ask me only when I can secure land"), ASK, FOR_CLOSING),
        )
