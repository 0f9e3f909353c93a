"""What colours, fields and throws are called on screen."""

from functools import reduce
from typing import NamedTuple

from engines.cube.events import Event
from engines.cube.hits import carry_out
from engines.cube.moves import Hit
from engines.cube.net import Colour, Field, card_of, number_of
from engines.cube.state import EITHER, MOVE, REMOVE, State
from render.scene import N_, Scene, Words

CubeScene = Scene[State, Event]
# A field of one seat's net.
SeatField = tuple[int, Field]


class Pick(NamedTuple):
    """How far a player has got with picking stones by hand."""

    owner: int
    hits: tuple[Hit, ...] = ()
    # The stone that still needs a place, and the card whose field is named next.
    source: Field | None = None
    card: Colour | None = None

    @property
    def begun(self) -> bool:
        return bool(self.hits) or self.source is not None

    def ahead(self, state: State) -> State:
        """The position with the picked hits made."""
        return reduce(carry_out, self.hits, state)


COLOUR_NAMES = (N_("Green"), N_("White"), N_("Blue"), N_("Yellow"), N_("Red"), N_("Orange"))
AREAS = (N_("Customers"), N_("Service"), N_("Finance"), N_("Staff"), N_("Management"), N_("Marketing"))


def field_name(field: Field, _: Words) -> str:
    return f"{_(COLOUR_NAMES[card_of(field)])} {number_of(field)}"


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "±0"


def throw_of(dice: tuple[int, ...]) -> str:
    return "+".join(map(str, dice))


def round_of(scene: CubeScene) -> str:
    _ = scene.words
    state = scene.view
    if state.phase == "over":
        return _("Final score")
    if state.target == 1:
        return _("One round")
    return _("Round {round} · race to {target}", round=state.round, target=state.target)


def power_of(thrown: int, _: Words) -> str:
    return {MOVE: _("10: move two"), REMOVE: _("11: remove two"), EITHER: _("12: hit any two")}[thrown]


def hit_name(hit: Hit, _: Words) -> str:
    source = field_name(hit.source, _)
    if hit.target is None:
        return _("{source} removed", source=source)
    return _("{source} to {target}", source=source, target=field_name(hit.target, _))
