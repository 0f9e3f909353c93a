"""The Kniffel board and the review in words."""

from collections.abc import Iterator, Sequence

from engines.kniffel.review import Verdict
from engines.kniffel.sheet import BLUB_BONUS, Sheet, earns_blub_bonus, open_to, worth
from render.kniffel.names import BOX_NAMES, KniffelScene, faces, label, round_of, signed
from render.scene import Words


def _turn(scene: KniffelScene) -> Iterator[str]:
    _ = scene.words
    state = scene.view
    sheet, dice, name = state.sheet, state.dice, scene.names[state.seat]
    if not dice:
        free = ", ".join(_(BOX_NAMES[box]) for box in sheet.free)
        yield _("{name} is to roll. Free boxes: {boxes}", name=name, boxes=free)
        return
    yield _("{name}, throw {throw} of 3: {dice}", name=name, throw=state.throws, dice=faces(dice))
    if state.kept:
        yield _("Kept: {dice}", dice=faces(state.kept))
    offers = (f"{_(BOX_NAMES[box])} {worth(sheet, dice, box)}" for box in open_to(sheet, dice))
    yield _("Free boxes would score: {boxes}", boxes=", ".join(offers))
    if earns_blub_bonus(sheet, dice):
        yield _("Any of them earns the Blub bonus of {bonus}.", bonus=BLUB_BONUS)


def _filled(sheet: Sheet, _: Words) -> str:
    filled = [box for box in sheet.boxes if sheet.points[box] is not None]
    return ", ".join(f"{_(BOX_NAMES[box])} {sheet.points[box]}" for box in filled)


def describe(scene: KniffelScene) -> str:
    _ = scene.words
    state = scene.view
    lines = [round_of(scene), *(() if state.over else _turn(scene))]
    for name, sheet in zip(scene.names, state.sheets, strict=True):
        lines.append(_("{name}: {total} (upper {upper}/63)", name=name, total=sheet.total, upper=sheet.upper))
    seat = scene.winners[0] if scene.winners else state.seat
    if filled := _filled(state.sheets[seat], _):
        lines.append(_("{name} has entered: {boxes}", name=scene.names[seat], boxes=filled))
    return "\n".join(lines)


def balance(name: str, verdict: Verdict, _: Words) -> str:
    luck, skill = signed(verdict.luck, _), signed(verdict.skill, _)
    total = round(verdict.course[-1])
    return _("{name}: {total} (luck {luck}, skill {skill})", name=name, total=total, luck=luck, skill=skill)


def describe_review(scene: KniffelScene, verdicts: Sequence[Verdict]) -> str:
    _ = scene.words
    lines = []
    for name, verdict in zip(scene.names, verdicts, strict=True):
        lines.append(_("{name}'s costliest decisions:", name=name))
        lines += [
            _(
                "Round {round}, {dice}: “{played}” cost {cost}, better “{better}”",
                round=slip.round,
                dice=faces(slip.dice),
                played=label(slip.played, _),
                cost=_.number(slip.cost, 1),
                better=label(slip.better, _),
            )
            for slip in verdict.slips
        ] or [_("The coach found nothing to fault.")]
    lines.append(_("Expected final score, turn by turn:"))
    for name, verdict in zip(scene.names, verdicts, strict=True):
        lines.append(f"{name}: {' '.join(_.number(points) for points in verdict.course)}")
    return "\n".join(lines)
