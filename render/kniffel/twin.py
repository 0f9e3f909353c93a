"""The Kniffel board in words."""

from engines.kniffel.sheet import worth
from render.kniffel.names import BOX_NAMES, KniffelScene, faces, round_of


def describe(scene: KniffelScene) -> str:
    _, state = scene.words, scene.view
    lines = [round_of(scene)]
    if not state.over:
        sheet, name = state.sheets[state.seat], scene.names[state.seat]
        if state.dice:
            dice = faces(state.dice)
            lines.append(_("{name}, throw {throw} of 3: {dice}", name=name, throw=state.throws, dice=dice))
            if state.kept:
                lines.append(_("Kept: {dice}", dice=faces(state.kept)))
            offers = (f"{_(BOX_NAMES[box])} {worth(sheet, state.dice, box)}" for box in sheet.free)
            lines.append(_("Free boxes would score: {boxes}", boxes=", ".join(offers)))
        else:
            free = ", ".join(_(BOX_NAMES[box]) for box in sheet.free)
            lines.append(_("{name} is to roll. Free boxes: {boxes}", name=name, boxes=free))
    for name, sheet in zip(scene.names, state.sheets, strict=True):
        lines.append(_("{name}: {total} (upper {upper}/63)", name=name, total=sheet.total, upper=sheet.upper))
    return "\n".join(lines)
