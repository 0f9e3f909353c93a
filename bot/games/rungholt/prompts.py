"""An entry in words: what is chosen so far, and what comes next."""

from bot.games.rungholt import buttons
from bot.games.rungholt.entry import DITCH_PAGE, TURN_PAGE, Entry, Step
from bot.games.rungholt.places import DIE_PAGES, DIGITS, FIELD_AT
from bot.games.rungholt.wording import die_sign, measure_list
from engines.rungholt import simple
from engines.rungholt.dice import TURNABLE
from engines.rungholt.grid import COMPASS, LETTERS, field_name, members
from engines.rungholt.island import BOXES_A_TURN, Island
from engines.rungholt.moves import Flood, Turn
from render.rungholt.names import ARROWS, RungholtScene
from render.scene import N_, Words

_THINGS = {
    "C": N_("city!"),
    "S": N_("sheep"),
    "B": N_("bush"),
    "W": N_("wheat"),
    ".": N_("land"),
    ":": N_("land"),
}
WATER_FROM = (
    N_("Water from the top"),
    N_("Water from the right"),
    N_("Water from the bottom"),
    N_("Water from the left"),
)


def flooded_field(island: Island, field: int, _: Words) -> str:
    """The field's name, and what a cross takes there."""
    thing = _("ditch holds") if island.dry_ditches >> field & 1 else ""
    if not thing and (sign := island.chart.signs[field]) in _THINGS:
        thing = _(_THINGS[sign])
    return f"{field_name(field)} ({thing})" if thing else field_name(field)


def _cross(step: Step, seat: int, _: Words) -> str:
    assert isinstance(step.move, Flood) and step.move.field is not None
    return flooded_field(step.before.islands[seat], step.move.field, _)


def side_label(step: str) -> str:
    """`C2↑` for `dam C2n`."""
    return step[-3:-1] + ARROWS[COMPASS.index(step[-1])]


def _measure(entry: Entry, _: Words) -> str:
    island = entry.island
    match entry.measure:
        case "dam":
            dams = " ".join(side_label(step.text) for step in entry.dams)
            gain = island.score - entry.bare().island.score
            return _("🧱 {dams}, a ring: +{points}", dams=dams, points=gain) if gain else f"🧱 {dams}"
        case "ditch":
            return _("Ditch on {field}", field=entry.steps[-1].text.split()[1])
        case "protect":
            return _("Protect: box {box} of 4 to turn a die", box=(island.boxes - 1) % BOXES_A_TURN + 1)
        case "ship":
            return _("Ship: room for one more rescue")
        case "rescue":
            return _("Rescue: +3")
    return ""


def chosen(entry: Entry, _: Words, *, brief: bool = False) -> str:
    """`brief` leaves out what lies on the flooded fields, for a screen whose picture shows that."""
    parts = [
        "🎲 " + buttons.turn_label(step.before, step.move)
        for step in entry.steps
        if isinstance(step.move, Turn)
    ]
    if entry.floods:
        crosses = (step.text.split()[1] if brief else _cross(step, entry.seat, _) for step in entry.floods)
        parts.append("🌊 " + ", ".join(crosses))
    return " · ".join(filter(None, [*parts, _measure(entry, _)]))


def _turn_keys(entry: Entry, _: Words) -> str:
    state = entry.unturned().state
    dice = ", ".join(
        f"{key} {die_sign(die)}{state.dice[die]}" for key, die in zip(LETTERS, TURNABLE, strict=False)
    )
    text = _("Turn which die? {dice}. Done keeps them.", dice=dice)
    if best := simple.turn_for_dams(state):
        text += f" {buttons.turn_label(state, best[0])}: {measure_list(['dam'], best[1], _)}."
    return text


def _water_keys(entry: Entry, _: Words) -> str:
    side = entry.water[0]
    names = [field_name(field) for field in members(entry.island.front(side))]
    keys = " ".join(name[side % 2] for name in names)
    if side % 2:
        return _("{water}, column {line}: tap {keys}", water=_(WATER_FROM[side]), line=names[0][0], keys=keys)
    return _("{water}, row {line}: tap {keys}", water=_(WATER_FROM[side]), line=names[0][1], keys=keys)


