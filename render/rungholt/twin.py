"""The islands in words and letters."""

from engines.rungholt.dice import RED, WHITE1
from engines.rungholt.grid import COLUMNS, FIELDS, LETTERS, ROWS, members
from engines.rungholt.island import Island
from render.rungholt.closeup import Leases
from render.rungholt.names import RungholtScene, edge_label, faces, field_list, round_of, thrower, water_sides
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
    status = (
        "✓"
        if island.done
        else "⏳" * (state.rolled and seat in scene.due) + "🌊" * len(state.water_left(seat))
    )
    return _(
        "{name}: score {score}, rescued {rescued}/{ships}, boxes {boxes}, dice to turn {turns} {status}",
        name=scene.names[seat],
        score=island.score,
        rescued=island.rescued,
        ships=island.ships,
        boxes=island.boxes,
        turns=island.turns,
        status=status,
    ).rstrip()


def _letter(island: Island, field: int) -> str:
    if island.lost >> field & 1:
        return "X" if field in island.crossed else "x"
    if island.ditches >> field & 1:
        return "ø" if island.soaked >> field & 1 else "o"
    return island.chart.signs[field]


def _rows(island: Island) -> list[str]:
    letters = "".join(_letter(island, field) for field in range(FIELDS))
    return [letters[row * COLUMNS : (row + 1) * COLUMNS] for row in range(ROWS)]


def _dams(island: Island, _: Words) -> list[str]:
    edges = " ".join(edge_label(island, edge) for edge in members(island.dams))
    return [_("Dams: {edges}", edges=edges)] if edges else []


def _key(_: Words) -> str:
    return _(
        "~ sea, x lost, X just lost, . land, : inland, o ditch, ø half-full ditch, C city, S sheep, B bush, W wheat"
    )


def describe_all(scene: RungholtScene) -> str:
    _ = scene.words
    islands = scene.view.islands
    lines = [*_throw(scene), *(_standing(scene, seat) for seat in range(len(islands))), _key(_)]
    for name, island in zip(scene.names, islands, strict=True):
        lines += [f"{name}: {'/'.join(_rows(island))}", *_dams(island, _)]
    return "\n".join(lines)


def describe_own(scene: RungholtScene, seat: int, marks: Leases) -> str:
    _ = scene.words
    island = scene.view.islands[seat]
    lines = [*_throw(scene), _standing(scene, seat)]
    if marks.fields:
        lines.append(_("To choose from: {places}", places=field_list(members(marks.fields))))
    if marks.numbered:
        edges = (f"{number} {edge_label(island, edge)}" for number, edge in enumerate(marks.numbered, 1))
        lines.append(_("To choose from: {places}", places=", ".join(edges)))
    lines += [f"  {' '.join(LETTERS)}", *(f"{at} {' '.join(row)}" for at, row in enumerate(_rows(island), 1))]
    lines += _dams(island, _)
    if island.secured:
        lines.append(_("Secured: {fields}", fields=field_list(members(island.secured))))
    return "\n".join([*lines, _key(_)])
