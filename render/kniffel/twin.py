"""The Kniffel board and the review in words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress

from engines.kniffel.review import Verdict
from engines.kniffel.sheet import BLUB_BONUS, earns_blub_bonus, open_to, worth
from render.kniffel.names import BOX_NAMES, KniffelScene, faces, on_button, round_of, signed
from render.scene import Words


def _turn(scene: KniffelScene, ticks: Sequence[bool], codes: Mapping[int, str]) -> Iterator[str]:
    _ = scene.words
    state = scene.view
    sheet, dice, name = state.sheet, state.dice, scene.names[state.seat]
    if state.seat not in scene.due:
        yield f"{name}: ✓ {_('Done for now')}"
        return
    if not dice:
        free = ", ".join(_(BOX_NAMES[box]) for box in sheet.free)
        yield _("{name} is to roll. Free boxes: {boxes}", name=name, boxes=free)
        return
    yield _("{name}, throw {throw} of 3: {dice}", name=name, throw=state.throws, dice=faces(dice))
    if kept := tuple(compress(dice, ticks)):
        yield _("Kept: {dice}", dice=faces(kept))
    offers = (
        f"{_(BOX_NAMES[box])} {worth(sheet, dice, box)}" + (f" ({codes[box]})" if codes else "")
        for box in open_to(sheet, dice)
    )
    yield _("Free boxes would score: {boxes}", boxes=", ".join(offers))
    if earns_blub_bonus(sheet, dice):
        yield _("Any of them earns the Blub bonus of {bonus}.", bonus=BLUB_BONUS)


def _sheets(scene: KniffelScene) -> Iterator[str]:
    """Box by box, which names each box once however many play."""
    _ = scene.words
    sheets = scene.view.sheets
    if boxes := [box for box in sheets[0].boxes if any(sheet.points[box] is not None for sheet in sheets)]:
        yield _("Entered by {names}:", names=" / ".join(scene.names))
    for box in boxes:
        entries = (_("free") if sheet.points[box] is None else str(sheet.points[box]) for sheet in sheets)
        yield f"{_(BOX_NAMES[box])}: {' / '.join(entries)}"
    yield from bonuses(scene)


def bonuses(scene: KniffelScene) -> Iterator[str]:
    _ = scene.words
    sheets = scene.view.sheets
    for name, points in (
        (_("Bonus"), [sheet.upper_bonus for sheet in sheets]),
        (_("Blub bonus"), [sheet.extra_blubs * BLUB_BONUS for sheet in sheets]),
    ):
        if any(points):
            yield f"{name}: {' / '.join(map(str, points))}"


def totals(scene: KniffelScene) -> Iterator[str]:
    _ = scene.words
    for name, sheet in zip(scene.names, scene.view.sheets, strict=True):
        yield _("{name}: {total} (upper {upper}/63)", name=name, total=sheet.total, upper=sheet.upper)


def describe(scene: KniffelScene, ticks: Sequence[bool], codes: Mapping[int, str]) -> str:
    turn = () if scene.view.over else _turn(scene, ticks, codes)
    return "\n".join([round_of(scene), *turn, *totals(scene), *_sheets(scene)])


def _balance(name: str, verdict: Verdict, _: Words) -> str:
    luck, skill = signed(verdict.luck, _), signed(verdict.skill, _)
    total = round(verdict.course[-1])
    return _("{name}: {total} (luck {luck}, skill {skill})", name=name, total=total, luck=luck, skill=skill)


def describe_review(scene: KniffelScene, verdicts: Sequence[Verdict]) -> str:
    _ = scene.words
    lines = [_balance(*pair, _) for pair in zip(scene.names, verdicts, strict=True)]
    for name, verdict in zip(scene.names, verdicts, strict=True):
        lines.append(_("{name}'s costliest decisions:", name=name))
        lines += [
            _(
                "Round {round}, {dice}: “{played}” cost {cost}, better “{better}”",
                round=slip.round,
                dice=faces(slip.dice),
                played=on_button(slip.played, slip.sheet, slip.dice, _),
                cost=_.number(slip.cost, 1),
                better=on_button(slip.better, slip.sheet, slip.dice, _),
            )
            for slip in verdict.slips
        ] or [_("The coach found nothing to fault.")]
    lines.append(_("Expected final score, turn by turn:"))
    for name, verdict in zip(scene.names, verdicts, strict=True):
        lines.append(f"{name}: {' '.join(_.number(points) for points in verdict.course)}")
    return "\n".join(lines)
