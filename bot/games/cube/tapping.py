"""Picking stones on the touch table: a stone, then where it goes. The draft is the keypad's."""

import re

from bot.games.base import Choose, Say
from bot.games.cube import picking
from bot.games.cube.wording import hit_task, short_name
from engines.cube import hits
from engines.cube.moves import Hit
from engines.cube.net import Field, notation
from engines.cube.state import State
from render.cube.names import CubeScene, Pick, field_name

# The keypad has the same step, but answers it in terms of its keys.
UNPICK = "unpick"
_ACTION = re.compile(
    rf"tap ([1-4]) ([a-z]+[1-9])|look ([1-4])|{UNPICK}|tap remove [1-4] [a-z]+[1-9]", re.ASCII
)


def read(state: State, draft: str) -> Pick | None:
    """With nothing picked, the cards of the rival who would suffer most lie open."""
    if state.phase != "hit" or not (seats := picking.victims(state)):
        return None
    return (picking.read(state, draft) or Pick(seats[0]))._replace(card=None)


def to_pool(owner: int, stone: Field) -> str:
    """The pool's action names the stone, since the keypad may have picked another meanwhile."""
    return f"tap {Hit(owner, stone)}"


def taps(state: State, pick: Pick) -> dict[Field, Pick]:
    """Where a tap on each of the owner's fields leads."""
    loose = pick._replace(source=None)
    leads = {field: picking.with_field(state, loose, field) for field in picking.fields(state, loose)}
    if pick.source is not None:
        leads[pick.source] = loose
        return leads | {
            field: picking.with_field(state, pick, field) for field in picking.fields(state, pick)
        }
    for hit in pick.hits:
        if hit.owner == pick.owner:
            leads[hit.source if hit.target is None else hit.target] = _without(state, pick, hit)
    return leads


def _without(state: State, pick: Pick, dropped: Hit) -> Pick:
    """The other hit goes too if it needed this one's field."""
    kept = (hit for hit in pick.hits if hit != dropped and not hits.refusal(state, hit))
    return Pick(pick.owner, tuple(kept))


def question(scene: CubeScene, pick: Pick) -> str:
    """What to tap next."""
    _ = scene.words
    state, name = scene.view, short_name(scene, pick.owner)
    if pick.source is not None:
        field = field_name(pick.source, _)
        if picking.can_remove(state, pick):
            return _("Where does {field} go? Tap a marked field, or the pool to remove it.", field=field)
        return _("Where does {field} go? Tap a marked field.", field=field)
    if pick.hits and picking.open_hits(state, pick):
        return _("Tap a second stone.")
    if pick.hits:
        return _("Press ✅ to do it.")
    if len(picking.victims(state)) > 1:
        how = _("Tap one of {name}'s, or a white name plate. 💥 hits the pink ones.", name=name)
    else:
        how = _("Tap one of {name}'s. 💥 hits the pink ones.", name=name)
    return f"{hit_task(scene)} {how}"


def press(scene: CubeScene, draft: str, action: str) -> Choose | Say | None:
    """None for an action that is not one of these."""
    state = scene.view
    if not (found := _ACTION.fullmatch(action)) or not (pick := read(state, draft)):
        return None
    after: Pick | None = None
    if action == UNPICK:
        after = picking.step_back(pick)
    elif action.startswith("tap remove"):
        if (
            pick.source is not None
            and picking.can_remove(state, pick)
            and action == to_pool(pick.owner, pick.source)
        ):
            after = picking.with_hit(pick, pick.source, None)
    elif (owner := int(found[1] or found[3]) - 1) in picking.victims(state):
        after = pick if owner == pick.owner else picking.with_owner(state, pick, owner)
        if found[2]:
            after = {notation(field): led for field, led in taps(state, after).items()}.get(found[2])
    if after is None:
        return Say(question(scene, pick))
    return picking.choice(scene, after, question(scene, after))
