"""What the latest turn did, and what the player who is due could do, for the pictures and the twin."""

from collections.abc import Iterable, Sequence

from engines.cube import hits
from engines.cube.events import Event
from engines.cube.moves import Hit
from engines.cube.net import (
    FULL_CARD,
    OPPOSITE,
    Colour,
    Field,
    Landing,
    card_of,
    field_at,
    number_of,
    place,
    place_double,
)
from engines.cube.state import MOVE, State
from render.cube.names import CubeScene, Pick, SeatField, field_name, hit_name, power_of, signed
from render.scene import Happening, Words

# A stone's own field, and how it fared there.
Stone = tuple[Field, Landing]
_SCORING = ("free", "replaces")
# The kinds of event that go on with a turn whose dice are settled.
_FOLLOWING = ("hit", "done", "idle")


def _stones(colour: Colour, number: int, landings: Sequence[Landing]) -> list[Stone]:
    cards = colour, OPPOSITE[colour]
    return [(field_at(card, number), landing) for card, landing in zip(cards, landings, strict=False)]


def stones_of(event: Event) -> list[Stone]:
    return _stones(event.colour, event.number, event.landings)


def answers(state: State) -> tuple[list[Stone], list[Stone]]:
    """The stones that a double places as its sum, and as a double."""
    net, colour, die = state.nets[state.seat], state.colour, state.dice[0]
    as_sum = [place(net, state.pool, colour, state.thrown)[2]] if state.thrown < MOVE else []
    as_double = place_double(net, state.pool, colour, die)[2]
    return _stones(colour, state.thrown, as_sum), _stones(colour, die, as_double)


def across(field: Field) -> Field:
    """The same field of the opposite card."""
    return field_at(OPPOSITE[card_of(field)], number_of(field))


def scoring(stones: Iterable[Stone]) -> list[Field]:
    return [field for field, how in stones if how in _SCORING]


def landed(stones: Iterable[Stone]) -> list[Field]:
    return [across(field) if how == "opposite" else field for field, how in stones if how != "pool"]


def fields_hit(made: Iterable[Hit]) -> list[SeatField]:
    return [(hit.owner, field) for hit in made for field in (hit.source, hit.target) if field is not None]


def rivals(state: State) -> list[int]:
    """The opponents whose stones may be hit."""
    return [owner for owner in hits.owners(state) if owner != state.seat]


def threatened(state: State) -> list[SeatField]:
    """The stones that the most damaging hits would cost each rival."""
    made = [hit for owner in rivals(state) for hit in hits.worst_for(state, owner)[0]]
    return [(owner, field) for owner, field in fields_hit(made) if state.nets[owner].points_on(field)]


def turn_of(events: Sequence[Happening[Event]]) -> list[Happening[Event]]:
    """The last turn's events, from the one that settled what its dice mean."""
    starts = [at for at, each in enumerate(events) if each.event.kind not in _FOLLOWING]
    return list(events[starts[-1] if starts else 0 :])


def changed(turn: Iterable[Happening[Event]]) -> list[SeatField]:
    places: list[SeatField] = []
    for happening in turn:
        event = happening.event
        places += fields_hit([event.hit] if event.hit else [])
        places += [(happening.seat, field) for field in landed(stones_of(event))]
    return list(dict.fromkeys(places))


def touched(scene: CubeScene) -> list[SeatField]:
    """The fields that the latest turn changed, unless a new round has cleared them."""
    if scene.events and scene.events[-1].event.banked and scene.view.phase != "over":
        return []
    return changed(turn_of(scene.events))


def news_for(scene: CubeScene, seat: int) -> list[Field]:
    """This seat's fields that have changed from its own last turn on, within the round."""
    since: list[Happening[Event]] = []
    for happening in reversed(scene.events):
        if happening.event.banked:
            break
        since.insert(0, happening)
        if happening.seat == seat and happening.event.kind not in _FOLLOWING:
            break
    return [field for owner, field in changed(since) if owner == seat]


def closing_turn(scene: CubeScene) -> list[Happening[Event]]:
    """The turn that ended a round, until a person throws in the next: computers would wipe it away unseen."""
    if scene.view.phase not in ("roll", "over"):
        return []
    watched = len(scene.computers) < len(scene.names)
    for at, happening in reversed(list(enumerate(scene.events))):
        if happening.event.nets:
            return turn_of(scene.events[: at + 1])
        if not (watched and happening.seat in scene.computers):
            break
    return []


def why_over(scene: CubeScene, event: Event) -> str:
    _ = scene.words
    full = [name for name, net in zip(scene.names, event.nets, strict=True) if FULL_CARD in net.cards]
    return _("{name} has a full card", name=full[0]) if full else _("The pool is empty")


def _fate(stone: Stone, _: Words) -> str:
    field, how = stone
    if how in _SCORING:
        return f"{field_name(field, _)}: {signed(number_of(field))}"
    if how == "opposite":
        return _("{field} is taken: no points", field=field_name(field, _))
    return _("{field} is taken: no stone", field=field_name(field, _))


def pick_lines(scene: CubeScene, pick: Pick) -> list[str]:
    """A line for each picked stone."""
    _ = scene.words
    lines, state = [], scene.view
    for hit in pick.hits:
        lines.append(f"{hit_name(hit, _)}: {signed(hits.change(state, hit))}")
        state = hits.carry_out(state, hit)
    if pick.source is not None:
        lines.append(_("{source} to …", source=field_name(pick.source, _)))
    return lines


def outcome(scene: CubeScene) -> list[str]:
    """What came of the dice on the table, in a line for each stone."""
    _ = scene.words
    lines = []
    for happening in (turn := turn_of(scene.events)):
        event = happening.event
        lines += [_fate(stone, _) for stone in stones_of(event)]
        if hit := event.hit:
            lines.append(f"{hit_name(hit, _)}: {signed(event.points)} {scene.names[hit.owner]}")
    if lines or not turn:
        return lines
    last = turn[-1].event
    if last.kind == "choice":
        return [_("Sum or double?")]
    return [power_of(last.number, _)] + ([] if last.kind == "power" else [_("No stone was hit")])
