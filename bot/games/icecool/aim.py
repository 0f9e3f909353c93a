"""The aim that a player builds up before flicking: what there is to aim at, and the draft that holds it.

A draft is the aim's angle and technique, such as `135 left`.
"""

from engines.icecool.aiming import Target, door_target, targets
from engines.icecool.moves import TECHNIQUES, Flick, Technique
from engines.icecool.rules import can_line
from engines.icecool.school import doorway_of, nearest_on_line
from engines.icecool.state import Board

# In degrees.
SMALL_TURN, LARGE_TURN = 5, 30
TRICKS: dict[str, Technique] = {technique: technique for technique in TECHNIQUES if technique}
_OFFERED = 4


def aim_of(board: Board, draft: str) -> Flick:
    """The due seat's aim, which starts at the most promising target. Its power is not chosen yet."""
    angle, _, technique = draft.partition(" ")
    if not angle.isdigit():
        return Flick(targets(board, board.seat)[0].angle, 0)
    return Flick(int(angle), 0, TRICKS.get(technique, ""))


def draft_of(aim: Flick) -> str:
    return f"{aim.angle:g} {aim.technique}".rstrip()


def action_of(target: Target) -> str:
    return f"seat {target.seat}" if target.door is None else f"door {target.door}"


def all_targets(board: Board) -> dict[str, Target]:
    """By action, with the fish in other rooms. The door that the penguin stands in is none."""
    start, found = board.start(board.seat), targets(board, board.seat)
    near = {doorway_of(start), *(target.door for target in found)}
    found += [door_target(start, door) for door in board.fish[board.seat] if door not in near]
    return {action_of(target): target for target in found}


def offered(board: Board) -> list[Target]:
    """The targets that get a button, as seen from the red line: moving there must not shift the buttons."""
    start = board.start(board.seat)
    if can_line(board, board.seat):
        start = nearest_on_line(start, board.others(board.seat))
    here = all_targets(board)
    return [here.get(action_of(target), target) for target in targets(board, board.seat, start)[:_OFFERED]]


def usable(board: Board) -> list[Target]:
    return [target for target in offered(board) if not stands_in(board, target)]


def stands_in(board: Board, target: Target) -> bool:
    return target.door is not None and target.door == doorway_of(board.start(board.seat))


def aside(angle: float, target: Target) -> float:
    """How far the angle lies to the right of the target, from -180 to 180."""
    return (angle - target.angle + 180) % 360 - 180


def presses_for(board: Board, angle: float) -> tuple[Target, int, int]:
    """The target and the large and small turns to the right that come within 2° in the fewest presses."""
    ways = []
    for target in usable(board):
        small = round(aside(angle, target) / SMALL_TURN)
        large = round(small * SMALL_TURN / LARGE_TURN)
        ways.append((target, large, small - large * LARGE_TURN // SMALL_TURN))
    return min(ways, key=lambda way: (abs(way[1]) + abs(way[2]), abs(aside(angle, way[0]))))
