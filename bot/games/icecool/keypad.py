"""ICECOOL's buttons, read from the top: a target, turns, a technique, and the strength that flicks.

The bottom row holds either the strengths or a button that makes no move, so a double tap on one is harmless.
"""

from bot.chat import Button, Keys
from bot.games.base import row
from bot.games.icecool.aim import LARGE_TURN, SMALL_TURN, action_of, offered, stands_in
from engines.icecool.aiming import Target
from engines.icecool.moves import AGAIN, LINE, Flick, Place
from engines.icecool.rules import can_line
from engines.icecool.school import SCHOOL, ahead
from engines.icecool.state import Board
from render.icecool.names import DOOR_LETTERS, PLACES, STRENGTH_NAMES, IcecoolScene
from render.icecool.reach import reach
from render.scene import N_, Words

TRICK_LABELS = {"left": N_("↰ Curve"), "jump": N_("Jump"), "right": N_("Curve ↱")}
PLACE_LABELS = {"X": N_("X · door C"), "Y": N_("Y · middle"), "Z": N_("Z · door F")}
# The letters of a runner's name that fit, by the number of buttons in the row.
_NAME_SHOWN = {1: 12, 2: 10, 3: 6, 4: 3, 5: 0}


def leaves_school(board: Board, flick: Flick) -> bool:
    landing = ahead(board.start(board.seat), flick.angle, reach(flick.power, "jump"))
    return flick.technique == "jump" and not SCHOOL.holds(landing)


def target_label(scene: IcecoolScene, target: Target, letters: int = 0) -> str:
    board = scene.view.board
    if target.door is not None:
        return f"{'🐟' if target.door in board.fish[board.seat] else '🚪'} {DOOR_LETTERS[target.door]}"
    runner = target.seat or 0
    # The number is the one on its belly, and tells apart names that start alike.
    return f"🐧{runner + 1} {scene.names[runner][:letters]}".rstrip()


def turn_label(by: int) -> str:
    return f"↺ {-by}°" if by < 0 else f"↻ {by}°"


def _button(label: str, action: str, *, chosen: bool = False, usable: bool = True) -> Button:
    if not usable:
        return Button(f"({label})", action, disabled=True)
    return Button(f"✓{label}", action, "chosen") if chosen else Button(label, action)


def _target_row(scene: IcecoolScene, aim: Flick | None) -> Keys:
    _ = scene.words
    board, line = scene.view.board, []
    # Once used, the button keeps its place for the rest of the turn.
    used = any(last.event.kind == "line" and last.seat == board.seat for last in scene.events[-1:])
    if used or can_line(board, board.seat):
        line = [_button(_("Line"), str(LINE), usable=can_line(board, board.seat))]
    shown = offered(board)
    buttons = (
        _button(
            target_label(scene, target, _NAME_SHOWN[len(shown) + len(line)]),
            action_of(target),
            chosen=aim is not None and aim.angle == target.angle,
            usable=not stands_in(board, target),
        )
        for target in shown
    )
    return row(*buttons, *line)


def _extra_button(scene: IcecoolScene) -> Button:
    """It goes by the number of face-down cards, which everyone knows, and never by their values."""
    _ = scene.words
    seat, hands = scene.view.board.may_go_on, scene.view.hands
    if seat is not None and seat not in scene.computers and hands[seat].count - hands[seat].turned >= 2:
        return Button(_("⛸ Extra"), str(AGAIN))
    return _button(_("Extra"), str(AGAIN), usable=False)


def _cards_row(_: Words) -> Keys:
    return row(Button(_("🃏 My cards"), "cards"))


def extra_row(_: Words) -> Keys:
    return row(Button(_("⛸ Extra flick for two 1s"), str(AGAIN), "primary"))


def place_row(_: Words) -> Keys:
    return row(
        *(Button(_(PLACE_LABELS[sign]), str(Place(*spot)), "primary") for sign, spot in PLACES.items())
    )


def waiting_keys(_: Words) -> list[Keys]:
    """The same for everyone, whatever they hold."""
    return [row(Button(_("⛸ Extra flick"), str(AGAIN))), _cards_row(_)]


def keys(scene: IcecoolScene, aim: Flick | None) -> list[Keys]:
    _ = scene.words
    board = scene.view.board
    if board.over:
        return []
    if board.placing:
        return [place_row(_), _cards_row(_)]
    turns = (
        Button(turn_label(by), f"nudge {by}") for by in (-LARGE_TURN, -SMALL_TURN, SMALL_TURN, LARGE_TURN)
    )
    tricks = (
        _button(_(label), trick, chosen=aim is not None and aim.technique == trick)
        for trick, label in TRICK_LABELS.items()
    )
    strengths = (
        Button(
            _(name),
            f"power {power}",
            "plain" if aim and leaves_school(board, Flick(aim.angle, power, aim.technique)) else "primary",
        )
        for power, name in STRENGTH_NAMES.items()
    )
    if board.alone:
        return [_target_row(scene, aim), row(*turns), row(*tricks), row(*strengths)]
    return [
        _target_row(scene, aim),
        row(*turns, Button(_("Cards"), "cards")),
        row(*tricks, _extra_button(scene)),
        row(*strengths),
    ]
