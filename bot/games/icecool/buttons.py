"""ICECOOL's buttons. A target, a direction, a nudge or a technique changes the aim; a strength flicks.

A draft is the aim's angle and technique, such as `135 left`.
"""

from msgspec.structs import replace

from bot.chat import Button, Keys
from bot.games.base import NO_SUCH_BUTTON, Choose, Open, Play, Reaction, Say
from bot.games.icecool import wording
from engines.base import NOT_YOUR_TURN, Refusal
from engines.icecool.aiming import Target, door_target, targets
from engines.icecool.moves import AGAIN, LINE, STRENGTHS, TECHNIQUES, Flick, Move, Place, Technique
from engines.icecool.rules import can_line
from engines.icecool.school import FISH_DOORS, doorway_of
from engines.icecool.state import Board
from render.icecool.names import DOOR_LETTERS, PLACES, IcecoolScene
from render.scene import N_, Words

_TARGETS_SHOWN, _NAME_SHOWN = 4, 4
# In two rows of four they stand in a ring.
_COMPASS = {315: "↖", 0: "↑", 45: "↗", 90: "→", 270: "←", 225: "↙", 180: "↓", 135: "↘"}
_NUDGES = {f"nudge {by}": by for by in (-15, -5, -3, 3, 5, 15)}
_DIRECTIONS = {f"face {angle}": angle for angle in _COMPASS}
_POWERS = {f"power {power}": power for power in STRENGTHS}
_TECHNIQUES: dict[str, Technique] = {technique: technique for technique in TECHNIQUES if technique}
_TECHNIQUE_LABELS = {"left": N_("↰ Curve"), "right": N_("Curve ↱"), "jump": N_("Jump")}
_PLACE_LABELS = {"X": N_("X · door C"), "Y": N_("Y · middle"), "Z": N_("Z · door F")}
_PLACES = {str(Place(*spot)): Place(*spot) for spot in PLACES.values()}


def aim_of(board: Board, draft: str) -> Flick:
    """The due seat's aim, which starts at the most promising target. Its power is not chosen yet."""
    angle, _, technique = draft.partition(" ")
    if not angle.isdigit():
        return Flick(targets(board, board.seat)[0].angle, 0)
    return Flick(int(angle), 0, _TECHNIQUES.get(technique, ""))


def _targets(board: Board) -> dict[str, Target]:
    """By action. Fish in other rooms come last: they are for jumps and curves."""
    start, found = board.start(board.seat), targets(board, board.seat)
    near = {doorway_of(start), *(target.door for target in found)}
    found += [door_target(start, door) for door in board.fish[board.seat] if door not in near]
    return {
        f"seat {target.seat}" if target.door is None else f"door {target.door}": target for target in found
    }


def _target_buttons(scene: IcecoolScene, aim: Flick | None) -> list[Button]:
    board = scene.view.board
    buttons = []
    for action, target in _targets(board).items():
        if target.door is None:
            runner = target.seat or 0
            # The number is the one on its belly, and tells apart names that start alike.
            label = f"🐧{runner + 1} {scene.names[runner][:_NAME_SHOWN].rstrip()}"
        else:
            has_fish = target.door in FISH_DOORS and target.door in board.fish[board.seat]
            label = f"{'🐟' if has_fish else '🚪'} {DOOR_LETTERS[target.door]}"
        buttons.append(_marked(label, action, aim is not None and aim.angle == target.angle))
    return buttons


def _marked(label: str, action: str, chosen: bool) -> Button:
    return Button(f"✓ {label}", action, "chosen") if chosen else Button(label, action)


def _nudge_buttons(*steps: int) -> list[Button]:
    return [Button(f"↺ {-by}°" if by < 0 else f"↻ {by}°", f"nudge {by}") for by in steps]


def _line_buttons(board: Board, _: Words) -> list[Button]:
    return [Button(_("To the line"), str(LINE))] if can_line(board, board.seat) else []


def _strength_keys(_: Words) -> Keys:
    buttons = (
        Button(_(wording.STRENGTH_NAMES[power]), action, "primary") for action, power in _POWERS.items()
    )
    return Keys(tuple(buttons), 5)


def _place_keys(_: Words) -> Keys:
    return Keys(
        tuple(Button(_(_PLACE_LABELS[sign]), str(Place(*spot)), "primary") for sign, spot in PLACES.items())
    )


def card_keys(_: Words) -> Keys:
    """The same for everyone at all times, whatever they hold."""
    return Keys((Button(_("⛸ Extra flick"), str(AGAIN)), Button(_("🃏 My cards"), "cards")), 2)


def board_keys(scene: IcecoolScene, aim: Flick | None) -> list[Keys]:
    _ = scene.words
    board = scene.view.board
    if board.over:
        return []
    if board.placing:
        return [_place_keys(_), card_keys(_)]
    shown = min(_TARGETS_SHOWN, len(targets(board, board.seat)))
    finer = (*_nudge_buttons(-5, 5), Button(_("🎯 Tricks…"), "panel"), *_line_buttons(board, _))
    return [
        Keys(tuple(_target_buttons(scene, aim)[:shown]), 4),
        Keys(finer, 4),
        _strength_keys(_),
        card_keys(_),
    ]


def panel_keys(scene: IcecoolScene, aim: Flick) -> list[Keys]:
    _ = scene.words
    board = scene.view.board
    compass = [Button(arrow, f"face {angle}") for angle, arrow in _COMPASS.items()]
    techniques = [_marked(_(_TECHNIQUE_LABELS[name]), name, name == aim.technique) for name in _TECHNIQUES]
    return [
        Keys((*compass, *_target_buttons(scene, aim)[:_TARGETS_SHOWN]), 4, _("Aim at…")),
        Keys(tuple(_nudge_buttons(-15, -3, 3, 15)), 4),
        Keys((*techniques, *_line_buttons(board, _)), 4),
        _strength_keys(_),
    ]


def _aiming(scene: IcecoolScene, draft: str, action: str) -> Reaction[Move]:
    board, target = scene.view.board, None
    aim = aim_of(board, draft)
    if action in _POWERS:
        return Play([replace(aim, power=_POWERS[action])])
    if action in _NUDGES:
        aim = replace(aim, angle=(aim.angle + _NUDGES[action]) % 360)
    elif action in _DIRECTIONS:
        aim = replace(aim, angle=_DIRECTIONS[action])
    elif action in _TECHNIQUES:
        aim = replace(aim, technique="" if aim.technique == action else _TECHNIQUES[action])
        target = next((each for each in _targets(board).values() if each.angle == aim.angle), None)
    elif target := _targets(board).get(action):
        aim = replace(aim, angle=target.angle)
    else:
        return NO_SUCH_BUTTON
    return Choose(f"{aim.angle:g} {aim.technique}".rstrip(), wording.aiming(scene, aim, target))


def press(scene: IcecoolScene, seat: int, draft: str, action: str) -> Reaction[Move]:
    view, board = scene.view, scene.view.board
    if action == "cards":
        return Say(wording.own_cards(view.hands[seat], scene.words))
    if action == str(AGAIN):
        return Play([AGAIN]) if view.can_go_on(seat) else Say(wording.why_no_extra(scene, seat))
    if seat not in scene.due:
        return NOT_YOUR_TURN
    if action == "panel":
        return Open()
    if action in _PLACES:
        return Play([_PLACES[action]])
    if action == str(LINE):
        return Play([LINE])
    return Refusal("place-first") if board.placing else _aiming(scene, draft, action)
