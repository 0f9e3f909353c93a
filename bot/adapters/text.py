"""Fitting text into a platform's limits."""


def length(text: str) -> int:
    """In UTF-16 units, as both platforms count at their strictest."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"
