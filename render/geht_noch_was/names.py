"""Tasks, dice and phases in plain words."""

from typing import Literal

from engines.geht_noch_was.board import ROUNDS, Board
from engines.geht_noch_was.cards import BLUE_DICE, CARDS, EVEN, ODD, Deck, Dice, Task
from engines.geht_noch_was.events import Event
from engines.geht_noch_was.ladder import PREPARING, Step
from render.scene import N_, Scene, Words

LadderScene = Scene[Board, Event]
Phase = Literal["prepare", "throw", "settle"]

DECK_SIGNS: dict[Deck, str] = {"green": "🟢", "yellow": "🟡", "red": "🔴"}
DECK_KINDS: dict[Deck, str] = {"green": N_("easy"), "yellow": N_("harder"), "red": N_("hard")}

_PHASES = {"prepare": N_("Get ready"), "throw": N_("Throw {throw}"), "settle": N_("Bank or push")}
_NUMBERS = {2: N_("two"), 3: N_("three"), 4: N_("four"), 5: N_("five")}
# By what a task asks for, and of which dice.
_TASKS = {
    ("one", "any"): N_("a {face}"),
    ("one", "blue"): N_("a blue {face}"),
    ("one", "red"): N_("a red {face}"),
    ("double", "any"): N_("two {face}s"),
    ("double", "blue"): N_("two blue {face}s"),
    ("show", "any"): N_("a {face}, a {second} and a {last}"),
    ("show", "blue"): N_("a blue {face} and a blue {last}"),
    ("show", "red"): N_("a red {face} and a red {last}"),
    ("odd", "any"): N_("{number} odd dice"),
    ("odd", "blue"): N_("{number} odd blue dice"),
    ("odd", "red"): N_("{number} odd red dice"),
    ("even", "any"): N_("{number} even dice"),
    ("even", "blue"): N_("{number} even blue dice"),
    ("even", "red"): N_("{number} even red dice"),
    ("count", "any"): N_("{number} dice from {face} to {last}"),
    ("count", "blue"): N_("{number} blue dice from {face} to {last}"),
    ("none", "red"): N_("no red {face}"),
    ("run", "any"): N_("{number} dice in a row"),
    ("run", "blue"): N_("{number} blue dice in a row"),
    ("run", "red"): N_("{number} red dice in a row"),
    ("alike", "blue"): N_("{number} blue dice alike"),
    ("alike", "red"): N_("{number} red dice alike"),
    ("pairs", "any"): N_("{number} different pairs"),
    ("different", "blue"): N_("{number} different blue dice"),
    ("different", "red"): N_("{number} different red dice"),
    ("twins", "any"): N_("a blue and a red die alike"),
    ("atleast", "any"): N_("a total of {number} or more"),
    ("atleast", "blue"): N_("a blue total of {number} or more"),
    ("atleast", "red"): N_("a red total of {number} or more"),
    ("atmost", "any"): N_("a total of {number} or less"),
    ("atmost", "blue"): N_("a blue total of {number} or less"),
    ("atmost", "red"): N_("a red total of {number} or less"),
}


def _asks_for(task: Task) -> str:
    if task.kind == "show" and len(set(task.faces)) == 1:
        return "one" if len(task.faces) == 1 else "double"
    return "odd" if task.faces == ODD else "even" if task.faces == EVEN else task.kind


def task_of(card: str, _: Words) -> str:
    task = CARDS[card].task
    number = _(_NUMBERS[task.number]) if task.number in _NUMBERS else task.number
    faces = task.faces or (0,)
    text = _TASKS[_asks_for(task), task.colour]
    return _(text, number=number, face=faces[0], second=faces[len(faces) // 2], last=faces[-1])


def dice_of(dice: Dice, _: Words) -> str:
    blue, red = (" ".join(map(str, sorted(part))) for part in (dice[:BLUE_DICE], dice[BLUE_DICE:]))
    return _("blue {blue}, red {red}", blue=blue, red=red)


def points_of(count: int, _: Words) -> str:
    return _.plural("{count} point", "{count} points", count)


def coins_of(count: int, _: Words) -> str:
    return _.plural("{count} coin", "{count} coins", count)


def percent(chance: float, _: Words) -> str:
    """Never rounded up to a certainty."""
    return _.percent(min(chance, 0.99) if chance < 1 else 1)


def phase_of(board: Board) -> Phase:
    """It changes only while nobody is deciding."""
    steps = {ladder.step for ladder in board.ladders}
    return "prepare" if steps & PREPARING else "settle" if Step.SETTLE in steps else "throw"


def moment_of(scene: LadderScene) -> tuple[str, str]:
    """The round, and what happens in it."""
    _ = scene.words
    board = scene.view
    doing = _(_PHASES[phase_of(board)], throw=max(board.throws, 1)) if scene.due else _("Game over")
    return _("Round {round} of {rounds}", round=board.round, rounds=ROUNDS), doing


def dice_in_play(board: Board) -> bool:
    """A throw that ended its round with a bust counts until that player has moved on."""
    just_bust = any(ladder.lost is not None and ladder.step is Step.BONUS for ladder in board.ladders)
    return bool(board.throws) or just_bust
