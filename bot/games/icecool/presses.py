"""What ICECOOL's buttons do. A target, a turn or a technique changes the aim; a strength flicks."""

from msgspec.structs import replace

from bot.games.base import NO_SUCH_BUTTON, Choose, Open, Play, Reaction, Say
from bot.games.icecool import wording
from bot.games.icecool.aim import LARGE_TURN, SMALL_TURN, TRICKS, aim_of, all_targets, draft_of
from bot.games.icecool.keypad import leaves_school
from engines.base import NOT_YOUR_TURN, Refusal
from engines.icecool.moves import AGAIN, LINE, STRENGTHS, Move, Place
from engines.icecool.rules import can_line
from engines.icecool.school import doorway_of
from render.icecool.names import PLACES, IcecoolScene

# Turns of 3° and 15°, the directions and `panel` are on buttons in old messages.
_NUDGES = {f"nudge {by}": by for step in (3, SMALL_TURN, 15, LARGE_TURN) for by in (-step, step)}
_DIRECTIONS = {f"face {angle}": angle for angle in range(0, 360, 45)}
_POWERS = {f"power {power}": power for power in STRENGTHS}
_PLACES = {str(Place(*spot)): Place(*spot) for spot in PLACES.values()}


def _aiming(scene: IcecoolScene, draft: str, action: str) -> Reaction[Move]:
    _ = scene.words
    board = scene.view.board
    aim, target = aim_of(board, draft), all_targets(board).get(action)
    if action in _POWERS:
        flick = replace(aim, power=_POWERS[action])
        question = _("This jump is aimed out of the school, which would waste your flick. Jump anyway?")
        return Play([flick], question if leaves_school(board, flick) else "")
    if action in _NUDGES:
        aim = replace(aim, angle=(aim.angle + _NUDGES[action]) % 360)
    elif action in _DIRECTIONS:
        aim = replace(aim, angle=_DIRECTIONS[action])
    elif action in TRICKS:
        aim = replace(aim, technique="" if aim.technique == action else TRICKS[action])
    elif target:
        aim = replace(aim, angle=target.angle)
    elif action == f"door {doorway_of(board.start(board.seat))}":
        return Say(_("You stand in this door. Line moves you out of it, for free."))
    else:
        return NO_SUCH_BUTTON
    return Choose(draft_of(aim), wording.aiming(scene, aim, target))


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
    if board.placing:
        return Refusal("place-first")
    if action == str(LINE):
        return Play([LINE]) if can_line(board, seat) else Refusal("inside-line")
    return _aiming(scene, draft, action)
