"""The panel's steps on a 10, 11 or 12: whose stone, which stone, and where to."""

import re
from dataclasses import dataclass, replace

from bot.chat import Button, Keys
from bot.games.base import NO_SUCH_BUTTON, Choose, Reaction
from bot.games.cube.wording import short_name
from engines.cube import hits
from engines.cube.moves import DONE, Hit, Move
from engines.cube.net import Field
from engines.cube.state import REMOVE, State
from render.cube.names import CubeScene, field_name, signed
from render.scene import Words

_PAGE = 12


@dataclass(frozen=True)
class Pick:
    """How far a player has got. Its text is both the draft and the action of the button that leads there."""

    owner: int | None = None
    source: Field | None = None
    page: int = 0

    def __str__(self) -> str:
        return "pick " + ":".join(
            "" if part is None else str(part) for part in (self.owner, self.source, self.page)
        )


START = str(Pick())
_PICK = re.compile(r"pick ([0-9]?):([0-9]{0,2}):([0-9])")


def victims(state: State) -> list[int]:
    """The seats with a stone to hit: first who would suffer most, and among equals the leader."""
    seats = [owner for owner in hits.owners(state) if any(hits.hits_on(state, owner))]
    return sorted(seats, key=lambda owner: (-hits.worst_for(state, owner)[1], -state.standing(owner)))


def read(state: State, draft: str) -> Pick:
    """As much of the draft as fits the position. With one seat to choose from, that step is skipped."""
    found, seats = _PICK.fullmatch(draft), victims(state)
    owner, source, page = (
        (int(part) if part else None for part in found.groups()) if found else (None, None, 0)
    )
    if owner is None or owner not in seats:
        return Pick(seats[0] if len(seats) == 1 else None)
    movable = any(hit.source == source and hit.target is not None for hit in hits.hits_on(state, owner))
    return Pick(owner, source if movable else None, page or 0)


def question(scene: CubeScene, pick: Pick) -> str:
    _ = scene.words
    if pick.owner is None:
        return _("Whose stone?")
    name = short_name(scene, pick.owner)
    if pick.source is None:
        return _("Which of {name}'s stones?", name=name)
    return _("Where does {name}'s {field} go?", field=field_name(pick.source, _), name=name)


def done_button(_: Words) -> Button:
    return Button(_("End turn"), str(DONE))


def _owner_button(scene: CubeScene, owner: int) -> Button:
    _ = scene.words
    state = scene.view
    damage = hits.worst_for(state, owner)[1]
    points = signed(damage if owner == state.seat else -damage)
    return Button(
        _("{name} · up to {points}", name=short_name(scene, owner), points=points), str(Pick(owner))
    )


def _stone_button(scene: CubeScene, best: Hit) -> Button:
    state = scene.view
    action = best if state.thrown == REMOVE else Pick(best.owner, best.source)
    return Button(f"{field_name(best.source, scene.words)}: {signed(hits.change(state, best))}", str(action))


def _target_button(scene: CubeScene, hit: Hit) -> Button:
    _ = scene.words
    place = _("Remove") if hit.target is None else field_name(hit.target, _)
    return Button(f"{place}: {signed(hits.change(scene.view, hit))}", str(hit))


def keys(scene: CubeScene, pick: Pick) -> list[Keys]:
    _ = scene.words
    state = scene.view
    if pick.owner is None:
        return [
            Keys(tuple(_owner_button(scene, owner) for owner in victims(state)), 1),
            Keys((done_button(_),)),
        ]
    possible, back = list(hits.hits_on(state, pick.owner)), None
    if pick.source is None:
        choices = [_stone_button(scene, hit) for hit in hits.best_per_stone(state, possible)]
        back = Pick() if len(victims(state)) > 1 else None
    else:
        of_stone = [hit for hit in possible if hit.source == pick.source]
        choices = [_target_button(scene, hit) for hit in hits.ranked(state, of_stone)]
        back = Pick(pick.owner)
    pages = -(-len(choices) // _PAGE)
    page, ways = pick.page % pages, []
    if back:
        ways.append(Button(_("« Back"), str(back)))
    if pages > 1:
        label = _("More ({page}/{pages})", page=page + 1, pages=pages)
        ways.append(Button(label, str(replace(pick, page=(page + 1) % pages))))
    return [Keys(tuple(choices[page * _PAGE :][:_PAGE]), 3), Keys((*ways, done_button(_)), 3)]


def press(scene: CubeScene, action: str) -> Reaction[Move]:
    if not _PICK.fullmatch(action):
        return NO_SUCH_BUTTON
    pick = read(scene.view, action)
    return Choose(str(pick), question(scene, pick), panel=True)
