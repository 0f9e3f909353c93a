"""The islands in words and letters."""

from collections.abc import Mapping
from functools import lru_cache

from engines.rungholt.dice import RED, WHITE1
from engines.rungholt.grid import COLUMNS, FIELDS, LETTERS, ROWS, members
from engines.rungholt.island import Island
from engines.rungholt.state import State
from render.rungholt.marks import Marks, fronts
from render.rungholt.names import (
    RungholtScene,
    edge_label,
    faces,
    field_list,
    field_runs,
    round_of,
    signed,
    thrower,
    water_sides,
)
from render.scene import Words


def _throw(scene: RungholtScene) -> list[str]:
    _ = scene.words
    state = scene.view
    if not state.dice:
        return [round_of(scene)]
    dice = _(
        "Blue {blue} (water: {sides}), white {white}, red {red} (only {name})",
        blue=faces(state.dice[:WHITE1]),
        sides=water_sides(state.dice, _),
        white=faces(state.dice[WHITE1:RED]),
        red=state.dice[RED],
        name=scene.names[thrower(state)],
    )
    return [round_of(scene), dice]


def _standing(scene: RungholtScene, seat: int) -> str:
    _ = scene.words
    state, island = scene.view, scene.view.islands[seat]
    status = "⏳" if state.rolled and seat in scene.due else "✓" * island.done
    return _(
        "{name}: score {score}, rescued {rescued}/{ships}, boxes {boxes}, dice to turn {turns} {status}",
        name=scene.names[seat],
        score=signed(island.score),
        rescued=island.rescued,
        ships=island.ships,
        boxes=island.boxes,
        turns=island.turns,
        status=status + "🌊" * len(state.water_left(seat)),
    ).rstrip()


def _letter(island: Island, field: int) -> str:
    if island.lost >> field & 1:
        return "X" if field in island.crossed else "x"
    if island.ditches >> field & 1:
        return "ø" if island.soaked >> field & 1 else "o"
    return island.chart.signs[field]


# A move changes one island, and the board describes them all.
@lru_cache(maxsize=64)
def _rows(island: Island) -> tuple[str, ...]:
    letters = "".join(_letter(island, field) for field in range(FIELDS))
    return tuple(letters[row * COLUMNS : (row + 1) * COLUMNS] for row in range(ROWS))


def _dams(island: Island, planned: int, _: Words) -> list[str]:
    built, chosen = (
        " ".join(edge_label(island, edge) for edge in members(edges))
        for edges in (island.dams & ~planned, planned)
    )
    return [
        *([_("Dams: {edges}", edges=built)] if built else []),
        *([_("Planned dams: {edges}", edges=chosen)] if chosen else []),
    ]


def _key(_: Words) -> str:
    return _(
        "~ sea, x lost, X just lost, . land, : inland, o ditch, ø half-full ditch, C city, S sheep, B bush, W wheat"
    )


def _reach(state: State, seat: int) -> str:
    return field_runs(list(members(fronts(state, seat))))


def describe_all(scene: RungholtScene, planned: Mapping[int, int]) -> str:
    """Where each player's water can go comes first, since a decision needs no more."""
    _ = scene.words
    state, lines = scene.view, _throw(scene)
    lines += (
        f"🌊 {name}: {_reach(state, seat)}" for seat, name in enumerate(scene.names) if state.water_left(seat)
    )
    for seat, island in enumerate(state.islands):
        lines += [_standing(scene, seat), "/".join(_rows(island)), *_dams(island, planned.get(seat, 0), _)]
    return "\n".join([*lines, _("Rows 1 to 9, each from A to G:"), _key(_)])


def describe_own(scene: RungholtScene, seat: int, marks: Marks, rivals: tuple[int, ...] = ()) -> str:
    _ = scene.words
    island = scene.view.islands[seat]
    lines = [*_throw(scene), _standing(scene, seat)]
    if marks.fields:
        lines.append(_("To choose from: {places}", places=field_list(members(marks.fields))))
    if marks.numbered:
        edges = (f"{number} {edge_label(island, edge)}" for number, edge in enumerate(marks.numbered, 1))
        lines.append(_("To choose from: {places}", places=", ".join(edges)))
    lines += [f"  {' '.join(LETTERS)}", *(f"{at} {' '.join(row)}" for at, row in enumerate(_rows(island), 1))]
    lines += _dams(island, marks.planned, _)
    if island.secured:
        lines.append(_("Secured: {fields}", fields=field_list(members(island.secured))))
    lines += (f"{scene.names[rival]}: {signed(scene.view.islands[rival].score)}" for rival in rivals)
    return "\n".join([*lines, _key(_)])