def _place_keys(entry: Entry, _: Words) -> str:
    if entry.aim not in FIELD_AT:
        number = entry.aim in DIGITS
        return f"{entry.aim}… " + (_("Now the field's letter.") if number else _("Now the field's number."))
    ways = {"dam": _("an arrow for the dam's side"), "ditch": _("Ditch to dig there")}
    return _(
        "{field}: now {ways}.",
        field=entry.aim,
        ways=" / ".join(ways[at] for at in entry.offered if at in ways),
    )


def _measures(entry: Entry, _: Words, *, keypad: bool) -> str:
    dams, offered = entry.dams_in_hand, entry.offered
    text = _("You can choose: {measures}.", measures=measure_list(offered, dams, _))
    if keypad and "dam" in offered:
        return f"{text} {_('A dam is letter, number, arrow; 🧱 suggests one.')}"
    if keypad and "ditch" in offered:
        return f"{text} {_('Letter and number first choose the place to dig.')}"
    return text


def _aiming(entry: Entry, _: Words, *, keypad: bool) -> str:
    if entry.aim == TURN_PAGE:
        return _turn_keys(entry, _) if keypad else _("Turn which die? A white one changes for everyone.")
    if (die := DIE_PAGES.get(entry.aim)) is not None:
        return _("Turn {die} to which number?", die=f"{die_sign(die)}{entry.unturned().state.dice[die]}")
    if entry.water or not entry.aim:
        return ""
    if entry.aim == DITCH_PAGE:
        return "" if entry.measure else _("Where do you dig?")
    if keypad:
        return _place_keys(entry, _)
    return _("Which side of {field}?", field=entry.aim) if entry.aim in FIELD_AT else _("Beside which field?")


def coming(entry: Entry, _: Words, *, keypad: bool) -> str:
    """The keypad's buttons never change, so there the words have to say which ones to press."""
    if text := _aiming(entry, _, keypad=keypad):
        return text
    if entry.holds_others_up:
        return _("Done plays the turn now, so that the others can go on.")
    if entry.water:
        water = _(WATER_FROM[entry.water[0]])
        return _water_keys(entry, _) if keypad else _("{water}: which field do you give up?", water=water)
    if left := entry.dams_left:
        text = _.plural("{count} more dam to place.", "{count} more dams to place.", left)
        return f"{text} {_('Letter, number, arrow.')}" if keypad else text
    if entry.state.held_up(entry.seat):
        return _("Press Done. Your measure follows when the dice are settled.")
    if entry.measure:
        return _("Done plays it.")
    if entry.offered:
        return _measures(entry, _, keypad=keypad)
    if entry.state.can_turn(entry.seat):
        return _("No measure fits. 🎲 turns a die, Done plays it.")
    return _("No measure fits. Done plays it.")


def status(entry: Entry, _: Words, *, keypad: bool, brief: bool = False) -> str:
    return "\n".join(filter(None, (chosen(entry, _, brief=brief), coming(entry, _, keypad=keypad))))


def held_up(scene: RungholtScene) -> str:
    _ = scene.words
    return _("Your measure waits, because {name} may still turn a die.", name=scene.names[scene.view.active])


def _can_spare_city(island: Island, water: tuple[int, ...]) -> bool:
    if not water:
        return True
    others = members(island.front(water[0]) & ~island.chart.city)
    return any(_can_spare_city(island.flooded(field), water[1:]) for field in others)


def city_question(entry: Entry, _: Words) -> str:
    """For an entry that floods the city for no reason."""
    if not entry.floods:
        return ""
    start = entry.floods[0].before
    island = start.islands[entry.seat]
    if entry.island.lost & ~island.lost & island.chart.city and _can_spare_city(
        island, start.water_left(entry.seat)
    ):
        return _("Give up your city? That costs 5 points for good, and the water could go elsewhere.")
    return ""


def pass_question(entry: Entry, _: Words) -> str:
    """For an entry that would end the round with something unused."""
    if entry.dams_left:
        return _.plural("Give up {count} dam?", "Give up {count} dams?", entry.dams_left)
    if entry.offered and not entry.measure:
        measures = measure_list(entry.offered, entry.dams_in_hand, _)
        return _("Pass, and give up this round's measure ({measures})?", measures=measures)
    return ""
