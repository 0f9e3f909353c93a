"""Who gets a seat at a table, and in which order they play. Field names are stored."""

import hashlib

from msgspec import Struct


class SeatRules(Struct, frozen=True, omit_defaults=True):
    # Zero for as many seats as the game has.
    most: int = 0
    # The order of play is drawn when the game begins.
    shuffled: bool = False
    invited_only: bool = False


def mark(player: str) -> str:
    """Stands for a person's key or a computer's name, on a button and in lists that name nobody."""
    return hashlib.blake2b(player.encode(errors="replace"), digest_size=8).hexdigest()
