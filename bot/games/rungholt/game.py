"""Rungholt in the chat."""

from collections.abc import Mapping, Sequence

from bot.chat import Keys
from bot.games.base import Face, Game, Offer, Order, Reaction
from bot.games.rungholt import board, buttons, panel, presses, refusals, wording
from engines.base import Advice, Options, Refusal
from engines.rungholt import Rungholt
from engines.rungholt.events import Event
from engines.rungholt.island import MAPS
from engines.rungholt.moves import Move
from engines.rungholt.orders import ASK, FLOOD, FOR_CLOSING, FOR_DAMS
from engines.rungholt.state import State
from render.rungholt.names import RungholtScene
from render.scene import Happening, Words

# Fitted to benchmarks/returns.py. Whenever the active player may turn a die, the others come back twice.
_WAITS, _TURNS_A_PLAYER, _MOST_TURNS = 23, 3, 22


class RungholtGame(Game[Move, State, Event]):
    title = "Rungholt"
    engine = Rungholt()

    def blurb(self, _: Words) -> str:
        return _("The flood is coming: build dams and ships, and save what you can of your island.")

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return _WAITS + min(_TURNS_A_PLAYER * players, _MOST_TURNS)

    def board(self, scene: RungholtScene, drafts: Mapping[int, str]) -> Face:
        # A lone player's island is the whole board.
        return panel.face(scene, 0, "") if len(scene.names) == 1 else board.face(scene)

    def panel(self, scene: RungholtScene, seat: int, draft: str) -> Face:
        return panel.face(scene, seat, draft)

    def idle_keys(self, _: Words) -> Sequence[Keys]:
        return [Keys((buttons.my_island(_),))]

    def press(self, scene: RungholtScene, seat: int, draft: str, action: str) -> Reaction[Move]:
        return presses.press(scene, seat, action)

    def tell(self, scene: RungholtScene, happening: Happening[Event]) -> str:
        return wording.tell(scene, happening)

    def explain(self, refusal: Refusal, _: Words) -> str:
        return refusals.explain(refusal, _)

    def label(self, move: Move, _: Words) -> str:
        return wording.label(move, _)

    def reason(self, advice: Advice[Move], _: Words) -> str:
        return wording.reason(advice, _)

    def lobby(self, options: Options, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
        maps = (
            _("The seats get the maps 1, 2 and 3 in turn.")
            if options["map"] == "mixed"
            else _("Everyone plays on map {map}.", map=options["map"])
        )
        numbers = (
            _("A dam needs a throw of 7, a ditch 8 to 12.")
            if options["numbers"] == "printed"
            else _("A dam needs a throw of 6, a ditch 7 to 12. That makes for more dams.")
        )
        return f"{maps}\n{numbers}", (
            *(Offer(_("Map {map}", map=number), "map", str(number)) for number in MAPS),
            Offer(_("Mixed maps"), "map", "mixed"),
            Offer(_("Dam at 7"), "numbers", "printed"),
            Offer(_("Dam at 6"), "numbers", "shifted"),
        )

    def orders(self, _: Words) -> Sequence[Order]:
        return (
            Order(_("Always flood for me"), FLOOD),
            Order(_("Ask me only when I can build a dam"), ASK, FOR_DAMS),
            Order(_("Ask me only when I can secure land"), ASK, FOR_CLOSING),
        )
