"""What a game adds to its engine to be played in a chat: words, buttons, and which picture."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log2
from typing import Any, ClassVar, Generic

from PIL.Image import Image

from bot.chat import Button, Keys
from bot.games.lesson import Lesson
from bot.services.reactions import Choose as Choose
from bot.services.reactions import Open as Open
from bot.services.reactions import Play as Play
from bot.services.reactions import Reaction as Reaction
from bot.services.reactions import Say as Say
from bot.texts import words
from engines.base import Advice, Engine, Event, Move, Options, Refusal, View
from render.scene import Happening, Picture, Scene, Words
from render.spots import Box, Playback, Sling, Spot, Tumble

# An action is printable ASCII, and has to fit into a button's payload.
MAX_ACTION = 38
# A phone shows five rows under a picture, and the table adds one.
MAX_ROWS = 4
# A caption has 300 characters, for the title, the last event, whose move it is, and the game's own text.
MAX_TEXT, MAX_TOLD = 140, 100
# How long a slow table waits until the next player, or the last of several, has looked at their phone.
# These, and what one player without orders adds, are fitted to benchmarks/estimates.py.
_HOURS_A_TURN, _HOURS_TOGETHER, _HOURS_A_DOUBLING = 5, 2.9, 2.6
_ONE_WITHOUT_ORDERS = 0.15
NO_SUCH_BUTTON = Refusal("no-such-button")


def row(*buttons: Button) -> Keys:
    """Side by side, however many they are."""
    return Keys(buttons, len(buttons))


@dataclass(frozen=True)
class Face:
    """A game's part of a board or panel. The table adds title, last events and who is awaited."""

    text: str
    picture: Picture | None
    keys: Sequence[Keys] = ()


@dataclass(frozen=True)
class TouchFace:
    """A game's part of the touch table. Its buttons are for what has no place on the picture."""

    text: str
    picture: Picture | None
    keys: Sequence[Keys] = ()
    spots: Sequence[Spot] = ()
    sling: Sling | None = None
    tumble: Tumble | None = None
    playback: Playback | None = None
    # Where the picture names each seat. The page then has no row of names, and these open the players' boards.
    plates: Sequence[Box] = ()
    # Its buttons are for a move that lapses soon, so they can be pressed during the playback.
    urgent: bool = False


@dataclass(frozen=True)
class Offer:
    """A lobby button that sets an option."""

    label: str
    option: str
    value: str


@dataclass(frozen=True)
class Order:
    """A standing order that a player can switch on and off. `Engine.standing` gets `{name: value}`."""

    label: str
    name: str
    value: int = 1
    # It spares dull decisions and keeps the interesting ones, so a slow lobby offers it.
    suggested: bool = False


