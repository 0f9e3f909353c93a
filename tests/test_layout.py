"""What the import contracts cannot say about the shape of `bot/`."""

import ast
import subprocess
import sys
from pathlib import Path

BOT = Path(__file__).parents[1] / "bot"


def test_at_most_two_modules_lie_loose():
    assert 0 < len({path.name for path in BOT.glob("*.py")} - {"__init__.py"}) <= 2


def test_an_init_only_re_exports():
    inits = list(BOT.rglob("__init__.py"))
    assert len(inits) > 10
    for path in inits:
        for node in ast.parse(path.read_bytes()).body[1:]:
            assert isinstance(node, ast.ImportFrom) or ast.unparse(node).startswith("__all__ = "), path


def test_the_table_and_the_store_load_no_screen_and_no_picture():
    modules = [
        f"bot.{path.parent.name}.{path.stem}"
        for part in ("table", "store")
        for path in (BOT / part).glob("[a-z]*.py")
    ]
    program = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], cwd=BOT.parent, capture_output=True, text=True, check=True
    )
    names = loaded.stdout.split()
    assert "bot.table.transaction" in names
    assert [name for name in names if name.startswith(("bot.screens", "bot.games", "render", "PIL"))] == []
