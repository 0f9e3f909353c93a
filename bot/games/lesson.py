"""What a lesson is made of. The learner has the first seat, and moves are written in the game's notation.

Texts are marked with `N_`, and translated in the game's catalogue.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engines.base import Options
from render.scene import Scene
from render.spots import Box

LEARNER = 0
MAX_STEPS = 15
# The touch table has four lines for a step's text, and Telegram's pop-up 200 characters for an answer.
MAX_SENTENCES, MAX_STEP_TEXT = 2, 170

# Boxes in the picture's pixels, or a function that finds them from the scene and the learner's draft.
# On the touch table, a text stands for the spot with that action.
Places = Sequence[Box | str] | Callable[[Scene[Any, Any], str], Iterable[Box | str]]


@dataclass(frozen=True)
class Pointer:
    # Where to look, for those who play by text.
    text: str
    # On `Game.panel`'s picture, and on `Game.touch`'s.
    chat: Places
    touch: Places


@dataclass(frozen=True)
class Attempt:
    """The learner's moves in this step so far, and the states from before the first and after the last."""

    before: Any
    moves: Sequence[Any]
    after: Any


@dataclass(frozen=True)
class Step:
    """One idea. A step without moves is only looked at."""

    text: str
    pointer: Pointer
    # What the learner has to play, in any order that the rules allow. With a goal, one way to meet it.
    moves: Sequence[str] = ()
    # The actions of the buttons that play them in the chat, and of spots and keys on the touch table, if those differ.
    presses: Sequence[str] = ()
    taps: Sequence[str] = ()
    # The answer to any other move.
    wrong: str = ""
    # With this, the lesson stops after the move, and says what came of it.
    done: str = ""
    # In place of `text` on the touch table.
    touch_text: str = ""
    # The next button to press is not marked, so the learner has to find it.
    quiz: bool = False

    # Makes the step's opening state from the one that the lesson has reached.
    position: Callable[[Any], Any] | None = None
    # Seat and move of what is played then, before the learner's turn: a rival's moves, or the table's throw.
    prelude: Sequence[tuple[int, str]] = ()
    # All that the prelude and the learner throw, in order.
    dice: Sequence[int] = ()

    # Accepts other moves too: True if it is met, False if it is missed, and None while more moves have to follow.
    goal: Callable[[Attempt], bool | None] | None = None
    # A move that misses the goal is played out before the learner tries again, as a flick has to be.
    shows_misses: bool = False


@dataclass(frozen=True)
class Lesson:
    steps: Sequence[Step]
    # The last words.
    summary: str
    players: int = 1
    options: Options = field(default_factory=dict)
    # The top cards of each deck that the lesson draws from.
    decks: Mapping[str, Sequence[str | int]] = field(default_factory=dict)
