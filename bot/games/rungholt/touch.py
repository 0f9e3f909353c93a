"""One seat's touch table. Its spots put the same entry together as the chat's buttons."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat import Button, Keys
from bot.games.base import TouchFace
from bot.games.rungholt import board, buttons, panel, prompts, taps, wording
from bot.games.rungholt.entry import DITCH_PAGE, Entry, read
from bot.games.rungholt.places import DIE_PAGES, turning
from engines.rungholt.dice import FACES, RED, WHITE1, WHITE2
from engines.rungholt.gaps import gaps
from engines.rungholt.grid import members, outline
from engines.rungholt.moves import NO_TURN, Dam, Ditch, Flood, Plain, Turn
from render.rungholt import throw, tiles, touch
from render.rungholt.choices import Choices, describe
from render.rungholt.names import RungholtScene
from render.scene import N_, Picture, Words
from render.spots import Spot, Tumble

_DIE_LABELS = {
    WHITE1: N_("Turn the first white die, which shows {face}"),
    WHITE2: N_("Turn the second white die, which shows {face}"),
    RED: N_("Turn the red die, which shows {face}"),
}


def _with_dams(entry: Entry, choices: Choices) -> Choices:
    island, room = entry.island, entry.room_for_dam().island
    scores = {edge: room.dammed(edge).score for edge in members(room.dam_sites & ~entry.planned)}
    # A dam that replaces another is pointed out only if it does better.
    before, reached = room.score, island.score
    edges = {edge: score - before if score > reached else 0 for edge, score in scores.items()}
    ring, lacking = island.secured & ~entry.bare().island.secured, 0
    if entry.dams and not ring:
        last = entry.dams[-1]
        area = next(gap.area for gap in gaps(last.before.islands[entry.seat]) if Dam(gap.edge) == last.move)
        ring, lacking = area & island.open, outline(area) & ~island.dams
    return replace(choices, edges=edges, ring=ring, lacking=lacking)


def _choices(entry: Entry) -> Choices:
    bare, placing, may_turn = entry.bare(), taps.placing(entry), entry.may_turn
    choices = Choices(
        planned=entry.planned,
        dug=entry.island.ditches & ~bare.island.ditches,
        gain=entry.island.score - bare.island.score,
        offered=tuple(entry.offered),
        dams=bare.dams_in_hand if "dam" in entry.offered else 0,
        measure=entry.measure or placing,
        may_turn=may_turn,
        may_keep=may_turn and not entry.measure and not entry.turned,
    )
    if may_turn and (die := DIE_PAGES.get(entry.aim)) is not None:
        return replace(choices, turning=die, faces=entry.dams_by_face(die))
    if entry.water:
        return replace(choices, fields=entry.island.front(entry.water[0]))
    if placing == "ditch":
        return replace(choices, fields=entry.island.ditch_sites)
    return _with_dams(entry, choices) if placing else choices


def _tap(thing: object) -> str:
    return f"{buttons.TAP} {thing}"


def _map_spots(entry: Entry, choices: Choices, _: Words) -> Iterator[Spot]:
    edges = choices.planned | sum(1 << edge for edge in choices.edges)
    fronts, sites = (choices.fields, 0) if entry.water else (0, choices.fields | choices.dug)
    chosen = [step.move for step in entry.chosen_floods]
    crossed = sum({1 << field for field in entry.island.crossed if Flood(field) in chosen})
    for field in members(fronts | crossed):
        on = not fronts >> field & 1
        island = entry.floods[0].before.islands[entry.seat] if on else entry.island
        label = _("Flood {field}", field=prompts.flooded_field(island, field, _))
        yield Spot(touch.field_box(field, edges), label, _tap(Flood(field)), chosen=on)
    for field in members(sites):
        ditch = Ditch(field)
        yield Spot(touch.field_box(field), wording.label(ditch, _), _tap(ditch), chosen=ditch in entry.moves)
    for edge in members(edges):
        label = wording.label(Dam(edge), _)
        if points := choices.edges.get(edge):
            label = _("{dam}, closes a ring: +{points}", dam=label, points=points)
        built = edge not in choices.edges
        yield Spot(touch.edge_box(edge), label, _tap(Dam(edge)), "diamond", chosen=built, traced=True)


def _face_spots(entry: Entry, die: int, dams: tuple[int, ...], _: Words) -> Iterator[Spot]:
    thrown = entry.unturned().state.dice[die]
    for face, count in zip(FACES, dams, strict=True):
        turn = Turn(die, face)
        label = _("Leave it at {face}", face=face) if face == thrown else wording.label(turn, _)
        if count:
            label += f": {wording.measure_list(['dam'], count, _)}"
        yield Spot(touch.face_box(face), label, _tap(turn), chosen=face == entry.state.dice[die])


def _spots(entry: Entry, choices: Choices, _: Words) -> Iterator[Spot]:
    if choices.turning is None:
        yield from _map_spots(entry, choices, _)
    else:
        yield from _face_spots(entry, choices.turning, choices.faces, _)
    for name in choices.offered:
        placed = name in taps.PLACED
        label = wording.measure_list([name], choices.dams, _) if placed else wording.label(Plain(name), _)
        yield Spot(tiles.TILES[name], label, _tap(name), chosen=name == choices.measure)
    for page, die in DIE_PAGES.items() if choices.may_turn else ():
        label = _(_DIE_LABELS[die], face=entry.state.dice[die])
        yield Spot(touch.die_box(die), label, _tap(page), chosen=die == choices.turning)
    if choices.may_keep:
        yield Spot(tiles.TURNS, wording.label(NO_TURN, _), buttons.KEEP)


def _next_tap(entry: Entry, choices: Choices, _: Words) -> str:
    if turning(entry) or entry.holds_others_up:
        return prompts.coming(entry, _, keypad=False)
    if entry.water:
        return _("{water}: tap a gold field to give it up.", water=_(prompts.WATER_FROM[entry.water[0]]))
    if choices.measure == "dam" and (left := entry.dams_in_hand):
        return _.plural("Tap a gold edge for {count} dam.", "Tap or trace gold edges for {count} dams.", left)
    if choices.measure and not entry.measure:
        return _("Tap a gold field to dig a ditch, which takes two crosses.")
    if choices.offered and not entry.measure:
        return _("Tap a bright tile for your measure.")
    if not choices.offered and not entry.state.held_up(entry.seat):
        return _("No measure fits. Done plays it.")
    return prompts.coming(entry, _, keypad=False)


def _text(entry: Entry, choices: Choices, _: Words) -> str:
    if choices.lacking:
        first = _.plural(
            "With {count} more dam, this ring secures +{points}.",
            "With {count} more dams, this ring secures +{points}.",
            choices.lacking.bit_count(),
            points=entry.island.chart.points(choices.ring),
        )
    elif choices.may_keep and not turning(entry):
        first = _("🎲 Tap a framed die to turn it.")
    elif choices.measure == "dam" and not entry.island.dams:
        first = _("Land scores once it has dams all around it.")
    else:
        first = prompts.chosen(entry, _, brief=True)
    return "\n".join(filter(None, (first, _next_tap(entry, choices, _))))


def _keys(entry: Entry, choices: Choices, _: Words) -> Keys:
    placing = bool(entry.water) or choices.measure in taps.PLACED
    return Keys(
        (
            Button(_("‹ Back"), buttons.BACK),
            buttons.usable(_("Place for me"), buttons.SUGGEST, when=placing),
            panel.done_button(entry, _),
        ),
        3,
    )


def _tumble(scene: RungholtScene, tray: throw.Tray) -> Tumble | None:
    """Forced crosses and standing orders follow a throw at once, so it need not be the last event."""
    throws = [each.number for each in scene.events if each.event.kind == "roll"]
    return Tumble(throws[-1], tray.boxes) if throws else None


def _picture(scene: RungholtScene, seat: int, choices: Choices) -> Picture:
    return Picture(lambda: touch.draw(scene, seat, choices), describe(scene, seat, choices))


def face(scene: RungholtScene, seat: int | None, draft: str) -> TouchFace:
    _ = scene.words
    state = scene.view
    if seat is None and len(scene.names) > 1:
        return TouchFace("", board.public_picture(scene), tumble=_tumble(scene, throw.TRAY))
    tumble = _tumble(scene, touch.TRAY)
    if seat is None or not state.rolled or not state.is_due(seat):
        text = prompts.held_up(scene) if seat is not None and state.held_up(seat) else ""
        return TouchFace(text, _picture(scene, seat or 0, Choices()), tumble=tumble)
    entry = read(state, seat, draft)
    # A column or field that was begun in the chat means nothing here.
    if entry.aim != DITCH_PAGE and not turning(entry):
        entry = entry.aimed("")
    choices = _choices(entry)
    return TouchFace(
        _text(entry, choices, _),
        _picture(replace(scene, view=entry.state), seat, choices),
        [_keys(entry, choices, _)],
        list(_spots(entry, choices, _)),
        tumble=tumble,
    )
