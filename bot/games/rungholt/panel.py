"""One player's screen. Nothing on it depends on the others' islands, so their moves do not redraw it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat import Button, Keys
from bot.games.base import Face
from bot.games.rungholt import buttons
from bot.games.rungholt.wording import AIM, EFFECTS, LEARNING, SIDE_PROMPTS, measure_list
from engines.rungholt import rules
from engines.rungholt.dice import TURNABLE, turned
from engines.rungholt.gaps import Gap, gaps
from engines.rungholt.grid import ROW, edges_of, field_name, members
from engines.rungholt.island import Island
from engines.rungholt.moves import Dam, Ditch, Flood
from render.rungholt import closeup
from render.rungholt.closeup import Leases
from render.rungholt.names import RungholtScene, edge_label
from render.rungholt.twin import describe_own
from render.scene import Picture, Words

_NEAREST = 4

Page = tuple[str, list[Keys], Leases]


def _back(_: Words) -> Button:
    return buttons.show(_("‹ Back"))


def _water_page(scene: RungholtScene, seat: int) -> Page:
    _ = scene.words
    state = scene.view
    water = state.water_left(seat)
    front = state.islands[seat].front(water[0])
    count = _.plural("🌊 {count} field to flood.", "🌊 {count} fields to flood.", len(water))
    fields = tuple(Button(field_name(field), str(Flood(field))) for field in members(front))
    keys = [Keys((buttons.flood_for_me(_),)), Keys(fields, 7 if len(fields) <= 7 else 5)]
    if state.can_turn(seat):
        keys.append(Keys(buttons.turn_buttons(state, _), 3))
    return f"{count} {_(SIDE_PROMPTS[water[0]])}\n{_allowed(scene, seat)}", keys, Leases(fields=front)


def _allowed(scene: RungholtScene, seat: int) -> str:
    _ = scene.words
    state = scene.view
    if not (measures := rules.measures(state, seat)):
        return _("These dice allow you no measure.")
    return _(
        "After the water you can choose: {measures}.",
        measures=measure_list(measures, rules.dams_in_hand(state, seat), _),
    )


def _gap_buttons(island: Island, offered: Sequence[Gap]) -> tuple[Button, ...]:
    return tuple(
        Button(f"{number}: {edge_label(island, gap.edge)} +{gap.points}", str(Dam(gap.edge)), "chosen")
        if gap.missing == 1
        else Button(f"{number}: {edge_label(island, gap.edge)}", str(Dam(gap.edge)))
        for number, gap in enumerate(offered, 1)
    )


def _gaps_by_row(island: Island) -> dict[str, list[Gap]]:
    """For each row's number, the free edges of its island fields."""
    left = island.chart.land & ~island.lost
    edges = {str(number): edges_of(left & row) for number, row in enumerate(ROW, 1)}
    found = {
        number: [gap for gap in gaps(island) if among >> gap.edge & 1] for number, among in edges.items()
    }
    return {number: offered for number, offered in found.items() if offered}


def _row_page(island: Island, offered: list[Gap], _: Words) -> Page:
    keys = [Keys(_gap_buttons(island, offered), 4, _("Choose an edge…")), Keys((_back(_),))]
    marks = Leases(edges=island.dam_sites, numbered=tuple(gap.edge for gap in offered))
    return _("🧱 Choose a numbered edge for your dam."), keys, marks


def _ditch_page(island: Island, _: Words) -> Page:
    sites = tuple(Button(field_name(field), str(Ditch(field))) for field in members(island.ditch_sites))
    text = _("⛏ Where do you dig? A field with a ditch takes two crosses before it is lost.")
    return text, [Keys(sites, 4), Keys((_back(_),))], Leases(fields=island.ditch_sites)


