"""The platforms' specifications and outside cases, which may lie in a folder `shared` beside the project."""

import json
from functools import cache
from pathlib import Path

SHARED = Path(__file__).parents[3] / "shared"


@cache
def specification(name):
    path = SHARED / "specs" / name
    return json.loads(path.read_text()) if path.exists() else None
