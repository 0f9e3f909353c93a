"""Rungholt's sentences."""

from collections.abc import Sequence

from engines.rungholt.dice import RED, WHITE1, WHITE2, Dice
from engines.rungholt.events import Event
from engines.rungholt.grid import COMPASS, between, field_name
from engines.rungholt.island import BOXES_A_TURN
from engines.rungholt.moves import Dam, Ditch, Flood, Move, Turn
from render.rungholt.names import MEASURE_NAMES, SIDE_NAMES, RungholtScene, faces, field_list, water_sides
from render.scene import N_, Happening, Words

_PLAIN_LABELS = {
    "roll": N_("Roll"),
    "protect": N_("Protect: tick a box"),
    "ship": N_("Build a ship"),
    "rescue": N_("Rescue an inhabitant"),
    "pass": N_("Pass"),
    "turn none": N_("Keep the dice"),
}
_TURN_LABELS = {
    WHITE1: N_("Turn the first white die to {face}"),
    WHITE2: N_("Turn the second white die to {face}"),
    RED: N_("Turn the red die to {face}"),
}
_TYPED = {
    "roll": N_("roll"),
    "flood": N_("flood"),
    "dam": N_("dam"),
    "ditch": N_("ditch"),
    "protect": N_("protect"),
    "ship": N_("ship"),
    "rescue": N_("rescue"),
    "pass": N_("pass"),
    "turn": N_("turn"),
    "none": N_("none"),
    "white1": N_("white1"),
    "white2": N_("white2"),
    "red": N_("red"),
}


def lone_person(scene: RungholtScene) -> int | None:
    """The seat of someone who plays alone or only with computers. Their island is the whole board."""
    return 0 if len(scene.names) == 1 else scene.only_person


def rules(_: Words) -> str:
    return _(
        "Each throw: first the water, then one measure.\n\n"
        "🌊 A blue die floods an outermost field: 1 and 4 top, "
        "2 and 3 bottom, 5 right, 6 left. A double floods three.\n\n"
        "A measure takes a white die or their sum. The thrower also has the red die.\n"
        "🧱 Dam: 7 builds one, 12 two, 18 four. Land with dams all around it is secured. "
        "An unfinished ring holds nothing back.\n"
        "🛟 Rescue (10 or more): fills an empty ship.\n"
        "⛵ Ship (two equal dice): you start with 3 and can have 6.\n"
        "⛏ Ditch (8 to 12): a dotted field takes two crosses. Ticks a box.\n"
        "🛡 Protect (3 to 5): ticks a box.\n"
        "🎲 Four boxes let you turn a white or the red die on your own throw.\n"
        "With “Dam at 6”, one dam needs 6 and a ditch 7 to 12.\n\n"
        "The game ends when an island has no room left for the water. A secured field scores 1, "
        "with sheep, bush or wheat 2, and each rescued inhabitant 3. A city that is not secured costs 5.\n\n"
        "To type: /move flood C1, /move dam C2 top, /move ditch C3, /move turn red 6, /move rescue"
    )


def unbroken(text: str) -> str:
    """Stays on one line on a narrow screen."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def die_sign(die: int) -> str:
    return "🔴" if die == RED else "⚪️"


def measure_list(measures: Sequence[str], dams: int, _: Words) -> str:
    return ", ".join(
        unbroken(_.plural("🧱 {count} dam", "🧱 {count} dams", max(dams, 1)))
        if name == "dam"
        else _(MEASURE_NAMES[name])
        for name in measures
    )


def _parted(edge: int) -> dict[str, str]:
    first, second = map(field_name, between(edge))
    return {"first": first, "second": second}


def _thrown(dice: Dice, _: Words) -> str:
    colours = (
        f"🔵 {faces(dice[:WHITE1])} ({water_sides(dice, _)})",
        f"{die_sign(WHITE1)} {faces(dice[WHITE1:RED])}",
        f"{die_sign(RED)} {dice[RED]}",
    )
    return " ".join(map(unbroken, colours))


def _deed(event: Event, name: str, _: Words) -> str:
    match event.kind:
        case "roll":
            return _("{name} threw {dice}", name=name, dice=_thrown(event.dice, _))
        case "flood":
            return _("{name} flooded {fields}", name=name, fields=field_list(event.places))
        case "turn":
            die = die_sign(event.places[0])
            return _(
                "{name} turned {die} {old} to {new}", name=name, die=die, old=event.dice[0], new=event.dice[1]
            )
        case "turn none":
            return _("{name} left the dice as they are", name=name)
        case "dam" if event.count:
            facts = {"name": name, "points": event.count, **_parted(event.places[0])}
            return _("{name} closed a ring at {first}/{second}: +{points}!", **facts)
        case "dam":
            return _("{name} built a dam at {first}/{second}", name=name, **_parted(event.places[0]))
        case "ditch":
            return _("{name} dug a ditch on {field}", name=name, field=field_name(event.places[0]))
        case "protect" if event.count % BOXES_A_TURN == 0:
            return _("{name} protected and earned a turn of a die", name=name)
        case "protect":
            return _("{name} protected: box {box} of 4", name=name, box=event.count % BOXES_A_TURN)
        case "ship":
            return _("{name} built ship no. {ship}", name=name, ship=event.count)
        case "rescue":
            return _("{name} rescued an inhabitant: +3", name=name)
    return _("{name} passed", name=name)


def tell(scene: RungholtScene, happening: Happening[Event]) -> str:
    _ = scene.words
    event = happening.event
    deed = _deed(event, scene.names[happening.seat], _)
    if not event.drowned:
        return deed
    ending = _.plural(
        "🌊 {name}'s island is full.",
        "🌊 {count} islands are full.",
        len(event.drowned),
        name=scene.names[event.drowned[0]],
    )
    return f"{deed}\n{ending}"


def label(move: Move, _: Words) -> str:
    match move:
        case Flood(int(field)):
            return _("Flood {field}", field=field_name(field))
        case Ditch(int(field)):
            return _("Dig a ditch on {field}", field=field_name(field))
        case Dam(int(edge)):
            return _("Dam between {first} and {second}", **_parted(edge))
        case Turn(die, face):
            return _(_TURN_LABELS[die], face=face)
    return _(_PLAIN_LABELS[str(move)])


def notation(move: Move, _: Words) -> str:
    """The move as it can be typed in the player's language."""
    verb, *rest = str(move).split()
    if isinstance(move, Dam) and rest:
        rest = [rest[0][:-1], _(SIDE_NAMES[COMPASS.index(rest[0][-1])])]
    return " ".join(_(_TYPED[word]) if word in _TYPED else word for word in (verb, *rest))
