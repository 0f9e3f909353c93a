"""The CUBE table in words."""

from engines.cube import hits
from engines.cube.net import COLOURS, NUMBERS, Net, field_at
from render.cube import latest
from render.cube.names import COLOUR_NAMES, CubeScene, Pick, field_name, hit_name, round_of, signed, throw_of
from render.scene import Words


def _cards(net: Net, _: Words) -> str:
    cards = []
    for colour in range(len(COLOURS)):
        fields = [(number, field_at(colour, number)) for number in NUMBERS]
        stones = [str(n) if net.points_on(field) else f"({n})" for n, field in fields if net.holds(field)]
        if stones:
            cards.append(" ".join([_(COLOUR_NAMES[colour]), *stones]))
    return ", ".join(cards) or _("no stones")


def _throw(scene: CubeScene) -> str:
    _ = scene.words
    if scene.winners:
        points = _.plural("{count} point", "{count} points", max(scene.view.totals))
        return f"{_.listed(scene.names[seat] for seat in scene.winners)} · {points}"
    if not scene.events:
        return f"{scene.names[scene.view.seat]} · {_('Pick a colour')}"
    return " · ".join([scene.names[scene.events[-1].seat], throw_of(scene.view.dice), *latest.outcome(scene)])


def _choices(scene: CubeScene, pick: Pick | None) -> list[str]:
    _ = scene.words
    state = scene.view
    if pick:
        picked = [f"{hit_name(hit, _)} ({scene.names[hit.owner]})" for hit in pick.hits]
        if pick.source is not None:
            picked.append(f"{field_name(pick.source, _)} ({scene.names[pick.owner]})")
        return [_("Picked: {stones}", stones=", ".join(picked) or scene.names[pick.owner])]
    if state.phase == "double":
        return [_("Chosen colour: {colour}", colour=_(COLOUR_NAMES[state.colour]))]
    worst = {owner: hits.worst_for(state, owner) for owner in latest.rivals(state) if state.phase == "hit"}
    return [
        f"💥 {scene.names[owner]} {signed(-damage)}: {', '.join(hit_name(hit, _) for hit in made)}"
        for owner, (made, damage) in worst.items()
        if made
    ]


def _last_round(scene: CubeScene) -> list[str]:
    _ = scene.words
    if scene.view.phase == "over" or not (turn := latest.closing_turn(scene)):
        return []
    event = turn[-1].event
    return [
        f"{_('End of round {round}', round=scene.view.round - 1)} · {latest.why_over(scene, event)}",
        *(
            f"{name} {signed(net.points)}: {_cards(net, _)}"
            for name, net in zip(scene.names, event.nets, strict=True)
        ),
    ]


def describe(scene: CubeScene, pick: Pick | None = None) -> str:
    _ = scene.words
    state = scene.view
    pool = ", ".join(f"{_(name)} {stones}" for name, stones in zip(COLOUR_NAMES, state.pool, strict=True))
    lines = [round_of(scene), _throw(scene), *_choices(scene, pick), _("Pool: {stones}", stones=pool)]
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
    lines += (last_round := _last_round(scene))
    if last_round or any(net.wrong for net in state.nets):
        lines.append(_("A field in brackets holds a wrong stone."))
    if changed := [f"{field_name(field, _)} ({scene.names[seat]})" for seat, field in latest.touched(scene)]:
        lines.append(_("Just changed: {fields}", fields=", ".join(changed)))
    return "\n".join(lines)
