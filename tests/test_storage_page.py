"""docs/storage.md names every kind of key and every format's version that the code writes."""

import ast
import re
from importlib import import_module
from pathlib import Path

from bot.host.clock import DAY
from bot.store import backup, documents, keys, ledgers
from bot.table import model
from engines import chance, record
from engines.registry import ENGINES

ROOT = Path(__file__).parents[1]
KINDS_PART, _, FORMATS_PART = (ROOT / "docs/storage.md").read_text().partition("## Promises")
# The modules that work a key's kind out as they run, with the kinds that no other module spells out.
COMPUTED = {
    "bot.adapters.local.feed": {"posts", "files", "counter"},
    "bot.store.backup": set(),
    "bot.store.daily_scores": {
        f"daily-{each}" for each in ("scores", "streaks", "closed", "points", "names")
    },
    "bot.store.documents": {"due"},
    "bot.store.markers": set(),
    "bot.store.old_ledgers": set(),
    "bot.store.outbox": {"rooms"},
    "bot.store.probe": set(),
    "bot.store.schedule": set(),
    "bot.store.tables": set(),
}


def rows(part):
    return [line.strip("| ").split(" | ") for line in part.splitlines() if line.startswith("| ")][1:]


KEPT = {kind: kept for kinds, _holds, kept in rows(KINDS_PART) for kind in re.findall("`(.+?)`", kinds)}


def kind_arguments():
    """The module and the expression, wherever the code builds a key or sets a marker."""
    for path in (ROOT / "bot").rglob("*.py"):
        name, source = ".".join(path.relative_to(ROOT).with_suffix("").parts), path.read_text()
        if not re.search(r"store\.keys|markers\.s", source):
            continue
        module = vars(import_module(name.removesuffix(".__init__")))
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            called = ast.unparse(call.func)
            if module.get(called) is keys.key or called.endswith(("markers.set", "markers.swap")):
                yield module, call.args[0]
            elif module.get(called) is keys.shared:
                yield module, call.args[1]


def stored_documents(base=documents.Document):
    import_module("bot.app")
    for kind in base.__subclasses__():
        if kind.__module__.startswith("bot.") and "kind" in vars(kind):
            yield kind
        yield from stored_documents(kind)


def kinds_in_the_code():
    kinds = set()
    for module, argument in kind_arguments():
        match argument:
            case ast.Constant(text):
                kinds.add(text)
            case ast.JoinedStr([ast.Constant(text), *_]) if ":" in text:
                kinds.add(text.partition(":")[0])
            case ast.Name(name) if name in module:
                kinds.add(module[name])
            case _:
                assert module["__name__"] in COMPUTED, f"add {module['__name__']} to COMPUTED"
                kinds |= COMPUTED[module["__name__"]]
    return kinds | {document.kind for document in stored_documents()}


def test_the_kinds_of_key_are_those_of_the_code():
    assert set(KEPT) == kinds_in_the_code()


def test_a_documents_life_is_the_one_that_is_stated():
    for document in stored_documents():
        if document.life:
            stated = "a day" if document.life == DAY else f"{document.life // DAY} days"
            assert re.search(rf"\b{stated}", KEPT[document.kind]), document.kind


def test_the_versions_are_those_of_the_code():
    stated = {re.match(r"\w+", name)[0]: version for name, version, _where in rows(FORMATS_PART)}
    newest = {
        "table": model.FORMAT,
        "each": max(engine.state_format for engine in ENGINES.values()),
        "every": documents.FORMAT,
        "ledger": ledgers.FORMAT,
        "record": record.FORMAT,
        "chance": max(chance.METHODS),
        "backup": backup.FORMAT,
    }
    assert {name: max(map(int, re.findall(r"\d+", stated[name]))) for name in newest} == newest
