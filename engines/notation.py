"""Reading moves as people type them: any case, commas, German words, short forms."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning")

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def fold(text: str) -> str:
    """Lower case, with umlauts and ß spelled out."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_UMLAUTS)


def words(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,;]+", fold(text)) if word]


def squeeze(text: str) -> str:
    """Letters and digits only, so that `Große Straße` and `grosse-strasse` compare equal."""
    return re.sub(r"[\W_]+", "", fold(text))


class Vocabulary(Generic[Meaning]):
    """Names with their meanings. Any start of a name will do while it can mean only one thing."""

    def __init__(self, names: Mapping[Meaning, tuple[str, ...]]) -> None:
        self._meanings = {squeeze(name): meaning for meaning, spelled in names.items() for name in spelled}

    def matches(self, text: str) -> list[Meaning]:
        start = squeeze(text)
        if start in self._meanings:
            return [self._meanings[start]]
        found = (meaning for name, meaning in self._meanings.items() if start and name.startswith(start))
        return list(dict.fromkeys(found))

    def read(self, text: str) -> Meaning | None:
        found = self.matches(text)
        return found[0] if len(found) == 1 else None
