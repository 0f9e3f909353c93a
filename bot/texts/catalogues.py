"""The languages, read from Babel catalogues. English is the source; each game has its own catalogue."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

LANGUAGES = {"en": "English", "de": "Deutsch"}
SOURCE = "en"
TABLE = "table"


def catalogue_path(language: str, domain: str) -> Path:
    return Path(__file__).parent / language / f"{domain}.po"


def language_of(locale: str | None) -> str:
    """Our nearest language to a platform's code, such as `de-AT`."""
    language = (locale or "").lower()[:2]
    return language if language in LANGUAGES else SOURCE


class Catalogue:
    def __init__(self, language: str, domain: str) -> None:
        self.language = language
        self._texts: dict[str, str] = {}
        path = catalogue_path(language, domain)
        if not path.exists():
            return
        with path.open("rb") as file:
            for message in read_po(file):
                if isinstance(message.id, str):
                    self._texts[message.id] = str(message.string)
                else:
                    self._texts.update(zip(message.id, message.string or (), strict=False))

    def __call__(self, message: str, /, **facts: object) -> str:
        signed = {
            name: f"−{-fact}" if type(fact) is int and fact < 0 else fact for name, fact in facts.items()
        }
        return (self._texts.get(message) or message).format(**signed)

    def plural(self, one: str, many: str, count: int, /, **facts: object) -> str:
        return self(one if count == 1 else many, count=count, **facts)

    def number(self, value: float, digits: int = 0) -> str:
        text = format_decimal(value, "0." + "0" * digits if digits else "0", locale=self.language)
        return text.replace("-", "−")

    def percent(self, share: float) -> str:
        return format_percent(share, locale=self.language)

    def listed(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self.language)


@cache
def words(language: str, domain: str = TABLE) -> Catalogue:
    return Catalogue(language, domain)
