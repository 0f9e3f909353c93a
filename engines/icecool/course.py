"""Practice: one player runs a course past the three fish, with no catcher and no cards."""

from engines.chance import Chance, ScriptError
from engines.icecool.school import FISH_DOORS, RED_DOT, SIZE, Spot
from engines.icecool.state import TURNS, Board, State

POINTS_A_FISH = 5
# A drawn start is the top card of a deck, so that records list it and `verify` checks it.
START_DECK = "start"
_GRID = range(50, SIZE, 100)
STARTS: dict[str, Spot] = {f"{x},{y}": (x, y) for x in _GRID for y in _GRID}


def _drawn_start(chance: Chance) -> Spot:
    if (card := chance.shuffle(START_DECK, tuple(STARTS))[0]) is None:
        raise ScriptError(f"the course starts at the top card of deck `{START_DECK}`, which is not listed")
    return STARTS[card]


def setup(drawn: bool, chance: Chance) -> State:
    return State(Board((None,), (FISH_DOORS,), entry=_drawn_start(chance) if drawn else RED_DOT), (), ((),))


def fish_won(board: Board) -> int:
    return len(FISH_DOORS) - len(board.fish[0])


def flicks_left(board: Board) -> int:
    return TURNS - board.turns


def points(board: Board) -> int:
    """The flicks left count only at the end, or stopping at once would be worth 15."""
    return POINTS_A_FISH * fish_won(board) + flicks_left(board) * board.over
