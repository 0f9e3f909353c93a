"""Picking stones by hand on a 10, 11 or 12: a card, a number, and for a move another card and number."""

import re
from functools import lru_cache

from bot.games.base import NO_SUCH_BUTTON, Choose, Play, Reaction, Say
from bot.games.cube.wording import hits_told, short_name
from engines.cube import hits
from engines.cube.moves import DONE, Hit, Move
from engines.cube.net import Colour, Field, card_of, field_at, number_of
from engines.cube.state import EITHER, MOVE, REMOVE, State
from render.cube.names import COLOUR_NAMES, CubeScene, Pick, field_name

BACK, OUT, NEXT = "back", "out", "next"
# Both make the picked hits. The second asks first, as it lies where a colour's button has just been.
HIT, CHECK = "hit", "check"
_DRAFT = re.compile(r"hand (\d):(\d{0,2}):([0-5]?)((?: \d:\d{1,2}:\d{0,2})*)", re.ASCII)
_HIT = re.compile(r" (\d):(\d+):(\d*)")
# Owner, stone and page, as old messages and stored drafts have them.
_LISTED = re.compile(r"pick (\d?):(\d{0,2}):\d", re.ASCII)
_KEY = re.compile(r"hand [1-4]|card [0-5]|field [1-9]")


def victims(state: State) -> list[int]:
    """The seats with a stone to hit: first the rival who would suffer most, and among equals the leader."""
    seats = [owner for owner in hits.owners(state) if any(hits.hits_on(state, owner))]
    return sorted(
        seats,
        key=lambda owner: (owner == state.seat, -hits.worst_for(state, owner)[1], -state.standing(owner)),
    )


def _hits_left(state: State, pick: Pick) -> int:
    return (1 if state.first_hit else 2) - len(pick.hits)


# One press asks this several times.
@lru_cache(maxsize=16)
def open_hits(state: State, pick: Pick) -> tuple[Hit, ...]:
    ahead = pick.ahead(state)
    if not _hits_left(state, pick) or pick.owner not in hits.owners(ahead):
        return ()
    return tuple(hit for hit in hits.hits_on(ahead, pick.owner) if pick.source in (None, hit.source))


def fields(state: State, pick: Pick) -> set[Field]:
    """What can be named next: a stone, or a place for the picked one."""
    named = (hit.source if pick.source is None else hit.target for hit in open_hits(state, pick))
    return {field for field in named if field is not None}


def numbers(state: State, pick: Pick) -> list[int]:
    return sorted(number_of(field) for field in fields(state, pick) if card_of(field) == pick.card)


def can_remove(state: State, pick: Pick) -> bool:
    return state.thrown == EITHER and pick.source is not None


def written(pick: Pick) -> str:
    def joined(*parts: int | None) -> str:
        return ":".join("" if part is None else str(part) for part in parts)

    made = (joined(hit.owner, hit.source, hit.target) for hit in pick.hits)
    return " ".join(["hand", joined(pick.owner, pick.source, pick.card), *made])


def _number(text: str) -> int | None:
    return int(text) if text else None


def read(state: State, draft: str) -> Pick | None:
    """As much of the draft as fits the position."""
    found = _DRAFT.fullmatch(draft) or _LISTED.fullmatch(draft)
    if not found or state.phase != "hit" or not (seats := victims(state)):
        return None
    owner, source, card, made = (*found.groups(), "", "")[:4]
    if not owner or int(owner) not in seats:
        return Pick(seats[0])
    pick = Pick(int(owner))
    for seat, start, target in _HIT.findall(made):
        if (hit := Hit(int(seat), int(start), _number(target))) in open_hits(
            state, Pick(hit.owner, pick.hits)
        ):
            pick = pick._replace(hits=(*pick.hits, hit))
    if state.thrown != REMOVE and _number(source) in fields(state, pick):
        pick = pick._replace(source=int(source))
    return pick._replace(card=int(card)) if card and int(card) in map(card_of, fields(state, pick)) else pick


def question(scene: CubeScene, pick: Pick) -> str:
    """What to press next."""
    _ = scene.words
    state, name = scene.view, short_name(scene, pick.owner)
    if not open_hits(state, pick):
        return _("Press ✅ to do it.") if pick.hits else _("Press 👤 for another player.")
    if pick.card is not None:
        colour, free = _(COLOUR_NAMES[pick.card]), " ".join(map(str, numbers(state, pick)))
        if pick.source is None:
            return _(
                "Which of {name}'s stones on {colour}? {numbers}", name=name, colour=colour, numbers=free
            )
        return _("To which field on {colour}? {numbers}", colour=colour, numbers=free)
    if pick.source is None and pick.hits:
        return _("Second stone: press the colour of {name}'s card.", name=name)
    if pick.source is None:
        return _("Which of {name}'s stones? Press its card's colour, then its number.", name=name)
    cards = " / ".join(_(COLOUR_NAMES[card]) for card in sorted(set(map(card_of, fields(state, pick)))))
    facts = {"field": field_name(pick.source, _), "cards": cards}
    if can_remove(state, pick):
        return _("Where does {field} go? Press {cards}, or 🗑 to remove it.", **facts)
    return _("Where does {field} go? Press {cards}, then a number.", **facts)


