"""What one seat can tap on the touch table, and what it has chosen. Picture, twin and spots all follow it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engines.rungholt.grid import members
from render.rungholt.marks import Marks
from render.rungholt.names import MEASURE_NAMES, RungholtScene, edge_label, field_list
from render.rungholt.twin import describe_own


@dataclass(frozen=True)
class Choices:
    # The fields that the water or a ditch can take.
    fields: int = 0
    # The free edges, each with the points that a dam there secures.
    edges: Mapping[int, int] = field(default_factory=dict)
    # What is chosen and not played yet: the dams, the ditch's field, and the points that it all adds.
    planned: int = 0
    dug: int = 0
    gain: int = 0
    # The fields that the planned dams secure, or else those of the nearest ring, and the edges that it lacks.
    ring: int = 0
    lacking: int = 0
    offered: tuple[str, ...] = ()
    dams: int = 0
    # The measure that is chosen, or whose places the map offers.
    measure: str = ""
    may_turn: bool = False
    may_keep: bool = False
    # The die whose faces are laid out, and the dams that each of them brings.
    turning: int | None = None
    faces: tuple[int, ...] = ()


def describe(scene: RungholtScene, seat: int, choices: Choices) -> str:
    _ = scene.words
    island = scene.view.islands[seat]

    def edges(bits: int) -> str:
        return " ".join(edge_label(island, edge) for edge in members(bits))

    lines = [describe_own(scene, seat, Marks(choices.fields, planned=choices.planned))]
    if choices.offered:
        names = (
            _(MEASURE_NAMES[name]) + f" ×{choices.dams}" * (name == "dam") + " ◀" * (name == choices.measure)
            for name in choices.offered
        )
        lines.append(_("You can choose: {measures}.", measures=", ".join(names)))
    if choices.edges:
        closing = (f"{edges(1 << edge)} +{points}" for edge, points in choices.edges.items() if points)
        lines.append(", ".join((_("Any free edge beside land takes a dam"), *closing)))
    if choices.dug:
        lines.append(_("Ditch on {field}", field=field_list(members(choices.dug))))
    if choices.ring:
        ring = _("Ring around {fields}", fields=field_list(members(choices.ring)))
        lines.append(
            _("{ring}, open at {edges}", ring=ring, edges=edges(choices.lacking)) if choices.lacking else ring
        )
    if choices.gain:
        lines.append(_("Not played yet: +{points}", points=choices.gain))
    if choices.may_turn:
        lines.append(
            _("You may turn a die, or keep the dice.") if choices.may_keep else _("You may turn a die.")
        )
    if choices.turning is not None:
        faces = ", ".join(f"{face}{'🧱' * dams}" for face, dams in enumerate(choices.faces, 1))
        lines.append(_("Die {number} can show: {faces}", number=choices.turning + 1, faces=faces))
    return "\n".join(lines)
