"""Fitting a caption under its picture."""

from collections.abc import Sequence

from bot.screens.screen import lines

# With its title. More would push the picture off a phone's screen.
MOST = 300


def short(name: str, most: int = 14) -> str:
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"


def caption(title: str, parts: Sequence[tuple[int, str]]) -> str:
    """Each line has a rank. While they do not fit, the one with the highest goes, and of equals the last."""
    kept, room = [(rank, line) for rank, line in parts if line], MOST - len(title) - 1
    while len(text := lines(*(line for _rank, line in kept))) > room and any(rank for rank, _line in kept):
        kept.remove(max(reversed(kept), key=lambda part: part[0]))
    return short(text, room)
