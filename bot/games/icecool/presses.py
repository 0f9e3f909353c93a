"""What ICECOOL's buttons do. A target, a turn or a technique changes the aim; a strength flicks."""

import re

from msgspec.structs import replace

from bot.games.base import NO_SUCH_BUTTON, Choose, Open, Play, Reaction, Say
from bot.games.icecool import wording
from bot.games.icecool.aim import LARGE_TURN, SMALL_TURN, TRICKS, aim_of, all_targets, draft_of
from bot.games.icecool.keypad import leaves_school
from engines.base import NOT_YOUR_TURN, Refusal
from engines.icecool.moves import AGAIN, BAD_SPOT, LINE, STRENGTHS, Flick, Move, Place, parse
from engines.icecool.rules import NOT_ON_COURSE, can_line
from engines.icecool.school import KITCHEN, RED_LINES, ROOMS, doorway_of
from render.icecool.names import PLACES, IcecoolScene
from render.icecool.plan import PAGE

# The page adds to these: angle, power and technique, or the pixel that was tapped.
SLING, TAP = "flick", "tap"

# Turns of 3° and 15°, the directions and `panel` are on buttons in old messages.
_NUDGES = {f"nudge {by}": by for step in (3, SMALL_TURN, 15, LARGE_TURN) for by in (-step, step)}
_DIRECTIONS = {f"face {angle}": angle for angle in range(0, 360, 45)}
_POWERS = {f"power {power}": power for power in STRENGTHS}
_PLACES = {str(Place(*spot)): Place(*spot) for spot in PLACES.values()}


def _flick(scene: IcecoolScene, flick: Flick) -> Play[Move]:
    _ = scene.words
    question = _("This jump is aimed out of the school, which would waste your flick. Jump anyway?")
    return Play([flick], question if leaves_school(scene.view.board, flick) else "")


def _place(x: int, y: int) -> Reaction[Move]:
    """A finger is wider than the strip between wall and red line, so a tap there means the line."""
    if not ROOMS[KITCHEN].holds((x, y)):
        return BAD_SPOT
    left, top, right, bottom = RED_LINES[KITCHEN]
    return Play([Place(min(max(x, left), right), min(max(y, top), bottom))])


def _aiming(scene: IcecoolScene, draft: str, action: str) -> Reaction[Move]:
    _ = scene.words
    board = scene.view.board
    aim, target = aim_of(board, draft), all_targets(board).get(action)
    if action in _POWERS:
        return _flick(scene, replace(aim, power=_POWERS[action]))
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
    if board.alone and action in ("cards", str(AGAIN)):
        return NOT_ON_COURSE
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
    if tapped := re.fullmatch(rf"{TAP} ([0-9]+) ([0-9]+)", action):
        return _place(*PAGE.spot(*map(int, tapped.groups())))
    if board.placing:
        return Refusal("place-first")
    if action == str(LINE):
        return Play([LINE]) if can_line(board, seat) else Refusal("inside-line")
    if action.startswith(f"{SLING} "):
        flick = parse(action)
        if isinstance(flick, Flick):
            return _flick(scene, flick)
        return flick if isinstance(flick, Refusal) else NO_SUCH_BUTTON
    return _aiming(scene, draft, action)
