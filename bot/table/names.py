"""Names that people chose, made safe to show and possible to tell apart."""

import re
import unicodedata
from collections.abc import Iterable

from bot.host.limits import NAME_LENGTH

_JOINERS = "\u200c\u200d"
# What takes no ink, beside the format characters: Unicode's other ignorable ones, and the empty Braille cell.
_BLANK = re.compile(
    "[\\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2060\u2065\u2800\u3164"
    "\ufe00-\ufe0f\uffa0\ufff0-\ufff8\U000e0000-\U000e0fff]"
)


def no_command(text: str) -> str:
    """A chat app makes `/word` tappable. A word joiner after the slash stops that, and does not show."""
    return re.sub(r"(?<![A-Za-z0-9])/(?=\w)", "/\u2060", text)


def _ink(name: str) -> str:
    """Equal for names that look alike."""
    return unicodedata.normalize("NFKC", _BLANK.sub("", name)).casefold()


def plain_name(name: str) -> str:
    """One short line, without the control characters that could reorder or hide the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    plain = "".join(
        c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in _JOINERS
    ).strip(" " + _JOINERS)
    short = plain if len(plain) <= NAME_LENGTH else plain[: NAME_LENGTH - 1].rstrip() + "…"
    return no_command(short) if _ink(short) else ""


def distinct_name(name: str, seat: int, others: Iterable[str]) -> str:
    taken = set(map(_ink, others))
    name = plain_name(name) or f"#{seat + 1}"
    # The number goes first, because a picture cuts long names short.
    candidates = (name, *(f"({number}) {name}" for number in range(2, len(taken) + 3)))
    return next(candidate for candidate in candidates if _ink(candidate) not in taken)
