"""Works out the pinned versions in pyproject.toml from the ranges in its dependency groups.

    python3 -m scripts.pin [--upgrade | --upgrade-package NAME]

A pin stays as it is while it fits, unless one of these options of `uv pip compile` says otherwise.
It needs only uv. `uv run` itself would refuse to start while pins and ranges disagree.
"""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
_COMPILE = (
    "uv pip compile -q --universal --fork-strategy=fewest --python-version=3.11 --no-header --no-annotate"
)


def resolve(groups: Iterable[str], pins: Path, options: Iterable[str] = ()) -> list[str]:
    """Starts from the versions in `pins`, and leaves the new ones there."""
    command = [
        *_COMPILE.split(),
        *(f"--group={group}" for group in groups),
        *options,
        f"--output-file={pins}",
    ]
    subprocess.run(command, check=True, cwd=pins.parent)
    return pins.read_text().splitlines()


def with_list(text: str, name: str, pins: list[str]) -> str:
    entries = "".join(f"    {json.dumps(pin)},\n" for pin in pins)
    return re.sub(rf"(?ms)^{name} = \[\n.*?^\]$", lambda _: f"{name} = [\n{entries}]", text, count=1)


def main() -> None:
    text = PROJECT.read_text()
    project = tomllib.loads(text)
    before = project["project"]["dependencies"] + project["tool"]["uv"]["constraint-dependencies"]
    with tempfile.TemporaryDirectory() as scratch:
        # A copy without the pins, which uv would otherwise hold itself to.
        Path(scratch, PROJECT.name).write_text(with_list(text, "constraint-dependencies", []))
        pins = Path(scratch, "pins.txt")
        pins.write_text("\n".join(before))
        everything = resolve(project["dependency-groups"], pins, sys.argv[1:])
        libraries = resolve(["libraries"], pins)
    versions = {pin.partition(" ;")[0] for pin in libraries}
    tools = [pin for pin in everything if pin.partition(" ;")[0] not in versions]
    PROJECT.write_text(
        with_list(with_list(text, "dependencies", libraries), "constraint-dependencies", tools)
    )


if __name__ == "__main__":
    main()
