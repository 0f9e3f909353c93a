"""What a press on one of a game's buttons can do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from engines.base import Move, Refusal


@dataclass(frozen=True)
class Play(Generic[Move]):
    """Makes the moves, all or none."""

    moves: Sequence[Move]
    # A question that the player has to answer with yes first.
    ask: str = ""
    # Opens the player's panel if they are still awaited afterwards.
    panel: bool = False


@dataclass(frozen=True)
class Choose:
    """Stores a half-made choice, which lasts until the seat's next decision. Others may see `say`."""

    draft: str
    say: str
    panel: bool = False


@dataclass(frozen=True)
class Open:
    """Opens the player's panel, however old the button is."""


@dataclass(frozen=True)
class Say:
    """Tells the player alone, in at most 200 characters, however old the button is."""

    text: str


Reaction = Play[Move] | Choose | Open | Say | Refusal