def choice(scene: CubeScene, pick: Pick, next_step: str, *, panel: bool = False) -> Choose:
    """Stores the pick, and answers with its hits and what comes next."""
    made = f"{hits_told(scene, pick.hits)}. " if pick.hits else ""
    return Choose(written(pick), made + next_step, panel)


def _chosen(scene: CubeScene, pick: Pick, *, panel: bool = False) -> Choose:
    return choice(scene, pick, question(scene, pick), panel=panel)


def _declined(scene: CubeScene, pick: Pick, why: str) -> Say:
    return Say(f"{why} {question(scene, pick)}")


def with_hit(pick: Pick, source: Field, target: Field | None) -> Pick:
    return Pick(pick.owner, (*pick.hits, Hit(pick.owner, source, target)))


def with_field(state: State, pick: Pick, field: Field) -> Pick:
    """After naming one of `fields`."""
    if pick.source is not None:
        return with_hit(pick, pick.source, field)
    return with_hit(pick, field, None) if state.thrown == REMOVE else pick._replace(source=field, card=None)


def with_owner(state: State, pick: Pick, owner: int) -> Pick:
    # Only a 12 may hit two players.
    return Pick(owner, pick.hits if state.thrown == EITHER or owner == pick.owner else ())


def step_back(pick: Pick) -> Pick | None:
    if pick.card is not None:
        return pick._replace(card=None)
    if pick.source is not None:
        return pick._replace(source=None)
    return Pick(pick.hits[-1].owner, pick.hits[:-1]) if pick.hits else None


def _press_card(scene: CubeScene, pick: Pick, card: Colour) -> Reaction[Move]:
    _ = scene.words
    if card not in map(card_of, fields(scene.view, pick)):
        return _declined(scene, pick, _("Nothing to pick on {place}.", place=_(COLOUR_NAMES[card])))
    return _chosen(scene, pick._replace(card=card))


def _press_number(scene: CubeScene, pick: Pick, number: int) -> Reaction[Move]:
    _ = scene.words
    if pick.card is None:
        return Say(question(scene, pick))
    if (field := field_at(pick.card, number)) not in fields(scene.view, pick):
        return _declined(scene, pick, _("You cannot pick {field}.", field=field_name(field, _)))
    return _chosen(scene, with_field(scene.view, pick, field))


def _press_out(scene: CubeScene, pick: Pick) -> Reaction[Move]:
    _ = scene.words
    if pick.source is not None and can_remove(scene.view, pick):
        return _chosen(scene, with_hit(pick, pick.source, None))
    only_moving = _("A 10 lets you move stones, not remove them.")
    return _declined(scene, pick, only_moving if scene.view.thrown == MOVE else _("Pick a stone first."))


def _press_owner(scene: CubeScene, pick: Pick, owner: int) -> Reaction[Move]:
    return _chosen(scene, with_owner(scene.view, pick, owner))


def _press_back(scene: CubeScene, pick: Pick) -> Reaction[Move]:
    _ = scene.words
    if before := step_back(pick):
        return _chosen(scene, before)
    return Choose("", _("Nothing is picked. 💥 hits the marked stones."))


def damage(state: State, made: tuple[Hit, ...]) -> int:
    """What the rivals lose by these hits, and the player gains."""
    total = 0
    for hit in made:
        total, state = total + hits.damage(state, hit), hits.carry_out(state, hit)
    return total


def _press_hit(scene: CubeScene, pick: Pick, *, ask: bool) -> Reaction[Move]:
    _ = scene.words
    state = scene.view
    if not pick.hits:
        return _declined(scene, pick, _("Pick a stone first."))
    left, warning = _hits_left(state, pick), ""
    if damage(state, pick.hits) < 0:
        warning = _("That is against you. Do it anyway?")
    elif left and hits.all_hits(pick.ahead(state)):
        warning = _("End your turn without a second stone?")
    elif ask:
        warning = _("Do it?")
    return Play([*pick.hits, *[DONE] * left], warning and f"{hits_told(scene, pick.hits)}. {warning}")


def press(scene: CubeScene, draft: str, action: str) -> Reaction[Move]:
    _ = scene.words
    state = scene.view
    if not (seats := victims(state)):
        return NO_SUCH_BUTTON
    if _LISTED.fullmatch(action):
        return _chosen(scene, read(state, action) or Pick(seats[0]), panel=True)
    pick = read(state, draft) or Pick(seats[0])
    match action.split() if _KEY.fullmatch(action) else [action]:
        case ["hand", owner] if int(owner) - 1 in seats:
            return _press_owner(scene, pick, int(owner) - 1)
        case ["card", card]:
            return _press_card(scene, pick, int(card))
        case ["field", number]:
            return _press_number(scene, pick, int(number))
    if action == NEXT and len(seats) == 1:
        return _declined(scene, pick, _("There is nobody else to hit."))
    if action == NEXT:
        return _press_owner(scene, pick, min(seats, key=lambda seat: (seat <= pick.owner, seat)))
    if action in (HIT, CHECK):
        return _press_hit(scene, pick, ask=action == CHECK)
    if action == BACK:
        return _press_back(scene, pick)
    return _press_out(scene, pick) if action == OUT else NO_SUCH_BUTTON
