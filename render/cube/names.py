"""What colours and fields are called on screen, and what the latest turn did."""

from typing import NamedTuple

from engines.cube.events import Event
from engines.cube.net import OPPOSITE, Field, card_of, field_at, number_of
from engines.cube.state import EITHER, MOVE, REMOVE, State
from render.scene import N_, Happening, Scene, Words

CubeScene = Scene[State, Event]
# A field of one seat's net.
Spot = tuple[int, Field]


class Focus(NamedTuple):
    """The seat, and perhaps the stone, that a player has picked to hit."""

    owner: int
    source: Field | None = None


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


def _spots(happening: Happening[Event]) -> list[Spot]:
    event = happening.event
    if hit := event.hit:
        return [(hit.owner, field) for field in (hit.source, hit.target) if field is not None]
    return [
        (happening.seat, field_at(OPPOSITE[colour] if landing == "opposite" else colour, event.number))
        for colour, landing in zip((event.colour, OPPOSITE[event.colour]), event.landings, strict=False)
        if landing != "pool"
    ]


def touched(scene: CubeScene) -> list[Spot]:
    """The fields that the latest turn changed, unless a new round has cleared them."""
    if not scene.events or (scene.events[-1].event.banked and scene.view.phase != "over"):
        return []
    spots: list[Spot] = []
    for happening in reversed(scene.events):
        spots += _spots(happening)
        if happening.event.kind not in ("hit", "done", "idle"):
            break
    return sorted(set(spots))


def _outcome(event: Event, _: Words) -> str:
    if event.banked:
        return _("Round over")
    if event.kind in ("place", "double"):
        field = field_name(field_at(event.colour, event.number), _)
        return f"{field}: {signed(event.points)}"
    if event.kind == "choice":
        return _("Sum or double?")
    powers = {MOVE: _("10: move two"), REMOVE: _("11: remove two"), EITHER: _("12: hit any two")}
    return powers[sum(event.dice)]


def caption(scene: CubeScene) -> tuple[str, str]:
    """Whose dice lie on the table and what came of them, or who has won."""
    _ = scene.words
    if scene.winners:
        points = _.plural("{count} point", "{count} points", max(scene.view.totals))
        return _.listed(scene.names[seat] for seat in scene.winners), points
    if not scene.events:
        return scene.names[scene.view.seat], _("Pick a colour")
    return scene.names[scene.events[-1].seat], _outcome(scene.events[-1].event, _)
