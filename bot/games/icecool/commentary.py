"""A line about each move: the best thing that there is to say of it."""

from engines.icecool.school import doorway_of, room_of
from engines.icecool.state import Event
from render.icecool.names import DOOR_LETTERS, IN_ROOM, IcecoolScene, letters
from render.scene import N_, Happening, Words

_ENDINGS = {
    "fish": N_("🏁 Round over."),
    "caught": N_("🏁 Round over."),
    "time": N_("🔔 The bell ends the round."),
}
_COURSE_ENDINGS = {"fish": N_("🏁 That is all three."), "time": N_("🔔 That was the last flick.")}


def _fish(event: Event, name: str, _: Words) -> str:
    doors = letters(event.won, _)
    if len(event.won) > 1:
        return _("🐟 What a flick! {name} took the fish at {doors}!", name=name, doors=doors)
    if event.technique in ("left", "right"):
        return _("🐟 {name} curved through door {door}: a fish!", name=name, door=doors)
    return _("🐟 {name} slid through door {door}: a fish!", name=name, door=doors)


def _catch(scene: IcecoolScene, seat: int, event: Event) -> str:
    _ = scene.words
    name = scene.names[seat]
    runners = _.listed(scene.names[runner] for runner in event.caught)
    if len(event.caught) == 3:
        return _("🚨 All three runners are caught in one flick by {name}!", name=name)
    if event.by_runner:
        return _("🚨 Caught on touching the catcher: {runners}!", runners=runners)
    if event.technique == "jump":
        return _("🚨 {name} pounced on {runners}!", name=name, runners=runners)
    return _("🚨 {name} caught {runners}!", name=name, runners=runners)


def _miss(scene: IcecoolScene, seat: int, event: Event) -> str:
    _ = scene.words
    facts = {"name": scene.names[seat], "in_room": _(IN_ROOM[room_of(event.spot)])}
    if event.out:
        return _("💨 {name} jumped out of the school and has to go back.", **facts)
    if event.missed is not None:
        return _("😮 {name} stopped a whisker from {other}.", other=scene.names[event.missed], **facts)
    if (door := doorway_of(event.spot)) is not None:
        return _("😬 {name} got stuck in door {door}.", door=DOOR_LETTERS[door], **facts)
    if event.pushed:
        return _("💥 {name} bumped into {other}.", other=scene.names[event.pushed[0]], **facts)
    if event.technique == "jump" and not event.banks:
        return _("{name} jumped and is now {in_room}.", **facts)
    if event.banks:
        return _.plural(
            "{name} bounced once and stopped {in_room}.",
            "{name} bounced {count} times and stopped {in_room}.",
            event.banks,
            **facts,
        )
    return _("{name} slid to a stop {in_room}.", **facts)


def tell(scene: IcecoolScene, happening: Happening[Event]) -> str:
    _ = scene.words
    seat, event = happening.seat, happening.event
    name = scene.names[seat]
    if event.kind == "place":
        return _("{name} lies in wait in the kitchen.", name=name)
    if event.kind == "line":
        return _("{name} moved to the red line.", name=name)
    if event.kind == "again":
        return _("⛸ {name} turned up two 1s for an extra flick!", name=name)
    if event.won and event.caught:
        runners = ", ".join(scene.names[runner] for runner in event.caught)
        sentences = [_("🐟 {name} got fish! 🚨 Caught: {runners}!", name=name, runners=runners)]
    elif event.caught:
        sentences = [_catch(scene, seat, event)]
    else:
        sentences = [_fish(event, name, _) if event.won else _miss(scene, seat, event)]
    if event.ending:
        sentences.append(_((_COURSE_ENDINGS if scene.view.board.alone else _ENDINGS)[event.ending]))
    elif event.caught and len(scene.names) == 2:
        sentences.append(_("{name} starts again from the red dot.", name=scene.names[event.caught[0]]))
    return " ".join(sentences)
