"""The CUBE table in words."""

from engines.cube.net import COLOURS, NUMBERS, Net, field_at
from render.cube.names import COLOUR_NAMES, CubeScene, Focus, caption, field_name, round_of, throw_of, touched
from render.scene import Words


def _cards(net: Net, _: Words) -> str:
    cards = []
    for colour in range(len(COLOURS)):
        fields = [(number, field_at(colour, number)) for number in NUMBERS]
        stones = [str(n) if net.points_on(field) else f"({n})" for n, field in fields if net.holds(field)]
        if stones:
            cards.append(" ".join([_(COLOUR_NAMES[colour]), *stones]))
    return ", ".join(cards) or _("no stones")


def _picked(scene: CubeScene, focus: Focus) -> str:
    _ = scene.words
    name = scene.names[focus.owner]
    if focus.source is None:
        return _("Picked: {name}", name=name)
    return _("Picked: {name}'s {field}", field=field_name(focus.source, _), name=name)


def describe(scene: CubeScene, focus: Focus | None = None) -> str:
    _ = scene.words
    state = scene.view
    who, what = caption(scene)
    pool = ", ".join(f"{_(name)} {stones}" for name, stones in zip(COLOUR_NAMES, state.pool, strict=True))
    dice = "" if scene.winners else throw_of(state.dice)
    lines = [round_of(scene), " · ".join(filter(None, (who, dice, what)))]
    if state.phase == "double":
        lines.append(_("Chosen colour: {colour}", colour=_(COLOUR_NAMES[state.colour])))
    lines.append(_("Pool: {stones}", stones=pool))
    for seat, net in enumerate(state.nets):
        lines.append(
            ("▶ " if seat in scene.due else "")
            + _(
                "{seat}. {name}, {total} ({points} this round): {cards}",
                seat=seat + 1,
                name=scene.names[seat],
                total=state.standing(seat),
                points=net.points,
                cards=_cards(net, _),
            )
        )
    if any(net.wrong for net in state.nets):
        lines.append(_("A field in brackets holds a wrong stone."))
    if focus:
        lines.append(_picked(scene, focus))
    if changed := [f"{field_name(field, _)} ({scene.names[seat]})" for seat, field in touched(scene)]:
        lines.append(_("Just changed: {fields}", fields=", ".join(changed)))
    return "\n".join(lines)
