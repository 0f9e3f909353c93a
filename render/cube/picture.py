"""Which picture a moment of the game gets."""

from functools import partial

from render.cube import closeup, latest, strips
from render.cube.names import CubeScene, Pick
from render.cube.overview import draw_overview
from render.cube.twin import describe
from render.scene import Picture


def _draw(scene: CubeScene, pick: Pick | None) -> bytes:
    state = scene.view
    if pick:
        return closeup.draw_pick(scene, pick)
    if state.phase == "hit" and len(state.nets) == 2:
        return closeup.draw_threat(scene, 1 - state.seat)
    if state.phase == "hit":
        return strips.draw_targets(scene)
    if turn := latest.closing_turn(scene):
        return strips.count(scene, turn).png("cube")
    return closeup.draw_throw(scene)


def decision(scene: CubeScene, pick: Pick | None = None) -> Picture:
    return Picture(partial(_draw, scene, pick), describe(scene, pick))


def overview(scene: CubeScene) -> Picture:
    """A finished game gets its last round's count, which fits a phone together with the result."""
    if scene.view.phase == "over" and latest.closing_turn(scene):
        return decision(scene)
    return Picture(partial(draw_overview, scene), describe(scene))