def _turn_page(scene: RungholtScene, seat: int) -> Page:
    _ = scene.words
    state = scene.view
    rows: dict[int, list[Button]] = {die: [] for die in TURNABLE}
    for move in rules.turns(state):
        after = replace(state, dice=turned(state.dice, move.die, move.face))
        more = rules.dams_in_hand(after, seat) > rules.dams_in_hand(state, seat)
        label = buttons.turn_label(state, move)
        rows[move.die].append(
            Button(label + "🧱", str(move), "primary") if more else Button(label, str(move))
        )
    text = _("🎲 Turn one die. 🧱 marks the turns that bring more dams. A white die changes for everyone.")
    return text, [*(Keys(tuple(row), 5) for row in rows.values()), Keys((_back(_),))], Leases()


def _dam_part(island: Island, count: int, _: Words) -> Page:
    nearest = gaps(island)[:_NEAREST]
    rows = (
        buttons.show(_("Row {row}", row=row), f"{buttons.ROW_PAGE} {row}") for row in _gaps_by_row(island)
    )
    keys = [Keys(_gap_buttons(island, nearest), 4), Keys(tuple(rows), 4, _("A dam in another place…"))]
    text = _.plural(
        "🧱 Where does your dam go? Choose a numbered edge, or a row for other edges.",
        "🧱 You have {count} dams. Choose a numbered edge, or a row for other edges.",
        count,
    )
    if nearest[0].missing:
        text += "\n" + _.plural(
            "No. 1 closes a ring for +{points}.",
            "No. 1 is one of {count} dams that would close a ring for +{points}.",
            nearest[0].missing,
            points=nearest[0].points,
        )
    return text, keys, Leases(edges=island.dam_sites, numbered=tuple(gap.edge for gap in nearest))


def _measure_button(name: str, _: Words) -> Button:
    if name == "ditch":
        return buttons.show(_("⛏ Ditch…"), buttons.DITCH_PAGE)
    return Button(_(buttons.MEASURE_LABELS[name]), name)


def _measure_page(scene: RungholtScene, seat: int) -> Page:
    _ = scene.words
    state = scene.view
    measures = rules.measures(state, seat)
    others = [name for name in measures if name != "dam"]
    if "dam" in measures:
        text, keys, marks = _dam_part(state.islands[seat], rules.dams_in_hand(state, seat), _)
    else:
        text, keys, marks = (
            "\n".join(_(EFFECTS[name]) for name in others) or _allowed(scene, seat),
            [],
            Leases(),
        )
    keys.append(Keys(tuple(_measure_button(name, _) for name in (*others, "pass")), 3))
    if state.can_turn(seat):
        keys.append(Keys(buttons.turn_buttons(state, _), 3))
    return text, keys, marks


def _page(scene: RungholtScene, seat: int, draft: str) -> Page:
    _ = scene.words
    state, island = scene.view, scene.view.islands[seat]
    if not state.rolled or state.drowned or island.done:
        return "", [], Leases()
    if draft == buttons.TURN_PAGE and state.can_turn(seat):
        return _turn_page(scene, seat)
    if state.water_left(seat):
        return _water_page(scene, seat)
    if state.held_up(seat):
        return (
            _("Your measure waits, because {name} may still turn a die.", name=scene.names[state.active]),
            [],
            Leases(),
        )
    measures, (kind, _space, row) = rules.measures(state, seat), draft.partition(" ")
    if kind == buttons.DITCH_PAGE and "ditch" in measures:
        return _ditch_page(island, _)
    if kind == buttons.ROW_PAGE and "dam" in measures and (offered := _gaps_by_row(island).get(row)):
        return _row_page(island, offered, _)
    return _measure_page(scene, seat)


def face(scene: RungholtScene, seat: int, draft: str) -> Face:
    text, keys, marks = _page(scene, seat, draft)
    # A lone player has no other board to learn it from.
    if text and len(scene.names) == 1 and scene.view.round < LEARNING:
        text += f"\n\n{scene.words(AIM)}"
    return Face(
        text, Picture(lambda: closeup.draw(scene, seat, marks), describe_own(scene, seat, marks)), keys
    )
