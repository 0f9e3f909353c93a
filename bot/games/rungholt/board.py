"""The group's screen. Its buttons act for whoever presses."""

from bot.chat import Button, Keys
from bot.games.base import Face
from bot.games.rungholt import buttons
from bot.games.rungholt.wording import AIM, EFFECTS, LEARNING, measure_list
from engines.rungholt import rules
from engines.rungholt.state import State
from render.rungholt import overview
from render.rungholt.names import RungholtScene
from render.rungholt.twin import describe_all
from render.scene import Picture, Words


def _on_offer(state: State, seats: list[int]) -> list[str]:
    offered = {name for seat in seats for name in rules.measures(state, seat)}
    return [name for name in rules.MEASURES if name in offered]


def _white_dams(state: State) -> int:
    return state.allowance((state.active + 1) % len(state.islands)).dams


def _text(scene: RungholtScene, shared: list[str], own: list[str]) -> str:
    _ = scene.words
    state = scene.view
    lines = []
    if shared:
        lines.append(
            _("The white dice allow: {measures}.", measures=measure_list(shared, _white_dams(state), _))
        )
    if own:
        measures = measure_list(own, rules.dams_in_hand(state, state.active), _)
        lines.append(_("🔴 Only for {name}: {measures}.", name=scene.names[state.active], measures=measures))
    if state.may_turn:
        name = scene.names[state.active]
        lines.append(_("🎲 {name} may turn a die. Until then, the others can only flood.", name=name))
    elif not shared and not own:
        lines.append(_("These dice bring nothing but water."))
    elif any(state.water_left(seat) for seat in scene.due):
        lines.append(_("Pick a measure. Your water is placed for you, or choose it under My island."))
    if state.round < LEARNING:
        lines += ["", _(AIM), *(_(effect) for name, effect in EFFECTS.items() if name in shared + own)]
    return "\n".join(lines)


def _measure_keys(measures: list[str], own: list[str], _: Words) -> list[Keys]:
    def button(label: str, measure: str, action: str) -> Button:
        # The red die takes the place of the label's own sign.
        return Button(f"🔴 {label.partition(' ')[2]}" if measure in own else label, action)

    others = tuple(
        button(_(buttons.MEASURE_LABELS[name]), name, buttons.AUTO_DITCH if name == "ditch" else name)
        for name in measures
        if name != "dam"
    )
    dams = (
        button(_("🧱 Place a dam…"), "dam", buttons.CHOOSE_DAM),
        button(_("🧱 Dam for me"), "dam", buttons.AUTO_DAM),
    )
    return [Keys(others, 3 if len(others) != 4 else 2), *([Keys(dams, 2)] if "dam" in measures else [])]


def face(scene: RungholtScene) -> Face:
    _ = scene.words
    state = scene.view
    picture = Picture(lambda: overview.draw(scene), describe_all(scene))
    if state.drowned:
        return Face("", picture)
    island = buttons.my_island(_)
    if not state.rolled:
        return Face("", picture, [Keys((island,))])
    # Other players' presses must not move a button from under a finger, so those who are done still count.
    shared = _on_offer(state, [seat for seat in range(len(state.islands)) if seat != state.active])
    by_person = state.active in scene.due and state.active not in scene.computers
    active = rules.measures(state, state.active) if by_person else []
    more_dams = rules.dams_in_hand(state, state.active) > _white_dams(state)
    own = [name for name in active if name not in shared]
    keys = [
        # A measure enters the water too, so stressing the water would lead to a press too many.
        Keys((buttons.flood_for_me(_, stressed=state.may_turn or not shared), island), 2),
        *_measure_keys([*shared, "pass", *own], own, _),
    ]
    if state.may_turn and by_person:
        keys.append(Keys(buttons.turn_buttons(state, _), 3))
    told = [name for name in active if name in own or (name == "dam" and more_dams)]
    return Face(_text(scene, shared, told), picture, keys)
