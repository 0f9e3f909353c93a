"""Brings the catalogues in line with the source: `python -m bot.texts.extract [DOMAIN …]`."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot.texts import LANGUAGES, SOURCE, TABLE, catalogue_path

_ROOT = Path(__file__).parents[2]
# How many texts each call begins with.
_KEYWORDS = {"_": 1, "N_": 1, "plural": 2}


def _domain(path: Path) -> str:
    """A file in a game's folder belongs to that game's catalogue."""
    folder = path.parent
    return (
        folder.name.replace("_", "-") if folder.parent in (_ROOT / "render", _ROOT / "bot/games") else TABLE
    )


def _texts_in(path: Path) -> Iterator[str | tuple[str, ...]]:
    """Read from the syntax tree, because Babel's own extractor overlooks calls inside f-strings."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        count = _KEYWORDS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""), 0)
        texts = [str(argument.value) for argument in call.args[:count] if isinstance(argument, ast.Constant)]
        if texts and len(texts) == count:
            yield texts[0] if count == 1 else tuple(texts)


def source_texts() -> dict[str, list[str | tuple[str, ...]]]:
    texts: dict[str, list[str | tuple[str, ...]]] = {}
    for path in sorted([*_ROOT.glob("bot/**/*.py"), *_ROOT.glob("render/**/*.py")]):
        texts.setdefault(_domain(path), []).extend(_texts_in(path))
    return texts


def updated(language: str, domain: str, messages: list[str | tuple[str, ...]]) -> Catalog:
    """The catalogue with exactly these messages, and the translations that it has for them."""
    old, path = Catalog(), catalogue_path(language, domain)
    if path.exists():
        with path.open("rb") as file:
            old = read_po(file)
    new = Catalog(language)
    for message in messages:
        known = old.get(message)
        new.add(message, known.string if known and known.id == message else None)
    return new


def save(catalogue: Catalog, language: str, domain: str) -> None:
    with catalogue_path(language, domain).open("wb") as file:
        # Babel's own header has dates, which would change on every run.
        file.write(
            f'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nLanguage: {language}\\n"\n\n'.encode()
        )
        for message in catalogue:
            message.flags.clear()
        write_po(file, catalogue, width=0, omit_header=True)


def main(domains: list[str]) -> None:
    for domain, messages in source_texts().items():
        for language in LANGUAGES.keys() - {SOURCE} if domain in domains or not domains else ():
            catalogue = updated(language, domain, messages)
            save(catalogue, language, domain)
            missing = sum(1 for message in catalogue if message.id and not any(message.string or ""))
            print(f"{catalogue_path(language, domain).relative_to(_ROOT)}: {missing} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
