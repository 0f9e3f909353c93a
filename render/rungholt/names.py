"""What the sides, fields and edges are called on screen."""

from collections.abc import Iterable

from engines.rungholt.dice import WHITE1, Dice, water
from engines.rungholt.events import Event
from engines.rungholt.grid import BOTTOM, FIELDS, LEFT, RIGHT, TOP, between, field_name
from engines.rungholt.island import Island
from engines.rungholt.state import State
from render.scene import N_, Scene, Words

RungholtScene = Scene[State, Event]

SIDE_NAMES = (N_("top"), N_("right"), N_("bottom"), N_("left"))
MEASURE_NAMES = {
    "dam": N_("Dam"),
    "rescue": N_("Rescue"),
    "ship": N_("Ship"),
    "ditch": N_("Ditch"),
    "protect": N_("Protect"),
}
ARROWS = "↑→↓←"


def faces(dice: Dice) -> str:
    return " ".join(map(str, dice))


def water_sides(dice: Dice, _: Words) -> str:
    sides = [_(SIDE_NAMES[side]) for side in water(*dice[:WHITE1])]
    return f"3 × {sides[0]}" if len(sides) == 3 else ", ".join(sides)


def field_list(fields: Iterable[int]) -> str:
    return ", ".join(map(field_name, fields))


def field_runs(fields: list[int]) -> str:
    """Neighbours in a row as one span, such as `B3–F3`."""
    firsts = [field for field in fields if field - 1 not in fields]
    lasts = [field for field in fields if field + 1 not in fields]
    return ", ".join("–".join(map(field_name, sorted({*ends}))) for ends in zip(firsts, lasts, strict=True))


def as_side(island: Island, edge: int) -> tuple[int, int]:
    """An edge as the side of a field, and of the island field that is worth more."""
    first, second = between(edge)
    left = island.chart.land & ~island.lost
    if island.chart.points(left & 1 << second) >= island.chart.points(left & 1 << first):
        return second, TOP if edge < FIELDS else LEFT
    return first, BOTTOM if edge < FIELDS else RIGHT


def edge_label(island: Island, edge: int) -> str:
    """Such as `C2↑`."""
    field, side = as_side(island, edge)
    return field_name(field) + ARROWS[side]


def signed(points: int) -> str:
    return str(points).replace("-", "−")


def shown_round(state: State) -> int:
    """The round of the throw on the table."""
    return max(1, state.round + state.rolled)


def thrower(state: State) -> int:
    return (shown_round(state) - 1) % len(state.islands)


def round_of(scene: RungholtScene) -> str:
    _ = scene.words
    return _("Final score") if scene.view.drowned else _("Round {round}", round=shown_round(scene.view))