class Game(ABC, Generic[Move, View, Event]):
    title: ClassVar[str]
    engine: Engine[Any, Move, View, Event]
    # In place of `Engine.pause`.
    pause: ClassVar[float | None] = None
    # Whether several seats can be due at once.
    simultaneous: ClassVar[bool] = False
    # The options of a table that is opened from the menu. A typed /play keeps the engine's defaults.
    suggested: ClassVar[Options] = {}
    lesson: ClassVar[Lesson | None] = None

    def words(self, language: str) -> Words:
        return words(language, self.engine.name)

    @abstractmethod
    def blurb(self, _: Words) -> str:
        """One sentence for the menu and the lobby."""

    @abstractmethod
    def rules(self, _: Words) -> str:
        """The short rules, with examples of typed moves. At most 1800 characters."""

    @abstractmethod
    def waits(self, options: Options, players: int) -> int:
        """About how often a whole game has to wait for somebody to come back, one after another."""

    @abstractmethod
    def board(self, scene: Scene[View, Event], drafts: Mapping[int, str]) -> Face:
        """The group's screen. `drafts` is empty in chats that cannot afford to redraw for them."""

    @abstractmethod
    def press(self, scene: Scene[View, Event], seat: int, draft: str, action: str) -> Reaction[Move]:
        """What a button does for this seat. The action may be old or forged, and the seat not due."""

    @abstractmethod
    def tell(self, scene: Scene[View, Event], happening: Happening[Event]) -> str:
        """One line about an event, with its dice."""

    @abstractmethod
    def explain(self, refusal: Refusal, _: Words) -> str:
        """One sentence with the cause and the way on, for each reason that is this game's own."""

    @abstractmethod
    def label(self, move: Move, _: Words) -> str:
        """A move in plain words, for hints and autocomplete."""

    @abstractmethod
    def reason(self, advice: Advice[Move], _: Words) -> str:
        """Why the strong player moves so, in numbers and at most 120 characters."""

    def panel(self, scene: Scene[View, Event], seat: int, draft: str) -> Face:
        """One player's screen. Where others can see it too, the scene has only the public view."""
        return self.board(scene, {seat: draft})

    def group_board(self, scene: Scene[View, Event]) -> Face:
        """The board where messages are scarce: it is redrawn for no draft, and at most every three seconds."""
        return self.board(scene, {})

    def touch(self, scene: Scene[View, Event], seat: int | None, draft: str) -> TouchFace:
        """One seat's page, or an onlooker's. With the public view, it is how the others see that seat's board."""
        face = self.board(scene, {}) if seat is None else self.panel(scene, seat, draft)
        return TouchFace(face.text, face.picture, face.keys if seat in scene.due else ())

    def overview(self, scene: Scene[View, Event]) -> Picture | None:
        """The whole table, which is one press away from the board, and is the result's picture."""
        return self.board(scene, {}).picture

    def look_back(self, scene: Scene[View, Event]) -> Picture | None:
        """An earlier throw, which has none of the game's buttons under it."""
        return self.group_board(scene).picture

    def emblem(self, size: int) -> Image | None:
        """A square sign on a clear ground, for the menu."""
        return None

    def minutes(self, options: Options, players: int) -> int:
        """About how long a live game takes."""
        return max(1, self.waits(options, players) // 2)

    def days(self, options: Options, players: int, ordering: int) -> float:
        """About how long a game over days takes, if `ordering` of its players take the suggested orders."""
        together = _HOURS_TOGETHER + _HOURS_A_DOUBLING * log2(players)
        days = self.waits(options, players) * (together if self.together(options) else _HOURS_A_TURN) / 24
        # A single player without orders makes many moves in one visit. It takes two to wait for each other.
        without = _ONE_WITHOUT_ORDERS if players - ordering == 1 else 1 - ordering / players
        left = self.left_by_orders(players)
        return days * (left + (1 - left) * without)

    def left_by_orders(self, players: int) -> float:
        """The share of a slow game's days that is left when everyone takes the suggested orders."""
        return 1

    def together(self, options: Options) -> bool:
        """Whether several seats can be due at once, with these options."""
        return self.simultaneous

    def suggestion(self, options: Options, players: int, _: Words, *, slow: bool) -> Offer | None:
        """An option that this table would be better off with. The lobby shows it outside Options."""
        return None

    def hint(self, scene: Scene[View, Event], advice: Advice[Move]) -> str:
        """Which buttons to press, why, and what the move gives up, in at most 195 characters."""
        return f"{self.label(advice.move, scene.words)}\n{self.reason(advice, scene.words)}"

    def touch_hint(self, scene: Scene[View, Event], advice: Advice[Move]) -> str:
        """The hint on the touch table, where the controls may differ from the chat's buttons."""
        return self.hint(scene, advice)

    def notation(self, move: Move, _: Words) -> str:
        """The move as somebody would type it in this language."""
        return str(move)

    def idle_keys(self, _: Words) -> Sequence[Keys]:
        """The board's buttons while only computer players are due."""
        return ()

    def warning(self, scene: Scene[View, Event], seat: int, move: Move) -> str:
        """A question for a legal move that is so ruinous that even someone who types it is asked first."""
        return ""

    def lobby(self, options: Options, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
        """A note on the chosen options, and buttons for the usual ones."""
        return "", ()

    def orders(self, _: Words) -> Sequence[Order]:
        return ()

    # Set by a game that can look back on a finished game with `review`.
    reviews: ClassVar[bool] = False

    def review(self, scene: Scene[View, Event], history: Sequence[tuple[View, int, Move]]) -> Face:
        """`history` has each move with its seat and the public view before it. Runs off the event loop."""
        raise NotImplementedError


AnyGame = Game[Any, Any, Any]
