"""The group's screens. Their buttons act for whoever presses."""

from collections.abc import Mapping
from dataclasses import replace

from bot.chat import Button, Keys
from bot.games.base import Face
from bot.games.rungholt import buttons, keypad, panel, prompts
from bot.games.rungholt.entry import read
from bot.games.rungholt.wording import lone_person, measure_list
from engines.rungholt import rules
from engines.rungholt.dice import Allowance
from render.rungholt import islands
from render.rungholt.marks import Marks, fronts
from render.rungholt.names import MEASURE_NAMES, RungholtScene
from render.rungholt.twin import describe_all
from render.scene import Picture


def _names(allowed: Allowance) -> list[str]:
    return [name for name in rules.MEASURES if getattr(allowed, "dams" if name == "dam" else name)]


def _by_dice(scene: RungholtScene) -> tuple[list[str], list[str]]:
    """The measures for everyone, and what the red die adds for a person. No island counts, so no move changes them."""
    state = scene.view
    if not state.rolled:
        return [], []
    white, red = state.allowance(-1), state.allowance(state.active)
    shared = _names(white)
    if state.active in scene.computers:
        return shared, []
    return shared, [
        name for name in _names(red) if name not in shared or (name == "dam" and red.dams > white.dams)
    ]


def _offers(scene: RungholtScene) -> str:
    _ = scene.words
    state, (shared, own) = scene.view, _by_dice(scene)
    text = _(
        "For all: {measures}.", measures=measure_list(shared, state.allowance(-1).dams, _) or _("only water")
    )
    if own and state.active in scene.due:
        text += (
            f" 🔴 {scene.names[state.active]}: {measure_list(own, state.allowance(state.active).dams, _)}."
        )
    return text


def _text(scene: RungholtScene, how: str) -> str:
    _ = scene.words
    state = scene.view
    if not state.rolled:
        return ""
    if state.may_turn:
        how = _("🎲 {name} may turn a die. The others flood first.", name=scene.names[state.active])
    return f"{_offers(scene)}\n{how}"


def _rivals(scene: RungholtScene, seat: int) -> tuple[int, ...]:
    return tuple(other for other in range(len(scene.names)) if other != seat)


def _picture(scene: RungholtScene, layout: islands.Layout, drafts: Mapping[int, str]) -> Picture:
    state, planned = scene.view, {}
    for seat, draft in drafts.items():
        entry = read(scene.view, seat, draft)
        state, planned[seat] = state.with_island(seat, entry.island), entry.planned
    shown = replace(scene, view=state)
    return Picture(lambda: islands.draw(shown, layout, planned), describe_all(shown, planned))


def public_picture(scene: RungholtScene) -> Picture:
    return _picture(scene, islands.board_layout(len(scene.names)), {})


def _keys(scene: RungholtScene) -> list[Keys]:
    _ = scene.words
    state, (shared, own) = scene.view, _by_dice(scene)

    def measure(name: str) -> Button:
        label = _("Dam for me") if name == "dam" else _(MEASURE_NAMES[name])
        red = name in own and name not in shared
        return buttons.usable(
            f"🔴 {label}" if red else label, f"{buttons.TAKE} {name}", when=name in shared + own
        )

    if state.drowned:
        return []
    return [
        Keys((Button(_("🏝 My island"), buttons.OPEN), Button(_("🌊 Flood for me"), buttons.FLOOD)), 2),
        Keys((measure("dam"), measure("ditch")), 2),
        Keys((measure("rescue"), measure("ship"), measure("protect")), 3),
        Keys(
            (
                Button(_("‹ Back"), buttons.BACK),
                buttons.usable(_("🎲 Turn…"), buttons.TURN_IN_PANEL, when=state.may_turn),
                Button(_("✓ Done"), buttons.DONE),
            ),
            3,
        ),
    ]


def face(scene: RungholtScene, drafts: Mapping[int, str]) -> Face:
    _ = scene.words
    if (seat := lone_person(scene)) is not None:
        return panel.face(scene, seat, drafts.get(seat, ""), _rivals(scene, seat))
    text = _text(scene, _("Pick one, then Done. Or place it all under My island."))
    return Face(text, _picture(scene, islands.board_layout(len(scene.names)), drafts), _keys(scene))


def _first_key(scene: RungholtScene) -> str:
    """Each press's pop-up names the next one."""
    _ = scene.words
    if not scene.view.rolled:
        return ""
    side = scene.view.water[0]
    if side % 2:
        return _("{water}: tap the number of a gold field.", water=_(prompts.WATER_FROM[side]))
    return _("{water}: tap the letter of a gold field.", water=_(prompts.WATER_FROM[side]))


def keypad_face(scene: RungholtScene) -> Face:
    _ = scene.words
    state, seat = scene.view, lone_person(scene)
    keys = [] if state.drowned else keypad.keys(_, alone=seat is not None)
    if seat is None:
        text = _text(scene, _first_key(scene))
        return Face(text, public_picture(scene), keys)
    text = ""
    if state.rolled and state.is_due(seat):
        entry = read(state, seat, "")
        text = prompts.coming(entry, _, keypad=True)
        if entry.water and entry.offered:
            measures = measure_list(entry.offered, rules.dams_in_hand(state, seat), _)
            text += "\n" + _("Then you can choose: {measures}.", measures=measures)
    return Face(text, panel.picture(scene, seat, Marks(fronts(state, seat)), _rivals(scene, seat)), keys)


def overview(scene: RungholtScene) -> Picture:
    if len(scene.names) == 1:
        return panel.picture(scene, 0, Marks(), ())
    return _picture(scene, islands.table_layout(len(scene.names)), {})
