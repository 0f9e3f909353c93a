"""Key names. Whatever one script touches shares a hash tag, so that it runs on Redis Cluster too."""

import zlib
from typing import Any

# redis-py's clients for one server and for a cluster share their commands, but no type.
Connection = Any

PREFIX = "st:"
# Part of the stored format: another number would look for every key in another place.
BUCKETS = 16
# Ephemeral panels are outside a channel's rate limit, so a room has a second queue for them, named so.
PANELS = "#panels"


def bucket(owner: str) -> int:
    return zlib.crc32(owner.removesuffix(PANELS).encode()) % BUCKETS


def shared(index: int, name: str) -> str:
    """A key that a whole bucket shares."""
    return f"{PREFIX}{{{index}}}:{name}"


def key(kind: str, owner: str, detail: str = "") -> str:
    return shared(bucket(owner), f"{kind}:{owner}:{detail}" if detail else f"{kind}:{owner}")
